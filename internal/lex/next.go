package lex

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// separators gives, for each state, the separator that is due and the state
// after it. Where none is due, the entry leads a zero byte to no valid token.
var separators = func() (table [256]struct {
	due  byte
	next state
}) {
	for s := range table {
		table[s].next = failed
	}
	table[afterKey].due, table[afterKey].next = ':', beforeValue
	table[afterMember].due, table[afterMember].next = ',', beforeKey
	table[afterElement].due, table[afterElement].next = ',', beforeValue
	return table
}()

// Next returns the next token.
//
// It handles a well-formed token that is wholly in the window, and changes
// nothing until it has one. All else is left to nextSlowly. Indentation, short
// strings and plain numbers are measured here, a word at a time, since a call
// of the scanner would cost as much as the work.
func (r *Reader) Next() (Token, error) {
	buf, i, s := slices.Clip(r.in.Buf), r.in.Pos, r.state // clipping saves a register
	if uint(i) >= uint(len(buf)) {
		return r.nextSlowly()
	}
	c := buf[i]
	if c == separators[s].due && uint(i+1) < uint(len(buf)) {
		i, s = i+1, separators[s].next
		c = buf[i]
	}
	if c <= ' ' {
		if (c == ' ' || c == '\n') && i+1 < len(buf) {
			i++
			c = byteAt(buf, i)
			if c <= ' ' {
				i = skipRun(buf, i, r.indentation)
				c = byteAt(buf, i)
			}
		}
		if c <= ' ' {
			i = scan.Space(buf, i)
			if uint(i) >= uint(len(buf)) || buf[i] <= ' ' {
				return r.nextSlowly()
			}
			c, r.indentation = buf[i], simd.Ones*uint64(buf[i-1])
		}
	}

	if c == '"' {
		end := i
		if len(buf)-i > shortString+1 {
			stops := stringStops(wordAt(buf, i+1))
			for end++; stops == 0; stops = stringStops(wordAt(buf, end)) {
				end += 8
				if end > i+shortString {
					stops = 1 // only this byte is looked at
					break
				}
			}
			end += simd.First(stops)
		}
		if end != i && byteAt(buf, end) == '"' {
			end++
		} else {
			end, _ = scan.String(buf, i)
		}
		switch {
		case uint(end-i) > uint(r.limit): // or end is negative
		case s.wantsKey():
			r.in.Pos, r.state, r.key = end, afterKey, i
			return tokenAt(Key, buf, i, end), nil
		case s.wantsValue():
			r.in.Pos, r.state, r.count = end, r.after, r.count+1
			return tokenAt(String, buf, i, end), nil
		}
		return r.nextSlowly()
	}

	var end int
	kind := valueKinds[c]
	switch {
	case kind == Number:
		end = plainNumber(buf, i)
		if end < 0 {
			end = scan.Number(buf, i)
			if end == len(buf) && !r.drained {
				end = -1
			}
		}
	case kind >= BeginObject:
		depth := len(r.outer)
		if !s.wantsValue() || depth >= r.maxDepth || depth >= cap(r.outer) {
			return r.nextSlowly()
		}
		r.outer = r.outer[:depth+1]
		r.outer[depth] = level{r.count + 1, r.key, r.after}
		r.in.Pos, r.count, r.key = i+1, 0, keySaved
		if kind == BeginObject {
			r.after, r.state = afterMember, objectStart
		} else {
			r.after, r.state = afterElement, arrayStart
		}
		return tokenAt(kind, buf, i, i+1), nil
	case c == '}' && s.mayEndObject(), c == ']' && s.mayEndArray():
		depth := len(r.outer) - 1
		parent := &r.outer[depth]
		r.count, r.key, r.after = parent.count, parent.key, parent.after
		r.outer, r.saved = r.outer[:depth], min(r.saved, depth)
		r.in.Pos, r.state = i+1, parent.after
		kind = EndArray
		if c == '}' {
			kind = EndObject
		}
		return tokenAt(kind, buf, i, i+1), nil
	case len(buf)-i >= 4 && (string(buf[i:i+4]) == "null" || string(buf[i:i+4]) == "true"):
		end = i + 4
	case len(buf)-i >= 5 && string(buf[i:i+5]) == "false":
		end = i + 5
	default:
		end = -1
	}
	if !s.wantsValue() || uint(end-i) > uint(r.limit) { // or end is negative
		return r.nextSlowly()
	}
	r.in.Pos, r.state, r.count = end, r.after, r.count+1
	return tokenAt(kind, buf, i, end), nil
}

// shortString is how much of a string Next looks at before it calls the scanner.
const shortString = 32

// byteAt returns buf[i], which the caller has checked to exist.
func byteAt(buf []byte, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(buf)), i))
}

// wordAt returns buf[i:i+8], which the caller has checked to exist.
func wordAt(buf []byte, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(buf)), i))[:])
}

// skipRun skips bytes that equal those of run. It may stop early, and never
// goes past the last byte.
func skipRun(buf []byte, i int, run uint64) int {
	for ; i+8 < len(buf); i += 8 {
		if other := wordAt(buf, i) ^ run; other != 0 {
			return i + simd.First(other)
		}
	}
	return i
}

// stringStops marks the first quote, backslash or control byte of w.
func stringStops(w uint64) uint64 {
	const ones = simd.Ones
	return ((w ^ ones*2 - ones*'!') | (w ^ ones*'\\' - ones)) &^ w & simd.Marks
}

// leadingDigits returns the number of digits that w starts with.
func leadingDigits(w uint64) int {
	w ^= simd.Ones * '0'
	return simd.First((w + simd.Ones*(0x80-10) | w) & simd.Marks)
}

// plainNumber returns the end of the number at i if it is well formed, of a
// usual length, without an exponent and not near the end of buf. Otherwise it
// returns -1.
func plainNumber(buf []byte, i int) int {
	const reach = 1 + 16 + 1 + 24 + 1 // sign, integer, point, fraction, next byte
	if len(buf)-i < reach {
		return -1
	}
	if byteAt(buf, i) == '-' {
		i++
	}
	n := leadingDigits(wordAt(buf, i))
	if n == 8 {
		n += leadingDigits(wordAt(buf, i+8))
	}
	if n == 0 || n == 16 || n > 1 && byteAt(buf, i) == '0' {
		return -1
	}
	i += n
	if byteAt(buf, i) == '.' {
		n = leadingDigits(wordAt(buf, i+1))
		if n == 8 {
			n += leadingDigits(wordAt(buf, i+9))
			if n == 16 {
				n += leadingDigits(wordAt(buf, i+17))
			}
		}
		if n == 0 || n == 24 {
			return -1
		}
		i += 1 + n
	}
	if byteAt(buf, i)|0x20 == 'e' {
		return -1
	}
	return i
}
