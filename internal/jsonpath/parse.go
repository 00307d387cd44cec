package jsonpath

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/saker-go/json/internal/scan"
)

// An Error is the first fault in a query.
type Error struct {
	Offset  int // in bytes
	Message string
}

// Parse returns the query that text spells, or its first fault.
func Parse(text string) (*Query, *Error) {
	p := parser{text: text}
	if !utf8.ValidString(text) {
		p.failAt(validPrefix(text), "invalid UTF-8")
	}
	if !p.accept("$") {
		p.expected("$")
	}
	q := &Query{Absolute: true}
	q.Segments, _ = p.segments()
	if p.pos < len(text) {
		p.expected(". or [")
	}
	if p.err != nil {
		return nil, p.err
	}
	return q, nil
}

// validPrefix returns the length of the longest prefix of text that is valid UTF-8.
func validPrefix(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return len(text)
}

// A parser is a recursive descent parser, with a method for each rule of the grammar
// (appendix A). A fault moves pos to the end of the text, so every loop ends and no
// caller needs to check for one.
type parser struct {
	text        string
	pos         int    // of the next byte to read
	nesting     int    // filters, parentheses and calls that are open at pos
	patternCost int    // of all patterns so far
	err         *Error // the first fault

	singles []Selector // backs the Selectors of segments that have only one
}

// single returns a slice that holds only s. Several such slices share one allocation.
func (p *parser) single(s Selector) []Selector {
	if len(p.singles) == cap(p.singles) {
		p.singles = make([]Selector, 0, usualSegments)
	}
	p.singles = append(p.singles, s)
	return slices.Clip(p.singles[len(p.singles)-1:])
}

// usualSegments is the number of segments that the parser allocates room for at once. Most
// queries have no more, and allocating for each would take longer than running the query on
// a small document.
const usualSegments = 6

// failAt records a fault, unless there is one already, and moves to the end of the text.
func (p *parser) failAt(offset int, format string, args ...any) {
	p.pos = len(p.text)
	if p.err == nil {
		p.err = &Error{offset, fmt.Sprintf(format, args...)}
	}
}

func (p *parser) expected(what string) {
	if r, size := utf8.DecodeRuneInString(p.text[p.pos:]); size > 0 {
		p.failAt(p.pos, "expected %s, found %q", what, r)
	} else {
		p.failAt(p.pos, "expected %s, found the end", what)
	}
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.pos == len(p.text) {
		return 0
	}
	return p.text[p.pos]
}

// accept reads token if it is next.
func (p *parser) accept(token string) bool {
	found := p.peek() == token[0] && strings.HasPrefix(p.text[p.pos:], token)
	if found {
		p.pos += len(token)
	}
	return found
}

func (p *parser) skipSpace() {
	for scan.IsSpace(p.peek()) {
		p.pos++
	}
}

// acceptSpaced is accept for a token that may have white space on both sides.
func (p *parser) acceptSpaced(token string) bool {
	p.skipSpace()
	found := p.accept(token)
	p.skipSpace()
	return found
}

// segments reads all the segments that are next. padded reports whether any has white space
// right inside its brackets, as in @[ 0 ], which a comparison does not allow.
func (p *parser) segments() (segments []Segment, padded bool) {
	for {
		start := p.pos
		p.skipSpace()
		var s Segment
		s.Descendant = p.accept("..")
		switch open := p.pos; {
		case p.accept("["):
			s.Selectors = p.bracketed()
			padded = padded || p.err == nil && (scan.IsSpace(p.text[open+1]) || scan.IsSpace(p.text[p.pos-2]))
		case s.Descendant || p.accept("."):
			s.Selectors = p.single(p.shorthand())
		default:
			p.pos = start
			return segments, padded
		}
		if segments == nil {
			segments = make([]Segment, 0, usualSegments)
		}
		s.Start, s.End = start, p.pos
		segments = append(segments, s)
	}
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isNameStart(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' || c >= utf8.RuneSelf }

// word reads a member's name in dot notation, or a function's name. It may return "".
func (p *parser) word() string {
	rest, n := p.text[p.pos:], 0
	for n < len(rest) && (isNameStart(rest[n]) || n > 0 && isDigit(rest[n])) {
		n++
	}
	p.pos += n
	return rest[:n]
}

// shorthand reads the name or * that follows a dot.
func (p *parser) shorthand() Selector {
	if p.accept("*") {
		return Selector{Kind: Wildcard}
	}
	name := p.word()
	if name == "" {
		p.expected("a name or * (write [0] for an index, and ['a-b'] for any other key)")
	} else if p.peek() == '-' {
		p.failAt(p.pos, "a name with a hyphen must be written as ['a-b']")
	}
	return Selector{Kind: Name, Name: name}
}

// bracketed reads the selectors that follow a "[", and the closing bracket.
func (p *parser) bracketed() (selectors []Selector) {
	p.skipSpace()
	selectors = p.single(p.selector())
	for p.acceptSpaced(",") {
		selectors = append(selectors, p.selector())
	}
	if !p.accept("]") {
		p.expected(", or ]")
	}
	return selectors
}

// selector reads one selector inside brackets.
func (p *parser) selector() Selector {
	switch c := p.peek(); {
	case c == '\'' || c == '"':
		return Selector{Kind: Name, Name: p.quoted()}
	case p.accept("*"):
		return Selector{Kind: Wildcard}
	case p.accept("?"):
		p.skipSpace()
		return Selector{Kind: Filter, Filter: p.condition()}
	}
	start, hasStart := p.integer()
	if !p.acceptSpaced(":") {
		if !hasStart {
			p.expected("a name in quotes, an index, a slice, * or ?")
		}
		return Selector{Kind: Index, Index: start}
	}
	end, hasEnd := p.integer()
	s := Selector{Kind: Slice, Start: 0, End: MaxInteger, Step: 1}
	if p.acceptSpaced(":") {
		if step, ok := p.integer(); ok {
			s.Step = step
		}
	}
	if s.Step < 0 {
		s.Start, s.End = MaxInteger, -MaxInteger
	}
	if hasStart {
		s.Start = start
	}
	if hasEnd {
		s.End = end
	}
	return s
}

// integer reads an index or a part of a slice, if one is next.
func (p *parser) integer() (n int64, ok bool) {
	start := p.pos
	p.accept("-")
	for isDigit(p.peek()) {
		p.pos++
	}
	text := p.text[start:p.pos]
	if text == "" {
		return 0, false
	}
	n, err := strconv.ParseInt(text, 10, 64)
	switch digits := strings.TrimPrefix(text, "-"); {
	case digits == "":
		p.expected("a digit")
	case digits[0] == '0' && text != "0":
		p.failAt(start, "an integer has no leading zero, and 0 has no sign")
	case err != nil || n < -MaxInteger || n > MaxInteger:
		p.failAt(start, "an integer must lie within ±%d", int64(MaxInteger))
	}
	return n, true
}

// quoted reads a string in either kind of quotes (section 2.3.1.1).
func (p *parser) quoted() string {
	var text []byte
	start, quote := p.pos, p.peek()
	p.pos++
	for {
		switch c := p.peek(); {
		case p.pos == len(p.text):
			p.failAt(start, "the string is not closed")
			return ""
		case c < ' ':
			p.failAt(p.pos, "a control character in a string must be escaped")
		case c == '\\':
			text = utf8.AppendRune(text, p.escape(quote))
		case c == quote:
			p.pos++
			return string(text)
		default:
			text = append(text, c)
			p.pos++
		}
	}
}

// escape reads an escape in a string that has the given quotes. Unlike in JSON, half a
// surrogate pair is an error.
func (p *parser) escape(quote byte) rune {
	start := p.pos
	if r, ok := p.hexEscape(); ok {
		if !utf16.IsSurrogate(r) {
			return r
		}
		low, _ := p.hexEscape()
		r = utf16.DecodeRune(r, low)
		if r == utf8.RuneError {
			p.failAt(start, "half of a surrogate pair")
		}
		return r
	}
	p.pos++
	c := p.peek()
	if i := strings.IndexByte(`bfnrt/\`, c); i >= 0 {
		c = "\b\f\n\r\t/\\"[i]
	} else if c != quote {
		p.failAt(start, `invalid escape (a backslash is written \\)`)
		return 0
	}
	p.pos++
	return rune(c)
}

// hexEscape reads an escape like \u00e9 if one is next.
func (p *parser) hexEscape() (r rune, ok bool) {
	const length = len(`\u0000`)
	rest := p.text[p.pos:]
	if len(rest) < length || !strings.HasPrefix(rest, `\u`) {
		return 0, false
	}
	code, err := strconv.ParseUint(rest[len(`\u`):length], 16, 16)
	if err != nil {
		return 0, false
	}
	p.pos += length
	return rune(code), true
}
