package stdjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/saker-go/json/internal/scan"
)

// A Method names a method that a MarshalerError can blame.
type Method int

// The methods. Only the json/v2 dialect calls AppendText.
const (
	MarshalJSON Method = iota
	MarshalText
	AppendText
)

// These stand in for a user's method, since only encoding/json can set the name
// of the method in a MarshalerError.
type (
	cannedJSON struct {
		text []byte
		err  error
	}
	failingText     struct{ err error }
	failingAppender struct{ err error }
)

func (c cannedJSON) MarshalJSON() ([]byte, error)           { return c.text, c.err }
func (f failingText) MarshalText() ([]byte, error)          { return nil, f.err }
func (f failingAppender) AppendText([]byte) ([]byte, error) { return nil, f.err }

// MarshalerError returns the error for a method of t that returned cause.
func MarshalerError(t reflect.Type, method Method, cause error) error {
	_, err := json.Marshal([...]any{cannedJSON{err: cause}, failingText{cause}, failingAppender{cause}}[method])
	return blame(err, t)
}

func blame(err error, t reflect.Type) error {
	if m, ok := errors.AsType[*json.MarshalerError](err); ok {
		m.Type = t
	}
	return err
}

// OutputError returns the error for a MarshalJSON method of t whose text is
// malformed, or too deep for a place that is offset bytes and depth levels into
// the output.
func OutputError(t reflect.Type, text []byte, offset int64, depth int) error {
	var v any = cannedJSON{text: text}
	if V2 {
		for range depth {
			v = []any{v}
		}
	}
	_, err := json.Marshal(v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && V2 {
		syntax.Offset += offset - int64(depth)
	}
	return blame(err, t)
}

// TimeError returns the error for a time that RFC 3339 cannot express.
func TimeError(blamed reflect.Type, t time.Time) error {
	_, err := t.MarshalJSON()
	if V2 {
		err = errors.New(strings.TrimPrefix(err.Error(), "Time.MarshalJSON: "))
	}
	return MarshalerError(blamed, MarshalJSON, err)
}

// NumberError returns the error for a json.Number that is no number.
func NumberError(number string, quoted bool) error {
	if !V2 {
		return fmt.Errorf("json: invalid number literal %q", number)
	}
	if quoted {
		number = `"` + number + `"`
	}
	cause := fmt.Errorf("cannot parse %q as JSON number: %w", number, strconv.ErrSyntax)
	return streamerError(reflect.TypeFor[*json.Number](), cause)
}

// OutputDepthError returns the error for a bracket at offset that nests too
// deeply. Go 1.26 minds only when it indents.
func OutputDepthError(bracket byte, offset int64) error {
	return FaultError(scan.Fault{TooDeep: true, Byte: bracket, Offset: offset}, nil)
}

// NestedDepthError is OutputDepthError for a valid value that is too deep for
// a place that is offset bytes and depth levels into the output.
func NestedDepthError(value []byte, offset int64, depth int) error {
	fault, _ := scan.Check(append(bytes.Repeat([]byte("["), depth), value...))
	return OutputDepthError(fault.Byte, offset+fault.Offset-int64(depth))
}
