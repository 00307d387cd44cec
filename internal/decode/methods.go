package decode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/dialect"
	"github.com/saker-go/json/internal/plan"
)

// methodState is what calling users' code needs beyond one call of it.
type methodState struct {
	cursor *dialect.Cursor
}

func (m *methodState) release() {
	if m.cursor != nil {
		m.cursor = nil
	}
}

// rawForUser returns the end of the value at i, once the whole input is known to
// be valid: a syntax error anywhere must keep every user's method from running.
func (d *decoder) rawForUser(i int) int {
	if !d.validate() {
		return stop
	}
	return d.skip(i)
}

func (d *decoder) unmarshalJSON(t *plan.Target, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	if end < 0 {
		return stop
	}
	err := receiver[json.Unmarshaler](t, p).UnmarshalJSON(d.data[i:end:end])
	return d.methodResult(unsupported(err, "UnmarshalJSON"), i, end)
}

func (d *decoder) unmarshalText(t *plan.Target, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	switch {
	case end < 0:
	case d.data[i] == '"':
		text, _ := d.unquote(i)
		if len(text) > 0 && &text[0] != &d.data[i+1] {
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
	if d.methods.cursor == nil {
		d.methods.cursor = dialect.NewCursor(d.data, d.flags.Has(plan.UseNumber), d.flags.Has(plan.RejectUnknown))
	}
	declined, err := d.methods.cursor.Unmarshal(reflect.NewAt(t.Type, p).Interface(), i)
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

func (d *decoder) codec(t *plan.Target, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	if end < 0 {
		return stop
	}
	if err := d.runCodec(t, p, i, end); err != nil {
		return d.abort(fmt.Errorf("json: error decoding type %v: %w", t.Type, err), i)
	}
	return end
}
