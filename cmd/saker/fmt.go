package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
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
	return s.each(cl.operands, e.rewrite)
}

// rewrite replaces in's file in one step, unless any of it is bad.
func (e extraction) rewrite(in *input) error {
	target, err := filepath.EvalSymlinks(in.name)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("-w needs a regular file")
	}
	temp, err := os.CreateTemp(filepath.Dir(target), ".saker-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	if err := e.copy(temp, in); err != nil || in.failed {
		return err
	}
	// Windows does not replace a file that is open.
	if err := errors.Join(temp.Chmod(info.Mode().Perm()), temp.Sync(), temp.Close(), in.file.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}
