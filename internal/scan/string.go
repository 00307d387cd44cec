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
const shortRun = 24

// Plain returns the index of the first quote, backslash, control or non-ASCII
// byte at or after i, or len(data).
func Plain(data []byte, i int) int {
	for long := i + shortRun; i+8 <= len(data); i += 8 {
		if i == long && simd.Enabled() {
			return plainBlocks(data, i)
		}
		w := word(data, i)
		if m := stops(w) | w&simd.Marks; m != 0 {
			return i + simd.First(m)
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
	}
}

// String returns the position after the string whose opening quote is data[i].
// As in encoding/json, invalid UTF-8 is not an error.
func String(data []byte, i int) (end int, flags StringFlags) {
	i, flags = stringBody(data, i+1)
	if i < len(data) && data[i] == '"' {
		return i + 1, flags
	}
	return -1, flags
}

// stringBody passes over text and whole escapes. It stops at a quote, a control
// byte, the backslash of a bad or unfinished escape, or the end of data.
func stringBody(data []byte, i int) (int, StringFlags) {
	var flags StringFlags
	var seen uint64
	long := i + shortRun
	for i < len(data) {
		if i >= long && simd.Enabled() {
			next, escaped, nonASCII := simd.StringBody(window(data, i), i)
			if escaped {
				flags = Escaped
			}
			if nonASCII {
				seen = simd.Marks
			}
			if i = next; i == len(data) || data[i] == '"' {
				break
			}
			long = i + 2*simd.Block // past whatever stopped the kernel
		}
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
		flags = Escaped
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
	}
	return utf8.Valid(b)
}
