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

// A Spacing is a set of ways in which the white space differs from that of
// json.MarshalIndent.
type Spacing uint8

// The members of a Spacing.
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

// beforeElement comes after the bracket or comma that precedes an array's element,
// and returns the place for the element.
func (s *State) beforeElement(out OutputPtr) OutputPtr {
	if uintptr(out.p) > s.compactLimit {
		return s.startItem(out)
	}
	return out
}

// The functions below are the slow branches, for indented output and for a full buffer.

// separate writes the comma, if one is due, and the white space before an element or a key.
func (s *State) separate(out OutputPtr) OutputPtr {
	if !scan.IsOpener(out.lastByte()) {
		out = out.putByte(',')
	}
	return s.startItem(out)
}

// startItem is separate after the comma has been written.
func (s *State) startItem(out OutputPtr) OutputPtr {
	if !s.indented {
		return s.ensure(out, 0)
	}
	if s.layout.Spacing&SpaceAfterComma != 0 && out.lastByte() == ',' {
		out = out.putByte(' ')
	}
	return s.newline(out)
}

// quotedKey writes a key that has its quotes and colon, with what precedes and follows it.
func (s *State) quotedKey(out OutputPtr, key string) OutputPtr {
	return s.afterColon(s.put(s.separate(out), key))
}

func (s *State) afterColon(out OutputPtr) OutputPtr {
	if s.indented && s.layout.Spacing&NoSpaceAfterColon == 0 {
		s.padding++
		return out.putByte(' ')
	}
	return out
}

// beforeClose writes the white space before a closing bracket.
func (s *State) beforeClose(out OutputPtr) OutputPtr {
	if s.indented && !scan.IsOpener(out.lastByte()) {
		return s.newline(out)
	}
	return s.ensure(out, 0)
}

// margin returns a newline with the prefix and the indentation of the current depth.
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

func (s *State) newline(out OutputPtr) OutputPtr {
	margin := s.margin()
	s.padding += int64(len(margin))
	return s.put(out, viewString(margin))
}

// indentFrom lays out the compact value b[start:], if the output is indented.
func (s *State) indentFrom(b []byte, start int) []byte {
	if !s.indented || !scan.IsOpener(b[start]) {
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

// checkDepth fails if a valid value would pass the limit on depth if it followed the output b.
func (s *State) checkDepth(b, value []byte) {
	if s.depth+len(value)/2 > s.maxDepth && scan.Value(value, 0, s.maxDepth-s.depth) < 0 {
		s.report(b, fault.Encoding{Kind: fault.OutputTooDeep, Text: value})
	}
}
