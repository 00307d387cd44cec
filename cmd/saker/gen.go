package main

import (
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

Examples:
  //go:generate go tool saker gen -all
  saker gen -type 'User,Page[User]' ./model
  saker gen -all -check ./...
  saker gen -all -methods -naming snake
`

func runGen(args []string, _ io.Reader, stdout, stderr io.Writer) int {
	var o gen.Options
	cl := newCommandLine("gen", genHelp, stdout, stderr)
	cl.BoolVar(&o.All, "all", false, "choose every type of the package")
	cl.Func("type", "choose the types in this comma-separated `list`", appendTo(&o.Types))
	cl.BoolVar(&o.NoEncoder, "no-encoder", false, "write no code for encoding")
	cl.BoolVar(&o.NoDecoder, "no-decoder", false, "write no code for decoding")
	cl.StringVar(&o.Output, "o", gen.DefaultOutput, "the `name` of the file in each package")
	cl.Func("tags", "read the packages with this comma-separated `list` of build tags", appendTo(&o.Tags))
	cl.StringVar(&o.Build, "build", "", "give the file this //go:build `constraint`")
	cl.BoolVar(&o.Methods, "methods", false, "add MarshalJSON and UnmarshalJSON methods to the chosen types")
	cl.StringVar(&o.Naming, "naming", "", "write the code for json.Naming, in this `style`: snake or camel")
	cl.BoolVar(&o.OmitEmpty, "omit-empty", false, "write the code for json.OmitEmpty")
	cl.BoolVar(&o.RejectUnknown, "reject-unknown", false, "make the methods refuse unknown keys")
	check := cl.Bool("check", false, "write nothing, and exit with 1 if a file is out of date")
	if status, ok := cl.parse(args); !ok {
		return status
	}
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
		if !*check {
			report(f.Write())
		} else if !f.Current {
			report(fmt.Errorf("%s is out of date", f.Path))
		}
	}
	return status
}

// appendTo returns a flag's function that splits at the commas outside brackets.
func appendTo(list *[]string) func(string) error {
	return func(text string) error {
		depth, start := 0, 0
		for i, r := range text + "," {
			switch {
			case r == '[':
				depth++
			case r == ']':
				depth--
			case r == ',' && (depth == 0 || i == len(text)):
				if item := strings.TrimSpace(text[start:i]); item != "" {
					*list = append(*list, item)
				}
				start = i + 1
			}
		}
		return nil
	}
}
