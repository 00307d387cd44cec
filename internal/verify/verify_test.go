package verify

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net"
	"reflect"
	"strings"
	"testing"
	"time"

	saker "github.com/saker-go/json"
)

// reports collects what a test would print.
func reports(t *testing.T) *[]string {
	list, before := new([]string), emit
	emit = func(text string) { *list = append(*list, text) }
	reported.Clear()
	clear(calls[:])
	t.Cleanup(func() { emit = before })
	return list
}

type (
	custom struct{}
	inner  struct{ N int }
	loop   *loop
	record struct {
		inner
		Name    string `json:"full_name"`
		When    time.Time
		Raw     json.RawMessage
		Big     *big.Int
		IP      net.IP
		Items   []struct{ Price, Old float64 }
		Index   map[string]*inner
		ByTime  map[time.Time]int
		Any     any
		A, B    *int
		Custom  *custom
		Ignored custom `json:"-"`
	}
)

func (*custom) MarshalJSON() ([]byte, error) { return []byte("0"), nil }
func (*custom) UnmarshalJSON([]byte) error   { return nil }

func TestWhichEncodingsAreCompared(t *testing.T) {
	cycle := map[string]any{}
	cycle["a"], cycle["b"] = cycle, cycle
	for _, tt := range []struct {
		name     string
		v        any
		compared bool
	}{
		{"nil", nil, true},
		{"standard types' methods", record{Raw: []byte("1"), Big: big.NewInt(1), IP: net.IPv6zero, Any: []any{time.Now()}}, true},
		{"an error", math.NaN(), true},
		{"a method behind a pointer", record{Custom: new(custom)}, false},
		{"a method in an interface", map[string]any{"a": []any{new(custom)}}, false},
		{"a nil pointer's method", []json.Marshaler{(*custom)(nil)}, false},
		{"a cycle", cycle, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			list, compared := reports(t), false
			_, _ = Marshal("Marshal", tt.v, saker.Marshal, func(v any) ([]byte, error) { compared = true; return json.Marshal(v) })
			if compared != tt.compared || len(*list) > 0 {
				t.Errorf("compared: %v; reports: %q", compared, *list)
			}
		})
	}
}

func TestWhichDecodingsAreCompared(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		target     func() any
		compared   bool
	}{
		{"no pointer", `1`, func() any { return 1 }, true},
		{"nil", `1`, func() any { return nil }, true},
		{"a syntax error", `{"N":1,`, func() any { return new(record) }, true},
		{"standard types' methods", `{"when":"2020-01-01T00:00:00+01:30","Raw":[ 1 ],"Big":1,"IP":"::1","ByTime":{"2020-01-01T00:00:00+01:30":1}}`,
			func() any { return &record{Raw: make([]byte, 9)} }, true},
		{"a filled target", `{"n":2,"full_name":"custom","Items":[{"Price":1},{}],"Index":{"b":{}},"Any":{"N":3},"A":4}`, func() any {
			items := []struct{ Price, Old float64 }{{Old: 1}, {Price: math.NaN()}}
			return &record{Name: "old", Items: items[:1], Index: map[string]*inner{"a": {1}}, Any: new(inner), A: new(1), B: new(2)}
		}, true},
		{"a method that the input names", `{"CUSTOM":1}`, func() any { return new(record) }, false},
		{"a method in an interface", `{"Any":1}`, func() any { return &record{Any: new(custom)} }, false},
		{"digits that a copy would share", `{"Big":2}`, func() any { return &record{Big: big.NewInt(1)} }, false},
		{"one target twice", `{"A":1,"B":2}`, func() any { n := new(int); return &record{A: n, B: n} }, false},
		{"a pointer to a field", `{"A":1,"N":2}`, func() any { r := new(record); r.A = &r.N; return r }, false},
		{"a cycle", `1`, func() any { v := new(any); *v = v; return v }, false},
		{"an endless pointer", `1`, func() any { return new(loop) }, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			list, compared, got, want := reports(t), false, tt.target(), tt.target()
			_ = Unmarshal("Unmarshal", Replaces, []byte(tt.text), got, saker.Unmarshal, func(data []byte, v any) error {
				compared = true
				return json.Unmarshal(data, v)
			})
			if compared != tt.compared || len(*list) > 0 {
				t.Errorf("compared: %v; reports: %q", compared, *list)
			}
			if !compared {
				return
			}
			// Copying and comparing leave the target alone.
			_ = Unmarshal("Unmarshal", Replaces, []byte(tt.text), want, func([]byte, any) error { return nil }, json.Unmarshal)
			if path, differs := keysOf([]byte(tt.text)).firstDifference(reflect.ValueOf(want), reflect.ValueOf(tt.target())); differs {
				t.Errorf("the second run has written to %s", path)
			}
		})
	}
}

func TestMergingReachesNoValueOfTheTarget(t *testing.T) {
	reports(t)
	held, nested := new(inner), map[string]any{}
	target := &record{Index: map[string]*inner{"a": held}, Any: nested}
	_ = Unmarshal("Unmarshal", Merges, []byte(`{"Index":{"a":{"N":1}},"Any":{"b":1}}`), target,
		func([]byte, any) error { return nil },
		func(_ []byte, v any) error {
			v.(*record).Index["a"].N, v.(*record).Any.(map[string]any)["b"] = 1, 1
			return nil
		})
	if held.N != 0 || len(nested) != 0 {
		t.Errorf("the second run has written %v and %v", held, nested)
	}
}

func TestReports(t *testing.T) {
	const text = `{"Items":[{"Price":0}],"Index":{"secret":{"N":1}},"Any":[]}`
	for want, spoil := range map[string]func(*record) error{
		"the value differs at v.Items[].Price": func(r *record) error { r.Items[0].Price = math.Copysign(0, -1); return nil },
		"the value differs at v.Index[].N":     func(r *record) error { r.Index["secret"].N++; return nil },
		"the value differs at v.Index":         func(r *record) error { r.Index["more"] = nil; return nil },
		"the value differs at v.Any":           func(r *record) error { r.Any = []any(nil); return nil },

		"saker's error is *errors.joinError, and the standard one is <nil>": func(*record) error { return errors.New("secret") },
	} {
		list := reports(t)
		for range 2 {
			_ = Unmarshal("Unmarshal", Replaces, []byte(text), new(record), func(data []byte, v any) error {
				return errors.Join(json.Unmarshal(data, v), spoil(v.(*record)))
			}, json.Unmarshal)
		}
		if len(*list) != 1 || !strings.HasSuffix((*list)[0], "Unmarshal of *verify.record: "+want) {
			t.Errorf("got %q, want one report of %q", *list, want)
		}
	}
}

func TestCompareErrors(t *testing.T) {
	if got := compareErrors(&json.SyntaxError{Offset: 1}, func() error { return &json.SyntaxError{Offset: 2} }); !strings.Contains(got, "offset") {
		t.Errorf("other offsets give %q", got)
	}
	if got := compareErrors(nil, func() error { panic("secret") }); got != "the standard package panics, and saker does not" {
		t.Errorf("a panic gives %q", got)
	}
}

func FuzzNoFalseReport(f *testing.F) {
	for _, text := range []string{`{"FULL_NAME":"a","n":1e999}`, `{"Items":[{},{"old":2}],"Any":{"N":"x"}}`, `{"\u0041" :null,"Index":{"a":null}}`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		list := reports(t)
		v := &record{Items: []struct{ Price, Old float64 }{{1, 2}}, Index: map[string]*inner{"a": {1}}, Any: new(inner), A: new(1)}
		_ = Unmarshal("Unmarshal", Replaces, data, v, json.Unmarshal, json.Unmarshal)
		if len(*list) > 0 {
			t.Errorf("encoding/json differs from itself: %q", *list)
		}
	})
}
