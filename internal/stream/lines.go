package stream

import (
	"bytes"
	"io"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// Lines yields the values of JSON Lines.
func Lines[T any](c Call, src io.Reader, yield func(T, error) bool) {
	c.byLine, c.borrowed = true, true
	each(&lines{Call: c, longest: c.limit(lex.DefaultLimit)}, src, c.Workers, yield)
}

type lines struct {
	Call
	longest  int
	r        *lex.Reader
	in       *lex.Window
	blanks   bool // next returns blank lines too
	overlong bool // the rest of a refused line is still to be dropped
}

func (l *lines) open(r *lex.Reader, src io.Reader) error {
	r.Reset(asUTF8(src))
	r.SetLimit(l.longest)
	l.r, l.in = r, r.Window()
	l.in.Tracked = new(lex.Position)
	return nil
}

func (l *lines) decodeNext(v any) (more bool, err error) {
	line, offset, more, err := l.next()
	if err != nil {
		return more, err
	}
	return true, l.document(line, v, func() lex.Position { return l.in.Locate(offset) })
}

func (l *lines) decode(line []byte, _ int64, v any, position func() lex.Position) error {
	return l.document(line, v, position)
}

func (l *lines) next() (line []byte, offset int64, more bool, err error) {
	for {
		line, size, err := l.nextLine()
		offset := l.in.Offset()
		switch {
		case err == io.EOF:
			return nil, 0, false, err
		case err != nil:
			return nil, 0, false, explain.Other(err).In(l.in.Locate(offset), l.in.Unread(), size)
		}
		if offset == 0 {
			if p := explain.NotText(l.in.Unread()); p != nil { // every later line would be an error too
				return nil, 0, false, p
			}
		}
		l.in.Pos += size
		if len(line) > l.longest {
			return nil, 0, true, explain.Other(lex.TooLong(l.longest)).In(l.in.Locate(offset), nil, 0)
		}
		if l.blanks || !l.isBlank(line) {
			return line, offset, true, nil
		}
	}
}

// nextLine returns the line at the start of the unread bytes, or enough of it to
// know that it is too long, and the length with the line's ending.
func (l *lines) nextLine() (line []byte, size int, err error) {
	for searched := 0; ; {
		unread := l.in.Unread()
		end := bytes.IndexByte(unread[searched:], '\n')
		switch {
		case end >= 0 && l.overlong:
			l.in.Pos, l.overlong = l.in.Pos+end+1, false
			continue
		case end >= 0:
			return trimCR(unread[:searched+end]), searched + end + 1, nil
		case l.overlong:
			l.in.Pos += len(unread)
		case len(trimCR(unread)) > l.longest:
			l.overlong = true
			return unread, len(unread), nil
		default:
			searched = len(unread)
		}
		if err := l.r.Fill(); err == io.EOF && searched > 0 {
			return trimCR(l.in.Unread()), searched, nil
		} else if err != nil {
			return nil, searched, err
		}
	}
}

func trimCR(line []byte) []byte {
	if n := len(line); n > 0 && line[n-1] == '\r' {
		return line[:n-1]
	}
	return line
}

func (l *lines) isBlank(line []byte) bool {
	if len(line) > 0 && scan.IsOpener(line[0]) {
		return false
	}
	line = bytes.TrimPrefix(line, []byte(byteOrderMark))
	if l.Has(plan.AllowComments) {
		line = jsonc.Blank(line)
	}
	return isSpace(line)
}
