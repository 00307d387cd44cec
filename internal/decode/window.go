package decode

import (
	"unsafe"

	native "github.com/saker-go/json/internal/jit/decoder"
)

// A window says which part of the input native code has a copy of.
type window struct {
	start, end int
	reach      int // where the copy would end, had it not stopped before a number
}

// margin is how near to a window's end an exit may be due to that end.
const margin = 256

// seek points native code at data[i].
func (d *decoder) seek(i int) {
	m := &d.native
	if i < m.start || i >= m.end && (i > m.start || m.reach == 0) {
		d.fill(i)
	}
	m.In = uintptr(unsafe.Pointer(&m.Window[native.Padding])) + uintptr(i-m.start)
}

// position returns the offset that native code has reached.
func (m *machine) position() int {
	return m.start + int(m.In-uintptr(unsafe.Pointer(&m.Window[native.Padding])))
}

// slide moves the window to data[i] if its end may be why native code exited there.
func (d *decoder) slide(i int) bool {
	m := &d.native
	if m.reach-i > margin || m.reach == len(d.data) || m.start == i {
		return false
	}
	d.fill(i)
	return true
}

func (d *decoder) fill(i int) {
	m, size := &d.native, native.WindowSize
	if d.prefix {
		// Only a little of a stream's buffer is this value. Guess that it is like the last one.
		guess := d.rootRoom.lastLength + d.rootRoom.lastLength/4
		size = min(size, max(guess-i, i)+64)
	}
	reach := min(i+size, len(d.data))
	end := reach
	for end > i && reach < len(d.data) && inNumber(d.data[end-1]) {
		end-- // half a number would pass for a whole one
	}
	m.window = window{i, end, reach}
	n := copy(m.Window[native.Padding:], d.data[i:end])
	*(*[native.Padding]byte)(m.Window[native.Padding+n:]) = [native.Padding]byte{}
	m.Alias = uintptr(unsafe.Pointer(unsafe.SliceData(d.data))) + uintptr(i) - uintptr(unsafe.Pointer(&m.Window[native.Padding]))
}

func inNumber(c byte) bool { return c-'0' <= 9 || c == '.' || c == '-' || c == '+' || c|0x20 == 'e' }
