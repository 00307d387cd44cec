package query

import (
	"bytes"
	"strings"

	"github.com/saker-go/json/internal/scan"
)

// A layout describes the white space around an item, so that new text can be written in the
// same style. An edit starts with rootLayout, and calls enter for each item on its path.
// What an item does not show is inherited: an element has the colon of the nearest member
// around it. For the member "b" in
//
//	{
//	  "a": {
//	    "b": 1
//
// newline is "\n", indent four spaces, unit two, colon ": " and afterComma " ".
type layout struct {
	ownLine    bool   // the item starts a line
	newline    string // "" if no line break has been seen
	indent     string // of the line on which the item starts
	unit       string // one level of indentation
	colon      string // with its spaces; "" if no member has been seen
	afterComma string // between items on one line
}

// maxIndent is the longest indentation that is copied or written. It keeps the
// cost of an edit apart from the amount of white space near it, and keeps the
// text of a deep value from growing with the square of its depth.
const maxIndent = 256

// rootLayout returns the layout of a document's value, given the text before it.
func rootLayout(before []byte) layout {
	l := layout{unit: "  "}
	if newline, indent := lineStart(before); newline != "" {
		l.newline, l.indent = newline, indent
	}
	return l
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// lineStart returns the spaces and tabs that text ends with, and the line break right before
// them if there is one. For "1,\r\n  " it returns "\r\n" and two spaces. More than maxIndent
// blanks count as one space, without a line break.
func lineStart(text []byte) (newline, blanks string) {
	i := len(text)
	for ; i > 0 && isBlank(text[i-1]); i-- {
		if len(text)-i == maxIndent {
			return "", " "
		}
	}
	switch {
	case i == 0 || text[i-1] > ' ': // no line break
	case text[i-1] == '\r':
		newline = "\r"
	case i > 1 && text[i-2] == '\r':
		newline = "\r\n"
	default:
		newline = "\n"
	}
	return newline, asString(text[i:])
}

// lineEnding returns the first line break in text, or "\n" if it has none.
func lineEnding(text []byte) string {
	switch i := bytes.IndexAny(text, "\r\n"); {
	case i < 0 || text[i] == '\n':
		return "\n"
	case bytes.HasPrefix(text[i:], []byte("\r\n")):
		return "\r\n"
	}
	return "\r"
}

// enter turns the layout of a container into that of one of its items. before is text that
// ends where the item starts. name runs from a member's key up to its value, and is empty
// for an element. first says that the item is the container's first.
func (l *layout) enter(before, name []byte, first bool) {
	if len(name) > 0 {
		l.colon, l.afterComma = colonOf(name), ""
		if l.colon[len(l.colon)-1] != ':' {
			l.afterComma = " "
		}
	}
	newline, blanks := lineStart(before)
	l.ownLine = newline != ""
	switch {
	case l.ownLine:
		const longestUnit = 8 // anything longer aligns items under their key, as PowerShell does
		if unit, ok := strings.CutPrefix(blanks, l.indent); ok && len(unit) <= longestUnit {
			l.unit = unit
		}
		l.newline, l.indent = newline, blanks
		if l.colon == "" {
			l.afterComma = " "
		}
	case len(blanks) > 1: // padding that aligns columns is not copied
		l.afterComma = " "
	case !first || blanks != "":
		l.afterComma = blanks
	}
}

// colonOf returns the colon at the end of name, with the spaces around it: " : " for `"a" : `.
// It keeps up to two spaces after the colon, as PowerShell writes. If there are more, or a
// line break or a comment, it returns ": ".
func colonOf(name []byte) string {
	for i := len(name) - 1; i >= max(len(name)-len(":  "), 1); i-- {
		switch {
		case name[i] == ':' && name[i-1] == ' ':
			return asString(name[i-1:])
		case name[i] == ':':
			return asString(name[i:])
		case !isBlank(name[i]):
			return ": "
		}
	}
	return ": "
}

// enterEmpty is like enter, for the first item to be added to an empty container. inside is
// the white space between the brackets. It returns the white space to write before the item
// and after it; inside follows that.
func (l *layout) enterEmpty(inside []byte) (before, after []byte) {
	switch newline, blanks := lineStart(inside); {
	case newline != "":
		l.ownLine, l.newline, l.indent = true, newline, blanks
	case l.ownLine && len(inside) < maxIndent: // longer white space is not copied
		after = l.appendBreak(nil, 0)
	case blanks != "":
		l.afterComma = " "
		return []byte(" "), nil
	default:
		return nil, nil
	}
	if l.colon == "" {
		l.afterComma = " "
	}
	before = l.appendBreak(nil, 1)
	l.indent += l.unit
	return before, after
}

// imitate replaces l, the layout for a new value, with inner, but keeps its indentation.
// inner is the layout of the first item inside the value that the new one replaces or
// follows. So a record added to a list of one-line records takes one line too.
func (l *layout) imitate(inner layout) {
	inner.indent = l.indent
	*l = inner
}

// appendSeparator appends the white space that follows the comma before an item.
func (l *layout) appendSeparator(dst []byte) []byte {
	if l.ownLine {
		return append(append(dst, l.newline...), l.indent...)
	}
	return append(dst, l.afterComma...)
}

func (l *layout) appendColon(dst []byte) []byte {
	if l.colon == "" {
		return append(append(dst, ':'), l.afterComma...)
	}
	return append(dst, l.colon...)
}

// appendBreak starts a line that is some levels deeper than the item's. It appends nothing
// if the item is not on a line of its own, or if the indentation would exceed maxIndent.
func (l *layout) appendBreak(dst []byte, levels int) []byte {
	if !l.ownLine || len(l.indent)+levels*len(l.unit) > maxIndent {
		return dst
	}
	return l.appendIndent(append(dst, l.newline...), levels)
}

// appendIndent appends the indentation of a line that is some levels deeper than the item's.
func (l *layout) appendIndent(dst []byte, levels int) []byte {
	dst = append(dst, l.indent...)
	for range min(levels, maxIndent/max(len(l.unit), 1)) {
		dst = append(dst, l.unit...)
	}
	return dst
}

// appendFormatted appends the valid JSON in text, with l's white space in place of its own.
// levels is the number of new containers between the item and text.
func (l *layout) appendFormatted(dst, text []byte, levels int) []byte {
	for i := 0; i < len(text); i = scan.Space(text, i) {
		c, start := text[i], i
		i++
		switch c {
		case '{', '[':
			i = scan.Space(text, i)
			if text[i] == c+toCloser {
				dst, i = append(dst, c, text[i]), i+1
			} else {
				levels++
				dst = l.appendBreak(append(dst, c), levels)
			}
		case '}', ']':
			levels--
			dst = append(l.appendBreak(dst, levels), c)
		case ':':
			dst = l.appendColon(dst)
		case ',':
			dst = l.appendBreak(append(dst, c), levels)
			if !l.ownLine {
				dst = append(dst, l.afterComma...)
			}
		default:
			i = scan.Value(text, start, 0)
			dst = append(dst, text[start:i]...)
		}
	}
	return dst
}

// appendShifted appends a value of several lines. It keeps the lines, but gives them l's line
// ending and indentation. To tell how deep each line is, it takes the indentation of the
// last line as the value's margin, and what the first indented line adds to that as one level.
func (l *layout) appendShifted(dst, text []byte, levels int) []byte {
	blanksOf := func(line []byte) []byte { return line[:len(line)-len(bytes.TrimLeft(line, " \t"))] }
	margin := blanksOf(text[bytes.LastIndexByte(text, '\n')+1:])
	var unit []byte
	first := true
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		line = bytes.TrimSuffix(line, []byte("\r"))
		if !first {
			dst = append(dst, l.newline...)
		}
		if !first && len(line) > 0 {
			line = bytes.TrimPrefix(line, margin)
			if len(unit) == 0 {
				unit = blanksOf(line)
			}
			depth := levels
			for ; len(unit) > 0 && bytes.HasPrefix(line, unit); depth++ {
				line = line[len(unit):]
			}
			dst = l.appendIndent(dst, depth)
		}
		dst, first = append(dst, line...), false
	}
	return dst
}
