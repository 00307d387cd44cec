package json

import (
	"fmt"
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
type Error struct {
	File    string // set by ReadFile
	Line    int    // from 1; 0 if the error has no place, as when a file is missing
	Column  int    // from 1, in characters
	Offset  int64  // from 0, in bytes
	Pointer string // the RFC 6901 pointer of the value; "" for the root

	message string
	err     error
}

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
	return place + ": " + e.message
}

// Unwrap returns the error that encoding/json would give, such as a
// [*SyntaxError] or an [*UnmarshalTypeError]; io.ErrUnexpectedEOF if the input is
// empty or cut short; or the error of the reader or of a user's method.
func (e *Error) Unwrap() error { return e.err }

// DetailedErrors makes a Config's Unmarshal, UnmarshalString and Decoders return
// an [*Error] in place of encoding/json's errors. A Decoder still returns a bare
// io.EOF at the end of its input.
func DetailedErrors(on bool) Option { return flagSetting(plan.Locate, on) }

// detail returns an engine's error for the document data as an *Error.
func detail(data []byte, err error) error {
	return publish(explain.Document(lex.Cursor{}, data, err))
}

// publish turns an internal problem into an *Error, and leaves other errors alone.
func publish(err error) error {
	if p, ok := err.(*explain.Problem); ok {
		return newError("", p)
	}
	return err
}

func newError(file string, p *explain.Problem) *Error {
	e := &Error{File: file, Pointer: p.Pointer, message: p.Error(), err: p.Err}
	if p.Placed {
		e.Line, e.Column, e.Offset = int(p.Line+1), int(p.Column+1), p.Offset
	}
	return e
}
