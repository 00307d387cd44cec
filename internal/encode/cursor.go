package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/number"
)

// A Cursor is the end of the output so far. It stands in for the slice in the
// loops that write compact output, generated ones included: one word is cheaper
// to pass than three, and one comparison makes space for many small stores.
//
// Every method of a State or GenEncoder that returns a Cursor leaves putSpace
// bytes after it. The methods of Cursor itself check nothing.
type Cursor struct{ p unsafe.Pointer }

const (
	// putSpace is how much may be written through a Cursor between two checks.
	putSpace = 256
	// valueSpace is the most that is written after checking only the limit: a key and a number.
	valueSpace   = 96
	cursorMargin = valueSpace + putSpace + 1 // a cursor must stay inside the buffer

	// maxCursorNesting keeps those loops short of where cycles and depth are checked.
	maxCursorNesting = watchAfter / 2
)

// bufferBounds locates the buffer that the cursor keeps alive.
type bufferBounds struct {
	start uintptr
	limit uintptr // cursorMargin before the end
}

// Put writes text.
func (c Cursor) Put(text string) Cursor {
	// Unlike copy, append does not first test whether the two are the same.
	return c.plus(len(append((*[putSpace]byte)(c.p)[:0], text...)))
}

// Int writes an integer, and may touch number.Room bytes.
func (c Cursor) Int(v int64) Cursor { return Cursor{number.PutInt(c.p, v)} }

// Comma writes a comma, unless the object has no member yet.
func (c Cursor) Comma() Cursor {
	if *(*byte)(unsafe.Add(c.p, -1)) == '{' {
		return c
	}
	return c.putByte(',')
}

func (c Cursor) plus(n int) Cursor { return Cursor{unsafe.Add(c.p, n)} }

func (c Cursor) putByte(b byte) Cursor {
	*(*byte)(c.p) = b
	return c.plus(1)
}

func (c Cursor) putNull() Cursor {
	*(*[4]byte)(c.p) = [4]byte{'n', 'u', 'l', 'l'}
	return c.plus(4)
}

func (c Cursor) putBool(v bool) Cursor {
	i := 0
	if v {
		i = 1
	}
	*(*[8]byte)(c.p) = boolWords[i]
	return c.plus(len("false") - i)
}

var boolWords = [2][8]byte{{'f', 'a', 'l', 's', 'e'}, {'t', 'r', 'u', 'e'}}

// A keyHead is the start of a quoted key, to be stored in whole words.
type keyHead = [32]byte

// putKey writes all of head, and returns the cursor after its first n bytes.
func (c Cursor) putKey(head *keyHead, n int) Cursor {
	type half = [len(keyHead{}) / 2]byte // the most that is copied without a call of memmove
	from, to := (*[2]half)(unsafe.Pointer(head)), (*[2]half)(c.p)
	to[0] = from[0]
	to[1] = from[1]
	return c.plus(n)
}

// endOf returns the cursor after b, which is not full.
func endOf(b []byte) Cursor { return Cursor{unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b))} }

// bytesAt returns the n bytes at c, which must lie in the buffer. It spares the checks of unsafe.Slice.
func bytesAt(c Cursor, n int) []byte { return *(*[]byte)(unsafe.Pointer(&sliceHeader{c.p, n, n})) }

// suitsCursor reports whether the next value may be written through a Cursor.
func (s *State) suitsCursor() bool { return !s.indented && s.refs|s.depth < maxCursorNesting }

// cursor turns the output into a Cursor.
func (s *State) cursor(b []byte) Cursor {
	if cap(b)-len(b) < cursorMargin {
		b = s.makeSpace(b, cursorMargin)
	}
	start := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	s.bounds = bufferBounds{start, start + uintptr(cap(b)) - cursorMargin}
	return endOf(b)
}

// bytes turns the output back into a slice.
func (s *State) bytes(c Cursor) []byte {
	n := int(uintptr(c.p) - s.bounds.start)
	return *(*[]byte)(unsafe.Pointer(&sliceHeader{c.plus(-n).p, n, int(s.bounds.limit + cursorMargin - s.bounds.start)}))
}

func (s *State) isFull(c Cursor) bool { return uintptr(c.p) > s.bounds.limit }

// ensure returns a cursor that is within the limit.
func (s *State) ensure(c Cursor) Cursor {
	if uintptr(c.p) > s.bounds.limit {
		return s.grow(c)
	}
	return c
}

//go:noinline
func (s *State) grow(c Cursor) Cursor { return s.cursor(s.bytes(c)) }
