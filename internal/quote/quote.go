// Package quote turns text into JSON strings and back.
package quote

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/saker-go/json/internal/dialect"
	"github.com/saker-go/json/internal/simd"
)

// Append appends s in quotes, exactly as the toolchain's encoding/json writes
// it. It may overwrite spare capacity beyond the result, but it allocates only
// if the result does not fit.
func Append(dst []byte, s string, escapeHTML bool) []byte {
	n := len(dst)
	if cap(dst)-n < len(s)+2 {
		dst = slices.Grow(dst, len(s)+2)
	}
	out := dst[n : n+len(s)+2]
	out[0] = '"'
	i := 0
	switch {
	case len(s) <= 16:
		if copyShort(out[1:], s, escapeHTML) {
			out[len(s)+1] = '"'
			return dst[:n+len(s)+2]
		}
	case simd.Enabled() && len(s) <= simd.Window:
		next, written, done := simd.Escape(out[1:cap(out)], s, escapeHTML)
		if done {
			return append(dst[:n+1+written], '"')
		}
		back := unfinished(s[:next])
		i, n = next-back, n+written-back
	}
	return append(appendRest(dst[:n+1], s, i, escapeHTML), '"')
}

// copyShort copies s, of at most 16 bytes, as two pieces that may overlap. It
// reports whether s is ASCII that needs no escape.
func copyShort(out []byte, s string, escapeHTML bool) bool {
	switch n := len(s); {
	case n >= 8:
		first, last := word(s), word(s[n-8:])
		binary.LittleEndian.PutUint64(out, first)
		binary.LittleEndian.PutUint64(out[n-8:], last)
		return special(first, escapeHTML)|special(last, escapeHTML) == 0
	case n >= 4:
		first, last := halfWord(s), halfWord(s[n-4:])
		binary.LittleEndian.PutUint32(out, first)
		binary.LittleEndian.PutUint32(out[n-4:], last)
		return special(uint64(first)|uint64(last)<<32, escapeHTML) == 0
	case n > 0:
		first, middle, last := s[0], s[n/2], s[n-1]
		out[0], out[n/2], out[n-1] = first, middle, last
		return special(uint64(first)|uint64(middle)<<8|uint64(last)<<16, escapeHTML)<<40 == 0
	}
	return true
}

func word(s string) uint64     { return binary.LittleEndian.Uint64([]byte(s[:8])) }
func halfWord(s string) uint32 { return binary.LittleEndian.Uint32([]byte(s[:4])) }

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

// appendRest appends s[i:], escaped. The kernel takes what it can, and
// appendEscaped gets past whatever stopped it.
func appendRest(dst []byte, s string, i int, escapeHTML bool) []byte {
	for simd.Enabled() && len(s)-i > simd.MinInput {
		if cap(dst)-len(dst) >= simd.Block {
			part := s[i : i+min(len(s)-i, simd.Window)]
			next, written, done := simd.Escape(dst[len(dst):cap(dst)], part, escapeHTML)
			back := 0
			if !done {
				back = unfinished(part[:next])
			}
			dst, i = dst[:len(dst)+written-back], i+next-back
		}
		dst, i = appendEscaped(dst, s, i, i+min(len(s)-i, simd.Block+utf8.UTFMax), escapeHTML)
	}
	dst, _ = appendEscaped(dst, s, i, len(s), escapeHTML)
	return dst
}

// appendEscaped appends the characters of s from i until it reaches or passes
// stop, and returns where it got to.
func appendEscaped(dst []byte, s string, i, stop int, escapeHTML bool) ([]byte, int) {
	start := i
	for i < stop {
		r, n := rune(s[i]), 1
		switch {
		case r >= utf8.RuneSelf:
			if r, n = utf8.DecodeRuneInString(s[i:]); n > 1 && r != '\u2028' && r != '\u2029' {
				i += n
				continue
			}
		case i+8 <= len(s):
			if plain := simd.First(special(word(s[i:]), escapeHTML)); plain > 0 {
				i += plain
				continue
			}
		case byte(special(uint64(r), escapeHTML)) == 0:
			i++
			continue
		}
		dst = appendEscape(append(dst, s[start:i]...), r)
		i += n
		start = i
	}
	return append(dst, s[start:i]...), i
}

func appendEscape(dst []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	switch {
	case r == '"' || r == '\\':
		return append(dst, '\\', byte(r))
	case r >= '\b' && r <= '\r' && r != '\v':
		return append(dst, '\\', "btn-fr"[r-'\b'])
	case r == utf8.RuneError && dialect.V2:
		return append(dst, "\uFFFD"...)
	}
	return append(dst, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
