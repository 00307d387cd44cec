// Runner runs the cases in one build of saker. The bench command builds and starts it.
// It takes a race.Order as its argument, shows each row on standard
// error as it ends, and writes a race.Run to standard output.
package main

import (
	std "encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/saker-go/json"
	"github.com/saker-go/json/bench/race"
)

func main() {
	race.AnswerProbe()
	log.SetFlags(0)
	flag.Parse()
	var order race.Order
	if err := std.Unmarshal([]byte(flag.Arg(0)), &order); err != nil {
		log.Fatal("reading the order: ", err)
	}
	run, err := carryOut(order)
	if err == nil {
		err = std.NewEncoder(os.Stdout).Encode(run)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func carryOut(order race.Order) (race.Run, error) {
	run := race.Run{Go: runtime.Version(), Backend: json.Backend(), Modules: map[string]string{}}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			run.Modules[module.Path] = module.Version
		}
	}
	cases, err := race.Cases(order.Corpus)
	if err != nil {
		return run, err
	}
	log.Printf("%s, %s. MB/s, or time for work done once; ~ marks a result that differs.", run.Go, run.Backend)
	defer runtime.KeepAlive(race.LiveHeap())
	for _, c := range cases {
		if c.Prepare != nil && slices.Contains(order.Cases, c.Name()) {
			row, err := c.Run(order.Timing)
			if err != nil {
				return run, err
			}
			run.Rows = append(run.Rows, row)
			log.Print(describe(row))
		}
	}
	return run, nil
}

func describe(row race.Row) string {
	var line strings.Builder
	lead := "    "
	if x, ok := row.Lead(race.Subject); ok {
		lead = fmt.Sprintf("%.2f", x)
	}
	fmt.Fprintf(&line, "%-28s %s", row.Name(), lead)
	for _, c := range row.Cells {
		fmt.Fprintf(&line, "  %s %-6s", c.Entry, row.Figure(c))
	}
	return strings.TrimSpace(line.String())
}
