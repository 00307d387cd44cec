package stream

import (
	"bytes"
	"io"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// This file reads text without decoding it, for the command. Errors about the
// input are of type *explain.Problem.

// TextSettings say how text is read.
type TextSettings struct {
	Comments bool // comments and trailing commas are read as white space
	Longest  int  // the length of the longest token, line or document that is held in memory
	Blanks   bool // TextLines yields blank lines too
}

func (s TextSettings) call() (c Call) {
	if s.Comments {
		c.Flags = plan.AllowComments
	}
	return c
}

// Documents reads documents that follow one another. While More reports that there
// is one, the caller takes it with Walk or Read.
type Documents struct {
	e      elements
	taken  bool // a document has been
	broken bool // an error has been returned after which nothing can be read
}

// OpenDocuments starts reading src. The caller must call Close.
func OpenDocuments(src io.Reader, s TextSettings) *Documents {
	d := &Documents{e: elements{Call: s.call(), longest: s.Longest}}
	_ = d.e.seek(new(lex.Reader), newLoneCRReader(asUTF8(src))) // the empty pointer cannot fail
	return d
}

// Close gives the buffer back.
func (d *Documents) Close() { d.e.in.Close() }

// More moves to the next document. There is always a first, since empty input is an
// error. It passes over a byte order mark, which joining files leaves between them.
func (d *Documents) More() bool {
	for in := d.e.in; !d.broken; {
		in.Pos = scan.Space(in.Buf, in.Pos)
		switch unread := in.Unread(); {
		case bytes.HasPrefix(unread, []byte(byteOrderMark)):
			in.Pos += len(byteOrderMark)
		case !bytes.HasPrefix([]byte(byteOrderMark), unread):
			return true
		default:
			if err := d.e.r.Fill(); err != nil { // any other error is met again
				return err != io.EOF || len(in.Unread()) > 0 || !d.taken
			}
		}
	}
	return false
}

// Position returns the place that reading has reached.
func (d *Documents) Position() lex.Position { return d.e.in.Locate(d.e.in.Offset()) }

// Unread returns the start of the document that More has found. It is empty if the
// input has ended or failed.
func (d *Documents) Unread() []byte { return d.e.in.Unread() }

// TokenStart returns the place of the token that Walk is visiting.
func (d *Documents) TokenStart(t lex.Token) lex.Position { return d.startOf(t.Raw()) }

// startOf returns the place of the text that was read last.
func (d *Documents) startOf(text []byte) lex.Position {
	return d.e.in.Locate(d.e.r.Offset() - int64(len(text)))
}

// Walk passes each token of the value at a valid JSON Pointer to visit, and checks
// the syntax of the whole document. Memory is bounded by the longest token. An error
// from visit is returned as it is. If there is no such value, the next document can
// still be read.
func (d *Documents) Walk(pointer string, visit func(lex.Token) error) error {
	e := &d.e
	kind, start, err := d.begin()
	if err != nil {
		return err
	}
	e.pointer = pointer
	steps, _ := jsonpointer.Parse(pointer)
	notFound := e.follow(steps)
	if notFound == nil {
		if err := d.tokens(visit); err != nil {
			return err
		}
	}
	if _, failed := e.r.Fault(); failed {
		return notFound // which is a syntax error after all
	}
	err = e.r.SkipTo(0)
	if err == nil && e.r.Offset() == start.Offset {
		err = e.r.Skip()
	}
	if err != nil {
		return e.stopped(err)
	}
	if err := d.end(kind); err != nil {
		return err
	}
	return notFound
}

// tokens passes each token of the next value to visit.
func (d *Documents) tokens(visit func(lex.Token) error) error {
	for depth := d.e.r.Depth(); ; {
		t, err := d.next()
		if err == nil {
			err = visit(t)
		}
		if err != nil || d.e.r.Depth() == depth {
			return err
		}
	}
}

// next reads a token, which must be UTF-8.
func (d *Documents) next() (lex.Token, error) {
	t, err := d.e.r.Next()
	if err != nil {
		return t, d.e.stopped(err)
	}
	if raw := t.Raw(); raw[0] == '"' && !scan.ValidUTF8(raw) {
		return t, explain.NotUTF8(raw).In(d.startOf(raw), raw, 0).Under(d.e.r.Pointer())
	}
	return t, nil
}

// Read checks the document and calls use with it. The text is only valid in that call.
func (d *Documents) Read(use func(text []byte, start lex.Position) error) error {
	kind, start, err := d.begin()
	if err != nil {
		return err
	}
	text, err := d.e.r.RawValue()
	if err != nil {
		return d.e.stopped(err)
	}
	if !scan.ValidUTF8(text) {
		return explain.NotUTF8(text).In(start, text, 0)
	}
	if kind != lex.BeginObject && kind != lex.BeginArray {
		text = bytes.Clone(text) // end may move the window
	}
	if err := d.end(kind); err != nil {
		return err
	}
	return use(text, start)
}

// begin takes the input for broken until end has found the document whole.
func (d *Documents) begin() (lex.Kind, lex.Position, error) {
	d.taken, d.broken = true, true
	kind, err := d.e.r.Peek()
	if err != nil {
		return kind, lex.Position{}, d.e.stopped(err)
	}
	return kind, d.Position(), nil
}

// end wants white space after a number or a literal, so that 007 and 2024-01-31 are
// errors and not three documents each.
func (d *Documents) end(kind lex.Kind) error {
	e := &d.e
	if kind == lex.Number || kind == lex.Bool || kind == lex.Null {
		if len(e.in.Unread()) == 0 {
			_ = e.r.Fill() // an error is met again
		}
		if rest := e.in.Unread(); len(rest) > 0 && !scan.IsSpace(rest[0]) {
			syntax := stdjson.FaultError(scan.Fault{State: scan.AfterValue, Byte: rest[0]}, rest)
			return explain.Syntax(rest, scan.Fault{State: scan.AfterElement, Byte: rest[0]}, syntax).In(d.Position(), rest, 0)
		}
	}
	d.broken = false
	return nil
}

// WantEnd returns an error if anything follows the document that has been taken.
func (d *Documents) WantEnd() error {
	if err := d.e.finish(); err != io.EOF {
		return err
	}
	return nil
}

// A Line is a valid line of JSON Lines. Its slices are only valid until the next line.
type Line struct {
	Marked bool   // a byte order mark stands before Text
	Text   []byte // may have white space around its value
	Ending []byte // "\n" or "\r\n"; at the end of the input also "\r" or nothing
	Blank  bool   // Text has no value
	Start  lex.Position
}

// TextLines yields the lines of src, or for each bad one its error.
func TextLines(src io.Reader, s TextSettings, yield func(Line, error) bool) {
	l, r := lines{Call: s.call(), longest: s.Longest, blanks: s.Blanks}, new(lex.Reader)
	defer r.Window().Close()
	err := l.open(r, src)
	for more := err == nil; more; {
		var line Line
		var offset int64
		line.Text, offset, more, err = l.next()
		if err == io.EOF {
			return
		}
		if err == nil {
			line.Start = l.in.Locate(offset)
			line.Ending = l.in.Buf[int(offset-l.in.Base)+len(line.Text) : l.in.Pos]
			// Counting one line is quicker than having the window search the text for it.
			*l.in.Tracked = lex.Position{Offset: l.in.Offset(), Line: line.Start.Line + 1}
			line.Blank = s.Blanks && l.isBlank(line.Text)
			err = line.check(s.Comments)
		}
		more = yield(line, err) && more
	}
}

func (l *Line) check(comments bool) error {
	l.Text, l.Marked = bytes.CutPrefix(l.Text, []byte(byteOrderMark))
	if l.Marked {
		l.Start.Offset += int64(len(byteOrderMark))
	}
	if comments {
		l.Text = jsonc.Blank(l.Text)
	}
	switch {
	case l.Blank:
	case !scan.Valid(l.Text):
		return explain.Line(l.Start, l.Text, stdjson.SyntaxError(l.Text))
	case !scan.ValidUTF8(l.Text):
		return explain.NotUTF8(l.Text).In(l.Start, l.Text, 0)
	}
	return nil
}
