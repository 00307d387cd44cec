package decode

import (
	"encoding"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

// rawForUser returns the end of the value at i, once the whole input is known to
// be valid: a syntax error anywhere must keep every user's method from running.
func (d *decoder) rawForUser(i int) int {
	if !d.validate() {
		return stop
	}
	return d.skip(i)
}

// lend returns data[i:end] for a user's code, which might write to it or keep it.
func (d *decoder) lend(i, end int) []byte {
	if d.readOnly {
		return slices.Clip(d.keep(d.data[i:end], end))
	}
	return d.data[i:end:end]
}

// inputEnd returns the length of the valid input, without what follows a stream's value.
func (d *decoder) inputEnd() int {
	if d.prefix {
		return d.limit.skip(d.data, d.start)
	}
	return len(d.data)
}

func (d *decoder) unmarshalJSON(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	if end < 0 {
		return stop
	}
	err := receiver[json.Unmarshaler](t, p).UnmarshalJSON(d.lend(i, end))
	return d.methodResult(unsupported(err, "UnmarshalJSON"), i, end)
}

func (d *decoder) unmarshalText(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	switch {
	case end < 0:
	case d.data[i] == '"':
		text, _ := d.unquote(i)
		if len(text) == 0 {
			text = []byte{}
		} else if d.readOnly || &text[0] != &d.data[i+1] {
			text = slices.Clip(d.keep(text, end)) // the buffer outlives this call
		}
		err := receiver[encoding.TextUnmarshaler](t, p).UnmarshalText(text)
		return d.methodResult(unsupported(err, "UnmarshalText"), i, end)
	case d.data[i] == 'n':
		if !stdjson.V2 {
			zeroIfNillable(t, p)
		}
	case stdjson.V2:
		d.mismatch(t.Type, i, end, errNotString)
	default:
		d.mismatch(nil, i, end, nil)
	}
	return end
}

// unsupported replaces the error that json/v2 reserves for methods that decline a value.
func unsupported(err error, method string) error {
	if stdjson.V2 && errors.Is(err, errors.ErrUnsupported) {
		return errors.New(method + " method may not return errors.ErrUnsupported")
	}
	return err
}

func (d *decoder) unmarshalFrom(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := d.rawForUser(i)
	if end < 0 {
		return stop
	}
	if d.cursor == nil {
		d.cursor = stdjson.NewCursor(d.lend(0, d.inputEnd()), d.flags.Has(plan.UseNumber), d.flags.Has(plan.RejectUnknown))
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
	if !stdjson.V2 {
		if typeErr, ok := err.(*json.UnmarshalTypeError); ok {
			d.addFieldV1(typeErr, i)
		}
		return d.abort(err, i)
	}
	size := 0
	if err == io.EOF && d.err == nil { // only the first error is worth a scan
		size = d.inputEnd()
	}
	err, fatal := stdjson.MethodError(err, d.root.Type.Elem().Name(), size)
	if fatal {
		return d.abort(err, i)
	}
	d.report(err, i)
	return end
}
