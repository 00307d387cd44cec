package main

import (
	"bufio"
	"errors"
	"io"

	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/stream"
)

const fmtHelp = `Usage: saker fmt [-compact] [-jsonc] [-lines] [-w] [FILE...]

Prints JSON indented by two spaces. Only white space changes: keys keep their
order, numbers and strings their spelling, and comments their place. JSON Lines are
always compacted. Without files it reads standard input.

Examples:
  saker fmt config.json
  saker fmt -w testdata/*.json
  saker fmt -w -jsonc tsconfig.json
  saker fmt -compact < pretty.json > small.json
`

func runFmt(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("fmt", fmtHelp, stdout, stderr)
	syntax, write := cl.syntaxFlags(), cl.writeFlag()
	compact := cl.Bool("compact", false, "print each document on one line")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	return cl.printOrRewrite(cl.operands, *syntax, *write, stdin, func(in *input, dst io.Writer, lineEnding string) error {
		return in.buffered(withLineEnding(dst, lineEnding), func(out *bufio.Writer) error {
			return formatFile(in, newPrinter(out, *compact || in.lines, false), *write)
		})
	})
}

var (
	errLinesWithComments = errors.New("the comments of JSON Lines cannot be kept")
	errSpreadsLines      = errors.New("this looks like JSON Lines, which indenting would break (-lines keeps each value on its line)")
)

func formatFile(in *input, p *printer, rewrites bool) error {
	switch {
	case in.lines && in.jsonc:
		return errLinesWithComments
	case in.lines:
		return in.eachLine(func(line stream.Line) error { return p.value(line.Text) })
	case in.jsonc:
		text, err := in.readAll(true)
		if err != nil {
			return err
		}
		return jsonc.Format(p.out, withLineFeeds(text), p.indent)
	}
	documents := stream.OpenDocuments(in.src, in.settings())
	defer documents.Close()
	count, lineEach := 0, true
	for previous := int64(-1); documents.More(); count++ {
		line := documents.Position().Line
		if err := p.stream(documents, ""); err != nil {
			return err
		}
		lineEach, previous = lineEach && line > previous && line == documents.Position().Line, line
	}
	if rewrites && p.indent != "" && count > 1 && lineEach {
		return errSpreadsLines
	}
	return nil
}
