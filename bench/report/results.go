// Package report turns the results of a race into tables and charts.
package report

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/saker-go/json/bench/race"
)

// Results are the runs of one bench command, and the conditions that they share.
type Results struct {
	Date, Machine string
	Public        bool // the documents were the public ones, not stand-ins
	Rounds        int
	Slice         time.Duration
	Runs          []race.Run
	Matrix        race.Run `json:",omitzero"`
}

const (
	defaultBuild  = "default"
	switchedBuild = "switched"
)

// NewResults returns empty results for today and this machine.
func NewResults(t race.Timing) Results {
	cpu := cpuid.CPU
	return Results{
		Date:    time.Now().Format(time.DateOnly),
		Machine: fmt.Sprintf("%s (family %d, model %d), %d cores, %s/%s", cpu.BrandName, cpu.Family, cpu.Model, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH),
		Rounds:  t.Rounds,
		Slice:   t.Slice,
	}
}

// Load reads what [Results.Save] wrote.
func Load(file string) (r Results, err error) {
	saved, err := os.ReadFile(file)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(saved, &r); err != nil {
		return r, fmt.Errorf("%s: %w", file, err)
	}
	return r, nil
}

// Save replaces the file with r. If it is interrupted, the old file stays whole.
func (r Results) Save(file string) error {
	saved, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file+".new", saved, 0o666); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

// rows returns the rows of one contest in one build.
func (r Results) rows(build, contest string) []race.Row {
	var rows []race.Row
	for _, run := range r.Runs {
		for _, row := range run.Rows {
			if run.Build == build && row.Contest == contest {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// contestsOf returns the names of a run's contests in their order.
func contestsOf(run race.Run) []string {
	var names []string
	for _, row := range run.Rows {
		if !slices.Contains(names, row.Contest) {
			names = append(names, row.Contest)
		}
	}
	return names
}

// A ratio says how many times better saker did in a row, if the row tells.
type ratio func(race.Row) (float64, bool)

// speed compares an entry with the fastest of the rivals, or of all peers.
func speed(entry string, rivals ...string) ratio {
	return func(row race.Row) (float64, bool) { return row.Lead(entry, rivals...) }
}

var (
	overBestPeer = speed(race.Subject)
	overStandard = speed(race.Subject, race.Standard)
	overGJSON    = speed(race.Subject, "gjson")
	overTheory   = speed(race.Subject, "theory")
)

// A score sums up a ratio over some rows.
type score struct {
	each        []float64
	mean, worst float64 // the mean is geometric
	worstAt     string
}

func scoreOf(rows []race.Row, measure ratio) (s score, ok bool) {
	logs := 0.0
	for _, row := range rows {
		x, ok := measure(row)
		if !ok {
			continue
		}
		if len(s.each) == 0 || x < s.worst {
			s.worst, s.worstAt = x, row.Document
		}
		s.each, logs = append(s.each, x), logs+math.Log(x)
	}
	s.mean = math.Exp(logs / float64(len(s.each)))
	return s, len(s.each) > 0
}
