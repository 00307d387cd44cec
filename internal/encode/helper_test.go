package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

func engineWith(on, off plan.Flags) *Engine {
	return NewEngine(optionsWith(plan.DefaultFlags&^off | on))
}

func setMode(tb testing.TB, mode jit.Mode) {
	previous := jit.SetMode(mode)
	tb.Cleanup(func() {
		jit.SetMode(previous)
		if count, last := jit.Failures(); count > 0 {
			tb.Errorf("%d programs were faulty, the last: %v", count, last)
		}
	})
	if jit.CurrentMode() != mode {
		tb.Skip("no native code here")
	}
}

// inBothEngines runs test with the JIT off, and with everything compiled.
func inBothEngines(t *testing.T, test func(*testing.T)) {
	t.Run("portable", func(t *testing.T) { setMode(t, jit.Off); test(t) })
	t.Run("native", func(t *testing.T) { setMode(t, jit.Always); test(t) })
}

// outcome holds all that a caller can see of a result.
func outcome(data []byte, err error) string {
	if err == nil {
		return string(data)
	}
	text := fmt.Sprintf("%T: %v", err, err)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		text += fmt.Sprint(" at ", syntax.Offset)
	}
	return text
}

func same(t *testing.T, what, got, want string) {
	t.Helper()
	if got == want {
		return
	}
	i := 0
	for i < len(got) && i < len(want) && got[i] == want[i] {
		i++
	}
	near := func(s string) string { return s[max(0, i-100):min(len(s), i+100)] }
	t.Errorf("%.300s differs at byte %d\ngot  %q\nwant %q", what, i, near(got), near(want))
}

// An oracle compares engines with encoding/json.
type oracle struct{ escaping, plain *Engine }

func newOracle() oracle { return oracle{engineWith(0, 0), engineWith(0, plan.EscapeHTML)} }

func newUnionOracle() oracle {
	return oracle{NewEngine(withFigures(optionsWith(plan.DefaultFlags))), NewEngine(withFigures(optionsWith(plan.DefaultFlags &^ plan.EscapeHTML)))}
}

func (o oracle) check(t *testing.T, v any) {
	t.Helper()
	name := fmt.Sprintf("%T", v)
	want, err := json.Marshal(v)
	same(t, "Marshal of "+name, outcome(o.escaping.Marshal(v, nil)), outcome(want, err))
	same(t, "MarshalIndent of "+name,
		outcome(o.escaping.Marshal(v, &Layout{Prefix: "\t", Indent: "  "})), outcome(json.MarshalIndent(v, "\t", "  ")))

	var ours, theirs bytes.Buffer
	if err == nil {
		err = o.escaping.Write(&ours, v, nil)
		same(t, "Write of "+name, outcome(ours.Bytes(), err), string(want)+"\n")
		ours.Reset()
	}
	enc := json.NewEncoder(&theirs)
	enc.SetEscapeHTML(false)
	wantErr := enc.Encode(v)
	_, err = o.plain.Encode(&ours, v, nil)
	same(t, "Encode of "+name, outcome(ours.Bytes(), err), outcome(theirs.Bytes(), wantErr))
}

type (
	byValue     struct{ N int }
	byPointer   struct{ N int }
	textValue   int
	textPointer int
	verbatim    string
	oddIsZero   struct{ N int }
	tree        struct {
		Name string
		Kids []*tree `json:",omitempty"`
		Next *tree   `json:",omitzero"`
		Any  any
	}
	Inner struct {
		A int `json:",omitempty"`
		B string
	}
	Middle struct {
		*Inner
		C []byte `json:",omitempty"`
	}
	outer struct {
		*Middle
		D bool `json:",omitempty"`
	}
	lists []lists
)

func (v byValue) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, ` { "v" : [%d, "<\u2028%c", {}] }`, v.N, '\u2029'), nil
}
func (v *byPointer) MarshalJSON() ([]byte, error)   { return fmt.Appendf(nil, `"p%d"`, v.N), nil }
func (v textValue) MarshalText() ([]byte, error)    { return fmt.Appendf(nil, "<%d\xff", int(v)), nil }
func (v *textPointer) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "t%d", int(*v)), nil }
func (v verbatim) MarshalJSON() ([]byte, error)     { return []byte(v), nil }
func (v *oddIsZero) IsZero() bool                   { return v.N%2 != 0 }

// A figure is a union under withFigures. Each case starts with a field for its tag,
// so that encoding/json writes the same.
type (
	figure interface{ isFigure() }
	dot    struct {
		Kind string
		At   *time.Time `json:",omitempty"`
	}
	label struct {
		Kind string
		Text string
		Note byPointer
	}
	group struct {
		Kind  string
		First figure
		Rest  []figure
	}
	link    struct{ *dot } // an interface holds it directly
	foreign json.RawMessage
)

func (dot) isFigure()     {}
func (*label) isFigure()  {}
func (group) isFigure()   {}
func (foreign) isFigure() {}

func (f foreign) MarshalJSON() ([]byte, error) { return f, nil }

var figureType = reflect.TypeFor[figure]()

func withFigures(options *plan.Options) *plan.Options {
	options.Unions = []*plan.Union{{Interface: figureType, Member: "Kind", Cases: []plan.UnionCase{
		{Tag: "dot", Type: reflect.TypeFor[dot]()}, {Tag: "label", Type: reflect.TypeFor[*label]()}, {Tag: "group", Type: reflect.TypeFor[group]()},
		{Tag: "link", Type: reflect.TypeFor[link]()}, {Type: reflect.TypeFor[foreign](), Other: true},
	}}}
	return options
}

func (g generator) figure(depth int) figure {
	switch g.IntN(8) {
	case 0:
		return dot{"dot", new(time.Unix(g.Int64N(1<<33), 0))}
	case 1:
		return &dot{Kind: "dot"} // not the declared type
	case 2:
		return pick(g, []*label{nil, {"label", g.text(), byPointer{depth}}})
	case 3:
		return link{&dot{Kind: "link"}}
	case 4:
		return foreign(`{"Kind": "new"}`)
	}
	held := group{Kind: "group"}
	g.fill(reflect.ValueOf(&held.First).Elem(), depth)
	g.fill(reflect.ValueOf(&held.Rest).Elem(), depth)
	return held
}

func typesOf(values ...any) (types []reflect.Type) {
	for _, v := range values {
		types = append(types, reflect.TypeOf(v))
	}
	return types
}

var (
	leafTypes = append(typesOf(false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0),
		uint64(0), uintptr(0), float32(0), 0.0, "", "", "", []byte{}, json.Number(""), json.RawMessage{}, time.Time{},
		byValue{}, byPointer{}, textValue(0), textPointer(0), oddIsZero{}, tree{}, outer{}, lists{}, struct{}{},
		map[string]any{}, []any{}, map[string]string{}, map[string][]string{}, map[string]int64{}, map[string]json.RawMessage{},
		&time.Time{}, netip.Addr{}, []figure{}), anyType, figureType)
	keyTypes   = typesOf("", "", "", 0, uint8(0), textValue(0), verbatim(""))
	tagOptions = []string{"", "", "", ",omitempty", ",omitempty", ",omitzero", ",string", ",omitempty,omitzero", ",string,omitempty"}
	fragments  = []string{
		"a", "word ", "0123456789abcdef", "\"", "\\", "\n", "\x00", "\x1f", "\x7f", "<", ">", "&", "é", "山海经", "😀", "〨",
		"\u2028", "\u2029", "\ufffd", "\xff", "\xe2\x80", "\xed\xa0\x80", "\xc0\x80", "\xf4\x90\x80\x80", "\x80",
	}
)

type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 1))} }

func pick[T any](g generator, from []T) T { return from[g.IntN(len(from))] }

func (g generator) typ(depth int) reflect.Type {
	if depth == 0 {
		return pick(g, leafTypes)
	}
	switch g.IntN(9) {
	case 0:
		return reflect.PointerTo(g.typ(depth - 1))
	case 1:
		return reflect.SliceOf(g.typ(depth - 1))
	case 2:
		return reflect.ArrayOf(g.IntN(5), g.typ(depth-1))
	case 3:
		return reflect.MapOf(pick(g, keyTypes), g.typ(depth-1))
	case 4, 5:
		return g.structType(depth)
	}
	return pick(g, leafTypes)
}

func (g generator) structType(depth int) reflect.Type {
	fields := make([]reflect.StructField, g.IntN(9))
	for i := range fields {
		name := ""
		if g.IntN(2) == 0 {
			name = fmt.Sprint(strings.Repeat(pick(g, []string{"k", "é", "<"}), g.IntN(40)), i)
		}
		fields[i] = reflect.StructField{
			Name: fmt.Sprint("F", i),
			Type: g.typ(depth - 1),
			Tag:  reflect.StructTag(`json:"` + name + pick(g, tagOptions) + `"`),
		}
	}
	return reflect.StructOf(fields)
}

func (g generator) text() string {
	var b strings.Builder
	kinds := fragments[:pick(g, []int{3, 3, 12, 16, len(fragments)})]
	for range g.IntN(pick(g, []int{3, 3, 10, 40})) {
		b.WriteString(pick(g, kinds))
	}
	return b.String()
}

// value returns a pointer to a random value of type t.
func (g generator) value(t reflect.Type) reflect.Value {
	p := reflect.New(t)
	g.fill(p.Elem(), 6)
	return p
}

func (g generator) fill(v reflect.Value, depth int) {
	t := v.Type()
	switch {
	case depth == 0 || depth < 6 && g.IntN(5) == 0:
	case t == figureType:
		v.Set(reflect.ValueOf(g.figure(depth - 1)))
	case t == plan.NumberType:
		v.SetString(pick(g, []string{"0", "-1.5e3", "12"}))
	case t == plan.RawMessageType:
		v.SetBytes([]byte(pick(g, []string{"1", ` [ ] `, `{"a": ["<", {}]}`, `{"a":[true, -1.5,"b"]}`})))
	case t == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(g.Int64N(1<<33), g.Int64N(1e9)).In(time.FixedZone("", 1800*g.IntN(5)))))
	case t == reflect.TypeFor[netip.Addr]():
		v.Set(reflect.ValueOf(netip.AddrFrom4([4]byte{192, 0, 2, byte(g.Uint32())})))
	case v.CanInt():
		v.SetInt(int64(g.Uint64()) >> g.IntN(64))
	case v.CanUint():
		v.SetUint(g.Uint64() >> g.IntN(64))
	case v.CanFloat():
		v.SetFloat(g.NormFloat64() * pick(g, []float64{0, 1, 1e-7, 1e9, 1e21}))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString(g.text())
	default:
		g.fillComposite(v, depth-1)
	}
}

func (g generator) fillComposite(v reflect.Value, depth int) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem(), depth)
	case reflect.Interface:
		held := reflect.New(g.typ(1)).Elem()
		g.fill(held, depth)
		v.Set(held)
	case reflect.Struct:
		for i := range v.NumField() {
			g.fill(v.Field(i), depth)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for i := range g.IntN(5) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			g.fill(key, 1)
			if key.Kind() == reflect.String { // bad UTF-8 must not make two names equal
				key.SetString(fmt.Sprint(key, i))
			}
			g.fill(value, depth)
			v.SetMapIndex(key, value)
		}
	default:
		if n := g.IntN(4); t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, n, n))
		}
		for i := range v.Len() {
			g.fill(v.Index(i), depth)
		}
	}
}

var anyType = reflect.TypeFor[any]()

// optionsWith returns options with the given flags, under the rules of the toolchain's encoding/json.
func optionsWith(flags plan.Flags) *plan.Options {
	return &plan.Options{Flags: flags, Rules: stdjson.Rules}
}
