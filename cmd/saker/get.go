package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/stream"
	"github.com/saker-go/json/query"
)

const getHelp = `Usage: saker get [-compact] [-jsonc] [-lines] [-r] [-where CONDITION] POINTER|SELECTOR [FILE...]

Prints the value at a JSON Pointer (RFC 6901), or each value that a JSONPath
selector (RFC 9535) matches, for each document or line. A selector starts with $.
One that takes an array's elements one by one holds only one of them in memory.
A file named *.gz is decompressed. Without files it reads standard input.

Examples:
  saker get /servers/0/port config.json
  saker get -r /version */package.json
  saker get /paths/~1users openapi.json     # the key "/users"
  saker get '$.items[?@.price < 10].id' export.json
  saker get -r /user/name events.jsonl.gz
  saker get -where '@.level == "error"' /order/id app.jsonl
  saker get -lines -where '@.status >= 500 && search(@.path, "^/api")' '' access.log
`

func runGet(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("get", getHelp, stdout, stderr)
	syntax := cl.syntaxFlags()
	compact := cl.Bool("compact", false, "print each value on one line")
	raw := cl.Bool("r", false, "print a string as its text, without quotes or escapes")
	var conditions []string
	cl.Func("where", "take only the records that pass a JSONPath `condition`, in which @ is the record", func(condition string) error {
		conditions = append(conditions, condition)
		return nil
	})
	if status, ok := cl.parse(args); !ok {
		return status
	}
	if len(cl.operands) == 0 {
		return cl.misuse("expected a pointer or a selector ('' stands for the whole record)")
	}
	g, err := newGetter(cl.operands[0], conditions)
	if err != nil {
		return cl.misuse(err.Error())
	}
	cl.hint(g.patternHints()...)
	s := fileRunner{syntax: *syntax, stdin: stdin, errors: stderr, terminal: progressTerminal(stderr, stdout)}
	status := s.each(cl.operands[1:], func(in *input) error {
		return in.buffered(stdout, func(out *bufio.Writer) error { return g.printFile(in, newPrinter(out, *compact || in.lines, *raw)) })
	})
	cl.hint(g.recordHints()...)
	return status
}

// A getter prints what a pointer or a selector asks for in each record that passes
// its filters. A record is a line of JSON Lines, or else a document.
type getter struct {
	operand  string
	path     []any     // if operand is a pointer
	selector *selector // if it is not

	conditions []string
	filters    []*query.Filter // one for each condition

	seen recordTally
}

func newGetter(operand string, conditions []string) (g *getter, err error) {
	g = &getter{operand: operand, conditions: conditions}
	for _, condition := range conditions {
		filter, err := query.CompileFilter(condition)
		if err != nil {
			return nil, withColumn("condition", err)
		}
		g.filters = append(g.filters, filter)
	}
	if strings.HasPrefix(operand, "$") {
		g.selector, err = compileSelector(operand)
		return g, withColumn("selector", err)
	}
	g.path, err = query.Pointer(operand)
	if err != nil {
		return nil, fmt.Errorf("%s, or a selector such as '$.key[0].key'", badPointer(operand))
	}
	return g, nil
}

// withColumn words an error of compiling a selector or a condition.
func withColumn(what string, err error) error {
	if fault, ok := errors.AsType[*query.SelectorError](err); ok {
		return fmt.Errorf("invalid %s %q: column %d: %s", what, fault.Selector, fault.Column, fault.Message)
	}
	return err
}

func badPointer(operand string) string {
	return fmt.Sprintf(`invalid pointer %q: write "" or /key/0/key, with ~0 for ~ and ~1 for / in a key`, operand)
}

// printFile holds no more of the file than it must. Lines and filters need whole records.
func (g *getter) printFile(in *input, p *printer) error {
	switch {
	case in.lines || len(g.filters) > 0:
	case g.selector == nil:
		return g.streamPointer(in, p)
	case g.selector.split != nil:
		return g.streamSelector(in, p)
	}
	return in.eachValue(func(record []byte, start lex.Position) error {
		g.seen.add(record, in.lines)
		err := g.printRecord(p, record)
		if err == nil || p.failed() {
			return err
		}
		in.reportAt(start, err)
		return nil
	})
}

func (g *getter) printRecord(p *printer, record []byte) error {
	for _, filter := range g.filters {
		if passes, err := filter.Match(record); !passes {
			return err
		}
	}
	g.seen.passed = true
	if g.selector != nil {
		return g.selector.printMatches(p, record)
	}
	if value := valueAt(record, g.path); value != nil {
		return p.value(value)
	}
	return fmt.Errorf("path %q not found", g.operand)
}

// valueAt returns the value at path in valid text, or nil.
func valueAt(text []byte, path []any) []byte {
	if len(path) == 0 { // Get would validate it again
		return bytes.TrimSpace(text)
	}
	return query.Get(text, path...).Raw()
}

// streamPointer goes on after a document that lacks the value.
func (g *getter) streamPointer(in *input, p *printer) error {
	documents := stream.OpenDocuments(in.src, in.settings())
	defer documents.Close()
	for documents.More() {
		err := p.stream(documents, g.operand)
		if p.failed() {
			return err
		}
		in.report(err)
	}
	return nil
}

// streamSelector goes on with the next document after one that exceeds a limit.
func (g *getter) streamSelector(in *input, p *printer) error {
	documents := stream.OpenDocuments(in.src, in.settings())
	defer documents.Close()
	for documents.More() {
		g.seen.add(documents.Unread(), false)
		start := documents.Position()
		var refusal error
		err := documents.Items(g.selector.split.Path, func(item []byte, index int64) error {
			if refusal == nil {
				refusal = g.selector.printItem(p, item, index)
			}
			if refusal != nil && p.failed() {
				return refusal
			}
			return nil
		})
		if err != nil {
			return err
		}
		in.reportAt(start, refusal)
	}
	return nil
}
