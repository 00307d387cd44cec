//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"strings"
	"sync"
)

// SetCause sets the error that err wraps.
func SetCause(err *json.UnmarshalTypeError, cause error) { err.Err = cause }

// UnquoteError returns the cause that json/v2 gives when text, the content of a
// field with the string option, is not itself a valid string.
func UnquoteError(text []byte) error {
	_, err := jsontext.AppendUnquote(nil, text)
	return translate(err)
}

// failing makes encoding/json treat an error as one from a user's method.
type failing struct{ err error }

func (f *failing) UnmarshalJSON([]byte) error { return f.err }

// translate turns one of json/v2's errors into encoding/json's.
func translate(err error) error { return json.Unmarshal([]byte("0"), &failing{err}) }

// MethodError returns what Unmarshal reports if a user's method returns err, and
// whether decoding stops there. Root names the type being decoded, and size is
// the length of the input.
func MethodError(err error, root string, size int) (_ error, fatal bool) { //nolint:staticcheck // the error is the subject
	switch cause := err.(type) {
	case *jsontext.SyntacticError:
		return translate(err), true
	case *jsonv2.SemanticError:
		err = translate(err)
		if typeErr, ok := err.(*json.UnmarshalTypeError); ok && cause != nil && cause.JSONPointer != "" {
			typeErr.Struct = root
		}
	}
	if err == io.EOF {
		return translate(&jsontext.SyntacticError{ByteOffset: int64(size), Err: io.ErrUnexpectedEOF}), false
	}
	return err, false
}

// A Cursor calls UnmarshalJSONFrom methods. They may ask their decoder for its
// offset, path and options, so one decoder follows the engine through the whole
// document.
type Cursor struct {
	data    []byte
	decoder *jsontext.Decoder
}

// NewCursor returns a cursor at the start of data, which starts with a valid value.
func NewCursor(data []byte, useNumber, rejectUnknown bool) *Cursor {
	options := json.DefaultOptionsV1()
	if useNumber {
		options = useNumberOptions()
	}
	if rejectUnknown {
		options = jsonv2.JoinOptions(options, jsonv2.RejectUnknownMembers(true))
	}
	return &Cursor{data, jsontext.NewDecoder(bytes.NewBuffer(data), options)}
}

// useNumberOptions gets the option behind Decoder.UseNumber, which has no public
// constructor, in the way that any method could.
var useNumberOptions = sync.OnceValue(func() jsonv2.Options {
	var spy optionSpy
	decoder := json.NewDecoder(strings.NewReader("0"))
	decoder.UseNumber()
	_ = decoder.Decode(&spy) // cannot fail
	return spy.options
})

type optionSpy struct{ options jsonv2.Options }

func (s *optionSpy) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	s.options = jsonv2.JoinOptions(d.Options())
	return d.SkipValue()
}

// The texts of these are json/v2's.
var (
	errNotOneValueRead = errors.New("must read or write exactly one value")
	errDeclinedTooLate = errors.New("unsupported calls must not read or write any tokens")
)

// Unmarshal calls the method of v on the value at the given offset, which lies
// after that of every earlier call.
func (c *Cursor) Unmarshal(v any, offset int) (declined bool, err error) {
	d := c.decoder
	for int(d.InputOffset()) < offset && len(bytes.TrimLeft(c.data[d.InputOffset():offset], " \t\r\n,:")) > 0 {
		if _, err := d.ReadToken(); err != nil {
			return false, err
		}
	}
	depth := d.StackDepth()
	_, before := d.StackIndex(depth)
	err = v.(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(d)
	read := int64(-1)
	if d.StackDepth() == depth {
		_, after := d.StackIndex(depth)
		read = after - before
	}
	switch {
	case errors.Is(err, errors.ErrUnsupported) && read == 0:
		return true, nil
	case errors.Is(err, errors.ErrUnsupported):
		return false, errDeclinedTooLate
	case err == nil && read != 1:
		return false, errNotOneValueRead
	}
	return false, err
}
