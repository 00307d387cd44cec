// Matrix races saker against other JSON libraries on every kind of value in
// every place, and lists the cells that it loses. A cell has a name such as
// decode/int8/slice/10 or encode/recursive/pointer/5000.
//
//	go run ./matrix                                  every cell
//	go run -tags nojit ./matrix                      the same on the portable engine
//	go run ./matrix -only 'int-map/10$' -v           some cells, with every library's MB/s
//	go run ./matrix -only /root/ -cpuprofile p.prof  a profile of saker alone
//	go run ./matrix -load matrix.json -svg map.svg   the heat map of a saved run
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/saker-go/json/bench/race"
	"github.com/saker-go/json/bench/report"
	"github.com/saker-go/json/bench/shape"
)

var (
	only    = flag.String("only", "", "run the cells whose direction/kind/place/size matches this `regexp`")
	rounds  = flag.Int("rounds", race.MatrixTiming.Rounds, "timed rounds for each cell")
	slice   = flag.Duration("slice", race.MatrixTiming.Slice, "time for each library in each round")
	recheck = flag.Duration("recheck", race.MatrixTiming.Recheck, fmt.Sprintf("the slice for timing a cell again if its lead is under %v; 0 for never", race.ClearLead))
	verbose = flag.Bool("v", false, "print each cell as it ends, with every library's MB/s")
	save    = flag.String("save", "", "save the results in this `file` (default: matrix.json, unless -only is set)")
	load    = flag.String("load", "", "measure nothing, and report the results in this `file`")
	svg     = flag.String("svg", "", "draw the heat map in this `file`")

	cpuProfile  = flag.String("cpuprofile", "", "race nothing, and write a profile of saker on the chosen cells to this `file`")
	profileTime = flag.Duration("profiletime", 5*time.Second, "length of the profile, which the cells share equally")
)

func main() {
	log.SetFlags(0)
	race.AnswerOrder(func(string) ([]race.Case, error) { return shape.Cases(), nil })
	flag.Parse()
	if flag.NArg() > 0 || *rounds < 1 || *slice <= 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(); err != nil {
		log.Fatal("matrix: ", err)
	}
}

func run() error {
	pattern, err := regexp.Compile(*only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	cells := slices.DeleteFunc(shape.Cases(), func(c race.Case) bool { return !pattern.MatchString(c.Name()) })
	switch {
	case len(cells) == 0:
		return errors.New("no cell matches -only; a name looks like decode/int8/slice/10")
	case *cpuProfile != "":
		return profile(cells)
	case *load != "":
		results, err := report.Load(*load)
		if err != nil {
			return err
		}
		results.Matrix.Rows = slices.DeleteFunc(results.Matrix.Rows, func(r race.Row) bool { return !pattern.MatchString(r.Name()) })
		return show(results)
	}
	results, err := measure(cells)
	if *save == "" && *only == "" {
		*save = "matrix.json"
	}
	if *save != "" {
		err = errors.Join(err, results.Save(*save))
	}
	return errors.Join(err, show(results))
}

func measure(cells []race.Case) (report.Results, error) {
	order := race.Order{Timing: race.MatrixTiming}
	order.Timing.Rounds, order.Timing.Slice, order.Timing.Recheck = *rounds, *slice, *recheck
	for _, c := range cells {
		order.Cases = append(order.Cases, c.Name())
	}
	results := report.NewResults(order.Timing)
	program, err := os.Executable()
	if err != nil {
		return results, err
	}
	err = results.Matrix.Measure(program, order, func(row race.Row) {
		if *verbose {
			log.Print(row)
		} else if n := len(results.Matrix.Rows); n%100 == 0 {
			log.Printf("%d of %d cells", n, len(cells))
		}
	})
	return results, err
}

func show(results report.Results) error {
	if len(results.Matrix.Rows) == 0 {
		return errors.New("no cell has a result")
	}
	fmt.Print(results.MatrixSummary())
	if *svg == "" {
		return nil
	}
	return results.DrawMatrix(*svg)
}

// profile leaves the cells' set-up and warm-up out of the profile.
func profile(cells []race.Case) error {
	defer runtime.KeepAlive(race.LiveHeap())
	var jobs []race.Job
	for _, c := range cells {
		h := c.Prepare()
		subject := h.Subject()
		subject.UseCores()
		if err := h.Warm(subject); err != nil {
			return fmt.Errorf("%s: %w", c.Name(), err)
		}
		jobs = append(jobs, subject.Job)
	}
	file, err := os.Create(*cpuProfile)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for i, job := range jobs {
		cell, err := job.Time(*profileTime / time.Duration(len(jobs)))
		if err != nil {
			return fmt.Errorf("%s: %w", cells[i].Name(), err)
		}
		fmt.Printf("%-40s %10.0f ns %8.0f B %6.0f allocations\n", cells[i].Name(), cell.Nanoseconds, cell.Bytes, cell.Allocations)
	}
	return nil
}
