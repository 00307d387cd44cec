// Package compat_test checks that the library behaves as encoding/json does.
// No expected result is written down: each one comes from running the
// encoding/json of the current toolchain on the same input.
package compat_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
)

// errCaller stands for a failure in the caller's own reader or method.
var errCaller = errors.New("caller's own failure")

type decoder interface {
	Decode(any) error
	Buffered() io.Reader
	InputOffset() int64
	More() bool
	Token() (json.Token, error)
	UseNumber()
}

type encoder interface {
	Encode(any) error
	SetEscapeHTML(bool)
	SetIndent(prefix, indent string)
}

// codec is one implementation of the encoding/json API.
type codec struct {
	Marshal       func(any) ([]byte, error)
	MarshalIndent func(any, string, string) ([]byte, error)
	Unmarshal     func([]byte, any) error
	Valid         func([]byte) bool
	NewDecoder    func(io.Reader) decoder
	NewEncoder    func(io.Writer) encoder
}

var (
	reference = codec{
		json.Marshal, json.MarshalIndent, json.Unmarshal, json.Valid,
		func(r io.Reader) decoder { return json.NewDecoder(r) },
		func(w io.Writer) encoder { return json.NewEncoder(w) },
	}
	tested = codec{
		subject.Marshal, subject.MarshalIndent, subject.Unmarshal, subject.Valid,
		func(r io.Reader) decoder { return subject.NewDecoder(r) },
		func(w io.Writer) encoder { return subject.NewEncoder(w) },
	}
)

// run runs one case as a subtest. A panic or a memory fault fails the case.
func run(t *testing.T, name string, body func(t *testing.T)) {
	t.Run(name, func(t *testing.T) {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
		defer func() {
			if p := recover(); p != nil {
				t.Errorf("panic: %v\n%s", p, debug.Stack())
			}
		}()
		body(t)
	})
}

// describe renders the parts of an error that must match.
func describe(err error) string {
	switch err {
	case nil:
		return "no error"
	case io.EOF:
		return "io.EOF"
	case io.ErrUnexpectedEOF:
		return "io.ErrUnexpectedEOF"
	}
	switch e := err.(type) {
	case *json.SyntaxError:
		return fmt.Sprintf("%T Offset=%d %q", e, e.Offset, e)
	case *json.UnmarshalTypeError:
		return fmt.Sprintf("%T Offset=%d Struct=%q Field=%q Value=%q Type=%v %q",
			e, e.Offset, e.Struct, e.Field, e.Value, e.Type, e)
	}
	return fmt.Sprintf("%T (wraps the caller's error: %t)", err, errors.Is(err, errCaller))
}

// show renders a value for a failure message, following pointers.
func show(v reflect.Value, depth int) string {
	var parts []string
	switch k := v.Kind(); {
	case depth > 20:
		return "..."
	case k == reflect.Invalid, k >= reflect.Chan && k <= reflect.Slice && v.IsNil():
		return "nil"
	case k == reflect.Pointer:
		return "&" + show(v.Elem(), depth+1)
	case k == reflect.Interface:
		return fmt.Sprintf("%v(%s)", v.Elem().Type(), show(v.Elem(), depth+1))
	case k == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Type().Field(i).Name+":"+show(v.Field(i), depth+1))
		}
	case k == reflect.Slice, k == reflect.Array:
		for i := range v.Len() {
			parts = append(parts, show(v.Index(i), depth+1))
		}
	case k == reflect.Map:
		for key, elem := range v.Seq2() {
			parts = append(parts, show(key, depth+1)+":"+show(elem, depth+1))
		}
		slices.Sort(parts)
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// same runs do with both implementations and compares the values and errors.
func same(t *testing.T, what string, do func(c codec) (any, error)) {
	t.Helper()
	want, wantErr := do(reference)
	got, gotErr := do(tested)
	if g, w := describe(gotErr), describe(wantErr); g != w {
		t.Errorf("%.300s: error differs\n got: %s (%.200v)\nwant: %s (%.200v)", what, g, gotErr, w, wantErr)
	} else if !reflect.DeepEqual(got, want) {
		gotText, wantText := show(reflect.ValueOf(got), 0), show(reflect.ValueOf(want), 0)
		skip := 0 // long values are shown from shortly before the first difference
		for skip < min(len(gotText), len(wantText)) && gotText[skip] == wantText[skip] {
			skip++
		}
		skip = max(0, skip-150)
		t.Errorf("%.300s: value differs (%s)\n got: %.500s\nwant: %.500s", what, w, gotText[skip:], wantText[skip:])
	}
}

// sameMarshal marshals each value directly, behind a pointer, in a slice of
// its own type and in an interface, since each place changes how it is reached.
func sameMarshal(t *testing.T, values ...any) {
	t.Helper()
	for i, v := range values {
		rv := reflect.ValueOf(v)
		p := reflect.New(rv.Type())
		p.Elem().Set(rv)
		s := reflect.Append(reflect.Zero(reflect.SliceOf(rv.Type())), rv, rv)
		for _, x := range []any{v, p.Interface(), s.Interface(), map[string]any{"k": v}} {
			same(t, fmt.Sprintf("Marshal of value %d as %T", i, x), func(c codec) (any, error) {
				out, err := c.Marshal(x)
				return string(out), err
			})
		}
	}
}

// sameUnmarshal unmarshals each document into a fresh result of target.
func sameUnmarshal[T any](t *testing.T, target func() T, docs ...string) {
	t.Helper()
	for _, doc := range docs {
		same(t, fmt.Sprintf("Unmarshal %#q into %v", doc, reflect.TypeFor[T]()), func(c codec) (any, error) {
			v, data := target(), []byte(doc)
			err := c.Unmarshal(data, &v)
			if string(data) != doc {
				t.Errorf("Unmarshal changed its input from %.200q to %.200q", doc, data)
			}
			return &v, err
		})
	}
}

// sameStream decodes one value from doc, delivered in two reads, for every
// place at which doc can be cut. It stops at the first cut that differs.
func sameStream[T any](t *testing.T, doc string) {
	t.Helper()
	for cut := 1; cut < len(doc) && !t.Failed(); cut++ {
		same(t, fmt.Sprintf("Decode into %v, cut at %d, of %#q", reflect.TypeFor[T](), cut, doc), func(c codec) (any, error) {
			var v T
			data := []byte(doc)
			err := c.NewDecoder(io.MultiReader(bytes.NewReader(data[:cut]), bytes.NewReader(data[cut:]))).Decode(&v)
			return &v, err
		})
	}
}

func zero[T any]() (v T) { return v }

func ptr[T any](v T) *T { return &v }
