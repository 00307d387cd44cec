package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
)

// A commandLine is the flags of one subcommand, with its help.
type commandLine struct {
	*flag.FlagSet
	help           string
	stdout, stderr io.Writer
	operands       []string
}

func newCommandLine(name, help string, stdout, stderr io.Writer) *commandLine {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return &commandLine{FlagSet: flags, help: help, stdout: stdout, stderr: stderr}
}

// parse takes flags from before and after the operands, up to "--". Unless ok,
// the command must end with the given status.
func (c *commandLine) parse(args []string) (status int, ok bool) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := c.Parse(args); errors.Is(err, flag.ErrHelp) {
			fmt.Fprint(c.stdout, c.help, "\nFlags:\n")
			c.SetOutput(c.stdout)
			c.PrintDefaults()
			return exitOK, false
		} else if err != nil {
			return c.misuse(err.Error()), false
		}
		if c.NArg() == 0 {
			c.operands = append(c.operands, literal...)
			return exitOK, true
		}
		c.operands, args = append(c.operands, c.Arg(0)), c.Args()[1:]
	}
}

func (c *commandLine) misuse(message string) int {
	fmt.Fprintf(c.stderr, "saker %s: %s (saker %[1]s -h shows examples)\n", c.Name(), message)
	return exitBadUsage
}

func (c *commandLine) linesFlag() *bool {
	return c.Bool("lines", false, "read JSON Lines: one value on each line")
}
