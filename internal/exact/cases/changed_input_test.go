package compat_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
)

// These types wipe the bytes that their methods are given.
type (
	wipedText string
	wipedJSON string
)

func (w *wipedText) UnmarshalText(b []byte) error { *w = wipedText(b); clear(b); return nil }

func (w *wipedJSON) UnmarshalJSON(b []byte) error {
	*w = wipedJSON(b)
	for i := range b {
		b[i] = `["{`[i%3]
	}
	return nil
}

// A reusedRaw keeps a value in the memory that it has, as Kubernetes' RawExtension does.
type reusedRaw struct{ Raw []byte }

func (r *reusedRaw) UnmarshalJSON(b []byte) error { r.Raw = append(r.Raw[:0], b...); return nil }

type changesItsInput struct {
	Text  wipedText
	JSON  []wipedJSON
	Raw   json.RawMessage
	Own   reusedRaw
	Bytes []byte
	In    struct{ N, M int }
}

func TestErrorsAfterTheInputHasChanged(t *testing.T) {
	const mistake = `"In":{"N":1,"M":"x"}`
	for _, c := range []struct {
		name, members string
		alias         func(v *changesItsInput, input []byte)
	}{
		{"a text method wipes", `"Text":"secret",` + mistake, nil},
		{"a JSON method scribbles", `"JSON":[1,"ab",{"a":[1]},[]],` + mistake, nil},
		{"after the mistake", mistake + `,"JSON":[{"a":1}]`, nil},
		{"a RawMessage is unwrapped in place", `"Raw":[[1]],` + mistake, func(v *changesItsInput, b []byte) { v.Raw = b }},
		{"over the mistake", mistake + `,"Raw":{"a":"a value that is longer than the mistake"}`, func(v *changesItsInput, b []byte) { v.Raw = b }},
		{"by a method", `"Own":[[1]],` + mistake, func(v *changesItsInput, b []byte) { v.Own.Raw = b }},
		{"bytes are decoded in place", `"Bytes":[91,91],` + mistake, func(v *changesItsInput, b []byte) { v.Bytes = b }},
	} {
		for _, space := range []string{"", strings.Repeat(" ", 2000)} {
			decode := func(unmarshal func([]byte, any) error) string {
				var v changesItsInput
				input := []byte("{" + c.members + space + "}")
				if c.alias != nil {
					c.alias(&v, input)
				}
				err := unmarshal(input, &v)
				return fmt.Sprintf("%q, %v", []any{v.Text, v.JSON, v.Raw, v.Own, v.Bytes}, err)
			}
			if got, want := decode(subject.Unmarshal), decode(json.Unmarshal); got != want {
				t.Errorf("%s:\n got %s\nwant %s", c.name, got, want)
			}
		}
	}
}
