// Package report turns the results of a race into tables and charts.
package report

import (
	"math"
	"slices"
	"time"

	"github.com/saker-go/json/bench/race"
)

// Results are the runs of one bench command, and the conditions that they share.
type Results struct {
	Date, Machine string
	Public        bool // the documents were the public ones, not stand-ins
	Rounds        int
	Slice         time.Duration
	Runs          []race.Run
}

const defaultBuild = "default"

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
		names = append(names, row.Contest)
	}
	return slices.Compact(names)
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
