package quote

import (
	"encoding/binary"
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
		return appendRepaired(dst, body)
	}
	if i == len(body) {
		return out
	}
	return appendDecoded(out, body[i:])
}

// AppendString appends the text of the string whose opening quote is data[i], and
// returns the offset after the string. It checks the syntax while it copies, so a
// string with escapes takes one pass. The end is negative if the string is
// malformed. In all else it is like AppendUnquoted.
func AppendString(dst, data []byte, i int) (_ []byte, end int) {
	body := data[i+1:]
	out, n, nonASCII := appendUnescaped(dst, body)
	if n == len(body) || body[n] != '"' {
		return dst, -1
	}
	if nonASCII && !scan.ValidUTF8(body[:n]) {
		out = appendRepaired(out[:len(dst)], body[:n])
	}
	return out, i + n + len(`""`)
}

// appendDecoded is AppendUnquoted without the kernel for escapes.
func appendDecoded(dst, body []byte) []byte {
	out, _, nonASCII := appendUnescaped(dst, body)
	if nonASCII && !scan.ValidUTF8(body) {
		return appendRepaired(out[:len(dst)], body)
	}
	return out
}

// appendRepaired is appendDecoded for a body with invalid UTF-8.
func appendRepaired(dst, body []byte) []byte {
	start := 0
	for i := 0; i < len(body); {
		r, size := utf8.DecodeRune(body[i:])
		if r == utf8.RuneError && size == 1 {
			dst, _, _ = appendUnescaped(dst, body[start:i])
			dst, start = utf8.AppendRune(dst, r), i+1
		}
		i += size
	}
	dst, _, _ = appendUnescaped(dst, body[start:])
	return dst
}

// appendUnescaped copies src and decodes its escapes, up to a quote, a control byte,
// a bad escape or the end. It returns how many bytes it has read, and whether some
// of them may not be ASCII. It does not check those.
func appendUnescaped(dst, src []byte) (_ []byte, n int, nonASCII bool) {
	var seen uint64
	for uint(n) < uint(len(src)) {
		if len(src)-n >= 8 && cap(dst)-len(dst) >= 8 {
			w := binary.LittleEndian.Uint64(src[n : n+8])
			binary.LittleEndian.PutUint64(dst[len(dst):len(dst)+8], w)
			stops := (simd.Less(w^simd.Ones*2, '!') | simd.Equal(w, '\\')) & simd.Marks // the xor puts the quote next to the controls
			plain := simd.First(stops)
			dst, n, seen = dst[:len(dst)+plain], n+plain, seen|w
			if stops == 0 {
				continue
			}
		}
		switch c := src[n]; {
		case c < ' ' || c == '"':
			return dst, n, seen&simd.Marks != 0
		case c != '\\':
			dst, n, seen = append(dst, c), n+1, seen|uint64(c)
		case n+1 < len(src) && unescaped[src[n+1]] != 0:
			dst, n = append(dst, unescaped[src[n+1]]), n+2
		default:
			r, size := decodeCodePoint(src[n:])
			if size == 0 {
				return dst, n, seen&simd.Marks != 0
			}
			dst, n = utf8.AppendRune(dst, r), n+size
		}
	}
	return dst, n, seen&simd.Marks != 0
}

// unescaped maps the letter after a backslash to the byte that it stands for.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// decodeCodePoint returns the character that the \u escape at the start of s stands
// for, and the length of the escape or surrogate pair. That is 0 if there is none.
func decodeCodePoint(s []byte) (r rune, size int) {
	r = codeUnit(s)
	switch {
	case r < 0:
		return 0, 0
	case !utf16.IsSurrogate(r):
		return r, 6
	}
	if pair := utf16.DecodeRune(r, codeUnit(s[6:])); pair != utf8.RuneError {
		return pair, 12
	}
	return utf8.RuneError, 6
}

// codeUnit returns the value of the \u escape at the start of s, or a negative number if there is none.
func codeUnit(s []byte) rune {
	if len(s) < 6 || s[0] != '\\' || s[1] != 'u' {
		return -1
	}
	return rune(hexValues[s[2]])<<12 | rune(hexValues[s[3]])<<8 | rune(hexValues[s[4]])<<4 | rune(hexValues[s[5]])
}

// hexValues maps a byte to its value as a hexadecimal digit, or to -1.
var hexValues = func() (values [256]int8) {
	for c := range values {
		values[c] = -1
	}
	for value := range 16 {
		values["0123456789abcdef"[value]], values["0123456789ABCDEF"[value]] = int8(value), int8(value)
	}
	return values
}()
