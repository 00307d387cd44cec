package json

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
)

// An Error is a decoding error that says where it is. It reads like this:
//
//	config.json:37:7: /servers/6: unknown field "prot" (did you mean "port"?)
//
// [Parse], [Read], [ReadFile], [Elements] and [Lines] return one, and so does a
// Config with [DetailedErrors]. It never quotes the input around the fault.
//
// Its text is for the program's own log, and may name Go types. Its JSON encoding
// is for whoever sent the input, and fits the body of a 400 response.
//
// A decoding method or codec can return an *Error to set the Code, Message and
// Field that are reported for its value.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`         // in JSON's own terms: "expected an array, found an object"
	Field   string `json:"field,omitempty"` // the member that is unknown or missing, or else the last on the path
	Pointer string `json:"pointer"`         // the RFC 6901 pointer of the value; "" for the root

	File   string `json:"-"`                // set by ReadFile
	Line   int    `json:"line,omitempty"`   // from 1; 0 if the error has no place, as when a file is missing
	Column int    `json:"column,omitempty"` // from 1, in characters
	Offset int64  `json:"-"`                // from 0, in bytes

	text string
	err  error
	more *[]*Error // a pointer, so that Errors can be compared
}

// A Code is the sort of an [Error]. Later releases may add more.
type Code string

// The codes.
const (
	CodeSyntax       Code = "syntax"        // the input is malformed, cut short or not UTF-8
	CodeType         Code = "type"          // a value is of the wrong kind, such as null for a required string
	CodeRange        Code = "range"         // a number is too large or too small
	CodeInvalid      Code = "invalid"       // a value of the right kind is refused, as a bad time is or by a method
	CodeUnknownField Code = "unknown_field" // under RejectUnknown
	CodeMissingField Code = "missing_field" // a required member, or a Union's
	CodeUnknownTag   Code = "unknown_tag"   // a Union's member names none of its cases
	CodeDuplicate    Code = "duplicate"     // a key is repeated
	CodeTooLong      Code = "too_long"      // past MaxValueBytes or an http.MaxBytesReader
	CodeTooDeep      Code = "too_deep"      // past MaxDepth
	CodeRead         Code = "read"          // the reader or file has failed
	CodeInternal     Code = "internal"      // the program is at fault, as with a bad tag or Union
)

// Error returns the place and the likely cause.
func (e *Error) Error() string {
	place := e.File
	switch {
	case e.Line > 0 && place == "":
		place = fmt.Sprintf("json: %d:%d", e.Line, e.Column)
	case e.Line > 0:
		place += fmt.Sprintf(":%d:%d", e.Line, e.Column)
	case place == "":
		place = "json"
	}
	if pointer := explain.Shorten(e.Pointer); strings.ContainsFunc(pointer, func(r rune) bool { return !strconv.IsPrint(r) }) {
		place += ": " + strconv.Quote(pointer) // keys are input, and must not forge lines of a log
	} else if pointer != "" {
		place += ": " + pointer
	}
	text := place + ": " + cmp.Or(e.text, e.Message)
	if e.more != nil {
		text += fmt.Sprintf(" (and %d more)", len(*e.more))
	}
	return text
}

// Unwrap returns the error that encoding/json would give, such as a
// [*SyntaxError] or an [*UnmarshalTypeError]; io.ErrUnexpectedEOF if the input is
// empty or cut short; or the error of the reader or of a user's method.
func (e *Error) Unwrap() error { return e.err }

// DetailedErrors makes a Config's Unmarshal, UnmarshalString and Decoders return
// an [*Error] in place of encoding/json's errors. A Decoder still returns a bare
// io.EOF at the end of its input.
func DetailedErrors(on bool) Option { return flagSetting(plan.Locate, on) }

// AllErrors makes a call go on after any error in a well-formed document, and
// report up to 100. It returns the first, and [Errors] gives them all. It implies
// [DetailedErrors].
func AllErrors(on bool) Option { return flagSetting(plan.AllErrors, on) }

// Errors returns the [*Error] that err is or wraps, followed by the others that
// its call found under [AllErrors], in the order of the document. It returns nil
// if err has none.
func Errors(err error) []*Error {
	e, ok := errors.AsType[*Error](err)
	switch {
	case !ok:
		return nil
	case e.more == nil:
		return []*Error{e}
	}
	first := *e
	first.more = nil
	return slices.Concat([]*Error{&first}, *e.more)
}

// detail returns an engine's error for the document data as an *Error.
func detail(data []byte, err error) error {
	return publish(explain.Document(lex.Position{}, data, err))
}

// publish turns an internal problem into an *Error, and leaves other errors alone.
func publish(err error) error {
	if p, ok := err.(*explain.Problem); ok {
		return newError("", p)
	}
	return err
}

func newError(file string, p *explain.Problem) *Error {
	e := &Error{
		Code: Code(p.Code), Message: cmp.Or(p.ForClient, p.Message), Field: p.Field, Pointer: p.Pointer,
		File: file, text: p.Error(), err: p.Err,
	}
	// A method or codec words its own refusal by returning an Error.
	if own, ok := errors.AsType[*Error](p.Err); ok && e.Code != CodeRead {
		e.Code, e.Message, e.Field = cmp.Or(own.Code, e.Code), cmp.Or(own.Message, e.Message), cmp.Or(own.Field, e.Field)
	}
	if p.Placed {
		e.Line, e.Column, e.Offset = int(p.Line+1), int(p.Column+1), p.Offset
	}
	if len(p.More) > 0 {
		e.more = new([]*Error)
		for _, other := range p.More {
			*e.more = append(*e.more, newError(file, other))
		}
	}
	return e
}
