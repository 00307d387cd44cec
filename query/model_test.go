package query_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/saker-go/json/query"
)

// The model is a document decoded by encoding/json's tokenizer. Unlike a map,
// its objects keep their order and their duplicates.
type (
	object []member
	array  []any
	member struct {
		key   string
		value any
	}
)

func decodeModel(t testing.TB, data []byte) any {
	t.Helper()
	if !std.Valid(data) {
		t.Fatalf("not valid: %q", data)
	}
	dec := std.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var read func() any
	read = func() any {
		token, err := dec.Token()
		if err != nil {
			t.Fatal(err)
		}
		switch token {
		case std.Delim('{'):
			o := object{}
			for dec.More() {
				o = append(o, member{read().(string), read()})
			}
			read()
			return o
		case std.Delim('['):
			a := array{}
			for dec.More() {
				a = append(a, read())
			}
			read()
			return a
		}
		return token
	}
	return read()
}

// asDecoded replaces invalid UTF-8 as decoding does.
func asDecoded(key string) string { return string([]rune(key)) }

func modelGet(v any, path []any) (any, error) {
	for _, step := range path {
		key, isKey := step.(string)
		switch c := v.(type) {
		case nil:
			return nil, query.ErrNull
		case object:
			if !isKey {
				return nil, query.ErrType
			}
			i := slices.IndexFunc(c, func(m member) bool { return m.key == asDecoded(key) })
			if i < 0 {
				return nil, query.ErrNotFound
			}
			v = c[i].value
		case array:
			if isKey {
				return nil, query.ErrType
			}
			i, ok := step.(int)
			if !ok || i >= len(c) {
				return nil, query.ErrNotFound
			}
			v = c[i]
		default:
			return nil, query.ErrType
		}
	}
	return v, nil
}

// modelEdit returns v with value at path, or without what is there if remove is set.
func modelEdit(v any, path []any, value any, remove bool) (_ any, err error) {
	if len(path) == 0 {
		return value, nil
	}
	key, isKey := path[0].(string)
	key, rest := asDecoded(key), path[1:]
	switch {
	case v == nil && remove:
		return nil, nil
	case v == nil && isKey:
		v = object{}
	case v == nil:
		v = array{}
	}
	if o, ok := v.(object); ok && isKey {
		o = slices.Clone(o)
		matches := func(m member) bool { return m.key == key }
		if remove && len(rest) == 0 {
			return slices.DeleteFunc(o, matches), nil
		}
		if !remove && !slices.ContainsFunc(o, matches) {
			o = append(o, member{key: key})
		}
		for i := 0; i < len(o) && err == nil; i++ {
			if matches(o[i]) {
				o[i].value, err = modelEdit(o[i].value, rest, value, remove)
			}
		}
		return o, err
	}
	a, ok := v.(array)
	if !ok || isKey {
		return nil, query.ErrType
	}
	a = slices.Clone(a)
	i, ok := path[0].(int)
	if !ok {
		i = len(a)
	}
	switch {
	case remove && i >= len(a):
		return a, nil
	case remove && len(rest) == 0:
		return slices.Delete(a, i, i+1), nil
	case i > len(a):
		return nil, query.ErrNotFound
	case i == len(a):
		a = append(a, nil)
	}
	a[i], err = modelEdit(a[i], rest, value, remove)
	return a, err
}

// checkValue compares all that v reports with the model.
func checkValue(t testing.TB, v query.Value, want any, wantErr error) {
	t.Helper()
	if !errors.Is(v.Err(), wantErr) || v.Exists() != (wantErr == nil) {
		t.Fatalf("got error %v, want %v", v.Err(), wantErr)
	}
	if wantErr != nil {
		return
	}
	if got := decodeModel(t, v.Raw()); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %s, want %v", v.Raw(), want)
	}
	if got := walk(t, v); !reflect.DeepEqual(got, want) {
		t.Fatalf("walking %s gave %v", v.Raw(), got)
	}
}

// walk builds the model of v with its accessors and iterators.
func walk(t testing.TB, v query.Value) any {
	switch v.Kind() {
	case query.Object:
		o := object{}
		for key, value := range must(v.Members()) {
			o = append(o, member{key, walk(t, value)})
		}
		if n := must(v.Len()); n != len(o) {
			t.Fatalf("Len of %s is %d", v.Raw(), n)
		}
		return o
	case query.Array:
		a := make(array, must(v.Len()))
		for i, value := range must(v.Elements()) {
			a[i] = walk(t, value)
		}
		return a
	case query.String:
		return must(v.Text())
	case query.Bool:
		return must(v.Bool())
	case query.Number:
		return std.Number(v.Raw())
	}
	return nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A generator makes documents and paths from few enough keys that they collide.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 6))} }

func pick[T any](g generator, from ...T) T { return from[g.IntN(len(from))] }

func (g generator) key() string {
	if g.IntN(3) == 0 {
		return "k" + strconv.Itoa(g.IntN(40))
	}
	return pick(g, "a", "a", "b", "ab", "", "0", "é", "名前", "😀", `q"`, `b\n`, "\n", "\xff", "\ufffd", "<", `a":1,"b`,
		"a_rather_long_key", "a_rather_long_kez", strings.Repeat("long", 70))
}

func (g generator) space() string {
	return pick(g, "", "", "", "", " ", "\n\t", "\r\n"+strings.Repeat(" ", g.IntN(70)))
}

// quote spells s with random escapes, and leaves invalid UTF-8 as it is.
func (g generator) quote(s string) string {
	var b strings.Builder
	escapeSome := g.IntN(4) == 0
	for i, r := range s {
		switch {
		case s[i] == 0xff:
			b.WriteByte(0xff)
		case r < ' ' || r <= 0xffff && escapeSome && g.IntN(3) == 0:
			fmt.Fprintf(&b, `\u%04x`, r)
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

func (g generator) value(depth int) string {
	if depth <= 0 || g.IntN(5) == 0 {
		if g.IntN(2) == 0 {
			return g.quote(pick(g, g.key(), `]}`, `{[,`, `\`, `"a":`))
		}
		return pick(g, "null", "true", "false", "0", "-1.50", "1E+2", "12345678901234567890123")
	}
	items, isObject := make([]string, g.IntN(5)), g.IntN(3) > 0
	if g.IntN(12) == 0 {
		items, depth = make([]string, 20+g.IntN(40)), min(depth, 2)
	}
	for i := range items {
		if isObject {
			items[i] = g.space() + g.quote(g.key()) + g.space() + ":"
		}
		items[i] += g.space() + g.value(depth-1) + g.space()
	}
	if isObject {
		return "{" + strings.Join(items, ",") + g.space() + "}"
	}
	return "[" + strings.Join(items, ",") + g.space() + "]"
}

func (g generator) document() []byte {
	text := g.value(3)
	if g.IntN(8) == 0 { // past the depths where a Document and a Selector change how they work
		levels := pick(g, 9, 24)
		text = strings.Repeat(`{"a":[`, levels) + text + strings.Repeat(`]}`, levels)
	}
	return []byte(g.space() + text + g.space())
}

// path returns a path that mostly follows the model v.
func (g generator) path(v any) (path []any) {
	for g.IntN(6+4*len(path)) > 0 {
		o, _ := v.(object)
		a, _ := v.(array)
		switch stray := g.IntN(8+4*len(path)) == 0; {
		case len(o) > 0 && !stray:
			m := pick(g, o...)
			path, v = append(path, m.key), m.value
		case len(a) > 0 && !stray:
			i := g.IntN(len(a))
			path, v = append(path, i), a[i]
		case !stray && o == nil && a == nil && g.IntN(4) > 0:
			return path
		default:
			path, v = append(path, pick[any](g, g.key(), g.key(), len(a), len(a)+1, query.End)), nil
		}
	}
	return path
}
