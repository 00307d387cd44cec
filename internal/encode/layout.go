package encode

import (
	"bytes"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/scan"
)

// A Layout asks for white space. With only a prefix and an indent, the output is
// that of json.MarshalIndent.
type Layout struct {
	Prefix, Indent string
	Spacing        Spacing

	// Counted makes the offsets in errors count the white space, as in json/v2.
	// encoding/json indents only after it has written everything.
	Counted bool
}

// A Spacing is a set of departures from the layout of json.MarshalIndent.
type Spacing uint8

// The departures.
const (
	OneLine Spacing = 1 << iota
	NoSpaceAfterColon
	SpaceAfterComma
)

func (s *State) setLayout(layout *Layout) {
	if s.line == nil || *layout != s.layout {
		// The copies keep the caller's strings from escaping or being pinned.
		s.line = append(append([]byte("\n"), layout.Prefix...), layout.Indent...)
		text := string(s.line[1:])
		s.layout = Layout{text[:len(layout.Prefix)], text[len(layout.Prefix):], layout.Spacing, layout.Counted}
		s.native.stale = true
	}
}

// separate begins an element or member, and leaves itemSpace for it.
func (s *State) separate(b []byte, first bool) []byte {
	b = s.reserve(b, itemSpace)
	if !first {
		b = s.afterComma(append(b, ','))
	}
	if s.indented {
		b = s.newline(b)
	}
	return b
}

// margin returns a newline and what follows it at the current depth.
func (s *State) margin() []byte {
	if s.layout.Spacing&OneLine != 0 {
		return nil
	}
	n := 1 + len(s.layout.Prefix) + s.depth*len(s.layout.Indent)
	for len(s.line) < n {
		s.line = append(s.line, s.layout.Indent...)
	}
	return s.line[:n]
}

// newline starts a line, and leaves itemSpace on it.
func (s *State) newline(b []byte) []byte {
	margin := s.margin()
	s.padding += int64(len(margin))
	return append(s.reserve(b, len(margin)+itemSpace), margin...)
}

func (s *State) afterComma(b []byte) []byte {
	if s.indented && s.layout.Spacing&SpaceAfterComma != 0 {
		return append(b, ' ')
	}
	return b
}

func (s *State) afterColon(b []byte) []byte {
	if s.indented && s.layout.Spacing&NoSpaceAfterColon == 0 {
		s.padding++
		return append(b, ' ')
	}
	return b
}

// indentFrom lays out the compact value b[start:], if the output is indented.
func (s *State) indentFrom(b []byte, start int) []byte {
	if !s.indented || !isOpening(b[:start+1]) {
		return b
	}
	s.checkDepth(b[:start], b[start:])
	if s.layout.Spacing != 0 {
		return s.rewrite(b[:start], bytes.Clone(b[start:]), nil)
	}
	s.scratch = append(s.scratch[:0], b[start:]...)
	b = format.AppendIndent(b[:start], s.scratch, viewString(s.margin()[1:]), s.layout.Indent, s.engine.rules)
	s.padding += int64(len(b) - start - len(s.scratch))
	return b
}

// checkDepth fails if a valid value is too deep to follow b.
func (s *State) checkDepth(b, value []byte) {
	if s.depth+len(value)/2 > s.maxDepth && scan.Value(value, 0, s.maxDepth-s.depth) < 0 {
		s.report(b, fault.Encoding{Kind: fault.OutputTooDeep, Text: value})
	}
}
