package suite

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"unsafe"

	subject "github.com/saker-go/json"
	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/gen/fixture"
	"github.com/saker-go/json/internal/gen/fixture/format1"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

var generatedTypes = append(typesOf(fixture.Values...), reflect.TypeFor[format1.Item]())

// A counter counts the calls of one type's generated functions.
type counter struct{ decoded, encoded atomic.Int64 }

var counters = map[reflect.Type]*counter{}

func init() {
	for _, typ := range append(typesOf(format1.Order{}), generatedTypes...) {
		n := new(counter)
		counters[typ] = n
		for _, code := range plan.GeneratedCodecsFor(typ) {
			decoder, encoder := code.Decode.(decode.GeneratedFunc), code.Encode.(encode.GeneratedFunc)
			code.Decode = func(d *decode.GenDecoder, t *decode.GenPlan, p unsafe.Pointer, i int) int {
				n.decoded.Add(1)
				return decoder(d, t, p, i)
			}
			code.Encode = func(e *encode.GenEncoder, t *encode.GenPlan, p unsafe.Pointer, c encode.OutputPtr) encode.OutputPtr {
				n.encoded.Add(1)
				return encoder(e, t, p, c)
			}
		}
	}
}

// ran reports in which directions f has used the generated code of typ.
func ran(typ reflect.Type, f func()) (decoded, encoded bool) {
	n := counters[typ]
	d, e := n.decoded.Load(), n.encoded.Load()
	f()
	return n.decoded.Load() > d, n.encoded.Load() > e
}

// withoutGenerated runs f as if there were no generated code. A Config keeps what it learns meanwhile.
func withoutGenerated(f func()) {
	for typ := range counters {
		for _, code := range plan.GeneratedCodecsFor(typ) {
			defer func(saved plan.GeneratedCodec) { *code = saved }(*code)
			code.Decode, code.Encode = nil, nil
		}
	}
	f()
}

func TestGeneratedCode(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Off))
	ta := newTally(t)
	for i, typ := range generatedTypes {
		r := newRand(8<<32 + uint64(i))
		decoded, encoded := ran(typ, func() {
			for range 100 {
				exerciseType(ta, r, i, typ, 8)
			}
		})
		if !decoded || !encoded {
			t.Errorf("%s: generated code has decoded: %v, encoded: %v", typ, decoded, encoded)
		}
	}
}

// TestGeneratedCodeOnLongText passes the ends of buffers and chunks at many places.
func TestGeneratedCodeOnLongText(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Off))
	ta := newTally(t)
	for i, elem := range generatedTypes {
		r, typ := newRand(9<<32+uint64(i)), reflect.SliceOf(elem)
		list := reflect.MakeSlice(typ, 0, 0)
		for size := 0; size < 150_000; {
			v := randomValue(elem, r.Uint64())
			if item, err := json.Marshal(v.Interface()); err == nil {
				list, size = reflect.Append(list, v.Elem()), size+len(item)
			}
		}
		doc := mustMarshal(list.Interface())
		ta.check("Write", label("%s", typ), func() *fault {
			var out bytes.Buffer
			err := subject.Write(&out, list.Interface())
			return diffEncoded(out.Bytes(), fmt.Appendf(nil, "%s\n", doc), err, nil)
		})
		ta.check("Marshal", label("%s", typ), func() *fault { return diffMarshal(list.Interface()) })
		var indented bytes.Buffer
		_ = json.Indent(&indented, doc, "", pick(r, "  ", "\t", strings.Repeat(" ", 13)))
		for _, in := range [][]byte{doc, indented.Bytes(), mutate(r, doc, "byte flip"), mutate(r, doc, "whitespace")} {
			ta.check("Unmarshal", label("%s", typ), func() *fault {
				return diffUnmarshal(in, func() any { return reflect.New(typ).Interface() })
			})
		}

		stream := bytes.Repeat(append(mustMarshal(list.Index(0).Interface()), pick(r, "", " ", "\n")...), 40)
		got, want := subject.NewDecoder(bytes.NewReader(stream)), json.NewDecoder(bytes.NewReader(stream))
		for range 41 {
			ta.check("Decoder", label("%s", elem), func() *fault {
				g, w := reflect.New(elem).Interface(), reflect.New(elem).Interface()
				return diffDecoded(g, w, got.Decode(g), want.Decode(w))
			})
		}
	}
}

func TestGeneratedCodeAtDepth(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Off))
	ta := newTally(t)
	for _, depth := range []int{499, 1001, 9999, 10_000, 10_001} {
		doc := []byte(strings.Repeat(`{"v":1,"next":`, depth) + "null" + strings.Repeat("}", depth))
		ta.check("Unmarshal", label("depth %d", depth), func() *fault { return diffUnmarshal(doc, fresh[fixture.Tree]) })
		var chain *fixture.Tree
		for range depth {
			chain = &fixture.Tree{Next: chain}
		}
		ta.check("Marshal", label("depth %d", depth), func() *fault { return diffMarshal(chain) })
	}
	byPointer, bySlice := new(fixture.Tree), make([]fixture.Tree, 1)
	byPointer.Next, bySlice[0].Kids = byPointer, bySlice
	for _, cycle := range []any{byPointer, bySlice} {
		ta.check("cycle", label("%T", cycle), func() *fault { return diffMarshal(cycle) })
	}
}

func TestGeneratedCodeUnderOptions(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Off))
	ta := newTally(t)
	for i := range uint64(600) {
		r := newRand(10<<32 + i)
		typ := pick(r, generatedTypes...)
		opts, names := randomOptions(r)
		portable, generated := freshConfig(opts...), freshConfig(opts...)
		v := randomValue(typ, r.Uint64()).Interface()
		ta.check("Marshal", label("%v: %s", names, typ), func() (f *fault) {
			got, gotErr := generated.Marshal(v)
			withoutGenerated(func() {
				want, wantErr := portable.Marshal(v)
				f = diffEncoded(got, want, gotErr, wantErr)
			})
			return f
		})
		doc, err := generated.With(subject.WithIndent("")).Marshal(v)
		for n := 0; n < 8 && err == nil; n++ {
			in := mutate(r, doc, pick(r, mutations...))
			ta.check("Unmarshal", label("%v: %s\ninput %#q", names, typ, in), func() (f *fault) {
				got, want := reflect.New(typ).Interface(), reflect.New(typ).Interface()
				gotErr := generated.Unmarshal(in, got)
				withoutGenerated(func() { f = diffDecoded(got, want, gotErr, portable.Unmarshal(in, want)) })
				return f
			})
		}
	}
}

func TestGeneratedCodeIsUsedOnlyWhereItFits(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Off))
	for name, tt := range map[string]struct {
		option           subject.Option
		decoded, encoded bool
	}{
		"none":             {nil, true, true},
		"Fastest":          {subject.Fastest(), true, true},
		"RejectUnknown":    {subject.RejectUnknown(true), true, true},
		"Naming":           {subject.Naming(subject.SnakeCase), false, false},
		"OmitEmpty":        {subject.OmitEmpty(true), true, false},
		"Int64AsString":    {subject.Int64AsString(true), true, false},
		"WithIndent":       {subject.WithIndent(" "), true, false},
		"RejectDuplicates": {subject.RejectDuplicates(true), false, true},
	} {
		c := freshConfig(tt.option)
		decoded, encoded := ran(reflect.TypeFor[fixture.Scalars](), func() { roundTrip(t, c, new(fixture.Scalars)) })
		if decoded != tt.decoded || encoded != tt.encoded {
			t.Errorf("%s: generated code has decoded: %v, encoded: %v", name, decoded, encoded)
		}
	}
	if plan.GeneratedCodecsFor(reflect.TypeFor[fixture.Skipped]()) != nil {
		t.Error("a skipped type has code")
	}
}

func roundTrip(t *testing.T, c *subject.Config, v any) {
	t.Helper()
	text, err := c.Marshal(v)
	if err == nil {
		err = c.Unmarshal(text, v)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestJITTakesOverFromGeneratedCode(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.On))
	if !jit.Enabled() {
		t.Skip("there is no JIT here")
	}
	c, typ := freshConfig(), reflect.TypeFor[fixture.Scalars]()
	once := func() { roundTrip(t, c, new(fixture.Scalars)) }
	if decoded, encoded := ran(typ, once); !decoded || !encoded {
		t.Errorf("cold: generated code has decoded: %v, encoded: %v", decoded, encoded)
	}
	for range 10_000 {
		once()
	}
	if decoded, encoded := ran(typ, once); decoded || encoded {
		t.Errorf("hot: generated code has decoded: %v, encoded: %v", decoded, encoded)
	}
}

func TestGeneratedMethodsOfFormat1(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Off))
	const doc = `{"order_id":1,"next":{"order_id":2}}`
	var order format1.Order
	decoded, encoded := ran(reflect.TypeOf(order), func() {
		if err := json.Unmarshal([]byte(doc), &order); err != nil {
			t.Fatal(err)
		}
		if text, err := json.Marshal(order); string(text) != doc {
			t.Errorf("got %s, %v", text, err)
		}
	})
	if !decoded || !encoded {
		t.Errorf("generated code has decoded: %v, encoded: %v", decoded, encoded)
	}
	if err := json.Unmarshal([]byte(`{"next":{"x":1}}`), &order); err == nil || !strings.Contains(err.Error(), `unknown field "x"`) {
		t.Errorf("an unknown key gives %v", err)
	}
	order.Next = &order
	if _, err := json.Marshal(order); err == nil || !strings.Contains(err.Error(), "cycle") {
		t.Errorf("a cycle gives %v", err)
	}
}

func FuzzGeneratedCode(f *testing.F) {
	for i, typ := range generatedTypes {
		if doc, err := json.Marshal(randomValue(typ, 1).Interface()); err == nil {
			f.Add(doc, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, in []byte, which uint8) {
		defer jit.SetMode(jit.SetMode(jit.Off))
		typ := generatedTypes[int(which)%len(generatedTypes)]
		expectSame(t, func() *fault { return diffUnmarshal(in, func() any { return reflect.New(typ).Interface() }) })
	})
}
