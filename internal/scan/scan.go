// Package scan knows JSON's grammar: it finds where space, strings, numbers
// and whole values end, and what is wrong with malformed ones.
//
// Positions are indexes into data. A negative result means that the input is
// malformed or cut short. Nothing here reads outside data.
package scan

import (
	"encoding/binary"
	"unsafe"

	"github.com/saker-go/json/internal/simd"
)

// MaxDepth is the deepest nesting that encoding/json accepts.
const MaxDepth = 10000

// IsSpace reports whether c is JSON white space.
func IsSpace(c byte) bool {
	return c <= ' ' && uint64(1<<' '|1<<'\n'|1<<'\t'|1<<'\r')>>(c&63)&1 != 0
}

// Space returns the index of the first byte at or after i that is not white
// space, or len(data).
func Space(data []byte, i int) int {
	if i < len(data) && data[i] <= ' ' {
		return spaceRun(data, i)
	}
	return i
}

// SpaceBefore returns the start of the white space that ends at i.
func SpaceBefore(data []byte, i int) int {
	for i > 0 && IsSpace(data[i-1]) {
		i--
	}
	return i
}

// spaceRun takes blanks and tabs a word at a time, since they make up indentation.
//
//go:noinline
func spaceRun(data []byte, i int) int {
	for uint(i) < uint(len(data)) {
		if c := data[i]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			break
		}
		i++
		if uint(i) < uint(len(data)) && data[i] > ' ' {
			break
		}
		for ; i <= len(data)-8; i += 8 {
			w, indent := word(data, i), uint64(simd.Ones*' ')
			if byte(w) == '\t' {
				indent = simd.Ones * '\t'
			}
			if other := w ^ indent; other != 0 {
				i += simd.First(other)
				break
			}
		}
		if uint(i) < uint(len(data)) && data[i] > ' ' {
			break
		}
	}
	return i
}

// window cuts data to what a kernel may take from i on.
func window(data []byte, i int) []byte {
	if len(data)-i > simd.Window {
		return data[:i+simd.Window]
	}
	return data
}

// word returns the eight bytes at data[i:], the first in the lowest bits. The
// caller has checked that they exist; a second check would cost it a stack frame.
func word(data []byte, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), i))[:])
}

// Number returns the end of the number that starts at i: the longest match of
// the grammar, so "01" ends after the zero, while "1." and "-" are malformed.
func Number(data []byte, i int) int {
	if i < len(data) && data[i] == '-' {
		i++
	}
	if i < len(data) && data[i] == '0' {
		i++
	} else {
		i = someDigits(data, i)
		if i < 0 {
			return -1
		}
	}
	if i < len(data) && data[i] == '.' {
		i = someDigits(data, i+1)
		if i < 0 {
			return -1
		}
	}
	if i < len(data) && data[i]|0x20 == 'e' {
		i++
		if i < len(data) && (data[i] == '+' || data[i] == '-') {
			i++
		}
		return someDigits(data, i)
	}
	return i
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// someDigits returns the end of the run of digits at i, which must not be empty.
func someDigits(data []byte, i int) int {
	if end := digits(data, i); end > i {
		return end
	}
	return -1
}

// digits returns the end of the run of digits at i.
func digits(data []byte, i int) int {
	for ; i >= 0 && i <= len(data)-8; i += 8 {
		w := word(data, i) ^ simd.Ones*'0'
		if other := (w + simd.Ones*(0x80-10) | w) & simd.Marks; other != 0 {
			return i + simd.First(other)
		}
	}
	for i < len(data) && isDigit(data[i]) {
		i++
	}
	return i
}

// literal returns the end of the true, false or null that starts at i.
func literal(data []byte, i int) int {
	switch rest := data[i:]; {
	case len(rest) >= 4 && (string(rest[:4]) == "true" || string(rest[:4]) == "null"):
		return i + 4
	case len(rest) >= 5 && string(rest[:5]) == "false":
		return i + 5
	}
	return -1
}

// IsOpener reports whether c opens an object or an array.
func IsOpener(c byte) bool { return c|0x20 == '{' } // '[' differs from it in that bit
