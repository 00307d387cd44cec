package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"

	"github.com/saker-go/json"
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

// parse takes flags from before and after the operands, up to "--". A negative
// number is an operand. Unless ok, the command must end with the given status.
func (c *commandLine) parse(args []string) (status int, ok bool) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		end := slices.IndexFunc(args, isNegativeNumber)
		if end < 0 {
			end = len(args)
		}
		if err := c.Parse(args[:end]); errors.Is(err, flag.ErrHelp) {
			heading := ""
			c.VisitAll(func(*flag.Flag) { heading = "\nFlags:\n" })
			fmt.Fprint(c.stdout, c.help, heading)
			c.SetOutput(c.stdout)
			c.PrintDefaults()
			return exitOK, false
		} else if err != nil {
			return c.misuse(err.Error()), false
		}
		args = args[end-c.NArg():]
		if len(args) == 0 {
			c.operands = append(c.operands, literal...)
			return exitOK, true
		}
		c.operands, args = append(c.operands, args[0]), args[1:]
	}
}

func (c *commandLine) misuse(message string) int {
	fmt.Fprintf(c.stderr, "saker %s: %s (saker %[1]s -h shows examples)\n", c.Name(), message)
	return exitBadUsage
}

func (c *commandLine) syntaxFlags() *syntax {
	s := new(syntax)
	c.BoolVar(&s.lines, "lines", false, "read JSON Lines: one value on each line, as in a file named *.jsonl or *.ndjson")
	c.BoolVar(&s.jsonc, "jsonc", false, "allow comments and trailing commas, as in a file named *.jsonc")
	return s
}

func (c *commandLine) writeFlag() *bool {
	return c.Bool("w", false, "rewrite each file, if all goes well with it, instead of printing it")
}

func isNegativeNumber(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && json.Valid([]byte(arg))
}
