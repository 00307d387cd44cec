package encode

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

type (
	failing       struct{ err error }
	failingText   struct{ err error }
	appender      int
	nilSafe       struct{}
	methodMap     map[string]int
	markedByte    byte
	namedByte     byte
	namedPointer  *byPointer
	pointerShaped struct{ P *int }
)

func (f failing) MarshalJSON() ([]byte, error)     { return nil, f.err }
func (f failingText) MarshalText() ([]byte, error) { return nil, f.err }
func (a appender) AppendText(b []byte) ([]byte, error) {
	if a < 0 {
		return nil, errBoom
	}
	return fmt.Appendf(b, "<%d>", int(a)), nil
}
func (*nilSafe) MarshalJSON() ([]byte, error)        { return []byte(`"called"`), nil }
func (m methodMap) MarshalJSON() ([]byte, error)     { return fmt.Append(nil, len(m)), nil }
func (*markedByte) MarshalText() ([]byte, error)     { return []byte("marked"), nil }
func (p pointerShaped) MarshalText() ([]byte, error) { return fmt.Append(nil, p.P == nil), nil }

var errBoom = errors.New("boom")

type box[T any] struct{ V T }

type quotedBox[T any] struct {
	V T `json:",string"` //nolint:staticcheck // misplaced on purpose
}

type omitted[T any] struct {
	Empty T `json:",omitempty"`
	Zero  T `json:",omitzero"`
	Both  T `json:",omitempty,omitzero"`
}

// everywhere returns v in each position that can change how it is written.
func everywhere[T any](v T) []any {
	return []any{
		v, &v, new(&v), box[T]{v}, &box[T]{v}, &box[*T]{&v}, []T{v, v}, [1]T{v}, map[string]T{"a": v, "b": v}, []any{v},
		quotedBox[T]{v}, &quotedBox[T]{v}, quotedBox[*T]{&v}, omitted[T]{v, v, v}, &omitted[T]{v, v, v},
	}
}

func asKey[K comparable](keys ...K) []any {
	m := make(map[K]int)
	for _, k := range keys {
		m[k] = 1
	}
	return []any{m, map[K]int{}, map[K]int(nil), &box[[]any]{[]any{1, m}}}
}

func TestUnusualValues(t *testing.T) {
	negativeZero := math.Copysign(0, -1)
	long := strings.Repeat("山海<经\"a\xf0\x9f", 9000)
	values := slices.Concat(
		[]any{nil}, everywhere[any](nil), everywhere(true), everywhere(-7), everywhere(`a"<é`), everywhere(long), everywhere([]byte(long)),
		everywhere(negativeZero), everywhere(float32(negativeZero)), everywhere(box[float64]{negativeZero}),
		everywhere(math.NaN()), everywhere(float32(math.Inf(-1))), everywhere(math.Inf(1)),
		everywhere(complex64(0)), everywhere(1i), everywhere(func() {}), everywhere[chan int](nil), everywhere(slices.Values([]int{1})),
		everywhere(json.Number("")), everywhere(json.Number("1e5")), everywhere(json.Number("01")), everywhere(json.Number("-")),
		everywhere[json.RawMessage](nil), everywhere(json.RawMessage{}), everywhere(json.RawMessage(`[1, 2`)),
		everywhere(verbatim(`{"a" 1}`)), everywhere(verbatim(`1 2`)), everywhere(verbatim("\"\xff\"")), everywhere(verbatim(" ")),
		everywhere(time.Time{}), everywhere(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)), everywhere(time.Second),
		everywhere(time.Unix(0, 0).In(time.FixedZone("", 24*3600))),
		everywhere(failing{errBoom}), everywhere(failing{errors.ErrUnsupported}), everywhere(failingText{errBoom}),
		everywhere(appender(1)), everywhere(appender(-1)), everywhere(byValue{1}), everywhere(byPointer{1}),
		everywhere(textValue(1)), everywhere(textPointer(1)), everywhere(namedPointer(&byPointer{2})),
		everywhere[*nilSafe](nil), everywhere[json.Marshaler]((*nilSafe)(nil)), everywhere[json.Marshaler](nil),
		everywhere[json.Marshaler](failing{errBoom}), everywhere[encoding.TextMarshaler](time.Time{}), everywhere(errBoom),
		everywhere[methodMap](nil), everywhere(methodMap{"a": 1}), everywhere(pointerShaped{}), everywhere(pointerShaped{new(1)}),
		everywhere([]markedByte{1}), everywhere([]namedByte{1}), everywhere([2]byte{1}), everywhere([]byte{}), everywhere([0]int{}),
		everywhere([]int{1}), everywhere(box[int]{1}), everywhere(map[string]int{"a": 1}), everywhere([40]int{39: 1}), everywhere([40]int{}),
		everywhere(oddIsZero{1}), everywhere(&oddIsZero{2}), everywhere[*oddIsZero](nil), everywhere(map[string]int{}),
		everywhere[interface{ IsZero() bool }]((*oddIsZero)(nil)), everywhere[interface{ IsZero() bool }](&oddIsZero{2}),
		asKey(-1, 10, 2), asKey[uint8](1), asKey(1.5, 1e21), asKey(math.NaN()), asKey(true), asKey(1i), asKey(box[int]{}), asKey([1]int{}),
		asKey(textValue(1), 2), asKey(textPointer(1)), asKey(new(textPointer), nil), asKey(new(1)), asKey[*int](nil), asKey(appender(1)),
		asKey(verbatim("a"), "\xff"), asKey(byValue{}), asKey(failingText{errBoom}), asKey(time.Time{}), asKey(json.Number("x")),
		asKey[any]("a", 1, textValue(3), new("p")), asKey[any](nil), asKey[encoding.TextMarshaler](textValue(1)), asKey(new([]byte{1})),
	)
	inBothEngines(t, func(t *testing.T) {
		o := newOracle()
		for _, v := range values {
			o.check(t, v)
		}
	})
}

func TestRandomValues(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		oracles, g := []oracle{newOracle(), newUnionOracle()}, newGenerator(1)
		for i := 0; i < 300 && !t.Failed(); i++ {
			o, typ := oracles[i%2], g.structType(3)
			for range 3 {
				v := g.value(typ)
				o.check(t, v.Interface())
				o.check(t, v.Elem().Interface())
			}
		}
	})
}

func TestNestedUnions(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		o, cycle := newUnionOracle(), make([]figure, 1)
		cycle[0] = group{Kind: "group", Rest: cycle}
		o.check(t, cycle)
		for _, depth := range []int{1, 20, 300, 1200} {
			var chain figure = link{&dot{Kind: "link"}}
			for range depth {
				chain = group{Kind: "group", First: chain}
			}
			o.check(t, []figure{chain, nil, chain})
		}
	})
}

// Methods' output takes a way of its own when it is short, and so does a time.
func TestShortOutputsAtEveryPlaceInTheBuffer(t *testing.T) {
	type row struct {
		Pad  string
		Text verbatim
		At   time.Time
		Zero time.Time `json:",omitzero"`
		Map  map[string]*time.Time
	}
	texts := []verbatim{`{ "S" : "a b" }`, `[1e9,null,{}]`, `{"a":"<"}`, `["é"]`, `["\n"]`, `-0`, ` "" `, `[` + verbatim(strings.Repeat("1,", 63)) + `1]`}
	times := []time.Time{{}, time.Time{}.In(time.FixedZone("", 3600)), time.Unix(1e9, 1e8).UTC(), time.Unix(1e9, 1).In(time.FixedZone("", -61))}
	inBothEngines(t, func(t *testing.T) {
		o, rows := newOracle(), make([]row, 1500)
		for i := range rows {
			at := times[i%len(times)]
			rows[i] = row{strings.Repeat("x", i%67), texts[i%7+i/700%2], at, at, map[string]*time.Time{"b": &at, "<": nil}}
		}
		o.check(t, rows)
		for _, bad := range []row{{Text: `{"a"}`}, {Text: `[1,]`}, {Text: ``}, {Text: `1 2`}, {Text: `1`, At: time.Unix(1<<40, 0)}} {
			o.check(t, &bad)
		}
	})
}

func TestNesting(t *testing.T) {
	pointers, table, list, typed := &tree{}, map[string]any{}, make([]any, 1), make(lists, 1)
	pointers.Kids, table["self"], list[0], typed[0] = []*tree{pointers}, table, list, typed
	mixed := &tree{}
	mixed.Any = map[string]*tree{"back": {Next: mixed}}
	values := []any{pointers, table, list, typed, mixed}
	for _, depth := range []int{100, 1500, 9999, 10000} {
		var chain *tree
		nested, raw := lists{}, any(json.RawMessage("[]"))
		for range depth {
			chain, nested, raw = &tree{Next: chain}, lists{nested}, []any{raw}
		}
		values = append(values, []*tree{chain, chain}, nested, raw)
	}
	inBothEngines(t, func(t *testing.T) {
		e := engineWith(0, 0)
		for i, v := range values {
			same(t, fmt.Sprint("value ", i), outcome(e.Marshal(v, nil)), outcome(json.Marshal(v)))
			if i < 8 || i >= len(values)-2 { // encoding/json is slow to indent deep values
				same(t, fmt.Sprint("indented value ", i), outcome(e.Marshal(v, &Layout{})), outcome(json.MarshalIndent(v, "", "")))
			}
		}
		same(t, "long lines", outcome(e.Marshal(values[5], &Layout{Prefix: "> ", Indent: "--"})), outcome(json.MarshalIndent(values[5], "> ", "--")))

		self := new(any) // Go 1.27's own encoder overflows the stack on this
		*self = self
		same(t, "interface cycle", outcome(e.Marshal(self, nil)),
			"*json.UnsupportedValueError: json: unsupported value: encountered a cycle via *interface {}")
	})
}

func TestNestingThatWouldOverflowTheStackIsAnError(t *testing.T) {
	s := engineWith(0, 0).acquire(nil)
	s.refs = maxNesting - 3 // stands for the start of a very long list
	list := tree{Next: &tree{Next: &tree{}}}
	if _, err := s.document(s.buf, s.engine.planner.Boxed(list), list); err == nil || !strings.Contains(err.Error(), "exceeded max depth") {
		t.Errorf("got %v", err)
	}
}

func TestEveryKindHasAWriter(t *testing.T) {
	for kind := plan.AsUnsupported; kind <= plan.AsTagged; kind++ {
		if portableWriters[kind] == nil || nativeWriters[kind] == nil {
			t.Errorf("no writer for the kind %v", kind)
		}
	}
}

func TestLoneScalars(t *testing.T) {
	o := newOracle()
	for _, text := range append([]string{"", "a\"b\n<", strings.Repeat("\x00", 15), strings.Repeat("<", 64), strings.Repeat("é", 33), "a\né", "é\n"}, fragments...) {
		o.check(t, text)
		o.check(t, &text)
		o.check(t, []string{text})
	}
	for _, v := range []any{
		true, new(false), int8(-128), new(int16(-300)), int32(math.MinInt32), new(int64(math.MinInt64)), uint8(255), uint16(65535), new(uint32(1 << 31)),
		uint64(math.MaxUint64), float32(0.1), new(1e21), math.NaN(), new(float32(math.Inf(1))), (*int)(nil), (*string)(nil), new(new(1)), nil,
	} {
		o.check(t, v)
	}
	for _, number := range []json.Number{"", "0", "00", "01", "0.", "0.5", ".5", "1.2.3", "1..2", "12", "-1", "1e3", "1x", "0e1", "123456789012345678901"} {
		o.check(t, []json.Number{number})
	}
}

func TestLargeUnsortedMapsAreWrittenInBatches(t *testing.T) {
	e, size := engineWith(0, plan.SortKeys), 2*mapTypeOf(reflect.TypeFor[map[int][64]int]()).batchSize
	for _, size := range []int{size, size + 1} {
		m := make(map[int][64]int)
		for i := range size {
			m[i] = [64]int{i}
		}
		var back map[int][64]int
		data, err := e.Marshal(m, nil)
		if err != nil || json.Unmarshal(data, &back) != nil || !maps.Equal(back, m) || strings.Count(string(data), ":") != size {
			t.Errorf("%d entries came back as %d, %v", size, len(back), err)
		}
	}
}

func TestEmbeddedFallbacks(t *testing.T) {
	if stdjson.Rules.Has(rules.Go126Fields) {
		t.Skip("an option of Go 1.27")
	}
	type (
		inMap struct {
			A    int             `json:",omitempty"`
			Rest *map[string]any `json:",embed"` //nolint:staticcheck // an option of json/v2
		}
		inRaw struct {
			A    int             `json:",omitempty"`
			Rest json.RawMessage `json:",embed"` //nolint:staticcheck // an option of json/v2
		}
		formatted struct {
			T time.Time `json:",format:unix"` //nolint:staticcheck // an option of json/v2
		}
	)
	values := everywhere(formatted{})
	for a := range 2 {
		values = append(values, inMap{a, nil}, inMap{a, new(map[string]any)}, []inMap{{a, &map[string]any{"z": []int{1}, "A": 2}}})
		for _, text := range []string{"", " ", "{ }", `{"x": {"y": ["<"]}, "z": 1}`, "[]", `{"x"}`, "{} 1"} {
			values = append(values, []inRaw{{a, json.RawMessage(text)}})
		}
	}
	inBothEngines(t, func(t *testing.T) {
		for _, v := range values {
			newOracle().check(t, v)
		}
	})
}

func TestSort(t *testing.T) {
	g := newGenerator(2)
	for size := 0; size < 3000; size += 1 + size/8 {
		names := make(map[string]bool)
		for len(names) < size {
			name := strings.Repeat("prefix_", g.IntN(7)*g.IntN(2))
			for range g.IntN(10) {
				name += pick(g, []string{"\x00", "a", "b", "\xff"})
			}
			names[name] = true
		}
		list, order := slices.Collect(maps.Keys(names)), make([]uint64, size)
		for i := range order {
			order[i] = uint64(i)
		}
		sortByName(order, make([]uint64, size), list)
		var got []string
		for _, i := range order {
			got = append(got, list[i])
		}
		if !slices.Equal(got, slices.Sorted(maps.Keys(names))) {
			t.Fatalf("%d names came out as %q", size, got)
		}
	}
}

// Maps that share most of their keys must never be taken for one another.
func TestShapes(t *testing.T) {
	type textKey string
	g, o := newGenerator(5), newOracle()
	var shapes [][]string
	for _, size := range []int{1, 2, 8, 9, maxShapeKeys, maxShapeKeys + 1} {
		names := make([]string, size)
		for i := range names {
			names[i] = fmt.Sprint(pick(g, fragments), strings.Repeat("k", g.IntN(35)), i)
		}
		shapes = append(shapes, names, append([]string{"\xffother"}, names[1:]...), append([]string{""}, names[1:]...))
	}
	for round := 0; round < 300 && !t.Failed(); round++ {
		untyped, typed, pointers := make(map[string]any), make(map[string]string), make(map[textKey]*[]string)
		for _, name := range pick(g, shapes) {
			untyped[name], typed[name] = float64(g.Int64()>>g.IntN(64)), g.text()
			pointers[textKey(name)] = pick(g, []*[]string{nil, {name}})
		}
		untyped[slices.Min(slices.Collect(maps.Keys(typed)))] = maps.Clone(untyped)
		o.check(t, []any{untyped, typed, pointers, map[string]map[textKey]*[]string{"a": pointers, "b": nil, "c": pointers}})
	}

	s := o.escaping.acquire(nil)
	m := map[string]any{"a": 1.0, "b": 2.0}
	for range 2 << maxShapeBackoff {
		_, _ = s.document(s.buf, s.engine.planner.Boxed(m), m)
	}
	if keys := s.shapesFor(s.engine.planner.Boxed(m), len(m)).shapes[0].keys; len(keys) != 2 || keys[1].text != `"b":` {
		t.Error("a repeated shape was not learned")
	}
}
