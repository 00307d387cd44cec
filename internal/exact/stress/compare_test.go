package suite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"

	subject "github.com/saker-go/json"
)

const (
	kindErrorDetail     = "error type/text"
	kindValueAfterError = "value after error"
)

// errBoom is what the suite's own methods, readers and writers fail with.
var errBoom = errors.New("boom")

func diffErrorPresence(got, want error) *fault {
	switch {
	case got == nil && want != nil:
		return faultf("missing error", "got no error, want %q", clip(want.Error()))
	case got != nil && want == nil:
		return faultf("spurious error", "got %q, want no error", clip(got.Error()))
	}
	return nil
}

// errorSummary holds what a caller can observe of an error. The type's package
// is left out, as the subject may declare its own error types.
func errorSummary(err error) string {
	v := reflect.Indirect(reflect.ValueOf(err))
	s := fmt.Sprintf("%s %q", v.Type().Name(), err.Error())
	if v.Kind() == reflect.Struct {
		for _, name := range []string{"Offset", "Value", "Struct", "Field"} {
			if f := v.FieldByName(name); f.Kind() == reflect.String || f.CanInt() {
				s += fmt.Sprintf(" %s=%v", name, f)
			}
		}
	}
	return s
}

func diffErrors(got, want error) *fault {
	if f := diffErrorPresence(got, want); f != nil || want == nil {
		return f
	}
	for _, target := range []error{io.EOF, io.ErrUnexpectedEOF, errBoom} {
		if errors.Is(got, target) != errors.Is(want, target) {
			return faultf("error identity", "got %q, want %q", clip(got.Error()), clip(want.Error()))
		}
	}
	if g, w := errorSummary(got), errorSummary(want); g != w {
		return faultf(kindErrorDetail, "got  %s\nwant %s", clip(g), clip(w))
	}
	return nil
}

func diffBytes(got, want []byte) *fault {
	if bytes.Equal(got, want) {
		return nil
	}
	i := 0
	for i < len(got) && i < len(want) && got[i] == want[i] {
		i++
	}
	near := func(b []byte) []byte { return b[max(0, i-40):min(len(b), i+60)] }
	return faultf("bytes", "at byte %d\ngot  %#q\nwant %#q", i, near(got), near(want))
}

func diffValues(got, want any) *fault {
	if d := walkDiff(reflect.ValueOf(got), reflect.ValueOf(want)); d != "" {
		return faultf("value", "v%s", d)
	}
	return nil
}

// walkDiff is a reflect.DeepEqual that compares floats by their bits and says
// where the first difference is. It returns "" for equal values.
func walkDiff(g, w reflect.Value) string {
	differ := func(g, w any) string { return clip(fmt.Sprintf(": got %#v, want %#v", g, w)) }
	if !g.IsValid() || !w.IsValid() {
		if g.IsValid() != w.IsValid() {
			return fmt.Sprintf(": got nil=%v, want nil=%v", !g.IsValid(), !w.IsValid())
		}
		return ""
	}
	if g.Type() != w.Type() {
		return differ(g.Type().String(), w.Type().String())
	}
	switch w.Kind() {
	case reflect.Slice, reflect.Map:
		if g.IsNil() != w.IsNil() || g.Len() != w.Len() {
			return fmt.Sprintf(": got len %d nil=%v, want len %d nil=%v", g.Len(), g.IsNil(), w.Len(), w.IsNil())
		}
	}
	switch w.Kind() {
	case reflect.Pointer, reflect.Interface:
		return walkDiff(g.Elem(), w.Elem())
	case reflect.Struct:
		for i := range w.NumField() {
			if d := walkDiff(g.Field(i), w.Field(i)); d != "" {
				return clip("." + w.Type().Field(i).Name + d)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range w.Len() {
			if d := walkDiff(g.Index(i), w.Index(i)); d != "" {
				return clip(fmt.Sprintf("[%d]%s", i, d))
			}
		}
	case reflect.Map:
		for it := w.MapRange(); it.Next(); {
			if d := walkDiff(g.MapIndex(it.Key()), it.Value()); d != "" {
				return clip(fmt.Sprintf("[%#v]%s", it.Key(), d))
			}
		}
	case reflect.Float32, reflect.Float64:
		if math.Float64bits(g.Float()) != math.Float64bits(w.Float()) {
			return differ(g, w)
		}
	default:
		if !g.Equal(w) {
			return differ(g, w)
		}
	}
	return ""
}

// diffDecoded compares two decoding outcomes, the gravest difference first.
func diffDecoded(got, want any, gotErr, wantErr error) *fault {
	if f := diffErrorPresence(gotErr, wantErr); f != nil {
		return f
	}
	if f := diffValues(got, want); f != nil {
		if wantErr != nil {
			f = faultf(kindValueAfterError, "%s\nafter %q", f.detail, clip(wantErr.Error()))
		}
		return f
	}
	return diffErrors(gotErr, wantErr)
}

func diffEncoded(got, want []byte, gotErr, wantErr error) *fault {
	return cmp.Or(diffErrorPresence(gotErr, wantErr), diffBytes(got, want), diffErrors(gotErr, wantErr))
}

// diffUnmarshal decodes in into two equal targets, made by calling target twice.
func diffUnmarshal(in []byte, target func() any) *fault {
	got, want := target(), target()
	wantErr := json.Unmarshal(in, want)
	before := string(in)
	gotErr := subject.Unmarshal(in, got)
	if string(in) != before {
		copy(in, before)
		return faultf("input modified", "Unmarshal wrote to its input")
	}
	return diffDecoded(got, want, gotErr, wantErr)
}

func diffMarshal(v any) *fault {
	want, wantErr := json.Marshal(v)
	got, gotErr := subject.Marshal(v)
	return diffEncoded(got, want, gotErr, wantErr)
}

func diffValid(in []byte) *fault {
	if got, want := subject.Valid(in), json.Valid(in); got != want {
		return faultf("verdict", "Valid = %v, want %v", got, want)
	}
	return nil
}

// fresh is a target for diffUnmarshal.
func fresh[T any]() any { return new(T) }

func mustMarshal(v any) []byte {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return b
}
