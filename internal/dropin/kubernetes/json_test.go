package json

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// These rows hold on every toolchain. bench/kubernetes compares with the real module.

func TestUnmarshal(t *testing.T) {
	type service struct {
		Kind  string
		Ports []struct{ Name string }
		Extra any
	}
	for _, tt := range []struct{ name, text, value, err string }{
		{"case counts", `{"kind":"a"}`, "{ [] <nil>}", `json: unknown field "kind"`},
		{"the last of two wins", `{"Ports":[{},{"Name":"a","Name":"b"}]}`, "{ [{} {b}] <nil>}", `json: duplicate field "Ports[1].Name"`},
		{"each path once", `{"x":1,"Extra":{"a":1,"a":2},"x":2}`, "{ [] map[a:2]}", `json: unknown field "x", duplicate field "Extra.a"`},
		{"skipped values are not checked", `{"x":{"a":1,"a":2}}`, "{ [] <nil>}", `json: unknown field "x"`},
		{"a type error hides them", `{"x":1,"Kind":1}`, "{ [] <nil>}", "service.Kind of type string"},
		{"so does a syntax error", `{"x":1,"Kind":"a",}`, "{ [] <nil>}", "invalid character '}' looking for beginning of object key string"},
		{"an end in a literal", `tr`, "{ [] <nil>}", "invalid character ' ' in literal true (expecting 'u')"},
		{"nothing is left from those", `{"Kind":"a"}`, "{a [] <nil>}", "<nil>"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var v service
			err := Unmarshal([]byte(tt.text), &v, CaseSensitive, PreserveInts, DisallowDuplicateFields, DisallowUnknownFields)
			if fmt.Sprint(v) != tt.value || !strings.HasSuffix(fmt.Sprint(err), tt.err) {
				t.Errorf("got %v, %v", v, err)
			}
		})
	}
}

func TestDecoder(t *testing.T) {
	d := NewDecoder(strings.NewReader(`[1,1.0,-0,9223372036854775808] [1 x`))
	d.PreserveInts()
	var v any
	if err := d.Decode(&v); err != nil || !reflect.DeepEqual(v, []any{int64(1), 1.0, int64(0), float64(1 << 63)}) {
		t.Errorf("got %#v, %v", v, err)
	}
	if err, want := d.Decode(&v), (&SyntaxError{"invalid character 'x' after array element", 35}); !reflect.DeepEqual(err, want) {
		t.Errorf("got %#v", err)
	}
}
