package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/stream"
	"github.com/saker-go/json/query"
)

const getHelp = `Usage: saker get [-compact] [-jsonc] [-lines] [-r] POINTER|SELECTOR [FILE...]

Prints the value at a JSON Pointer (RFC 6901), or each value that a JSONPath
selector (RFC 9535) matches, for each document. A selector starts with $. Without
files it reads standard input.

Examples:
  saker get /servers/0/port config.json
  saker get -r /version */package.json
  saker get /paths/~1users openapi.json     # the key "/users"
  saker get '$.items[?@.price < 10].id' shop.json
  saker get -lines /user/id events.jsonl
`

func runGet(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("get", getHelp, stdout, stderr)
	syntax := cl.syntaxFlags()
	compact := cl.Bool("compact", false, "print each value on one line")
	raw := cl.Bool("r", false, "print a string as its text, without quotes or escapes")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	if len(cl.operands) == 0 {
		return cl.misuse("expected a pointer or a selector")
	}
	get, err := parseGetter(cl.operands[0])
	if err != nil {
		return cl.misuse(err.Error())
	}
	s := fileRunner{syntax: *syntax, stdin: stdin, errors: stderr, terminal: progressTerminal(stderr, stdout)}
	return s.each(cl.operands[1:], func(in *input) error {
		return in.buffered(stdout, func(out *bufio.Writer) error { return get(in, newPrinter(out, *compact || in.lines, *raw)) })
	})
}

// parseGetter returns the function that prints what a pointer or a selector asks for.
func parseGetter(operand string) (func(*input, *printer) error, error) {
	if strings.HasPrefix(operand, "$") {
		selector, err := query.CompileSelector(operand)
		if fault, ok := errors.AsType[*query.SelectorError](err); ok {
			return nil, fmt.Errorf("invalid selector %q: column %d: %s", operand, fault.Column, fault.Message)
		}
		return func(in *input, p *printer) error { return printMatches(in, p, selector) }, err
	}
	path, err := query.Pointer(operand)
	if err != nil {
		return nil, fmt.Errorf("%s, or a selector such as '$.key[0].key'", badPointer(operand))
	}
	return func(in *input, p *printer) error {
		if in.lines {
			return printFromLines(in, p, operand, path)
		}
		return printFromDocuments(in, p, operand)
	}, nil
}

func badPointer(operand string) string {
	return fmt.Sprintf(`invalid pointer %q: write "" or /key/0/key, with ~0 for ~ and ~1 for / in a key`, operand)
}

func printMatches(in *input, p *printer, selector *query.Selector) error {
	return in.eachValue(func(text []byte, start lex.Position) error {
		for match, err := range selector.All(text) {
			if err != nil {
				in.reportAt(start, err)
			} else if err := p.value(match.Value.Raw()); err != nil {
				return err
			}
		}
		return nil
	})
}

func printFromLines(in *input, p *printer, pointer string, path []any) error {
	return in.eachLine(func(line stream.Line) error {
		if value := query.Get(line.Text, path...); value.Exists() {
			return p.value(value.Raw())
		}
		in.reportAt(line.Start, fmt.Errorf("path %q not found", pointer))
		return nil
	})
}

// printFromDocuments goes on after a document that lacks the value.
func printFromDocuments(in *input, p *printer, pointer string) error {
	documents := stream.OpenDocuments(in.src, in.settings())
	defer documents.Close()
	for documents.More() {
		err := p.stream(documents, pointer)
		if _, writeErr := p.out.Write(nil); writeErr != nil {
			return writeErr
		}
		in.report(err)
	}
	return nil
}
