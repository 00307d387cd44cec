package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saker-go/json/bench/race"
)

// smallMatrix has leads of 0.999, 4 and 0.25.
func smallMatrix() race.Run {
	row := func(document string, own float64) race.Row {
		return race.Row{Contest: "decode", Document: document, Size: 10, Cells: []race.Cell{
			{Entry: race.Standard, Nanoseconds: 2000},
			{Entry: race.Subject, Nanoseconds: own},
			{Entry: "peer", Nanoseconds: 1000, Verdict: race.Differs},
			{Entry: "crashed", Verdict: race.Fails},
		}}
	}
	return race.Run{Rows: []race.Row{row("int8/root/1", 1001), row("bool/slice/10", 250), row("recursive/map/100", 4000)}}
}

func TestMatrixSummary(t *testing.T) {
	got := strings.Join(strings.Fields(Results{Matrix: smallMatrix()}.MatrixSummary()), " ")
	for _, want := range []string{
		"over std decode/recursive/map/100 0.25 peer~ 1000 4000 0.50 decode/int8/root/1 0.99 peer~ 1000 1001 2.00 lead by",
		"bool 4.00",
		"decode 3 1.00 2.00 2 1 1",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}

func TestHeatMapOfSavedResults(t *testing.T) {
	saved, image := filepath.Join(t.TempDir(), "results.json"), filepath.Join(t.TempDir(), "matrix.svg")
	if err := (Results{Matrix: smallMatrix()}).Save(saved); err != nil {
		t.Fatal(err)
	}
	if err := must(Load(saved)).DrawMatrix(image); err != nil {
		t.Fatal(err)
	}
	got := string(must(os.ReadFile(image)))
	for _, want := range []string{`"bold">0.99<`, `"#fff">4.0<`, `"bold">0.25<`} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in\n%s", want, got)
		}
	}
}
