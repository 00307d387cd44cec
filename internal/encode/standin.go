package encode

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/simd"
)

// A Direct is a State as generated code sees it. Package codec wraps it.
//
// Each of its methods leaves putRoom bytes after the cursor that it returns. An error
// unwinds through generated code as a panic.
type Direct State

// A StandIn is generated code that writes the struct at p, compactly.
type StandIn = func(e *Direct, t *Step, p unsafe.Pointer, c Cursor) Cursor

const (
	// putRoom is how much generated code may write between two calls of a Direct's methods.
	putRoom = 256
	// valueRoom is the most that those methods write after checking only the limit.
	valueRoom = 64
	margin    = valueRoom + putRoom + 1 // a cursor must stay inside the buffer

	// maxDirectNesting keeps generated code short of where cycles and depth are checked.
	maxDirectNesting = watchAfter / 2
)

// A window locates the buffer that the cursor keeps alive.
type window struct {
	start uintptr
	limit uintptr // a margin before the end
}

// A Cursor is the end of the output so far.
type Cursor struct{ p unsafe.Pointer }

// Put writes text.
func (c Cursor) Put(text string) Cursor {
	// Unlike copy, append does not first test whether the two are the same.
	return c.plus(len(append((*[putRoom]byte)(c.p)[:0], text...)))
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

// standIn writes a struct with generated code.
func (s *State) standIn(b []byte, t *Step, p unsafe.Pointer) []byte {
	e := (*Direct)(s)
	return e.bytes(t.Encode(e, t, p, e.cursor(b)))
}

// cursor takes the output over from the engine.
func (e *Direct) cursor(b []byte) Cursor {
	b = (*State)(e).reserve(b, margin)
	start := unsafe.Pointer(unsafe.SliceData(b))
	e.window = window{uintptr(start), uintptr(start) + uintptr(cap(b)) - margin}
	return Cursor{unsafe.Add(start, len(b))}
}

// bytes hands the output back to the engine.
func (e *Direct) bytes(c Cursor) []byte {
	n := int(uintptr(c.p) - e.window.start)
	return bytesAt(c.plus(-n), int(e.window.limit+margin-e.window.start))[:n]
}

//go:noinline
func (e *Direct) grow(c Cursor) Cursor { return e.cursor(e.bytes(c)) }

// Reserve only makes room.
func (e *Direct) Reserve(c Cursor) Cursor {
	if uintptr(c.p) > e.window.limit {
		return e.grow(c)
	}
	return c
}

// Open comes before an opening brace is written.
func (e *Direct) Open(c Cursor) Cursor {
	if e.depth++; uintptr(c.p) > e.window.limit {
		return e.grow(c)
	}
	return c
}

// Close comes after a closing brace is written.
func (e *Direct) Close(c Cursor) Cursor {
	if e.depth--; uintptr(c.p) > e.window.limit {
		return e.grow(c)
	}
	return c
}

// Member writes member k of the struct at p, with its comma and key, unless it is omitted.
func (e *Direct) Member(t *Step, k int, p unsafe.Pointer, c Cursor) Cursor {
	return e.cursor((*State)(e).members(e.bytes(c), t.planned[k], p))
}

// String writes a string.
func (e *Direct) String(s string, c Cursor) Cursor {
	n, room := len(s), int(e.window.limit-uintptr(c.p))
	if n >= simd.MinInput || room < 0 {
		if n <= pieceSize && n < room && simd.Enabled() {
			// The margin leaves the kernel its last block.
			if _, n, done := simd.Escape(bytesAt(c.putByte('"'), room+valueRoom-2), s, e.escapeHTML); done {
				return c.plus(n + 1).putByte('"')
			}
		}
		return e.anyString(s, c)
	}
	// Copy s as two pieces that may overlap, and then see whether that was right.
	from, to := unsafe.Pointer(unsafe.StringData(s)), c.putByte('"').p
	var marks uint64
	switch {
	case n > 8:
		*(*[8]byte)(to), *(*[8]byte)(unsafe.Add(to, n-8)) = *(*[8]byte)(from), *(*[8]byte)(unsafe.Add(from, n-8))
		marks = mayEscape(simd.Load(from)) | mayEscape(simd.Load(unsafe.Add(from, n-8)))
	case n >= 4:
		marks = mayEscape(move4(to, from, 0) | move4(to, from, n-4)<<32)
	case n > 0:
		marks = move1(to, from, 0) | move1(to, from, n>>1) | move1(to, from, n-1)
	}
	if marks&simd.Marks != 0 && !quote.Verbatim(s, e.escapeHTML) {
		return e.anyString(s, c)
	}
	return c.plus(n + 1).putByte('"')
}

func (e *Direct) anyString(s string, c Cursor) Cursor {
	if room := int(e.window.limit - uintptr(c.p)); len(s) <= pieceSize && maxExpansion*len(s) < room {
		return c.plus(len(quote.Append(bytesAt(c, room+valueRoom)[:0], s, e.escapeHTML)))
	}
	return e.cursor((*State)(e).text(e.bytes(c), s))
}

// bytesAt returns the n bytes at c, which must lie in the buffer. It spares the checks of unsafe.Slice.
func bytesAt(c Cursor, n int) []byte { return *(*[]byte)(unsafe.Pointer(&sliceHeader{c.p, n, n})) }

// mayEscape marks the bytes of w that are not ASCII or that any option escapes.
func mayEscape(w uint64) uint64 {
	const ones = simd.Ones
	// Setting bit 2 turns the quote into &, and setting bit 1 turns < into >.
	return w | (w - ones*' ') | (w | ones*4 ^ ones*'&' - ones) | (w | ones*2 ^ ones*'>' - ones) | (w ^ ones*'\\' - ones)
}

// move4 copies the four bytes at offset i, and returns them in some order.
func move4(to, from unsafe.Pointer, i int) uint64 {
	b := (*[4]byte)(unsafe.Add(from, i))
	*(*[4]byte)(unsafe.Add(to, i)) = *b
	return uint64(binary.LittleEndian.Uint32(b[:]))
}

// move1 copies the byte at offset i, and marks it as mayEscape would.
func move1(to, from unsafe.Pointer, i int) uint64 {
	b := *(*byte)(unsafe.Add(from, i))
	*(*byte)(unsafe.Add(to, i)) = b
	return uint64(byteMarks[b])
}

var byteMarks = func() (marks [256]byte) {
	for b := range marks {
		marks[b] = byte(mayEscape(uint64(b)))
	}
	return marks
}()

func (e *Direct) float64(t *Step, p unsafe.Pointer, c Cursor) Cursor {
	f := *(*float64)(p)
	if !isFinite(f) || uintptr(c.p) > e.window.limit {
		return e.delegate(t, p, c)
	}
	return c.plus(number.PutFloat64(c.p, math.Float64bits(f)))
}
