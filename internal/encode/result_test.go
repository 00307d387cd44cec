package encode

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/plan"
)

func TestResultsOfExpectedSize(t *testing.T) {
	type item struct {
		Text string
		Raw  json.RawMessage
		Rate float64
	}
	e := NewEngine(plan.NewOptions(plan.DefaultFlags))
	if err := e.Precompile(reflect.TypeFor[[]item](), false); err != nil {
		t.Fatal(err)
	}
	usual := make([]item, 1000)
	for i := range usual {
		usual[i] = item{Text: strings.Repeat("x", i%50), Raw: json.RawMessage(`[1, 2]`)}
	}
	markup := json.RawMessage(`"` + strings.Repeat("<", 20_000) + `"`) // outgrows the space reserved for it
	surprises := [][]item{
		usual, nil, usual[:500], usual[:990], append(usual[:1000:1000], usual[:10]...), append(usual[:1000:1000], usual...),
		{{Text: strings.Repeat("\n", 1<<20)}}, {{Raw: markup}}, append(usual[:1000:1000], item{Rate: math.NaN()}),
	}
	var got, want [][]byte
	for i, surprise := range slices.Concat(surprises, surprises) {
		steady := usual
		if i >= len(surprises) {
			steady = usual[:50] // too short to be written in place
		}
		for _, v := range [][]item{steady, steady, steady, surprise} {
			out, err := e.Marshal(&v, nil)
			wantOut, wantErr := json.Marshal(&v)
			if (err == nil) != (wantErr == nil) || cap(out) != len(out) {
				t.Fatalf("%d items: got %d of %d bytes, %v; want %v", len(v), len(out), cap(out), err, wantErr)
			}
			got, want = append(got, out), append(want, wantOut)
		}
	}
	for i := range got { // only now, as no later call may have touched a result
		if string(got[i]) != string(want[i]) {
			t.Errorf("result %d differs: %d bytes, want %d", i, len(got[i]), len(want[i]))
		}
	}
}

func TestForecast(t *testing.T) {
	var f sizeHint
	for _, c := range []struct {
		size   int
		steady bool
	}{{50_000, false}, {50_100, true}, {70_000, false}, {69_000, true}, {100, false}, {100, false}} {
		if f.note(nil, c.size); f.steady != c.steady {
			t.Errorf("after %d bytes: steady is %v", c.size, f.steady)
		}
	}
}
