package encode

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/token"
)

func TestFlags(t *testing.T) {
	type (
		nils struct {
			S []int
			M map[string]int
			B []byte
			R json.RawMessage
			P *int
			A any
		}
		integers struct {
			A int
			B uint64
			C int32
			D []int64
			E any
			F map[int64]int8
		}
		floats struct {
			A float64
			B float32 `json:",string"`
			C any
		}
		collector struct {
			A    int
			Rest map[string]int `json:",unknown"` //nolint:staticcheck // one of ExtendedTags
		}
	)
	cases := []struct {
		name    string
		on, off plan.Flags
		value   any
		want    string
	}{
		{"NilAsEmpty", plan.NilAsEmpty, 0, nils{A: []any(nil)}, `{"S":[],"M":{},"B":"","R":null,"P":null,"A":[]}`},
		{"OmitEmpty", plan.OmitEmpty, 0, nils{S: []int{}, M: map[string]int{}, P: new(0)}, `{"P":0}`},
		{"Int64AsString", plan.Int64AsString, 0, integers{-1, 2, 3, []int64{4}, 5, map[int64]int8{6: 7}},
			`{"A":"-1","B":"2","C":3,"D":["4"],"E":"5","F":{"6":7}}`},
		{"NonFiniteAsNull", plan.NonFiniteAsNull, 0, floats{math.NaN(), float32(math.Inf(1)), math.Inf(-1)}, `{"A":null,"B":null,"C":null}`},
		{"ExtendedTags", plan.ExtendedTags, 0, []collector{{1, map[string]int{"z": 2, "b": 3}}}, `[{"A":1,"b":3,"z":2}]`},
		{"no EscapeHTML", 0, plan.EscapeHTML, box[string]{"<&>"}, `{"V":"<&>"}`},
	}
	inBothEngines(t, func(t *testing.T) {
		for _, c := range cases {
			same(t, c.name, outcome(engineWith(c.on, c.off).Marshal(c.value, nil)), c.want)
		}
	})
}

func TestUnsortedMapsKeepEverything(t *testing.T) {
	e := engineWith(0, plan.SortKeys)
	for _, v := range []any{map[string]any{"a": 1.0, "b": "x"}, map[string]string{"a": "1", "b": ""}, map[int][]int{10: {1}, 2: nil, 3: {}}} {
		data, err := e.Marshal(v, nil)
		back := reflect.New(reflect.TypeOf(v))
		if err != nil || json.Unmarshal(data, back.Interface()) != nil || !reflect.DeepEqual(back.Elem().Interface(), v) {
			t.Errorf("%v became %s, %v", v, data, err)
		}
	}
}

// A scripted value encodes itself by calling its function.
type scripted struct{ run func(*token.Writer) error }

func (s *scripted) EncodeJSON(w *token.Writer) error { return s.run(w) }
func (scripted) MarshalJSON() ([]byte, error)        { return nil, errBoom }

func TestCodecs(t *testing.T) {
	options := plan.Options{Rules: stdjson.Rules, Flags: plan.DefaultFlags, Encoders: map[reflect.Type]plan.EncodeFunc{
		reflect.TypeFor[time.Time](): func(w *token.Writer, p unsafe.Pointer) error { return w.Int64((*time.Time)(p).Unix()) },
		reflect.TypeFor[bool]():      func(w *token.Writer, p unsafe.Pointer) error { return w.Text(strconv.FormatBool(*(*bool)(p))) },
	}}
	nested := scripted{func(w *token.Writer) error {
		return errors.Join(w.BeginArray(), w.Encode(box[[]int]{[]int{1}}), w.Encode(nil), w.EndArray())
	}}
	var endless scripted
	endless.run = func(w *token.Writer) error { return w.Encode(endless) }
	const failure = "*encode.codecError: json: encoder for type encode.scripted: "
	cases := []struct {
		value any
		want  string
	}{
		{box[*time.Time]{new(time.Unix(5, 0))}, `{"V":5}`},
		{box[json.Marshaler]{time.Unix(5, 0)}, `{"V":5}`},
		{box[[]any]{[]any{true}}, `{"V":["true"]}`},
		{box[any]{false}, `{"V":"false"}`},
		{[]box[scripted]{{nested}, {nested}}, `[{"V":[{"V":[1]},null]},{"V":[{"V":[1]},null]}]`},
		{(*scripted)(nil), "null"},
		{scripted{func(*token.Writer) error { return nil }}, failure + "wrote no value"},
		{scripted{func(w *token.Writer) error { _ = w.Null(); return w.Null() }}, failure + "wrote more than one value"},
		{scripted{(*token.Writer).BeginArray}, failure + "left an object or array open"},
		{scripted{func(w *token.Writer) error { return w.Encode(1i) }}, failure + "unsupported type: complex128"},
		{endless, failure + errEndlessCodec.Error()},
	}
	inBothEngines(t, func(t *testing.T) {
		e := NewEngine(&options)
		for _, c := range cases {
			same(t, "compact", outcome(e.Marshal(c.value, nil)), c.want)
			var want bytes.Buffer
			if json.Indent(&want, []byte(c.want), "", " ") == nil {
				same(t, "indented", outcome(e.Marshal(c.value, &Layout{Indent: " "})), want.String())
			}
		}
	})
}

// A meter keeps what is written, and the size of the largest write.
type meter struct {
	bytes.Buffer
	largest int
}

func (m *meter) Write(p []byte) (int, error) {
	m.largest = max(m.largest, len(p))
	return m.Buffer.Write(p)
}

func TestWriteIsBounded(t *testing.T) {
	text := strings.Repeat("\x01é<", 100_000)
	table := make(map[string][]int)
	for i := range 20_000 {
		table[strconv.Itoa(i)] = []int{i}
	}
	values := []any{
		text, quotedBox[string]{text}, []byte(text), map[string]int{text: 1}, table, make([]tree, 20_000), make([]omitted[int], 100_000),
		slices.Repeat([]string{text[:4000]}, 100), slices.Repeat([]any{byValue{}, 1.5}, 10_000),
	}
	inBothEngines(t, func(t *testing.T) {
		for _, indent := range []string{"", "  "} {
			e, layout := engineWith(0, 0), map[string]*Layout{"  ": {Indent: "  "}}[indent]
			for i, v := range values {
				var got meter
				var want bytes.Buffer
				enc := json.NewEncoder(&want)
				enc.SetIndent("", indent)
				if err := errors.Join(e.Write(&got, v, layout), enc.Encode(v)); err != nil || got.largest > streamSize {
					t.Errorf("value %d: %v, with a write of %d bytes", i, err, got.largest)
				}
				same(t, "Write", got.String(), want.String())
			}
		}
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestWriteSequences(t *testing.T) {
	inBothEngines(t, func(t *testing.T) {
		e := engineWith(0, 0)
		var got bytes.Buffer
		rows := []iter.Seq[any]{nil, slices.Values([]any{}), slices.Values([]any{1, slices.Values([]byPointer{{2}})})}
		err := e.Write(&got, box[iter.Seq[iter.Seq[any]]]{slices.Values(rows)}, nil)
		same(t, "nested", outcome(got.Bytes(), err), `{"V":[null,[],[1,["p2"]]]}`+"\n")

		stopped := false
		endless := func(yield func(string) bool) {
			for yield("row") {
				stopped = false
			}
			stopped = true
		}
		if err := e.Write(writerFunc(func([]byte) (int, error) { return 0, errBoom }), endless, nil); !errors.Is(err, errBoom) || !stopped {
			t.Errorf("a failing writer gave %v; the sequence stopped: %v", err, stopped)
		}
		if err := e.Write(writerFunc(func([]byte) (int, error) { return 0, nil }), 1, nil); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("a short write gave %v", err)
		}

		var itself iter.Seq[any]
		itself = func(yield func(any) bool) { yield(itself) }
		if err := e.Write(io.Discard, itself, nil); err == nil {
			t.Error("a sequence that holds itself gave no error")
		}
	})
}
