package encode

import (
	"encoding/binary"
	"unsafe"

	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/simd"
)

// putString writes a string. It is quote.Append for a cursor, with a coarser test
// for escapes that needs no look at the style.
func (s *State) putString(text string, c Cursor) Cursor {
	n := len(text)
	if simd.MinInput < n && n <= simd.MaxPlain && uintptr(c.p)+uintptr(n) <= s.bounds.limit && simd.Enabled() {
		if simd.CopyPlain((*byte)(c.putByte('"').p), text) {
			return c.plus(n + 1).putByte('"')
		}
		return s.putLongString(text, c)
	}
	if n > quote.MaxShort || s.isFull(c) {
		return s.putLongString(text, c)
	}
	// Copy the text as pieces that may overlap, and then see whether that was right.
	from, to := unsafe.Pointer(unsafe.StringData(text)), c.putByte('"').p
	var marks uint64
	switch {
	case n >= 8:
		marks = simd.MayEscape(move8(to, from, 0)) | simd.MayEscape(move8(to, from, n-8))
		if n > 16 {
			marks |= simd.MayEscape(move8(to, from, 8)) | simd.MayEscape(move8(to, from, n-16))
		}
	case n >= 4:
		marks = simd.MayEscape(move4(to, from, 0) | move4(to, from, n-4)<<32)
	case n > 0:
		marks = move1(to, from, 0) | move1(to, from, n>>1) | move1(to, from, n-1)
	}
	if marks&simd.Marks != 0 {
		return s.putMarkedString(text, c)
	}
	return c.plus(n + 1).putByte('"')
}

// putMarkedString finishes a short string that has been copied, but may need escapes.
func (s *State) putMarkedString(text string, c Cursor) Cursor {
	if len(text) < simd.MinInput && quote.Verbatim(text, s.style.Has(quote.EscapeHTML)) {
		return c.plus(len(text) + 1).putByte('"')
	}
	return s.putLongString(text, c)
}

func (s *State) putLongString(text string, c Cursor) Cursor {
	if n, space := len(text), int(s.bounds.limit-uintptr(c.p)); simd.MinInput <= n && n <= pieceSize && n < space && simd.Enabled() {
		// The margin leaves the kernel its last block.
		if _, n, done := simd.Escape(bytesAt(c.putByte('"'), space+valueSpace-2), text, s.style.Has(quote.EscapeHTML)); done {
			return c.plus(n + 1).putByte('"')
		}
	}
	return s.cursor(s.text(s.bytes(c), text))
}

// move8 and move4 copy so many bytes at offset i, and return them.

func move8(to, from unsafe.Pointer, i int) uint64 {
	w := binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(from, i))[:])
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(to, i))[:], w)
	return w
}

func move4(to, from unsafe.Pointer, i int) uint64 {
	w := binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(from, i))[:])
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(to, i))[:], w)
	return uint64(w)
}

// move1 copies the byte at offset i, and marks it as simd.MayEscape would.
func move1(to, from unsafe.Pointer, i int) uint64 {
	b := *(*byte)(unsafe.Add(from, i))
	*(*byte)(unsafe.Add(to, i)) = b
	return uint64(byteMarks[b])
}

var byteMarks = func() (marks [256]byte) {
	for b := range marks {
		marks[b] = byte(simd.MayEscape(uint64(b)))
	}
	return marks
}()
