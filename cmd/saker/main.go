// Saker checks, formats, queries, edits and benchmarks JSON files, and generates codecs
// for Go types. Run it without arguments for a list of its commands.
package main

import (
	"fmt"
	"io"
	"os"
	"slices"
)

// The exit statuses.
const (
	exitOK       = 0
	exitBadInput = 1
	exitBadUsage = 2
)

// A command is a subcommand. It returns the exit status.
type command struct {
	name, summary string
	run           func(args []string, stdin io.Reader, stdout, stderr io.Writer) int
}

var commands = []command{
	{"bench", "compare saker with encoding/json on your files", runBench},
	{"check", "report where files are not valid JSON", runCheck},
	{"fmt", "indent or compact JSON", runFmt},
	{"gen", "generate codecs for Go types", runGen},
	{"get", "print values by JSON Pointer or JSONPath", runGet},
	{"go", "build or test a program with saker in place of encoding/json", runGo},
	{"patch", "apply a JSON Patch or a merge patch", runPatch},
	{"set", "change or add one value", runSet},
	{"version", "print the version and the backend", runVersion},
}

func main() {
	if status, ok := runInBuild(os.Args[1:], os.Stderr); ok {
		os.Exit(status)
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		listCommands(stderr)
		return exitBadUsage
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) == 1 {
			listCommands(stdout)
			return exitOK
		}
		args = []string{args[1], "-h"}
	}
	if args[0] == "-version" || args[0] == "--version" {
		args = []string{"version"}
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:], stdin, stdout, stderr)
		}
	}
	fmt.Fprintf(stderr, "saker: unknown command %q (saker -h lists them)\n", args[0])
	return exitBadUsage
}

func listCommands(w io.Writer) {
	fmt.Fprint(w, "Usage: saker COMMAND [flags] [arguments]\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-8s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nsaker COMMAND -h shows its flags and examples.\n"+
		"The exit status is 0 for success, 1 for bad input and 2 for bad usage.\n")
}
