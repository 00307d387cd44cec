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
		if i += shortRun; simd.Enabled() {
			return plainBlocks(data, i)
		}
	}
	for ; i+8 <= len(data); i += 8 {
		if n := plainWord(word(data, i)); n < 8 {
			return i + n
		}
	}
	for i < len(data) && !isStop(data[i]) && data[i] < utf8.RuneSelf {
		i++
	}
	return i
}

func plainBlocks(data []byte, i int) int {
	for {
		part := window(data, i)
		if i = simd.Plain(part, i); i < len(part) || i == len(data) {
			return i
		}
		simd.Yield()
	}
}

// String returns the position after the string whose opening quote is data[i].
// As in encoding/json, invalid UTF-8 is not an error.
func String(data []byte, i int) (end int, flags StringFlags) {
	if i++; len(data)-i >= shortRun {
		head := data[i : i+shortRun : len(data)]
		n := plainWord(word(head, 0))
		if n == 8 {
			n += plainWord(word(head, 8))
		}
		if i += n; uint(n) < shortRun && head[n] == '"' {
			return i + 1, 0
		}
	}
	i, flags = stringBody(data, i)
	if uint(i) < uint(len(data)) && data[i] == '"' {
		return i + 1, flags
	}
	return -1, flags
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
		if i = next; len(part) == len(data) || len(part)-i > 2*simd.Block {
			break // it was not the window that stopped the kernel, so a fault is near
		}
		simd.Yield()
	}
	return stringWords(data, i, flags)
}

// stringWords is stringBody in plain Go. It adds to flags.
func stringWords(data []byte, i int, flags StringFlags) (int, StringFlags) {
	var seen uint64
	for i < len(data) {
		if i+8 <= len(data) {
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
	return utf8.Valid(b)
}
