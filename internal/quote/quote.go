// Package quote turns text into JSON strings and back.
package quote

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/simd"
)

// MaxShort is the length of the longest string that is copied by a fixed number of
// words. Where there are vector kernels, they take over from half of that.
const MaxShort = 32

// Append appends s in quotes, or returns nil if the style rejects it. It may
// overwrite spare capacity beyond the result, but it allocates only if the result
// does not fit.
func Append(dst []byte, s string, style Style) []byte {
	n, escapeHTML := len(dst), style.Has(EscapeHTML)
	if simd.MinInput < len(s) && len(s) <= simd.MaxPlain && len(s)+2 <= cap(dst)-n && simd.Enabled() {
		if out := dst[:n+len(s)+2]; simd.CopyPlain(&out[n+1], s) {
			out[n], out[len(out)-1] = '"', '"'
			return out
		}
		return appendLong(dst, s, style)
	}
	if len(s) > MaxShort || cap(dst)-n < len(s)+2 {
		return appendLong(dst, s, style)
	}

	// Copy s as pieces that may overlap, and then see whether that was right.
	// There is room for s and its quotes, and every offset lies within s.
	from, to := unsafe.Pointer(unsafe.StringData(s)), unsafe.Add(unsafe.Pointer(unsafe.SliceData(dst)), n+1)
	*(*byte)(unsafe.Add(to, -1)), *(*byte)(unsafe.Add(to, len(s))) = '"', '"'
	var marks uint64
	switch size := len(s); {
	case size >= 8:
		marks = special(simd.Move8(to, from, 0), escapeHTML) | special(simd.Move8(to, from, size-8), escapeHTML)
		if size > 16 {
			if marks|special(simd.Move8(to, from, 8), escapeHTML)|special(simd.Move8(to, from, size-16), escapeHTML) != 0 {
				return appendLong(dst, s, style)
			}
		}
	case size >= 4:
		marks = special(simd.Move4(to, from, 0)|simd.Move4(to, from, size-4)<<32, escapeHTML)
	case size > 0:
		marks = special(move1(to, from, 0)|move1(to, from, size/2)<<8|move1(to, from, size-1)<<16, escapeHTML) << 40
	}
	if marks == 0 || Verbatim(s, escapeHTML) {
		return dst[:n+len(s)+2]
	}
	if cap(dst)-n > maxEscape*len(s)+8 {
		if size := putShort(to, s, escapeHTML); size >= 0 {
			return append(dst[:n+1+size], '"')
		}
	}
	dst, _ = appendEscaped(dst[:n+1], s, 0, len(s), style)
	return appendClosing(dst)
}

// maxEscape is the length of the longest escape of an ASCII character.
const maxEscape = len(`\u0000`)

// A ShortText has space for MaxShort characters that all need an escape.
type ShortText = [maxEscape*MaxShort + 8]byte

// PutShort writes s, of at most MaxShort bytes, escaped but without quotes, and returns
// the length of that. It returns -1 if s has invalid UTF-8, U+2028 or U+2029, whose
// spelling depends on the style.
func PutShort(dst *ShortText, s string, escapeHTML bool) int {
	return putShort(unsafe.Pointer(dst), s[:min(len(s), MaxShort)], escapeHTML)
}

// putShort is PutShort for a dst that has space for the longest result and 8 bytes more.
func putShort(dst unsafe.Pointer, s string, escapeHTML bool) (n int) {
	table := EscapeWords(escapeHTML)
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(s[i:])
			if size == 1 || r == '\u2028' || r == '\u2029' {
				return -1
			}
			for end := i + size; i < end; i++ {
				*(*byte)(unsafe.Add(dst, n)) = s[i]
				n++
			}
			i--
			continue
		}
		if word := &table[c]; word[7] == 1 {
			*(*byte)(unsafe.Add(dst, n)) = c
			n++
		} else {
			*(*[8]byte)(unsafe.Add(dst, n)) = *word
			n += int(word[7])
		}
	}
	return n
}

// EscapeWords returns a word for each ASCII character. It starts with the text that
// stands for the character in a string, and its last byte is the length of that.
func EscapeWords(escapeHTML bool) *[utf8.RuneSelf][8]byte {
	if escapeHTML {
		return &escapeWords[1]
	}
	return &escapeWords[0]
}

var escapeWords = func() (tables [2][utf8.RuneSelf][8]byte) {
	for i := range tables {
		for c := range byte(utf8.RuneSelf) {
			word := &tables[i][c]
			word[0], word[7] = c, 1
			if !isPlain(c, i == 1) {
				word[7] = byte(len(appendEscape(word[:0], rune(c), 0)))
			}
		}
	}
	return tables
}()

// appendClosing appends the closing quote, unless the text was rejected.
func appendClosing(dst []byte) []byte {
	if dst == nil {
		return nil
	}
	return append(dst, '"')
}

// move1 copies the byte at offset i, and returns it.
func move1(to, from unsafe.Pointer, i int) uint64 {
	c := *(*byte)(unsafe.Add(from, i))
	*(*byte)(unsafe.Add(to, i)) = c
	return uint64(c)
}

// Verbatim is a quick test that short text needs no escape. It knows the
// common characters of two and three bytes, and says no to the rest.
func Verbatim(s string, escapeHTML bool) bool {
	for i := 0; uint(i) < uint(len(s)); {
		// The leads below 0xE3 include that of U+2028, and 0xED that of surrogates.
		switch c := s[i]; {
		case c-0xE3 < 0xED-0xE3 && i+2 < len(s) && (uint16(s[i+1])|uint16(s[i+2])<<8)&0xC0C0 == 0x8080:
			i += 3
		case c-0xC2 < 0xE0-0xC2 && i+1 < len(s) && !utf8.RuneStart(s[i+1]):
			i += 2
		case isPlain(c, escapeHTML):
			i++
		default:
			return false
		}
	}
	return true
}

// isPlain reports whether c is ASCII that needs no escape.
func isPlain(c byte, escapeHTML bool) bool {
	return c-' ' < utf8.RuneSelf-' ' && c != '"' && c != '\\' && (!escapeHTML || c|2 != '>' && c != '&')
}

// appendLong is Append for any s and any dst.
func appendLong(dst []byte, s string, style Style) []byte {
	n := len(dst)
	if cap(dst)-n < len(s)+2 {
		dst = slices.Grow(dst, len(s)+2+simd.Block)
	}
	dst = dst[:cap(dst)]
	dst[n] = '"'
	n++
	if simd.Enabled() && len(s) >= simd.MinInput && len(s) <= simd.Window {
		next, written, done := simd.Escape(dst[n:], s, style.Has(EscapeHTML))
		n += written
		if done {
			dst[n] = '"' // the kernel keeps room for a whole block, and the last was partial
			return dst[:n+1]
		}
		back := unfinished(s[:next])
		n, s = n-back, s[next-back:]
	}
	return appendClosing(appendRest(dst[:n], s, style))
}

func word(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

// special marks the bytes of w that need an escape or are not ASCII. Only the
// first mark is reliable.
func special(w uint64, escapeHTML bool) uint64 {
	const ones = simd.Ones
	// Flipping bit 1 puts the quote right after the controls; setting it turns < into >.
	m := w | (w ^ ones*2 - ones*'!') | (w ^ ones*'\\' - ones)
	if escapeHTML {
		m |= (w | ones*2 ^ ones*'>' - ones) | (w ^ ones*'&' - ones)
	}
	return m & simd.Marks
}

// unfinished returns how many bytes at the end of s belong to a non-ASCII
// character that the kernel may have copied without seeing all of it.
func unfinished(s string) int {
	for n := 1; n < utf8.UTFMax && n <= len(s) && s[len(s)-n] >= utf8.RuneSelf; n++ {
		if utf8.RuneStart(s[len(s)-n]) {
			return n
		}
	}
	return 0
}

// appendRest appends s, escaped. The kernel takes what it can, and
// appendEscaped gets past whatever stopped it.
func appendRest(dst []byte, s string, style Style) []byte {
	i := 0
	for simd.Enabled() && len(s)-i > simd.MinInput {
		if cap(dst)-len(dst) >= simd.Block {
			part := s[i : i+min(len(s)-i, simd.Window)]
			next, written, done := simd.Escape(dst[len(dst):cap(dst)], part, style.Has(EscapeHTML))
			back := 0
			if !done {
				back = unfinished(part[:next])
			}
			dst, i = dst[:len(dst)+written-back], i+next-back
		}
		dst, i = appendEscaped(dst, s, i, i+min(len(s)-i, simd.Block+utf8.UTFMax), style)
	}
	if dst != nil {
		dst, _ = appendEscaped(dst, s, i, len(s), style)
	}
	return dst
}

// appendEscaped appends the characters of s from i until it reaches or passes
// stop, and returns where it got to. For rejected text that is nil and len(s).
func appendEscaped(dst []byte, s string, i, stop int, style Style) ([]byte, int) {
	start, escapeHTML := i, style.Has(EscapeHTML)
	for i < stop {
		r, n := rune(s[i]), 1
		switch {
		case r >= utf8.RuneSelf:
			r, n = utf8.DecodeRuneInString(s[i:])
			if n > 1 && (r|1 != '\u2029' || !style.Has(EscapeSeparators)) {
				i += n
				continue
			} else if n == 1 && style.Has(RejectInvalid) {
				return nil, len(s)
			}
		case i+8 <= len(s):
			if plain := simd.First(special(word(s[i:]), escapeHTML)); plain > 0 {
				i += plain
				continue
			}
		case isPlain(s[i], escapeHTML):
			i++
			continue
		}
		dst = appendEscape(append(dst, s[start:i]...), r, style)
		i += n
		start = i
	}
	return append(dst, s[start:i]...), i
}

func appendEscape(dst []byte, r rune, style Style) []byte {
	const hex = "0123456789abcdef"
	switch {
	case r == '"' || r == '\\':
		return append(dst, '\\', byte(r))
	case r >= '\b' && r <= '\r' && r != '\v':
		return append(dst, '\\', "btn-fr"[r-'\b'])
	case r == utf8.RuneError && !style.Has(EscapeInvalid):
		return append(dst, "\uFFFD"...)
	}
	return append(dst, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
