package stream

import (
	"bytes"
	"math"
	"sync"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/partial"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// ParsePartial decodes as much as has arrived of a document, into the zero value
// that v points to. It reports whether that was all of the document.
func (c Call) ParsePartial(data []byte, v any) (complete bool, err error) {
	if limit := c.limit(math.MaxInt); len(data) > limit {
		return false, explain.Other(lex.TooLong(limit)).In(lex.Position{}, nil, 0)
	}
	if bytes.HasPrefix([]byte(byteOrderMark), data) {
		return false, nil
	}
	text, inComment := bytes.TrimPrefix(data, []byte(byteOrderMark)), false
	start := lex.Position{Offset: int64(len(data) - len(text))}
	if c.Has(plan.AllowComments) {
		text, inComment = jsonc.BlankPrefix(text)
	}

	var checker scan.Checker
	checker.Reset(c.maxDepth())
	end, status := partial.Check(&checker, text)
	switch {
	case status == scan.Failed:
		fault := checker.Fault()
		return false, explain.Syntax(text, fault, stdjson.FaultError(fault, text[end:])).In(start, text, 0)
	case status == scan.Done && !isSpace(text[end:]):
		return false, explain.Document(start, text, stdjson.SyntaxError(text))
	case status == scan.More:
		text = partial.WholeRunes(text)
	}
	if c.refusesText(text) {
		return false, explain.NotUTF8(text).In(start, text, 0)
	}
	if status == scan.Done {
		return !inComment, c.decodeClosed(text, 0, v, start)
	}
	return false, c.decodeUnfinished(text, &checker, v, start)
}

// closedCopies holds *[]byte of at most maxPooledCopy bytes. A caller parses one
// growing text again and again, so a new copy each time would be most of its garbage.
var closedCopies = sync.Pool{New: func() any { return new([]byte) }}

const maxPooledCopy = 1 << 20

// decodeUnfinished decodes a closed copy of text, which the checker has taken.
func (c Call) decodeUnfinished(text []byte, checker *scan.Checker, v any, start lex.Position) error {
	prefix := partial.Prefix{
		Text: text, Checker: checker, Plan: c.Engine.PlanOf(v),
		RejectsRepeat: c.Has(plan.RejectDuplicates), Coerces: c.Has(plan.Coerce),
	}
	var room [32]byte
	cut, ending := prefix.Close(room[:0])
	if cut == 0 {
		return nil
	}
	if len(text) > maxPooledCopy || c.Has(plan.AliasInput) {
		return c.decodeClosed(bytes.Join([][]byte{text[:cut], ending}, nil), cut, v, start)
	}
	closed := closedCopies.Get().(*[]byte)
	defer closedCopies.Put(closed)
	*closed = append(append((*closed)[:0], text[:cut]...), ending...)
	c.borrowed = true
	return c.decodeClosed(*closed, cut, v, start)
}

// decodeClosed decodes a well-formed document. For cut, see [decode.Call].
func (c Call) decodeClosed(text []byte, cut int, v any, start lex.Position) error {
	call := c.Call(decode.ValidValue)
	call.ReadOnly, call.Cut = c.borrowed, cut
	if _, err := c.Engine.Decode(text, v, call); err != nil {
		return explain.Document(start, text, err)
	}
	return nil
}
