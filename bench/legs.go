package main

import (
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/saker-go/json/bench/race"
	"github.com/saker-go/json/bench/shape"
)

// A leg is a build and what to measure in it.
type leg struct {
	build
	order race.Order
}

// run measures the leg with the programs in dir.
func (l leg) run(dir string, record *recorder) error {
	run := record.runOf(l.build)
	done := func(row race.Row) {
		if !l.matrix || len(run.Rows)%100 == 0 {
			log.Print(row)
		}
		record.saveIfDue()
	}
	if l.switched {
		return measureSwitched(run, dir, l.order, done)
	}
	return run.Measure(filepath.Join(dir, runnerName), l.order, done)
}

func planLegs(partial bool) ([]leg, error) {
	pattern, err := regexp.Compile(*only)
	if err != nil {
		return nil, fmt.Errorf("-only: %w", err)
	}
	chosen, err := chooseBuilds(*buildList, partial)
	if err != nil {
		return nil, err
	}
	cases, err := race.Cases(*corpus)
	if err != nil {
		return nil, err
	}
	var legs []leg
	for _, b := range chosen {
		order := race.Order{Corpus: *corpus, Timing: race.Timing{Rounds: *rounds, Slice: *slice, Skip: b.skip}}
		candidates := cases
		if b.matrix {
			order.Timing, candidates = race.MatrixTiming, shape.Cases()
		}
		if *quick {
			order.Timing.Rounds, order.Timing.Slice, order.Timing.Recheck = 1, time.Millisecond, 0
		}
		for _, c := range candidates {
			if pattern.MatchString(c.Name()) && b.has(c.Contest) {
				order.Cases = append(order.Cases, c.Name())
			}
		}
		if len(order.Cases) > 0 {
			legs = append(legs, leg{b, order})
		}
	}
	if len(legs) == 0 {
		return nil, errors.New("no case matches -only")
	}
	return legs, nil
}

func chooseBuilds(list string, partial bool) ([]build, error) {
	switch {
	case list == "" && partial:
		return builds[:1], nil
	case list == "" || list == "all":
		return builds, nil
	}
	var chosen []build
	for name := range strings.SplitSeq(list, ",") {
		if !slices.ContainsFunc(builds, func(b build) bool { return b.name == name }) {
			return nil, fmt.Errorf("no build %q; there are %s", name, buildNames())
		}
	}
	for _, b := range builds {
		if slices.Contains(strings.Split(list, ","), b.name) {
			chosen = append(chosen, b)
		}
	}
	return chosen, nil
}
