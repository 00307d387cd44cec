package quote

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// AppendUnquoted appends the text of body, the inside of a well-formed string.
// Invalid UTF-8 and lone surrogates become U+FFFD. It may overwrite spare
// capacity beyond the result, which must not overlap body. It allocates only if
// dst lacks room for the result or for len(body) bytes.
func AppendUnquoted(dst, body []byte) []byte {
	if !simd.Enabled() || len(body) < simd.MinInput {
		return appendDecoded(dst, body)
	}
	dst = slices.Grow(dst, len(body))
	out, i, check := dst, 0, false
	for i < len(body) {
		part := body[:i+min(len(body)-i, simd.Window)]
		var next, written int
		var nonASCII bool
		if room := out[len(out):cap(out)]; len(room) >= simd.UnescapeRoom {
			next, written, nonASCII = simd.Unescape(room, part, i)
			out = out[:len(out)+written]
		} else {
			var scratch [2 * simd.UnescapeRoom]byte
			next, written, nonASCII = simd.Unescape(scratch[:], part, i)
			out = append(out, scratch[:written]...)
		}
		if next == i {
			break
		}
		i, check = next, check || nonASCII
		if len(part) < len(body) {
			simd.Yield()
		}
	}
	// Escapes are ASCII, so they cannot split a valid character.
	if check && !scan.ValidUTF8(body) {
		return appendDecoded(dst, body)
	}
	if i == len(body) {
		return out
	}
	return appendDecoded(out, body[i:])
}

// appendDecoded is AppendUnquoted in plain Go.
func appendDecoded(dst, body []byte) []byte {
	start := 0
	for i := 0; i < len(body); {
		if c := body[i]; c < utf8.RuneSelf && c != '\\' {
			i++
			if len(body)-i >= 8 {
				i = scan.Plain(body, i)
			}
			continue
		}
		r, n := decodeRune(body[i:])
		if n == 1 || body[i] == '\\' {
			dst = utf8.AppendRune(append(dst, body[start:i]...), r)
			start = i + n
		}
		i += n
	}
	return append(dst, body[start:]...)
}

// unescaped maps the letter after a backslash to the byte that it stands for.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// decodeRune returns the first character of a string's body, and its length there.
func decodeRune(s []byte) (r rune, n int) {
	if s[0] != '\\' || len(s) < 2 {
		return utf8.DecodeRune(s)
	}
	if s[1] != 'u' || len(s) < 6 {
		return rune(unescaped[s[1]]), 2
	}
	r = hex4(s[2:])
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	if len(s) >= 12 && s[6] == '\\' && s[7] == 'u' {
		r = utf16.DecodeRune(r, hex4(s[8:]))
		if r != utf8.RuneError {
			return r, 12
		}
	}
	return utf8.RuneError, 6
}

// hex4 returns the value of the four hexadecimal digits that s starts with.
func hex4(s []byte) rune {
	w := uint32(s[0])<<24 | uint32(s[1])<<16 | uint32(s[2])<<8 | uint32(s[3])
	w = w&0x0F0F0F0F + w>>6&0x01010101*9 // letters have bit 6
	w = (w | w>>4) & 0x00FF00FF
	return rune(uint16(w | w>>8))
}
