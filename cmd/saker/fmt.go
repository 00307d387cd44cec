package main

import (
	"io"
	"slices"
)

const defaultIndent = "  "

const fmtHelp = `Usage: saker fmt [-compact] [-lines] [-w] [FILE...]

Prints JSON indented by two spaces. Only white space changes: keys keep their
order, and numbers and strings their spelling. JSON Lines are always compacted.
Without files it reads standard input.

Examples:
  saker fmt config.json
  saker fmt -w testdata/*.json
  saker fmt -compact < pretty.json > small.json
`

func runFmt(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("fmt", fmtHelp, stdout, stderr)
	lines, compact := cl.linesFlag(), cl.Bool("compact", false, "print each document on one line")
	write := cl.Bool("w", false, "replace each file, if all of it is valid, instead of printing it")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	e := extraction{lines: *lines, indent: defaultIndent}
	if *compact {
		e.indent = ""
	}
	if !*write {
		s := session{stdin: stdin, errors: stderr, terminal: progressTerminal(stderr, stdout)}
		return s.each(cl.operands, func(in *input) error { return e.copy(stdout, in) })
	}
	if len(cl.operands) == 0 || slices.Contains(cl.operands, stdinOperand) {
		return cl.misuse("-w needs files, not standard input")
	}
	s := session{errors: stderr, terminal: progressTerminal(stderr, nil)}
	return s.each(cl.operands, func(in *input) error {
		return rewrite(in, func(dst io.Writer, ending string) error { return e.copy(withLineEnding(dst, ending), in) })
	})
}
