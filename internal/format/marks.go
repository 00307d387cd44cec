// Package format changes the white space of JSON text that is known to be
// valid. On other text its output means nothing, but it stays within bounds. Only
// PutChecked checks its text.
//
// It works in two steps: a scanner lists the few places outside strings where
// something must change, and the text between them is copied whole. The Append
// functions may overwrite spare capacity of dst.
package format

import (
	"encoding/binary"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

const (
	blockSize  = 64            // what the vector kernel takes at a step
	windowSize = 8 * blockSize // what is marked at once
	stride     = 32            // what is copied at once, and so readable past a window
)

// A lexer carries what the scanner knows from one window to the next.
type lexer struct {
	inString uint64 // all ones or zero
	escaped  uint64 // 1 if the next byte follows an escaping backslash
}

// A markList holds positions in a window. The kernel stores them in eights.
type markList [windowSize + 8]uint16

// A marker is the scratch space for scanning.
type marker struct {
	list markList
	tail [2*blockSize + stride]byte
}

// next takes a window from the start of src, and lists the positions outside
// strings where a run of space starts, and with punctuation also those of
// brackets, commas and colons. The window has stride bytes of spare capacity.
func (m *marker) next(l *lexer, src []byte, punctuation bool) (window []byte, marks []uint16) {
	if len(src) >= blockSize+stride {
		window = src[:min(windowSize, (len(src)-stride)&^(blockSize-1))]
	} else {
		// Only the last window is padded, so the rest of tail is still zero.
		window = m.tail[:copy(m.tail[:], src)]
	}
	return window, m.list[:findMarks(l, &m.list, window, punctuation)]
}

var isPunctuation = [256]bool{'{': true, '}': true, '[': true, ']': true, ',': true, ':': true}

// findMarksGo is the plain twin of the vector kernel.
func findMarksGo(l *lexer, list *markList, window []byte, punctuation bool) (count int) {
	i, inString := int(l.escaped), l.inString != 0
	for i < len(window) {
		c := window[i]
		switch {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
			i = stringRun(window, i+1) - 1
		case scan.IsSpace(c):
			list[count] = uint16(i)
			count++
			i = scan.Space(window, i) - 1
		case punctuation && isPunctuation[c]:
			list[count] = uint16(i)
			count++
		}
		i++
	}
	*l = lexer{escaped: uint64(i - len(window))}
	if inString {
		l.inString = ^uint64(0)
	}
	return count
}

// stringRun skips whole words up to the next quote or backslash.
func stringRun(window []byte, i int) int {
	for ; i+8 <= len(window); i += 8 {
		w := binary.LittleEndian.Uint64(window[i:])
		if stop := (simd.Equal(w, '"') | simd.Equal(w, '\\')) & simd.Marks; stop != 0 {
			return i + simd.First(stop)
		}
	}
	return i
}
