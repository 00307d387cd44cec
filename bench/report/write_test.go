package report

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/saker-go/json/bench/race"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// oneWinOneLoss has leads of 8 and 0.5 in each of the first four contests.
// In the switched build saker is 2.5 times as fast.
func oneWinOneLoss() Results {
	run := race.Run{Build: defaultBuild, Go: "go1.26"}
	for _, c := range mainContests[:4] {
		for document, peerTime := range map[string]float64{"won": 80, "lost": 5} {
			run.Rows = append(run.Rows, race.Row{Contest: c.contest, Document: document, Size: 1000, Cells: []race.Cell{
				{Entry: race.Standard, Nanoseconds: 100},
				{Entry: race.Subject, Nanoseconds: 10},
				{Entry: "peer", Nanoseconds: peerTime, Verdict: race.Differs},
			}})
		}
	}
	switched := race.Run{Build: switchedBuild}
	for _, row := range run.Rows[:4] {
		row.Cells = slices.Clone(row.Cells)
		row.Cells[1].Nanoseconds = 4
		switched.Rows = append(switched.Rows, row)
	}
	return Results{Machine: "<CPU & co>", Runs: []race.Run{run, switched}, Matrix: smallMatrix()}
}

func TestWrite(t *testing.T) {
	for name, c := range map[string]struct{ readme, want string }{
		"markers":    {"a\n<!-- figures -->old<!-- /figures -->\nb", "| Marshal real types, built with saker go | 25× | 5.00× | 1.25× (lost) |"},
		"no markers": {"a\nb", "a\nb"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			read := func(file string) string { return string(must(os.ReadFile(filepath.Join(root, file)))) }
			if err := os.CopyFS(filepath.Join(root, "docs"), os.DirFS("../../docs")); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(root, "README.md"), []byte(c.readme), 0o666); err != nil {
				t.Fatal(err)
			}
			if err := oneWinOneLoss().Write(root); err != nil {
				t.Fatal(err)
			}
			for file, want := range map[string]string{
				"README.md":           c.want,
				"docs/performance.md": "| 4 of 8 | real-decode/lost **0.50×** peer; real-encode/lost **0.50×** peer; decode/lost",
				"docs/results.md":     `| 200000\~<br>`,
			} {
				if got := read(file); !strings.Contains(got, want) {
					t.Errorf("%s lacks %q:\n%s", file, want, got)
				}
			}
			if got := read("README.md"); !strings.HasPrefix(got, "a\n") || !strings.HasSuffix(got, "\nb") {
				t.Errorf("text outside the markers changed:\n%s", got)
			}
			for _, chart := range []string{"docs/lead.svg", "docs/matrix.svg"} {
				if err := xml.Unmarshal([]byte(read(chart)), new(struct{})); err != nil {
					t.Error(chart, err)
				}
			}
		})
	}
}
