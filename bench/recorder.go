package main

import (
	"log"
	"slices"
	"time"

	"github.com/saker-go/json/bench/race"
	"github.com/saker-go/json/bench/report"
)

// A recorder saves results while they grow, so that a run that is cut short can be resumed.
type recorder struct {
	results *report.Results
	file    string // empty if nothing is saved
	saved   time.Time
}

const saveInterval = 5 * time.Second

// runOf returns b's part of the results, which it adds if there is none.
func (r *recorder) runOf(b build) *race.Run {
	if b.matrix {
		return &r.results.Matrix
	}
	i := slices.IndexFunc(r.results.Runs, func(run race.Run) bool { return run.Build == b.name })
	if i < 0 {
		i = len(r.results.Runs)
		r.results.Runs = append(r.results.Runs, race.Run{Build: b.name})
	}
	return &r.results.Runs[i]
}

// missing returns those of the cases that have no row in b yet.
func (r *recorder) missing(b build, cases []string) []string {
	finished := map[string]bool{}
	for _, row := range r.runOf(b).Rows {
		finished[row.Name()] = true
	}
	return slices.DeleteFunc(slices.Clone(cases), func(name string) bool { return finished[name] })
}

func (r *recorder) save() error {
	if r.file == "" {
		return nil
	}
	r.saved = time.Now()
	return r.results.Save(r.file)
}

func (r *recorder) saveIfDue() {
	if time.Since(r.saved) < saveInterval {
		return
	}
	if err := r.save(); err != nil {
		log.Print(err) // the save at the end of the leg fails the run if this lasts
	}
}
