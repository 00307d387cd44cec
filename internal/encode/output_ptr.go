package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/number"
)

// An OutputPtr is the address in the output buffer at which the next byte goes.
// The encoder passes it around in place of a slice: one word is cheaper to pass than
// three, and one comparison makes space for many small stores.
//
// Its own methods check nothing. They rely on the margin at the end of the buffer:
//
//	start                  limit
//	| output so far | free | valueSpace | putSpace | end
//
// Before each key or element, the pointer is brought within the limit. The key and a
// value of bounded size, such as a number, then fit in valueSpace. Whatever writes
// more checks the limit itself. So putSpace bytes are free after any value, which is
// what package codec promises to generated code.
type OutputPtr struct{ p unsafe.Pointer }

const (
	valueSpace = 96
	putSpace   = 256
	marginSize = valueSpace + putSpace + 8 // the 8 take a comma, and keep the pointer inside the buffer
)

// bufferBounds locates the buffer that an OutputPtr points into, and keeps alive.
type bufferBounds struct {
	start uintptr
	limit uintptr // marginSize before the end

	// compactLimit equals limit while the output is compact, and is 0 while it is
	// indented. One comparison with it finds both reasons to take a slow branch.
	compactLimit uintptr
}

// Put writes a short text.
func (out OutputPtr) Put(text string) OutputPtr {
	// Unlike copy, append does not first test whether source and target are the same.
	return out.plus(len(append((*[putSpace]byte)(out.p)[:0], text...)))
}

// Int writes an integer, and may touch number.Room bytes.
func (out OutputPtr) Int(v int64) OutputPtr { return OutputPtr{number.PutInt(out.p, v)} }

// Comma writes a comma, unless the open object has no member yet.
func (out OutputPtr) Comma() OutputPtr {
	if out.lastByte() == '{' {
		return out
	}
	return out.putByte(',')
}

func (out OutputPtr) plus(n int) OutputPtr { return OutputPtr{unsafe.Add(out.p, n)} }

func (out OutputPtr) lastByte() byte { return *(*byte)(unsafe.Add(out.p, -1)) }

func (out OutputPtr) putByte(b byte) OutputPtr {
	*(*byte)(out.p) = b
	return out.plus(1)
}

func (out OutputPtr) putNull() OutputPtr {
	*(*[4]byte)(out.p) = [4]byte{'n', 'u', 'l', 'l'}
	return out.plus(4)
}

func (out OutputPtr) putBool(v bool) OutputPtr {
	var truth uint8
	if v { // compiles to no branch, which could not be predicted
		truth = 1
	}
	*(*[8]byte)(out.p) = boolTexts[truth&1]
	return out.plus(len("false") - int(truth))
}

var boolTexts = [2][8]byte{{'f', 'a', 'l', 's', 'e'}, {'t', 'r', 'u', 'e'}}

// A paddedKey holds a short key with its quotes and colon, followed by zeros.
type paddedKey = [32]byte

// putKey writes the first n bytes of key. It stores all of key, which takes no loop.
func (out OutputPtr) putKey(key *paddedKey, n int) OutputPtr {
	type half = [len(paddedKey{}) / 2]byte // the most that is copied without a call of memmove
	from, to := (*[2]half)(unsafe.Pointer(key)), (*[2]half)(out.p)
	to[0] = from[0]
	to[1] = from[1]
	return out.plus(n)
}

// next returns the n bytes at out, which must lie in the buffer.
func (out OutputPtr) next(n int) []byte {
	return *(*[]byte)(unsafe.Pointer(&sliceHeader{out.p, n, n}))
}

// endOf returns the address after the last byte of b, which must have spare capacity.
func endOf(b []byte) OutputPtr {
	return OutputPtr{unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b))}
}

// bytes returns the output as a slice, for code that appends. [State.after] is the way back.
func (s *State) bytes(out OutputPtr) []byte {
	n := int(uintptr(out.p) - s.start)
	return *(*[]byte)(unsafe.Pointer(&sliceHeader{out.plus(-n).p, n, int(s.limit + marginSize - s.start)}))
}

// after makes b the output so far, and returns its end, which is within the limit.
func (s *State) after(b []byte) OutputPtr {
	if cap(b)-len(b) < marginSize {
		b = s.makeSpace(b, marginSize)
	}
	s.start = uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	s.limit = s.start + uintptr(cap(b)) - marginSize
	s.compactLimit = s.limit
	if s.indented {
		s.compactLimit = 0
	}
	return endOf(b)
}

// offset returns the length of all output up to out, including what a writer has taken.
func (s *State) offset(out OutputPtr) int64 { return s.flushed + int64(uintptr(out.p)-s.start) }

// ensure returns the end of the output, with space for n bytes before the limit.
func (s *State) ensure(out OutputPtr, n int) OutputPtr {
	if uintptr(out.p)+uintptr(n) > s.limit {
		return s.grow(out, n)
	}
	return out
}

//go:noinline
func (s *State) grow(out OutputPtr, n int) OutputPtr {
	return s.after(s.makeSpace(s.bytes(out), n+marginSize))
}

// put writes JSON text of any length.
func (s *State) put(out OutputPtr, text string) OutputPtr {
	out = s.ensure(out, len(text))
	return out.plus(copy(out.next(len(text)), text))
}
