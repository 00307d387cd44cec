package scan

import (
	"unicode/utf8"

	"github.com/saker-go/json/internal/simd"
)

// StringFlags says what a string holds besides plain ASCII.
type StringFlags uint8

// The flags of a string.
const (
	Escaped  StringFlags = 1 << iota // a backslash
	NonASCII                         // a byte above 0x7F; it may not be valid UTF-8
)

// stops marks the quotes, backslashes and control bytes of w.
func stops(w uint64) uint64 {
	// Flipping bit 1 puts the quote right after the controls.
	return (simd.Less(w^simd.Ones*2, '!') | simd.Equal(w, '\\')) & simd.Marks
}

func isStop(c byte) bool { return c < ' ' || c == '"' || c == '\\' }

// shortRun is how much of a string is taken by words before a kernel is worth its call.
const shortRun = 16

// shortText is the same for Text, which may need two kernels.
const shortText = 24

// plainWord returns the number of plain ASCII bytes that w starts with.
func plainWord(w uint64) int {
	const ones = simd.Ones
	return simd.First((w | (w ^ ones*2 - ones*'!') | (w ^ ones*'\\' - ones)) & simd.Marks)
}

// Plain returns the index of the first quote, backslash, control or non-ASCII
// byte at or after i, or len(data).
func Plain(data []byte, i int) int {
	if len(data)-i >= shortRun {
		head := data[i : i+shortRun : len(data)]
		if n := plainWord(word(head, 0)); n < 8 {
			return i + n
		}
		if n := plainWord(word(head, 8)); n < 8 {
			return i + 8 + n
		}
		i += shortRun
		if simd.Enabled() {
			return plainBlocks(data, i)
		}
	}
	for ; i >= 0 && i <= len(data)-8; i += 8 {
		if n := plainWord(word(data, i)); n < 8 {
			return i + n
		}
	}
	return plainBytes(data, i)
}

// plainBytes is Plain for the last few bytes of data.
func plainBytes(data []byte, i int) int {
	for uint(i) < uint(len(data)) && isPlain[data[i]] {
		i++
	}
	return i
}

var isPlain = func() (plain [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		plain[c] = !isStop(c)
	}
	return plain
}()

func plainBlocks(data []byte, i int) int {
	for {
		part := window(data, i)
		i = simd.Plain(part, i)
		if i < len(part) || i == len(data) {
			return i
		}
		simd.Yield()
	}
}

// String returns the position after the string whose opening quote is data[i].
// As in encoding/json, invalid UTF-8 is not an error.
func String(data []byte, i int) (end int, flags StringFlags) {
	i++
	if len(data)-i >= shortRun {
		head := data[i : i+shortRun : len(data)]
		n := plainWord(word(head, 0))
		if n == 8 {
			n += plainWord(word(head, 8))
		}
		i += n
		if uint(n) < shortRun && head[n] == '"' {
			return i + 1, 0
		}
	} else {
		i = plainBytes(data, i)
		if i < len(data) && data[i] == '"' {
			return i + 1, 0
		}
	}
	i, flags = stringBody(data, i)
	if uint(i) < uint(len(data)) && data[i] == '"' {
		return i + 1, flags
	}
	return -1, flags
}

// Text is String for callers that want the text. It reports whether the inside
// of the string is its own text: valid UTF-8 with no escape.
func Text(data []byte, i int) (end int, verbatim bool) {
	// Short strings are done in one pass here, with no call.
	i++
	for stop := min(i+shortText, len(data)-8); i >= 0 && i < stop; {
		w := word(data, i)
		if byte(w) < utf8.RuneSelf {
			n := plainWord(w)
			if n == 8 {
				i += 8
				continue
			}
			i += n
			w >>= 8 * uint(n) & 63
			if byte(w) == '"' {
				return i + 1, true
			}
			if byte(w) < utf8.RuneSelf {
				break
			}
		} else if isThreeByteRune(uint32(w)) {
			i += 3
		} else if isTwoByteRune(uint32(w)) {
			i += 2
		} else {
			break
		}
	}
	if len(data)-i <= 8 {
		i = plainBytes(data, i)
		if i < len(data) && data[i] == '"' {
			return i + 1, true
		}
	}
	return RestOfText(data, i)
}

// RestOfText is Text from data[i] on, inside a string that has been valid text up to
// there. It goes straight to the kernels, so it suits a string that is known to be long.
func RestOfText(data []byte, i int) (end int, verbatim bool) {
	end, flags := stringBody(data, i)
	if uint(end) >= uint(len(data)) || data[end] != '"' {
		return -1, false
	}
	return end + 1, flags == 0 || flags == NonASCII && ValidUTF8(data[i:end])
}

// stringBody passes over text and whole escapes. It stops at a quote, a control
// byte, the backslash of a bad or unfinished escape, or the end of data.
func stringBody(data []byte, i int) (_ int, flags StringFlags) {
	for simd.Enabled() && len(data) >= simd.MinInput {
		part := window(data, i)
		next, escaped, nonASCII := simd.StringBody(part, i)
		if escaped {
			flags |= Escaped
		}
		if nonASCII {
			flags |= NonASCII
		}
		if uint(next) >= uint(len(data)) || data[next] == '"' {
			return next, flags
		}
		i = next
		if len(part) == len(data) || len(part)-i > 2*simd.Block {
			break // it was not the window that stopped the kernel, so a fault is near
		}
		simd.Yield()
	}
	return stringWords(data, i, flags)
}

// stringWords is stringBody in plain Go. It adds to flags.
func stringWords(data []byte, i int, flags StringFlags) (int, StringFlags) {
	var seen uint64
	for uint(i) < uint(len(data)) {
		if i <= len(data)-8 {
			w := word(data, i)
			m := stops(w)
			seen |= w & (m - 1) &^ m
			if m == 0 {
				i += 8
				continue
			}
			i += simd.First(m)
		} else if !isStop(data[i]) {
			seen |= uint64(data[i])
			i++
			continue
		}
		n := escapeLength(data[i:])
		if n == 0 {
			break
		}
		flags |= Escaped
		i += n
	}
	if seen&simd.Marks != 0 {
		flags |= NonASCII
	}
	return i, flags
}

// escapeLength returns the length of the escape that s starts with, or zero.
func escapeLength(s []byte) int {
	switch {
	case len(s) < 2 || s[0] != '\\':
		return 0
	case isShortEscape(s[1]):
		return 2
	case len(s) >= 6 && s[1] == 'u' && isHex(s[2]) && isHex(s[3]) && isHex(s[4]) && isHex(s[5]):
		return 6
	}
	return 0
}

func isShortEscape(c byte) bool {
	switch c {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return true
	}
	return false
}

func isHex(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 6 }

// ValidUTF8 reports whether b is valid UTF-8.
func ValidUTF8(b []byte) bool {
	for simd.Enabled() && len(b) >= simd.MinInput {
		if len(b) <= simd.Window {
			return simd.ValidUTF8(b)
		}
		n := simd.Window
		for n > simd.Window-utf8.UTFMax && !utf8.RuneStart(b[n]) {
			n--
		}
		if !simd.ValidUTF8(b[:n]) {
			return false
		}
		b = b[n:]
		simd.Yield()
	}
	// Short text in East Asian scripts is common, and slow in package utf8.
	i := 0
	for ; i < len(b)-2; i += 3 {
		if !isThreeByteRune(uint32(b[i]) | uint32(b[i+1])<<8 | uint32(b[i+2])<<16) {
			break
		}
	}
	return i == len(b) || utf8.Valid(b[i:])
}

// isTwoByteRune reports whether w starts with a valid character of two bytes.
func isTwoByteRune(w uint32) bool { return w&0xC0E0 == 0x80C0 && w&0x1E != 0 }

// isThreeByteRune reports whether w starts with a valid character of three
// bytes, other than those led by 0xE0 or 0xED, which take a closer look.
func isThreeByteRune(w uint32) bool { return w&0xC0C0F0 == 0x8080E0 && w&15 != 0 && w&15 != 0xD }
