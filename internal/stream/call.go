package stream

import (
	"bytes"
	"io"
	"math"
	"reflect"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

const byteOrderMark = "\uFEFF"

// presizeFrom is the size from which a file gets a buffer of its own length.
const presizeFrom = 256 << 10

// A Call holds the settings of Parse, Read, Elements or Lines. Its engine has
// the flag plan.Locate, and every error that it returns is an *explain.Problem.
type Call struct {
	Settings

	// ReplaceInvalid lets invalid UTF-8 become U+FFFD. Otherwise it is refused,
	// since it nearly always means a file in another encoding.
	ReplaceInvalid bool

	// AllowOnlyComments lets a document of nothing but comments leave the target as it is.
	AllowOnlyComments bool

	byLine   bool // documents are lines
	borrowed bool // documents lie in a buffer that will be reused
}

// Parse decodes the document in data.
func (c Call) Parse(data []byte, v any) error {
	if limit := c.limit(math.MaxInt); len(data) > limit {
		return explain.Other(lex.TooLong(limit)).In(lex.Position{}, nil, 0)
	}
	return c.document(data, v, func() lex.Position { return lex.Position{} })
}

// Read decodes the document that is all of src. If that is a file of a known
// size, the default limit makes room for it, even as it grows from UTF-16.
func (c Call) Read(src io.Reader, size int64, v any) error {
	var r lex.Reader
	r.Reset(asUTF8(src))
	in := r.Window()
	defer in.Close()
	limit := c.limit(int(min(max(lex.DefaultLimit, size+size/2), math.MaxInt)))
	r.SetLimit(limit)
	if size >= presizeFrom && size < int64(limit) {
		r.SetBuffer(make([]byte, size+1))
	}
	for {
		err := r.Fill()
		switch {
		case len(in.Buf) > limit:
			return explain.Other(lex.TooLong(limit)).In(lex.Position{}, nil, 0)
		case err == io.EOF:
			c.borrowed = in.Pooled()
			return c.Parse(in.Buf, v)
		case err != nil:
			return explain.Other(err).In(lex.Position{}, in.Buf, len(in.Buf))
		}
	}
}

// document decodes a whole document or line. It asks for the position of data
// only if there is an error to place.
func (c Call) document(data []byte, v any, position func() lex.Position) error {
	plain := bytes.TrimPrefix(data, []byte(byteOrderMark))
	if c.Has(plan.AllowComments) {
		wasBlank := isSpace(plain)
		plain = jsonc.Blank(plain)
		if c.AllowOnlyComments && !wasBlank && isSpace(plain) && isTarget(v) {
			return nil
		}
	}
	var err error
	unreadable := c.refusesText(plain)
	if unreadable {
		err = stdjson.SyntaxError(plain)
	} else {
		err = c.unmarshal(plain, v)
		if err == nil {
			return nil
		}
	}
	start := position()
	start.Offset += int64(len(data) - len(plain))
	switch {
	case err == nil:
		return explain.NotUTF8(plain).In(start, plain, 0)
	case c.byLine:
		return explain.Line(start, plain, err)
	}
	return explain.Document(start, plain, err)
}

func (c Call) unmarshal(data []byte, v any) error {
	call := c.Call(decode.Document)
	call.ReadOnly = c.borrowed
	_, err := c.Engine.Decode(data, v, call)
	return err
}

func isSpace(text []byte) bool { return scan.Space(text, 0) == len(text) }

// isTarget reports whether v can be decoded into.
func isTarget(v any) bool {
	target := reflect.ValueOf(v)
	return target.Kind() == reflect.Pointer && !target.IsNil()
}

func (c Call) refusesText(text []byte) bool { return !c.ReplaceInvalid && !scan.ValidUTF8(text) }
