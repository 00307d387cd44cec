package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/token"
)

type (
	outBlock interface{ isOutBlock() }
	outText  struct{ Text string }
	outImage struct {
		URL  string
		Type string
	}
	outEmpty   struct{}
	outSelf    struct{ text string }
	outUnknown json.RawMessage
	outStray   struct{}
)

func (outText) isOutBlock()                    {}
func (*outImage) isOutBlock()                  {}
func (outEmpty) isOutBlock()                   {}
func (outSelf) isOutBlock()                    {}
func (outUnknown) isOutBlock()                 {}
func (outStray) isOutBlock()                   {}
func (s outSelf) MarshalJSON() ([]byte, error) { return []byte(s.text), nil }

type outCounter struct{ N int }

func (c *outCounter) MarshalText() ([]byte, error) { return fmt.Append(nil, "n", c.N), nil }

func TestMarshalExtras(t *testing.T) {
	type (
		patch struct {
			Name json.Optional[string]      `json:",omitzero"`
			Tags json.Optional[[]int64]     `json:",omitzero"`
			Next *json.Optional[outCounter] `json:",omitempty"`
			Own  json.Optional[outCounter]  `json:",omitzero"`
		}
		times struct {
			Unix   time.Time                `jsonformat:"unix"`
			Milli  *time.Time               `jsonformat:"unixmilli"`
			Nano   json.Optional[time.Time] `jsonformat:"unixnano"`
			Date   time.Time                `jsonformat:"DateOnly"`
			Layout time.Time                `jsonformat:"<15\"04>"`
		}
		others struct {
			Units time.Duration `jsonformat:"units"`
			Wait  time.Duration `json:"Sec" jsonformat:"sec"`
			Delay time.Duration `json:"Milli" jsonformat:"milli"`
			Hex   [2]byte       `jsonformat:"hex"`
			URL   []byte        `jsonformat:"base64url"`
		}
		collects[T any] struct {
			Name string `json:"name,omitempty"`
			Rest T      `json:",unknown"`
		}
	)
	union := json.Union[outBlock]("type", json.Case[outText]("text"), json.Case[*outImage]("image"),
		json.Case[outEmpty]("empty"), json.Case[outSelf]("self"), json.OtherCase[outUnknown]())
	tags, early := json.ExtendedTags(true), time.Unix(-2, 5e8).UTC()
	named := json.EncodeFunc(func(w *token.Writer, v fmt.Stringer) error { return w.Text(v.String()) })
	cases := []struct {
		name   string
		option json.Option
		value  any
		want   string // the output, or "error: " and a part of the message
	}{
		{"absent members", nil, patch{}, `{}`},
		{"null and values", nil, patch{json.Null[string](), json.Some([]int64{1}), new(json.Some(outCounter{2})), json.Some(outCounter{3})},
			`{"Name":null,"Tags":[1],"Next":"n2","Own":"n3"}`},
		{"options reach inside", json.Int64AsString(true), &patch{Tags: json.Some([]int64{1})}, `{"Tags":["1"]}`},
		{"absent without omitzero", nil, []json.Optional[int]{json.Some(1), {}}, "error: omitzero"},

		{"cases", union, []outBlock{outText{"a"}, &outImage{"u", "stale"}, outEmpty{}, nil, (*outImage)(nil), outUnknown(`{"type": "new"}`)},
			`[{"type":"text","Text":"a"},{"type":"image","URL":"u"},{"type":"empty"},null,null,{"type":"new"}]`},
		{"a case outside its union", union, map[string]any{"a": &outText{}}, `{"a":{"type":"text","Text":""}}`},
		{"a case with a method", union, []outSelf{{`{}`}, {`{"a":{"type":1}}`}, {`{"a":1, "type":"self"}`}, {`{"t\u0079pe":""}`}},
			`[{"type":"self"},{"type":"self","a":{"type":1}},{"type":"self","a":1},{"type":"self"}]`},
		{"one that writes no object", union, &outSelf{`1`}, "error: does not write an object"},
		{"no case", union, []outBlock{outStray{}}, "error: not a case"},
		{"a bad declaration", json.Union[outBlock]("type"), []outBlock{nil}, "error: no cases"},

		{"times", tags, times{early, &early, json.Some(time.Time{}), early, early},
			`{"Unix":-2,"Milli":-1500,"Nano":-62135596800000000000,"Date":"1969-12-31","Layout":"\u003c23\"59\u003e"}`},
		{"durations and bytes", tags, others{90 * time.Second, -1050 * time.Millisecond, math.MinInt64, [2]byte{0xAB, 1}, []byte{0xFF}},
			`{"Units":"1m30s","Sec":-1.05,"Milli":-9223372036854.775808,"Hex":"ab01","URL":"_w=="}`},
		{"numbers in strings", tags, quotedFormats{early, json.Some(time.Second / 2), time.Second}, `{"At":"-2","Wait":"0.5","Units":"1s"}`},
		{"their zeros", tags, others{}, `{"Units":"0s","Sec":0,"Milli":0,"Hex":"0000","URL":null}`},

		{"collected members", tags, collects[map[string]int]{"a", map[string]int{"z": 1, "NAME": 2}}, `{"name":"a","NAME":2,"z":1}`},
		{"a collected key that a field has", tags, collects[map[string]any]{Rest: map[string]any{"name": 1}}, `error: "name"`},
		{"the same in raw text", tags, collects[json.RawMessage]{"a", json.RawMessage(`{"x":1,"n\u0061me":1}`)}, `error: "name"`},
		{"a nil interface and its function", named, []fmt.Stringer{nil, time.Second}, `[null,"1s"]`},
	}
	for _, mode := range []jit.Mode{jit.Off, jit.Always} {
		previous := jit.SetMode(mode)
		for _, c := range cases {
			api := json.New(c.option, json.Naming(func(name string) string { _ = mode; return name })) // a new closure gives new plans
			got, err := api.Marshal(c.value)
			if part, wantsError := strings.CutPrefix(c.want, "error: "); wantsError {
				if err == nil || !strings.Contains(err.Error(), part) {
					t.Errorf("%s, mode %d: got %s, %v", c.name, mode, got, err)
				}
				continue
			}
			var want bytes.Buffer
			_ = stdjson.Indent(&want, []byte(c.want), "", " ")
			if indented, _ := api.MarshalIndent(c.value, "", " "); err != nil || string(got) != c.want || string(indented) != want.String() {
				t.Errorf("%s, mode %d: got %s and %s, %v; want %s", c.name, mode, got, indented, err, c.want)
			}
		}
		jit.SetMode(previous)
	}
}

func TestWriteStopsAtASequencesError(t *testing.T) {
	broken, resumed := errors.New("broken"), false
	rows := func(failure error) iter.Seq2[int, error] {
		return func(yield func(int, error) bool) { resumed = yield(1, nil) && yield(2, failure) }
	}
	var out bytes.Buffer
	if err := json.Write(&out, rows(nil)); err != nil || out.String() != "[1,2]\n" {
		t.Errorf("got %q, %v", &out, err)
	}
	if err := json.Write(&out, map[string]any{"rows": rows(broken)}); err != broken || resumed {
		t.Errorf("got %v; the sequence went on: %t", err, resumed)
	}
}

type outNode struct {
	Next *outNode
}

func TestAKeptWriterReachesNoOtherCall(t *testing.T) {
	var kept *token.Writer
	api := json.New(json.EncodeFunc(func(w *token.Writer, v outText) error {
		if kept == nil {
			kept = w
		} else if kept.Text("intruder") == nil {
			t.Error("a Writer worked after its call")
		}
		return w.Text(v.Text)
	}))
	for _, text := range []string{"first", "second"} {
		if got, err := api.Marshal(outText{text}); err != nil || string(got) != `"`+text+`"` {
			t.Errorf("got %s, %v", got, err)
		}
	}
}
