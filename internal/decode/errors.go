package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

// A Failure is an error and its place. An engine returns one, for every error
// but a syntax error, if it has the flag [plan.Locate].
type Failure struct {
	Err    error
	Offset int // of the value or key

	// For an unknown field: its key, and the names that the struct has.
	Unknown string
	Names   []string
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// The texts of these are json/v2's.
var (
	errNotString     = errors.New("JSON value must be string type")
	errHiddenPointer = errors.New("cannot set embedded pointer to unexported struct type")
	errRestNotObject = errors.New("embedded raw value must be a JSON object")
	errInvalidSyntax = strconv.ErrSyntax
)

// first counts an error and reports whether it is the one to return. Later ones
// are never built, which keeps a document full of errors linear.
func (d *decoder) first() bool {
	d.faults++
	return d.err == nil
}

// report notes an error after which decoding goes on.
func (d *decoder) report(err error, at int) {
	if d.first() {
		d.abort(err, at)
	}
}

// abort sets the error to return, in place of any before it.
func (d *decoder) abort(err error, at int) int {
	if d.err = err; d.flags.Has(plan.Locate) {
		d.err = &Failure{Err: err, Offset: at}
	}
	return stop
}

// mismatch reports that the value data[i:end] is of the wrong kind for t. A nil t
// stands for the declared type of the variable, before any pointer was followed.
func (d *decoder) mismatch(t reflect.Type, i, end int, cause error) {
	if d.data[i] == '{' || d.data[i] == '[' {
		end = i + 1
	}
	d.typeError(i, t, kindName(d.data[i]), end, cause)
}

func kindName(first byte) string {
	switch first {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}

func (d *decoder) badNumber(t reflect.Type, text []byte, i, offset int) {
	if d.err != nil {
		text = nil
	}
	d.typeError(i, t, "number "+string(text), offset, nil)
}

// floatOverflow reports a number that is too large for an interface's float64.
func (d *decoder) floatOverflow(i, end int) {
	offset := end
	if !stdjson.V2 {
		offset++
	}
	d.badNumber(float64Type, d.data[i:end], i, offset)
}

func (d *decoder) typeError(i int, t reflect.Type, value string, offset int, cause error) {
	if !d.first() {
		return
	}
	err := &json.UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset)}
	if stdjson.V2 {
		stdjson.SetCause(err, cause)
		if pointer := jsonpointer.Format(jsonpointer.AtOffset(d.data, i)); pointer != "" {
			err.Struct, err.Field = d.root.Type.Elem().Name(), strings.ReplaceAll(pointer[1:], "/", ".")
		}
	} else if declared := d.addFieldV1(err, i); t == nil {
		err.Type = declared
	}
	d.abort(err, i)
}

// addFieldV1 names the struct field that holds the value at i, if there is one,
// by following the plan along the path to it. It returns the declared type of the
// variable that the value is decoded into.
func (d *decoder) addFieldV1(err *json.UnmarshalTypeError, i int) (declared reflect.Type) {
	var names []string
	t, held := d.root, d.held
	for _, step := range jsonpointer.AtOffset(d.data, i) {
		for {
			if t.Kind == plan.IntoPointer {
				t = t.Elem
			} else if (t.Kind == plan.IntoAny || t.Kind == plan.IntoInterface) && len(held) > 0 {
				t, held = held[0], held[1:]
			} else {
				break
			}
		}
		if t.Kind != plan.IntoStruct {
			if t.Elem == nil {
				break
			}
			t = t.Elem
		} else if index := t.Object.Keys.Find(step.Key, false); index >= 0 {
			s := &t.Object.Slots[index]
			for depth := 1; depth < len(s.Index); depth++ {
				names = append(names, t.Type.FieldByIndex(s.Index[:depth]).Name)
			}
			names, err.Struct, t = append(names, s.Name), t.Type.Name(), s.Plan
		} else if rest := t.Object.Rest; rest != nil && rest.Plan.Elem != nil {
			names, err.Struct, t = append(names, step.Key), t.Type.Name(), rest.Plan.Elem
		}
	}
	if len(names) > 0 && err.Field != "" {
		names = append(names, err.Field)
	}
	if len(names) > 0 {
		err.Field = strings.Join(names, ".")
	}
	return t.Type
}

// notANumber reports that a json.Number cannot hold raw, which came from data[i:end].
func (d *decoder) notANumber(raw []byte, i, end int) int {
	if !stdjson.V2 {
		return d.abort(fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", raw), i)
	}
	if d.first() {
		// Number's own method makes this error, and knows no position.
		err := &json.UnmarshalTypeError{Value: kindName(raw[0]), Type: plan.NumberType}
		if raw[0] == '"' {
			err.Value += " " + string(raw)
			stdjson.SetCause(err, errInvalidSyntax)
		}
		d.abort(err, i)
	}
	return end
}

// noConcreteType passes over the value for an interface with methods that holds no pointer.
func (d *decoder) noConcreteType(t reflect.Type, i int) int {
	end := d.skip(i)
	switch {
	case end < 0:
	case stdjson.V2:
		d.typeError(i, t, kindName(d.data[i]), i, nil)
	case d.overflowsFloat(i):
		d.floatOverflow(i, end)
	default:
		d.mismatch(t, i, end, nil)
	}
	return end
}

// hiddenPointer reports that a field of outer lies behind a nil pointer to the unexported struct inner.
func (d *decoder) hiddenPointer(outer, inner reflect.Type, i int) {
	if stdjson.V2 {
		d.typeError(i, outer, kindName(peek(d.data, i)), i, errHiddenPointer)
	} else if d.first() {
		d.abort(fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", inner), i)
	}
}

func (d *decoder) refuse(o *plan.Object, i int) {
	d.typeError(i, o.RefusedType, "object", i+1, o.Refusal)
}

func (d *decoder) unknownField(o *plan.Object, key []byte, i int) {
	if !d.first() {
		return
	}
	d.abort(fmt.Errorf("json: unknown field %q", key), i)
	if failure, ok := d.err.(*Failure); ok {
		failure.Unknown = string(key)
		for i := range o.Slots {
			failure.Names = append(failure.Names, o.Slots[i].Name)
		}
	}
}
