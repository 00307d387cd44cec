package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/saker-go/json/bench/race"
)

// switchedTurns is how often each of the two programs runs a case.
const switchedTurns = 2

// measureSwitched adds rows in which the peers ran in the plain program, and saker
// in the one that saker go built. There the entry that calls encoding/json is saker.
func measureSwitched(run *race.Run, dir string, order race.Order, done func(race.Row)) error {
	var failures []error
	for _, name := range order.Cases {
		row, err := switchedRow(run, dir, name, order.Timing)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		run.Rows = append(run.Rows, row)
		done(row)
	}
	return errors.Join(failures...)
}

// switchedRow lets the two programs take turns, so that a change in the
// machine's speed hits both. Each entry is given its best turn.
func switchedRow(run *race.Run, dir, name string, timing race.Timing) (best race.Row, err error) {
	timing.Digest = true
	measureIn := func(program string, skip []string) (row race.Row, err error) {
		timing.Skip = skip
		var one race.Run
		err = one.Measure(filepath.Join(dir, program), race.Order{Cases: []string{name}, Timing: timing}, func(r race.Row) { row = r })
		if err == nil {
			run.Go, run.Backend = one.Go, one.Backend
		}
		return row, err
	}
	for turn := range switchedTurns {
		plain, err := measureIn(runnerName, []string{race.Subject})
		if err != nil {
			return best, err
		}
		others := []string{race.Subject}
		for _, c := range plain.Cells {
			if c.Entry != race.Standard {
				others = append(others, c.Entry)
			}
		}
		switched, err := measureIn(switchedRunnerName, others)
		if err != nil {
			return best, err
		}
		own, ok := switched.Fastest(race.Standard)
		if !ok || own.Verdict != race.Same || switched.Digest != plain.Digest {
			return best, fmt.Errorf("%s: the switched program's result is not the plain one's", name)
		}
		own.Entry = race.Subject
		plain.Cells = slices.Insert(plain.Cells, 1, own)
		if turn == 0 {
			best = plain
		}
		for i, c := range best.Cells {
			if next, ok := plain.Fastest(c.Entry); ok && next.Nanoseconds < c.Nanoseconds {
				best.Cells[i] = next
			}
		}
	}
	return best, nil
}
