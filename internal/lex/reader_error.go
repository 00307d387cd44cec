package lex

import (
	"errors"
	"fmt"
	"io"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// ErrTooLong is wrapped by the error for a token or value past the limit.
var ErrTooLong = errors.New("json: value too long")

// TooLong returns the error for a value that is longer than limit.
func TooLong(limit int) error {
	return fmt.Errorf("%w: the limit is %d bytes", ErrTooLong, limit)
}

// Fault returns the details of the syntax error or unexpected end that stopped
// r. Its Offset counts from the start of the stream, and is not before r's own.
func (r *Reader) Fault() (fault scan.Fault, ok bool) {
	return r.fault, r.state == failed && r.fault.Offset >= 0
}

// fail makes err sticky.
func (r *Reader) fail(err error) error {
	if r.state != failed {
		r.stopped, r.state, r.err, r.fault.Offset = r.state, failed, err, -1
	}
	return r.err
}

func (r *Reader) failSyntax(fault scan.Fault) error {
	err := io.ErrUnexpectedEOF
	if !fault.Truncated {
		err = stdjson.FaultError(fault, r.in.Buf[fault.Offset-r.in.Base:])
	}
	err = r.fail(err)
	r.fault = fault
	return err
}

// faultHere blames the first unread byte, or the lack of one.
func (r *Reader) faultHere() scan.Fault {
	fault := scan.Fault{Offset: r.in.Offset(), State: grammarStates[r.state], Truncated: r.in.Pos == len(r.in.Buf)}
	if r.state == beforeValue && r.after == afterElement {
		fault.State = scan.NextElement
	}
	if !fault.Truncated {
		fault.Byte = r.in.Buf[r.in.Pos]
	}
	return fault
}

func (r *Reader) failBetweenTokens(err error) error {
	switch {
	case err != io.EOF:
	case r.state != atTop:
		return r.failSyntax(r.faultHere())
	case r.in.Source != nil:
		r.in.Park()
	}
	return r.fail(err)
}
