//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
)

// These stand in for the types of json/v2, which this toolchain lacks.
type (
	Option      any
	TextEncoder struct{}
)

// EnterCheckedObject does nothing.
func (*TextEncoder) EnterCheckedObject(int) {}

// LeaveCheckedObject does nothing.
func (*TextEncoder) LeaveCheckedObject() {}

// A MarshalCall is what json/v2 would keep in its encoder during a call.
type MarshalCall struct {
	Options []Option
	Encoder *TextEncoder
}

// Depth returns how many objects and arrays are open around the call's value.
func (MarshalCall) Depth() int { return 0 }

// LegacyMarshalCall is not reached with this toolchain.
func LegacyMarshalCall(_, _, _ bool) MarshalCall { return MarshalCall{} }

// HandingBack is not reached with this toolchain.
func (c MarshalCall) HandingBack(string, func(any) ([]byte, error)) MarshalCall { return c }

// CallMarshalJSONTo declines every value: this toolchain has no such method.
func CallMarshalJSONTo(any, MarshalCall, Position, int) (text []byte, declined bool, err error) {
	return nil, true, nil
}

// StreamMarshalJSONTo is not reached with this toolchain.
func StreamMarshalJSONTo(io.Writer, any, MarshalCall) (declined bool, err error) { return true, nil }

// WriteError returns the error for a writer that returned err.
func WriteError(err error) error { return err }

// MarshalError returns the error that encoding/json has for a fault.
func MarshalError(f *fault.Encoding, _ rules.Set, _ MarshalCall) error {
	if err := sharedMarshalError(f); err != nil {
		return err
	}
	switch f.Kind {
	case fault.Cycle:
		return &json.UnsupportedValueError{Value: f.Value, Str: "encountered a cycle via " + f.Type.String()}
	case fault.TimeOutOfRange:
		_, err := f.Value.Interface().(time.Time).MarshalJSON()
		return marshalerError(f.Type, cannedJSON{err: err})
	case fault.MalformedNumber:
		return fmt.Errorf("json: invalid number literal %q", f.Value)
	case fault.MarshalerFailed:
		if f.Method == "MarshalJSON" {
			return marshalerError(f.Type, cannedJSON{err: f.Cause})
		}
		return marshalerError(f.Type, failingText{f.Cause})
	case fault.KeyMarshalerFailed:
		return fmt.Errorf("json: encoding error for type %q: %q", f.Type.String(), f.Cause.Error())
	case fault.MalformedOutput:
		if err := marshalerError(f.Type, cannedJSON{text: f.Text}); err != nil {
			return err
		}
	case fault.RestMalformed:
		return &json.UnsupportedValueError{Str: errRestNotObject.Error()}
	}
	return fmt.Errorf("json: encoding fault %d, which only json/v2's rules have", f.Kind)
}
