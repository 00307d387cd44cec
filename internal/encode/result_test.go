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
	e := NewEngine(optionsWith(plan.DefaultFlags))
	if err := e.Precompile(reflect.TypeFor[[]item](), false); err != nil {
		t.Fatal(err)
	}
	usual := make([]item, 2000)
	for i := range usual {
		usual[i] = item{Text: strings.Repeat("x", i%50), Raw: json.RawMessage(`[1, 2]`)}
	}
	markup := json.RawMessage(`"` + strings.Repeat("<", 20_000) + `"`) // outgrows the space reserved for it
	surprises := [][]item{
		usual, nil, usual[:500], usual[:1990], append(usual[:2000:2000], usual[:10]...), append(usual[:2000:2000], usual...),
		{{Text: strings.Repeat("\n", 1<<20)}}, {{Raw: markup}}, append(usual[:2000:2000], item{Rate: math.NaN()}),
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
