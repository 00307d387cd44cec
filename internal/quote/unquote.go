package quote

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saker-go/json/internal/scan"
)

// AppendUnquoted appends the text of body, the inside of a well-formed string.
// Invalid UTF-8 and lone surrogates become U+FFFD.
func AppendUnquoted(dst, body []byte) []byte {
	for i := 0; ; {
		end := scan.Plain(body, i)
		dst = append(dst, body[i:end]...)
		if end == len(body) {
			return dst
		}
		r, n := decodeRune(body[end:])
		dst, i = utf8.AppendRune(dst, r), end+n
	}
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
	if r = hex4(s[2:]); !utf16.IsSurrogate(r) {
		return r, 6
	}
	if len(s) >= 12 && s[6] == '\\' && s[7] == 'u' {
		if r = utf16.DecodeRune(r, hex4(s[8:])); r != utf8.RuneError {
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
