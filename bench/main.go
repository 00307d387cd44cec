// Bench races saker against other JSON libraries, and rewrites the tables and
// charts of the documentation. Run it in its own folder; docs/performance.md
// describes the method.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/saker-go/json/bench/race"
	"github.com/saker-go/json/bench/report"
)

var (
	corpus    = flag.String("corpus", "", "`folder` of the public .json.gz documents (default: generated stand-ins)")
	only      = flag.String("only", "", "run the cases whose contest/document matches this `regexp`, and write no files")
	quick     = flag.Bool("quick", false, "check every result, time each only briefly, and write no files")
	buildList = flag.String("builds", "", "run this `list` of builds, and write no files: all, or some of "+buildNames()+"\n(default: all, but with -only or -quick the first)")
	rounds    = flag.Int("rounds", 5, "timed rounds for each case")
	slice     = flag.Duration("slice", 25*time.Millisecond, "time for each entry in each round")
	keep      = flag.Bool("keep", false, "keep the scratch folder, with its generated code, and print its name")
	redraw    = flag.Bool("redraw", false, "measure nothing; rewrite the documentation from the last full run's "+savedResults)
)

const (
	project      = ".."
	savedResults = "results.json"
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() > 0 || *rounds < 1 || *slice <= 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	if *redraw {
		return writeDocumentation()
	}
	partial := *only != "" || *quick || *buildList != ""
	results, err := measure(partial)
	if err != nil {
		return err
	}
	fmt.Print(results.Summary())
	if partial {
		return nil
	}
	saved, err := json.Marshal(results)
	if err != nil {
		return err
	}
	if err := os.WriteFile(savedResults, saved, 0o666); err != nil {
		return err
	}
	return writeDocumentation()
}

func writeDocumentation() error {
	saved, err := os.ReadFile(savedResults)
	if err != nil {
		return err
	}
	var results report.Results
	if err := json.Unmarshal(saved, &results); err != nil {
		return fmt.Errorf("%s: %w", savedResults, err)
	}
	return results.Write(project)
}

func measure(partial bool) (report.Results, error) {
	results := report.Results{
		Date:    time.Now().Format(time.DateOnly),
		Machine: fmt.Sprintf("%s (family %d, model %d), %d cores, %s/%s", cpuid.CPU.BrandName, cpuid.CPU.Family, cpuid.CPU.Model, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH),
		Public:  *corpus != "",
		Rounds:  *rounds,
		Slice:   *slice,
	}
	legs, err := planLegs(partial)
	if err != nil {
		return results, err
	}
	scratch, err := os.MkdirTemp("", "saker-bench-")
	if err != nil {
		return results, err
	}
	if *keep {
		log.Print("scratch folder: ", scratch)
	} else {
		defer os.RemoveAll(scratch)
	}
	// Everything is built first, so that a build that fails wastes no timing.
	for _, l := range legs {
		log.Print("building ", l.name)
		if err := l.compile(filepath.Join(scratch, l.name)); err != nil {
			return results, fmt.Errorf("build %s: %w", l.name, err)
		}
	}
	for _, l := range legs {
		log.Print("\nrunning ", l.name)
		run, err := l.run(filepath.Join(scratch, l.name), l.order)
		if err != nil {
			return results, fmt.Errorf("build %s: %w", l.name, err)
		}
		results.Runs = append(results.Runs, run)
	}
	return results, nil
}

// A leg is a build and what to measure in it.
type leg struct {
	build
	order race.Order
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
		if *quick {
			order.Timing.Rounds, order.Timing.Slice = 1, time.Millisecond
		}
		for _, c := range cases {
			if pattern.MatchString(c.Name()) && (b.contests == nil || slices.Contains(b.contests, c.Contest)) {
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
