package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/saker-go/json/internal/gobuild"
)

const goHelp = `Usage: saker go build|install|run|test [-keep LIST] [-verify] [the go command's arguments]
       saker go list|report [-test] [-keep LIST] [build flags] [PACKAGE...]
       saker go exec [-keep LIST] [-verify] COMMAND [ARGUMENT...]

Runs the go command so that every package outside the standard library that imports
encoding/json or its v2 gets saker, your dependencies included. So do log/slog and
Kubernetes' sigs.k8s.io/json. No source file is changed. The saker that is linked is
the one in your go.mod.

list prints the switched packages outside the standard library. report says of each
user of JSON whether it is switched, and if not, what to do. exec runs a command, such
as make, and switches the builds for which that calls the go command.

Examples:
  saker go report ./cmd/server
  saker go build ./cmd/server
  saker go test -verify ./...
  saker go build -keep example.com/legacy/... ./cmd/server
  saker go exec make release

Flags:
  -keep list
    	leave the packages that match this comma-separated list on encoding/json
  -verify
    	also encode and decode through encoding/json, and report differences
`

func runGo(args []string, _ io.Reader, stdout, stderr io.Writer) int {
	if slices.ContainsFunc(args[:min(len(args), 2)], func(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }) {
		fmt.Fprint(stdout, goHelp)
		return exitOK
	}
	c, err := gobuild.Parse(args)
	if err != nil {
		return newCommandLine("go", goHelp, stdout, stderr).misuse(err.Error())
	}
	c.Stderr = stderr
	switch c.Verb {
	case "list":
		return goStatus(exitOK, listSwitched(c, stdout, stderr), stderr)
	case "report":
		return goStatus(exitOK, c.Report(stdout), stderr)
	}
	status, err := execute(c.Prepare())
	return goStatus(status, err, stderr)
}

func listSwitched(c *gobuild.Command, stdout, stderr io.Writer) error {
	switched, kept, err := c.List()
	for _, path := range switched {
		fmt.Fprintln(stdout, path)
	}
	for _, path := range kept {
		fmt.Fprintf(stderr, "%s is kept on encoding/json\n", path)
	}
	return err
}

// runInBuild serves the two cases in which saker is not started by its own name: by
// the go command, for each tool of a build, and as the "go" of saker go exec.
func runInBuild(args []string, stderr io.Writer) (status int, ok bool) {
	var err error
	if gobuild.IsToolRun(args) {
		status, err = gobuild.RunTool(args)
	} else if shim := gobuild.RunningShim(); shim != nil {
		status, err = execute(shim.Prepare(args, stderr))
	} else {
		return 0, false
	}
	return goStatus(status, err, stderr), true
}

func execute(commandLine []string, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	return gobuild.Exec(commandLine)
}

func goStatus(status int, err error, stderr io.Writer) int {
	if err != nil {
		fmt.Fprintf(stderr, "saker go: %v\n", err)
		return exitBadInput
	}
	return status
}
