package stdjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/scan"
)

// A Position is where a MarshalJSONTo method writes.
type Position uint8

// The positions.
const (
	AsValue       Position = iota
	AsQuotedValue          // the value of a field with the string option
	AsName
)

// sharedMarshalError returns the error for a fault that Go 1.26's and Go 1.27's
// encoding/json word alike, or that is saker's own. For the others it returns nil.
func sharedMarshalError(f *fault.Encoding) error {
	switch f.Kind {
	case fault.UnsupportedType:
		return &json.UnsupportedTypeError{Type: f.Type}
	case fault.UnsupportedUse:
		return &json.UnsupportedValueError{Str: f.Cause.Error()}
	case fault.NonFinite:
		return &json.UnsupportedValueError{Value: f.Value, Str: strconv.FormatFloat(f.Value.Float(), 'g', -1, 64)}
	case fault.OutputTooDeep:
		found, _ := scan.Check(append(bytes.Repeat([]byte("["), f.Place.Depth), f.Text...))
		offset := f.Place.Offset + found.Offset - int64(f.Place.Depth)
		return FaultError(scan.Fault{TooDeep: true, Byte: found.Byte, Offset: offset}, nil)
	case fault.RestNameOfField:
		return fmt.Errorf("json: cannot write the collected member %q of %v: a field has that name", f.Text, f.Type)
	}
	return nil
}

// These stand in for a user's method, since only encoding/json can set the name
// of the method in a MarshalerError.
type (
	cannedJSON struct {
		text []byte
		err  error
	}
	failingText struct{ err error }
)

func (c cannedJSON) MarshalJSON() ([]byte, error)  { return c.text, c.err }
func (f failingText) MarshalText() ([]byte, error) { return nil, f.err }

// marshalerError returns encoding/json's error for a stand-in, as if it were of type t.
func marshalerError(t reflect.Type, standIn any) error {
	_, err := json.Marshal(standIn)
	if m, ok := errors.AsType[*json.MarshalerError](err); ok {
		m.Type = t
	}
	return err
}

var errRestNotObject = errors.New("embedded raw value must be a JSON object")
