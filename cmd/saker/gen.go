package main

import (
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/saker-go/json/internal/gen"
)

const genHelp = `Usage: saker gen [flags] [PACKAGE...]

Writes a file of codecs into each package, by default the one in this folder.
json.Marshal and json.Unmarshal then use them, with the same results as before.

Types are chosen by -all, by -type, or by a //saker:gen comment. The structs that
they lead to get code too, unless they have a //saker:skip comment.

A file records its flags, and a run without -all or -type uses them again.

Examples:
  //go:generate go tool saker gen -all
  saker gen -type 'User,Page[User]' ./model
  saker gen -check ./...
  saker gen -all -methods -naming snake
`

func runGen(args []string, _ io.Reader, stdout, stderr io.Writer) int {
	var o gen.Options
	cl := newCommandLine("gen", genHelp, stdout, stderr)
	o.DefineFlags(cl.FlagSet)
	cl.StringVar(&o.Output, "o", gen.DefaultOutput, "the `name` of the file in each package")
	check := cl.Bool("check", false, "write nothing, and exit with 1 if a file is out of date")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	cl.Visit(func(f *flag.Flag) { o.Given = append(o.Given, f.Name) })
	if err := o.Validate(); err != nil {
		return cl.misuse(err.Error())
	}
	for _, operand := range cl.operands {
		if strings.HasSuffix(operand, ".go") {
			return cl.misuse(operand + " is a file: name its package, and choose types with -type")
		}
	}

	status := exitOK
	report := func(err error) {
		if err != nil {
			fmt.Fprintln(stderr, "saker gen:", err)
			status = exitBadInput
		}
	}
	files, err := gen.Generate(&o, cl.operands...)
	report(err)
	for _, f := range files {
		if *check {
			if !f.Current {
				report(fmt.Errorf("%s is out of date", f.Path))
			}
		} else if err := f.Write(); err != nil {
			report(err)
		} else if f.Loss != "" {
			fmt.Fprintf(stderr, "saker gen: %s: %s\n", f.Path, f.Loss)
		}
	}
	return status
}
