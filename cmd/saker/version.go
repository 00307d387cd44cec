package main

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/saker-go/json"
)

const versionHelp = `Usage: saker version

Prints the version of saker, the Go that built it, and the backend that it uses on
this machine.

Example:
  saker version
`

func runVersion(args []string, _ io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("version", versionHelp, stdout, stderr)
	if status, ok := cl.parse(args); !ok {
		return status
	}
	if len(cl.operands) > 0 {
		return cl.misuse("expected no arguments")
	}
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	fmt.Fprintf(stdout, "saker %s, %s %s/%s, backend %s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH, json.Backend())
	return exitOK
}
