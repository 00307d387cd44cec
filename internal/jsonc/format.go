package jsonc

import (
	"bytes"
	"io"

	"github.com/saker-go/json/internal/scan"
)

// Format writes valid documents with new white space, and keeps their comments and
// trailing commas. With an indent, each item gets a line, a comment stays on its own
// line or at the end of its item's, and one blank line stays where there were any.
// Without one, only a // comment ends a line. Lines end in "\n".
func Format(dst io.Writer, text []byte, indent string) error {
	const flushSize = 64 << 10
	f := formatter{indent: indent}
	for i := 0; ; {
		start := scan.Space(text, i)
		if start == len(text) {
			_, err := dst.Write(append(f.out, '\n'))
			return err
		}
		breaks := bytes.Count(text[i:start], []byte("\n"))
		i = CommentEnd(text, start)
		if i > start {
			f.comment(text[start:i], breaks, text[i:])
		} else {
			i = max(start+1, scan.Value(text, start, 0)) // a scalar, or else one byte of punctuation
			f.token(text[start:i], breaks)
		}
		if len(f.out) >= flushSize {
			if _, err := dst.Write(f.out); err != nil {
				return err
			}
			f.out = f.out[:0]
		}
	}
}

// A separator is what must come before the next token. A greater one overrides a lesser.
type separator uint8

const (
	nothing separator = iota
	oneSpace
	lineBreak
)

// A formatter writes tokens and comments one by one. It does not write the white space after
// one until it sees the next, since a comment may have to stay on the same line.
type formatter struct {
	out    []byte
	indent string    // one level; "" for compact text
	depth  int       // the number of open containers
	due    separator // what to write before the next token or comment
	last   byte      // the first byte of the latest token or comment; 0 at the start
}

func (f *formatter) afterOpener() bool { return f.last == '{' || f.last == '[' }

// want raises the separator that is due to at least s, unless the output is compact.
func (f *formatter) want(s separator) {
	if f.indent != "" {
		f.due = max(f.due, s)
	}
}

// write adds the separator that is due, and then a token or comment. breaks is the number of
// line breaks before that in the input; two or more keep a blank line.
func (f *formatter) write(text []byte, breaks int) {
	switch {
	case f.last == 0:
	case f.due == oneSpace:
		f.out = append(f.out, ' ')
	case f.due == lineBreak:
		f.out = append(f.out, '\n')
		if breaks > 1 && f.indent != "" && !f.afterOpener() {
			f.out = append(f.out, '\n')
		}
		for range f.depth {
			f.out = append(f.out, f.indent...)
		}
	}
	f.out, f.due, f.last = append(f.out, text...), nothing, text[0]
}

// token adds a scalar or a punctuation mark. breaks is as for write.
func (f *formatter) token(text []byte, breaks int) {
	c := text[0]
	switch {
	case c == '}' || c == ']':
		f.depth--
		if f.afterOpener() {
			f.due = nothing
		} else {
			f.want(lineBreak)
		}
		breaks = 0
	case (c == ',' || c == ':') && f.due == oneSpace:
		f.due = nothing
	}
	f.write(text, breaks)
	switch {
	case c == '{' || c == '[':
		f.depth++
		f.want(lineBreak)
	case c == ',':
		f.want(lineBreak)
	case c == ':':
		f.want(oneSpace)
	case f.depth == 0:
		f.due = lineBreak
	}
}

// comment adds a comment. rest is the input after it. In indented output there are three cases:
//   - it starts a line in the input, and does so in the output;
//   - it comes before an item on the same line, as in [1, /* two */ 2], and goes to that item's line;
//   - otherwise it stays beside what it follows, and a line break that was due comes after it.
func (f *formatter) comment(text []byte, breaks int, rest []byte) {
	isLine, next := text[1] == '/', scan.Space(rest, 0)
	endsLine := isLine || next == len(rest) || bytes.IndexByte(rest[:next], '\n') >= 0
	leadsItem := !endsLine && f.due == lineBreak && !bytes.ContainsAny(rest[next:next+1], "/]}")
	after := nothing
	if breaks > 0 {
		f.want(lineBreak)
	} else if !leadsItem && f.last != 0 {
		after, f.due = f.due, nothing
		f.want(oneSpace)
	}
	ownLine := f.due == lineBreak || f.last == 0
	f.write(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), breaks)
	f.due = after
	f.want(oneSpace)
	if ownLine && endsLine {
		f.want(lineBreak)
	}
	if isLine {
		f.due = lineBreak
	}
}
