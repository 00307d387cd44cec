package decode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/dialect"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/token"
)

// rawForUser returns the end of the value at i, once the whole input is known to
// be valid: a syntax error anywhere must keep every user's method from running.
func (d *decoder) rawForUser(i int) int {
	if !d.validate() {
		return stop
	}
	return d.skip(i)
}

// lend returns part of the input for a user's code, which might write to it.
func (d *decoder) lend(part []byte) []byte {
	if d.readOnly {
		return bytes.Clone(part)
	}
	return part[:len(part):len(part)]
}

func (d *decoder) unmarshalJSON(t *plan.Target, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	if end < 0 {
		return stop
	}
	err := receiver[json.Unmarshaler](t, p).UnmarshalJSON(d.lend(d.data[i:end]))
	return d.methodResult(unsupported(err, "UnmarshalJSON"), i, end)
}

func (d *decoder) unmarshalText(t *plan.Target, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	switch {
	case end < 0:
	case d.data[i] == '"':
		text, _ := d.unquote(i)
		if d.readOnly || len(text) > 0 && &text[0] != &d.data[i+1] {
			text = bytes.Clone(text) // the buffer outlives this call
		}
		err := receiver[encoding.TextUnmarshaler](t, p).UnmarshalText(text)
		return d.methodResult(unsupported(err, "UnmarshalText"), i, end)
	case d.data[i] == 'n':
		if !dialect.V2 {
			zeroIfNillable(t, p)
		}
	case dialect.V2:
		d.mismatch(t.Type, i, end, errNotString)
	default:
		d.mismatch(nil, i, end, nil)
	}
	return end
}

// unsupported replaces the error that json/v2 reserves for methods that decline a value.
func unsupported(err error, method string) error {
	if dialect.V2 && errors.Is(err, errors.ErrUnsupported) {
		return errors.New(method + " method may not return errors.ErrUnsupported")
	}
	return err
}

func (d *decoder) unmarshalFrom(t *plan.Target, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	if end < 0 {
		return stop
	}
	if d.cursor == nil {
		d.cursor = dialect.NewCursor(d.lend(d.data), d.flags.Has(plan.UseNumber), d.flags.Has(plan.RejectUnknown))
	}
	declined, err := d.cursor.Unmarshal(reflect.NewAt(t.Type, p).Interface(), i)
	if declined {
		return d.value(t.Elem, p, i)
	}
	return d.methodResult(err, i, end)
}

// methodResult returns what the decoding of data[i:end] returns if its method returned err.
func (d *decoder) methodResult(err error, i, end int) int {
	if err == nil {
		return end
	}
	if !dialect.V2 {
		if typeErr, ok := err.(*json.UnmarshalTypeError); ok {
			d.addFieldV1(typeErr, i)
		}
		return d.abort(err, i)
	}
	err, fatal := dialect.MethodError(err, d.root.Type.Elem().Name(), len(d.data))
	if fatal {
		return d.abort(err, i)
	}
	d.report(err, i)
	return end
}

// maxHandBacks bounds a chain of codecs that each hand back their whole value.
const maxHandBacks = 100

var errEndlessCodec = errors.New("codecs hand one value back without end; does one decode its own type?")

func (d *decoder) codec(t *plan.Target, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	if end < 0 {
		return stop
	}
	at := i
	r := lex.BorrowReader(d.lend(d.data[i:end]), func(value []byte, offset int, v any) error {
		codecs := 0 // a smaller value is progress, and the limit on depth ends that
		if len(value) == len(d.data) {
			codecs = d.codecs + 1
		}
		if codecs > maxHandBacks {
			return errEndlessCodec
		}
		err := d.engine.unmarshalValid(value, v, codecs)
		if failure, ok := err.(*Failure); ok {
			at, err = i+offset+failure.Offset, failure.Err
		}
		return err
	})
	err := t.Codec((*token.Reader)(r), p)
	misuse := r.Finish()
	if errors.Is(err, io.EOF) { // a caller would take it for the clean end of a stream
		if err = nil; misuse != lex.ErrReadMore {
			err = io.ErrUnexpectedEOF
		}
	}
	switch {
	case err != nil:
		if _, nested := err.(*codecError); !nested { // naming every level would take quadratic space
			err = &codecError{t.Type, err}
		}
		return d.abort(err, at)
	case misuse != nil:
		return d.abort(fmt.Errorf("json: the decoder for type %v %w", t.Type, misuse), i)
	}
	return end
}

// A codecError is the error of a user's codec.
type codecError struct {
	Type reflect.Type
	Err  error
}

func (e *codecError) Error() string {
	return fmt.Sprintf("json: decoding type %v: %s", e.Type, strings.TrimPrefix(e.Err.Error(), "json: "))
}

func (e *codecError) Unwrap() error { return e.Err }
