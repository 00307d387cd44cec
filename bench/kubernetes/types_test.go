package kubernetes

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"

	saker "github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

// An object has a field of each kind that the two may treat differently. Engine is
// only there to make two types of it, one for the portable engine and one for the JIT.
type object[Engine any] struct {
	Meta
	*hidden
	Kind     string `json:"kind"`
	KIND     string
	Count    int8
	Quoted   quoted
	Ratio    *float32
	Number   json.Number
	Bytes    []byte
	When     time.Time
	Raw      json.RawMessage
	Any      any
	Stringer fmt.Stringer
	Pair     [2]port
	Ports    []port
	Children []*object[Engine]
	Labels   map[string]string
	Untyped  map[string]any
	ByName   map[string]port
	ByIndex  map[int8]port
	ByText   map[lowered]int
	ByNumber map[json.Number]bool
	Methods  map[string]verbatim
	Method   verbatim
	Text     *lowered
	Tokens   tokens
	Optional saker.Optional[port]
	Embed    port `json:"embed,embed,case:ignore"`
	Skipped  int  `json:"-"`
}

type (
	Meta   struct{ Name, UID string }
	hidden struct{ Secret port }
	port   struct {
		Name   string `json:"name"`
		Number uint16 `json:"number"`
		Extra  any    `json:"a.b"`
	}
	quoted struct {
		Int    int         `json:",string"`
		Bool   bool        `json:",string"`
		Float  *float64    `json:",string"`
		Text   string      `json:",string"`
		Number json.Number `json:",string"`
	}
	verbatim struct{ Text string }
	lowered  struct{ Text string }
	tokens   struct{ N int }
)

func (v *verbatim) UnmarshalJSON(data []byte) error {
	v.Text += string(data)
	switch string(data) {
	case "false":
		return errors.New("refused")
	case "-0":
		return &json.UnmarshalTypeError{Value: "zero", Type: reflect.TypeFor[int](), Field: "inner"}
	}
	return nil
}

func (l *lowered) UnmarshalText(text []byte) error {
	l.Text = strings.ToLower(string(text))
	return nil
}

// DecodeJSON is saker's own method, which sigs.k8s.io/json does not call.
func (*tokens) DecodeJSON(*token.Reader) error { return errors.New("called") }

// targets returns functions that each make a fresh target.
func targets[Engine any]() []func() any {
	return []func() any{
		func() any { return new(object[Engine]) },
		func() any {
			return &object[Engine]{
				hidden: new(hidden), Any: &port{Name: "held"}, Ports: make([]port, 1, 3),
				Labels: map[string]string{"a": "old"}, Untyped: map[string]any{"a": 1},
			}
		},
		func() any { return new([]object[Engine]) },
		func() any { return new(any) },
		func() any { return new(string) },
		func() any { return new(int32) },
		func() any { return new(map[string]any) },
		func() any { return object[Engine]{} },
	}
}

var (
	keys    = []string{`"a"`, `"A"`, `"\u0061"`, `""`, `"1"`, `"+1"`, `"a.b"`, `"NAME"`, `"Skipped"`, "\"\xff\"", `"\ufffd"`, `"é"`}
	scalars = strings.Fields(`null true false 0 -0 1 1.0 1e3 -0.0 300 9223372036854775807 9223372036854775808
		-9223372036854775808 1e999 "" "1" "x" "\ud800" "true" "null" "1.5" "\"a\"" "\"a" "+1"`)
	usualValues = map[reflect.Type]string{
		reflect.TypeFor[time.Time](): `"2020-01-02T03:04:05Z"`, reflect.TypeFor[[]byte](): `"AQI="`, reflect.TypeFor[json.Number](): "1.50",
		reflect.TypeFor[lowered](): `"Text"`, reflect.TypeFor[fmt.Stringer](): "null",
	}
	anyType = reflect.TypeFor[any]()
)

// document returns JSON that mostly suits t, with unknown and repeated keys.
func document(r *rand.Rand, t reflect.Type, depth int) string {
	items := func(item func() string) string {
		list := make([]string, r.IntN(5))
		for i := range list {
			list[i] = item()
		}
		return strings.Join(list, pick(r, []string{",", ",", " ,\n"}))
	}
	if r.IntN(40) == 0 || t == reflect.TypeFor[verbatim]() || t == reflect.TypeFor[json.RawMessage]() {
		t = anyType
	}
	if depth == 0 {
		return "null"
	} else if text, ok := usualValues[t]; ok {
		return text
	}
	switch t.Kind() {
	case reflect.Pointer:
		return document(r, t.Elem(), depth)
	case reflect.Interface:
		if r.IntN(2) == 0 {
			return pick(r, scalars)
		}
		return document(r, pick(r, []reflect.Type{reflect.TypeFor[[]any](), reflect.TypeFor[map[string]any](), reflect.TypeFor[port]()}), depth)
	case reflect.Slice, reflect.Array:
		return "[" + items(func() string { return document(r, t.Elem(), depth-1) }) + "]"
	case reflect.Map:
		return "{" + items(func() string { return pick(r, keys) + ":" + document(r, t.Elem(), depth-1) }) + "}"
	case reflect.Struct:
		return "{" + items(func() string { return member(r, t, depth-1) }) + "}"
	case reflect.String:
		return pick(r, keys)
	case reflect.Bool:
		return "true"
	}
	return "7"
}

func member(r *rand.Rand, t reflect.Type, depth int) string {
	if r.IntN(8) == 0 {
		return pick(r, keys) + ": " + document(r, anyType, depth)
	}
	field := pick(r, reflect.VisibleFields(t))
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	if name == "" {
		name = field.Name
	}
	if t == reflect.TypeFor[quoted]() {
		return `"` + name + `":` + pick(r, scalars)
	}
	return `"` + name + `":` + document(r, field.Type, depth)
}

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }
