// Package jsonc turns JSON with comments and trailing commas into plain JSON by
// overwriting them with white space. [Format] indents such text and keeps them.
//
// Every byte keeps its offset and every line its number, so an error in the
// result points at the right place in the original. The continuation bytes of a
// character in a comment become carriage returns, which take up no column.
// Anything malformed, such as an unclosed comment or "[,]", is left for the
// scanner to reject.
package jsonc

import (
	"bytes"
	"unicode/utf8"
)

// Blank returns data without its comments and trailing commas. It never writes
// to data, and returns data itself if there are none.
func Blank(data []byte) []byte {
	f := filter{data: data, borrowed: true, comma: none}
	f.run()
	return f.data
}

// A mode says what the filter is in the middle of.
type mode uint8

const (
	inCode mode = iota // outside strings and comments
	inString
	inEscape   // after a backslash in a string
	afterSlash // which may start a comment
	inLineComment
	inBlockComment
	afterStar // in a block comment
)

// none is the position of something that is not there.
const none = -1

// A filter is a state machine that overwrites the comments and trailing commas in data.
// A Reader appends to data between calls of run, so it can stop at any byte.
//
// A comma is blanked only when the bracket after it arrives, and a block comment only when
// it is closed. Until then their positions are kept in comma and slash.
type filter struct {
	data     []byte
	borrowed bool // data must be copied before it is changed
	pos      int  // data[:pos] has been looked at
	mode     mode

	afterValue bool // a comma here would follow a value
	comma      int  // a comma that may turn out to be trailing, or none
	slash      int  // the start of the current comment
}

// run processes data[pos:].
func (f *filter) run() {
	for f.pos < len(f.data) {
		switch f.mode {
		case inCode:
			f.code()
		case inString:
			f.stringBody()
		case inEscape:
			f.pos++
			f.mode = inString
		case afterSlash:
			f.openComment()
		case inLineComment:
			f.lineComment()
		case inBlockComment, afterStar:
			f.blockComment()
		}
	}
}

// settled returns the length of the prefix that no further input can change.
func (f *filter) settled() int {
	switch {
	case f.comma != none:
		return f.comma
	case f.mode == afterSlash || f.mode == inBlockComment || f.mode == afterStar:
		return f.slash
	}
	return f.pos
}

// code reads up to and including the next quote or slash.
func (f *filter) code() {
	for ; f.pos < len(f.data) && f.mode == inCode; f.pos++ {
		switch c := f.data[f.pos]; c {
		case ' ', '\t', '\r', '\n':
		case '/':
			f.mode, f.slash = afterSlash, f.pos
		case ',':
			f.comma = none
			if f.afterValue {
				f.comma = f.pos
			}
			f.afterValue = false
		case ']', '}':
			if f.comma != none {
				f.blank(f.comma, f.comma+1)
			}
			f.comma, f.afterValue = none, true
		case '[', '{', ':':
			f.comma, f.afterValue = none, false
		case '"':
			f.mode, f.comma, f.afterValue = inString, none, true
		default:
			f.comma, f.afterValue = none, true
		}
	}
}

// stringBody reads up to and including the next quote or backslash.
func (f *filter) stringBody() {
	for i, c := range f.data[f.pos:] {
		if c == '"' || c == '\\' {
			f.pos += i + 1
			f.mode = inCode
			if c == '\\' {
				f.mode = inEscape
			}
			return
		}
	}
	f.pos = len(f.data)
}

func (f *filter) openComment() {
	switch f.data[f.pos] {
	case '/':
		f.blank(f.slash, f.pos)
		f.mode = inLineComment
	case '*':
		f.pos++
		f.mode = inBlockComment
	default:
		f.mode, f.comma, f.afterValue = inCode, none, false
	}
}

func (f *filter) lineComment() {
	end := len(f.data)
	if i := bytes.IndexAny(f.data[f.pos:], "\r\n"); i >= 0 {
		end, f.mode = f.pos+i, inCode
	}
	f.blank(f.pos, end)
	f.pos = end
}

func (f *filter) blockComment() {
	c := f.data[f.pos]
	f.pos++
	switch {
	case c == '/' && f.mode == afterStar:
		f.blank(f.slash, f.pos)
		f.mode = inCode
	case c == '*':
		f.mode = afterStar
	default:
		f.mode = inBlockComment
	}
}

// blank overwrites data[from:to] with white space, as the package comment describes.
func (f *filter) blank(from, to int) {
	if f.borrowed {
		f.data, f.borrowed = bytes.Clone(f.data), false
	}
	for i := from; i < to; i++ {
		switch c := f.data[i]; {
		case c == '\n' || c == '\r':
		case utf8.RuneStart(c):
			f.data[i] = ' '
		default:
			f.data[i] = '\r'
		}
	}
}
