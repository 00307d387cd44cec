// Bench races saker against other JSON libraries, and rewrites the tables and
// charts of the documentation. Run it in its own folder; docs/performance.md
// describes the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/saker-go/json/bench/race"
	"github.com/saker-go/json/bench/report"
)

var (
	corpus    = flag.String("corpus", "", "`folder` of the public .json.gz documents (default: generated stand-ins)")
	only      = flag.String("only", "", "run the cases whose contest/document matches this `regexp`, and write no files")
	quick     = flag.Bool("quick", false, "check every result, time each only briefly, and write no files")
	buildList = flag.String("builds", "", "run this `list` of builds, and write no files: all, or some of "+buildNames()+"\n(default: all, but with -only or -quick the first)")
	rounds    = flag.Int("rounds", 5, "timed rounds for each case, except in the matrix")
	slice     = flag.Duration("slice", 20*time.Millisecond, "time for each entry in each round, except in the matrix")
	keep      = flag.Bool("keep", false, "keep the scratch folder, with its generated code, and print its name")
	redraw    = flag.Bool("redraw", false, "measure nothing; rewrite the documentation from the last full run's "+savedResults)

	resume      = flag.Bool("resume", false, "measure only the rows that an unfinished run's "+savedResults+" lacks")
	compileOnly = flag.Bool("compile", false, "measure nothing; only fill the build cache, so that the next run starts at once")
	out         = flag.String("out", "", "write the results and copies of the pages to this `folder`, even for a partial run")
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
	partial := *only != "" || *quick || *buildList != ""
	root, resultsFile := project, savedResults
	switch {
	case *out != "":
		root, resultsFile = *out, filepath.Join(*out, savedResults)
		if err := copyPages(*out); err != nil {
			return err
		}
	case partial && (*resume || *redraw):
		return errors.New("-resume and -redraw need a full run, or -out")
	case partial:
		resultsFile = ""
	}

	results := report.NewResults(race.Timing{Rounds: *rounds, Slice: *slice})
	results.Public = *corpus != ""
	if *resume || *redraw {
		saved, err := report.Load(resultsFile)
		if err != nil {
			return err
		}
		if *redraw {
			return saved.Write(root)
		}
		if saved.Machine != results.Machine || saved.Public != results.Public || saved.Rounds != results.Rounds || saved.Slice != results.Slice {
			return fmt.Errorf("-resume: %s is from another machine, or has another -corpus, -rounds or -slice", resultsFile)
		}
		results = saved
	}

	err := measure(&recorder{results: &results, file: resultsFile}, partial)
	if *compileOnly {
		return err
	}
	fmt.Print(results.MatrixSummary(), results.Summary())
	switch {
	case resultsFile == "":
		return err
	case err != nil:
		return fmt.Errorf("%w\nNo page was written. Any finished rows are in %s: -resume measures the others", err, resultsFile)
	}
	return results.Write(root)
}

// copyPages copies the pages that have generated parts to dir.
func copyPages(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, "docs"), 0o777); err != nil {
		return err
	}
	for _, page := range []string{"README.md", "docs/performance.md"} {
		text, err := os.ReadFile(filepath.Join(project, page))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, page), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// measure builds and runs every leg. A leg that fails while running does not stop the others.
func measure(record *recorder, partial bool) error {
	legs, err := planLegs(partial)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "saker-bench-")
	if err != nil {
		return err
	}
	if *keep {
		log.Print("scratch folder: ", scratch)
	} else {
		defer os.RemoveAll(scratch)
	}
	for i := range legs {
		legs[i].order.Cases = record.missing(legs[i].build, legs[i].order.Cases)
	}
	legs = slices.DeleteFunc(legs, func(l leg) bool { return len(l.order.Cases) == 0 })

	// Everything is built first, so that a build that fails wastes no timing.
	for _, l := range legs {
		log.Print("building ", l.name)
		if err := l.compile(filepath.Join(scratch, l.name)); err != nil {
			return fmt.Errorf("build %s: %w", l.name, err)
		}
	}
	if *compileOnly {
		return nil
	}
	var failures []error
	for _, l := range legs {
		log.Printf("\nrunning %s: the lead, then MB/s, or time for work done once; ~ marks a result that differs", l.name)
		start := time.Now()
		if err := errors.Join(l.run(filepath.Join(scratch, l.name), record), record.save()); err != nil {
			failures = append(failures, fmt.Errorf("build %s: %w", l.name, err))
		}
		log.Printf("%s took %v", l.name, time.Since(start).Round(time.Second))
	}
	return errors.Join(failures...)
}
