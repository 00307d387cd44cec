//go:build linux || darwin

// Jq times the saker command beside jq and gojq on a log and on an export, and
// prints a Markdown table. It makes the data, builds saker, and checks that all
// three print the same. Run it in the folder bench:
//
//	go run ./jq -size 300
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

var (
	size     = flag.Int("size", 300, "of each file, in `MB`")
	rounds   = flag.Int("rounds", 3, "runs of each program, of which the fastest counts")
	jqPath   = flag.String("jq", "jq", "the jq `program`")
	gojqPath = flag.String("gojq", "gojq", "the gojq `program`")
	keep     = flag.Bool("keep", false, "keep the folder with the data, and print its name")
)

// A job is one task, as saker and as jq spell it.
type job struct {
	name, file string
	layout     layout
	saker      []string
	jq         string
}

var jobs = []job{
	{"Choose records", "app.jsonl", logLayout, []string{"get", "-where", `@.level == "error"`, "/order/id"}, `select(.level == "error") | .order.id`},
	{"Select from an array", "export.json", exportLayout, []string{"get", "$.items[?@.price < 10].id"}, `.items[] | select(.price < 10) | .id`},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() > 0 || *size < 1 || *rounds < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(); err != nil {
		log.Fatal("jq: ", err)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "saker-jq-")
	if err != nil {
		return err
	}
	if *keep {
		log.Print("the data is in ", dir)
	} else {
		defer os.RemoveAll(dir)
	}
	saker := filepath.Join(dir, "saker")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", saker, "./cmd/saker").CombinedOutput(); err != nil {
		return fmt.Errorf("building saker: %w\n%s", err, out)
	}
	for _, program := range []string{saker, *jqPath, *gojqPath} {
		version, err := exec.Command(program, "--version").Output()
		if err != nil {
			return err
		}
		fmt.Printf("- %s\n", strings.Join(strings.Fields(string(version)), " "))
	}
	fmt.Printf("\n| Job, on %d MB | Program | Time | MB/s | Times jq's speed | Peak memory |\n|---|---|--:|--:|--:|--:|\n", *size)
	for _, j := range jobs {
		if err := j.race(saker, filepath.Join(dir, j.file)); err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
	}
	return nil
}

// race writes the job's data to file, and prints a row for each program.
func (j job) race(saker, file string) error {
	if err := j.layout.writeFile(file, int64(*size)*1e6); err != nil {
		return err
	}
	const jq = 1
	entries := []struct {
		name, program string
		args          []string
		best          result
	}{
		{name: "saker", program: saker, args: j.saker},
		jq: {name: "jq", program: *jqPath, args: []string{j.jq}},
		{name: "gojq", program: *gojqPath, args: []string{j.jq}},
	}
	// The programs take turns, so that a busy moment does not fall on one alone.
	for round := range *rounds {
		for i := range entries {
			e := &entries[i]
			r, err := measure(e.program, append(e.args, file))
			if err != nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
			if round == 0 || r.elapsed < e.best.elapsed {
				e.best = r
			}
			if r.outputHash != entries[0].best.outputHash {
				return fmt.Errorf("the output of %s differs from saker's", e.name)
			}
		}
	}
	for _, e := range entries {
		seconds := e.best.elapsed.Seconds()
		fmt.Printf("| %s | %s | %.2f s | %.0f | %.1f | %.0f MB |\n",
			j.name, e.name, seconds, float64(*size)/seconds, entries[jq].best.elapsed.Seconds()/seconds, e.best.peakBytes/1e6)
	}
	return nil
}

// A result is what one run of a program took and printed.
type result struct {
	elapsed    time.Duration
	peakBytes  float64
	outputHash string
}

// measure gives a Go program one core, which is all that jq uses.
func measure(program string, args []string) (result, error) {
	output := sha256.New()
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "GOMAXPROCS=1"), output, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return result{}, err
	}
	r := result{elapsed: time.Since(start), outputHash: string(output.Sum(nil))}
	r.peakBytes = 1024 * float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // which counts bytes, and not kilobytes
		r.peakBytes /= 1024
	}
	return r, nil
}
