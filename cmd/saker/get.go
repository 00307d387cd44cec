package main

import (
	"fmt"
	"io"

	"github.com/saker-go/json/query"
)

const getHelp = `Usage: saker get [-compact] [-lines] POINTER [FILE]

Prints the value at an RFC 6901 pointer, as JSON. With -lines it prints one value
for each line. Without a file it reads standard input.

Examples:
  saker get /servers/0/port config.json
  saker get /paths/~1users openapi.json     # the key "/users"
  saker get -lines /user/id events.jsonl
`

func runGet(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("get", getHelp, stdout, stderr)
	lines, compact := cl.linesFlag(), cl.Bool("compact", false, "print the value on one line")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	if n := len(cl.operands); n != 1 && n != 2 {
		return cl.misuse("expected a pointer and at most one file")
	}
	e := extraction{pointer: cl.operands[0], lines: *lines, indent: defaultIndent}
	if _, err := query.Pointer(e.pointer); err != nil {
		return cl.misuse(fmt.Sprintf(`invalid pointer %q: write "" or /key/0/key, with ~0 for ~ and ~1 for / in a key`, e.pointer))
	}
	if *compact {
		e.indent = ""
	}
	s := session{stdin: stdin, errors: stderr, terminal: progressTerminal(stderr, stdout)}
	return s.each(cl.operands[1:], func(in *input) error { return e.copy(stdout, in) })
}
