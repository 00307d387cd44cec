package decode

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
)

// A window records that abi.DecodeState.Window holds a copy of data[start:end]. The
// copy never ends inside a number, because native code would take "12" for all of
// "123". The zero window means that nothing has been copied.
type window struct {
	start, end int
	reach      int // what end was before a partial number was cut off
}

// windowMargin is the distance from a window's end within which an exit is assumed to be
// caused by that end.
const windowMargin = 256

// seek points native code at data[i].
func (d *decoder) seek(i int) {
	if m := &d.native; i < m.start || i >= m.end && (i > m.start || m.reach == 0) {
		d.fill(i)
	} else {
		m.In = m.first() + uintptr(i-m.start)
	}
}

// first returns the address of the window's first byte.
func (m *nativeRun) first() uintptr { return uintptr(unsafe.Pointer(&m.Window)) + abi.WindowPadding }

// position returns the offset that native code has reached.
func (m *nativeRun) position() int { return m.offset(m.In) }

// offset returns the offset in the input of an address in the window.
func (m *nativeRun) offset(address uintptr) int { return m.start + int(address-m.first()) }

// slide starts a new window at data[i] if native code may have exited there only
// because the old window ended. It reports whether it did; the code should then
// retry.
func (d *decoder) slide(i int) bool {
	m := &d.native
	if m.reach-i > windowMargin || m.reach == len(d.data) || m.start == i {
		return false
	}
	d.fill(i)
	return true
}

// fill starts a window at data[i], and points native code there.
func (d *decoder) fill(i int) {
	m, text := &d.native, d.data[i:]
	m.reach = len(d.data)
	if len(text) > abi.WindowSize || d.call.Input == Prefix {
		text = d.cutToWindow(i)
	}
	first := m.first()
	m.start, m.end, m.In = i, i+len(text), first
	m.Alias = uintptr(unsafe.Pointer(unsafe.SliceData(text))) - first
	m.Origin = uintptr(i) - first
	window := m.Window[abi.WindowPadding:]
	*(*[abi.WindowPadding]byte)(window[len(text):]) = [abi.WindowPadding]byte{}
	copy(window, text)
}

// cutToWindow returns as much of the input from i on as a window should have, and sets the window's reach.
func (d *decoder) cutToWindow(i int) []byte {
	text, size := d.data[i:], abi.WindowSize
	if d.call.Input == Prefix {
		// Only a little of a stream's buffer is this value. Guess that it is like the last one.
		guess := d.rootState.lastLength + d.rootState.lastLength/4
		size = min(size, max(guess-i, i)+16)
	}
	if len(text) > size {
		d.native.reach, text = i+size, text[:size]
		for len(text) > 0 && inNumber(text[len(text)-1]) {
			text = text[:len(text)-1] // half a number would pass for a whole one
		}
	}
	return text
}

func inNumber(c byte) bool { return c-'0' <= 9 || c == '.' || c == '-' || c == '+' || c|0x20 == 'e' }
