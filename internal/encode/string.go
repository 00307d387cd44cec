package encode

import (
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/simd"
)

const (
	// pieceSize is how much of a long string is written at a time. It is a
	// multiple of three, for base64.
	pieceSize = 3 << 11

	maxExpansion = len(`\u0000`)
)

// viewString returns b as a string, which must not outlive a change to b.
func viewString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// viewBytes returns s as bytes, which must not be changed.
func viewBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func (s *State) string(_ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return s.putString(*(*string)(p), out)
}

// putString writes a string. It checks the limit itself. A short string is
// copied first, and written again only if it has a byte that some style escapes.
func (s *State) putString(text string, out OutputPtr) OutputPtr {
	n := len(text)
	if simd.MinInput < n && n <= simd.MaxPlain && uintptr(out.p)+uintptr(n) <= s.limit && simd.Enabled() {
		if text[0] < utf8.RuneSelf && simd.CopyPlain((*byte)(out.putByte('"').p), text) {
			return out.plus(n + 1).putByte('"')
		}
		return s.putLongString(text, out)
	}
	if n > quote.MaxShort || uintptr(out.p) > s.limit {
		return s.putLongString(text, out)
	}
	// The pieces may overlap: 11 bytes are copied as the words at offsets 0 and 3.
	from, to := unsafe.Pointer(unsafe.StringData(text)), out.putByte('"').p
	var marks uint64
	switch {
	case n >= 8:
		marks = simd.MayEscape(simd.Move8(to, from, 0)) | simd.MayEscape(simd.Move8(to, from, n-8))
		if n > 16 {
			marks |= simd.MayEscape(simd.Move8(to, from, 8)) | simd.MayEscape(simd.Move8(to, from, n-16))
		}
	case n >= 4:
		marks = simd.MayEscape(simd.Move4(to, from, 0) | simd.Move4(to, from, n-4)<<32)
	case n > 0:
		marks = move1(to, from, 0) | move1(to, from, n>>1) | move1(to, from, n-1)
	}
	if marks&simd.Marks != 0 {
		return s.putMarkedString(text, out)
	}
	return out.plus(n + 1).putByte('"')
}

// putMarkedString finishes a short string that has been copied, but may need escapes.
func (s *State) putMarkedString(text string, out OutputPtr) OutputPtr {
	if len(text) < simd.MinInput || !simd.Enabled() {
		escapeHTML := s.style.Has(quote.EscapeHTML)
		if text[0] >= utf8.RuneSelf && quote.Verbatim(text, escapeHTML) { // as most text in other scripts is
			return out.plus(len(text) + 1).putByte('"')
		}
		if n := quote.PutShort((*quote.ShortText)(out.plus(1).p), text, escapeHTML); n >= 0 {
			return s.ensure(out.plus(n+1).putByte('"'), 0)
		}
	}
	return s.putLongString(text, out)
}

func (s *State) putLongString(text string, out OutputPtr) OutputPtr {
	if n, space := len(text), int(s.limit-uintptr(out.p)); simd.MinInput <= n && n <= pieceSize && n < space && simd.Enabled() {
		// The kernel needs a whole block of space to the end, which valueSpace gives it.
		if _, n, done := simd.Escape(out.putByte('"').next(space+valueSpace-2), text, s.style.Has(quote.EscapeHTML)); done {
			return out.plus(n + 1).putByte('"')
		}
	}
	return s.after(s.text(s.bytes(out), text))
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

// hasSpaceFor reports whether text can be quoted in one go, whatever it holds.
func hasSpaceFor(b []byte, text string) bool {
	return len(text) <= pieceSize && cap(b)-len(b) >= maxExpansion*len(text)+itemSpace/2
}

// text appends a string of any length.
func (s *State) text(b []byte, text string) []byte {
	if hasSpaceFor(b, text) {
		if out := quote.Append(b, text, s.style); out != nil {
			return out
		}
	}
	return append(s.textBody(append(b, '"'), text), '"')
}

// textBody writes a string of any length without its quotes. b ends with the opening one.
func (s *State) textBody(b []byte, text string) []byte {
	if s.rejects(viewBytes(text)) {
		s.report(b[:len(b)-1], fault.Encoding{Kind: fault.StringNotUTF8})
	}
	for text != "" {
		var piece string
		piece, text = cutPiece(text, min(pieceSize, max(cap(b)-len(b)-itemSpace, bufferSlack/4)/maxExpansion))
		b = appendBody(s.reserve(b, maxExpansion*len(piece)+itemSpace), piece, s.style)
	}
	return b
}

// cutPiece cuts at most size bytes off text, and never splits a character.
func cutPiece(text string, size int) (piece, rest string) {
	if len(text) <= size {
		return text, ""
	}
	for end := size; end > size-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			return text[:end], text[end:]
		}
	}
	return text[:size], text[size:]
}

// appendBody appends text, escaped but without quotes. It has quote.Append put the
// opening quote on the last byte of b, and then restores that byte.
func appendBody(b []byte, text string, style quote.Style) []byte {
	at := len(b) - 1
	last := b[at]
	b = quote.Append(b[:at], text, style)
	b[at] = last
	return b[:len(b)-1]
}

// twiceQuoted appends the JSON text of a string as another string: a"b becomes "\"a\\\"b\"".
func (s *State) twiceQuoted(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if s.rejects(viewBytes(*(*string)(p))) {
		s.report(b, fault.Encoding{Kind: fault.StringNotUTF8, Type: n.Type})
	}
	b = append(b, `"\"`...)
	for text := *(*string)(p); text != ""; {
		var piece string
		piece, text = cutPiece(text, pieceSize)
		s.scratch = quote.Append(s.scratch[:0], piece, s.style)
		once := viewString(s.scratch[1 : len(s.scratch)-1])
		b = appendBody(s.reserve(b, 2*len(once)+itemSpace), once, 0)
	}
	return append(b, `\""`...)
}
