package stream

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strconv"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// Elements yields the elements of the array at a JSON Pointer.
func Elements[T any](c Call, src io.Reader, pointer string, yield func(T, error) bool) {
	e := &elements{Call: c, pointer: pointer, slice: reflect.TypeFor[[]T](), longest: c.limit(lex.DefaultLimit)}
	each(e, src, c.Workers, yield)
}

type elements struct {
	Call
	pointer string
	slice   reflect.Type
	longest int

	r        *lex.Reader
	in       *lex.Window
	index    int64 // of the next element
	lastSize int
}

func (e *elements) open(r *lex.Reader, src io.Reader) error {
	if err := e.seek(r, src); err != nil {
		return err
	}
	return e.enterArray()
}

// seek starts r on src, and moves it to before the value at the pointer.
func (e *elements) seek(r *lex.Reader, src io.Reader) error {
	src = asUTF8(src)
	if e.Has(plan.AllowComments) {
		src = e.withoutComments(src)
	}
	r.Reset(src)
	r.SetLimit(e.longest)
	r.SetMaxDepth(e.maxDepth())
	e.r, e.in = r, r.Window()
	e.in.Tracked = new(lex.Position)

	steps, err := jsonpointer.Parse(e.pointer)
	if err != nil {
		p := explain.Internal(fmt.Errorf("json: %w", err))
		return p
	}
	e.skipByteOrderMark()
	return e.follow(steps)
}

// follow moves from before a value to before the one that steps lead to.
func (e *elements) follow(steps []string) error {
	for _, step := range steps {
		if err := e.descend(step); err != nil {
			return err
		}
	}
	return nil
}

func (e *elements) skipByteOrderMark() {
	mark := []byte(byteOrderMark)
	for len(e.in.Buf) < len(mark) && bytes.HasPrefix(mark, e.in.Buf) {
		if e.r.Fill() != nil {
			return // the error is met again
		}
	}
	if bytes.HasPrefix(e.in.Buf, mark) {
		e.in.Pos, e.in.Tracked.Offset = len(mark), int64(len(mark))
	}
}

// descend moves from before a value to before its member or element step.
func (e *elements) descend(step string) error {
	kind, err := e.r.Peek()
	if err != nil {
		return e.stopped(err)
	}
	start, parent, found := e.in.Locate(e.in.Offset()), e.r.Pointer(), false
	switch kind {
	case lex.BeginObject:
		e.r.Members(func(key lex.Token, readErr error) bool {
			found, err = key.Is(step), readErr
			return !found
		})
	case lex.BeginArray:
		index, isIndex := jsonpointer.Index(step)
		if !isIndex {
			break
		}
		e.r.Elements(func(i int, readErr error) bool {
			found, err = i == index, readErr
			return !found
		})
	default:
		err = e.r.Skip() // a syntax error is the better explanation
	}
	if err != nil {
		return e.stopped(err)
	}
	if found {
		return nil
	}
	err = fmt.Errorf("json: path %q not found: this %s has no %q", e.pointer, valueNames[kind], step)
	p := explain.Other(err)
	p.Code, p.Field, p.ForClient = explain.CodeMissingField, step, ""
	return p.In(start, nil, 0).Under(parent)
}

// valueNames has the words of an UnmarshalTypeError.
var valueNames = map[lex.Kind]string{
	lex.Null: "null", lex.Bool: "bool", lex.Number: "number", lex.String: "string",
	lex.BeginObject: "object", lex.BeginArray: "array",
}

func (e *elements) enterArray() error {
	kind, err := e.r.Peek()
	if err != nil {
		return e.stopped(err)
	}
	start := e.in.Locate(e.in.Offset())
	first, err := e.r.Next()
	if err != nil {
		return e.stopped(err)
	}
	switch kind {
	case lex.BeginArray:
		// The engine counts depth from each element, so the reader does too.
		e.r.SetMaxDepth(e.r.Depth() + e.maxDepth())
		return nil
	case lex.Null: // how a nil slice is written
		return e.finish()
	}
	p := explain.Other(&json.UnmarshalTypeError{Value: valueNames[kind], Type: e.slice, Offset: e.in.Offset()})
	p.Message = "expected an array, found " + valueNames[kind]
	p.Code, p.ForClient = explain.CodeType, explain.Expected(fault.Array, first.Raw()[0], false)
	return p.In(start, nil, 0).Under(e.pointer)
}

func (e *elements) decodeNext(v any) (more bool, err error) {
	if kind, _ := e.r.Peek(); kind == lex.BeginObject || kind == lex.BeginArray {
		if unread := e.in.Unread(); likelyWhole(unread, e.lastSize) {
			if n, err := e.decodePrefix(unread[:min(len(unread), e.longest)], v); n > 0 {
				e.r.Consume(n)
				return true, e.judgeLast(unread[:n], err)
			}
		}
	}
	element, err := e.take()
	if err != nil {
		return false, err
	}
	return true, e.judgeLast(element, e.decodeValid(element, v))
}

// judgeLast is judge for the element just consumed.
func (e *elements) judgeLast(element []byte, err error) error {
	e.index, e.lastSize = e.index+1, len(element)
	return e.judge(element, e.index-1, err, func() lex.Position { return e.in.Locate(e.in.Offset() - int64(len(element))) })
}

func (e *elements) next() (element []byte, offset int64, more bool, err error) {
	element, err = e.take()
	return element, e.in.Offset() - int64(len(element)), err == nil, err
}

func (e *elements) decode(element []byte, index int64, v any, position func() lex.Position) error {
	return e.judge(element, index, e.decodeValid(element, v), position)
}

// judge returns what is wrong with an element, given the engine's error.
func (e *elements) judge(element []byte, index int64, err error, position func() lex.Position) error {
	var p *explain.Problem
	switch {
	case e.refusesText(element):
		p = explain.NotUTF8(element)
	case err != nil:
		p = explain.Value(element, err)
	default:
		return nil
	}
	return p.In(position(), element, 0).Under(e.pointer + "/" + strconv.FormatInt(index, 10))
}

// take consumes the next element. After the last it returns what finish does.
func (e *elements) take() ([]byte, error) {
	if kind, _ := e.r.Peek(); kind == lex.EndArray { // an error is met again below
		return nil, e.finish()
	}
	element, err := e.r.RawValue()
	if err == nil && lex.ValueKind(element[0]) == lex.Number && !endsElement(e.in.Unread()) {
		_, err = e.r.Peek() // it is only the start of what was meant, as in 0x50 or a download cut short
	}
	if err != nil {
		return nil, e.stopped(err)
	}
	return element, nil
}

func endsElement(rest []byte) bool {
	return len(rest) > 0 && (rest[0] == ',' || rest[0] == ']' || scan.IsSpace(rest[0]))
}

// finish checks the rest of the document, and returns io.EOF if all is well.
func (e *elements) finish() error {
	if err := e.r.SkipTo(0); err != nil {
		return e.stopped(err)
	}
	_, err := e.r.Peek()
	if err == io.EOF {
		return err
	}
	if len(e.in.Unread()) == 0 {
		return e.stopped(err)
	}
	rest := e.unreadPast(0)
	fault := scan.Fault{State: scan.AfterValue, Byte: rest[0]}
	syntax := stdjson.FaultError(fault, rest)
	syntax.Offset += e.in.Offset()
	return explain.Syntax(rest, fault, syntax).In(e.in.Locate(e.in.Offset()), rest, 0)
}

// stopped describes the error that has stopped the reader.
func (e *elements) stopped(err error) error {
	p, unread := explain.Other(err), e.in.Unread()
	if fault, ok := e.r.Fault(); ok {
		fault.Offset -= e.in.Offset()
		if !fault.Truncated {
			unread = e.unreadPast(int(fault.Offset))
		}
		p = explain.Syntax(unread, fault, err)
	} else if err == io.EOF {
		p = explain.Syntax(nil, scan.Fault{Truncated: true}, err)
	}
	return p.In(e.in.Locate(e.in.Offset()), unread, 0).Under(e.r.Pointer())
}

// unreadPast returns the unread bytes, with enough after the fault at the given
// index that its message does not depend on where a read has ended.
func (e *elements) unreadPast(fault int) []byte {
	for explain.Undecided(e.in.Unread()[fault:]) {
		if e.r.Fill() != nil {
			break
		}
	}
	return e.in.Unread()
}
