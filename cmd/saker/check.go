package main

import (
	"bytes"
	"fmt"
	"io"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/stream"
)

const checkHelp = `Usage: saker check [-duplicates] [-jsonc] [-lines] [FILE...]

Prints file:line:column: message for each file that is not one JSON document, or
with -lines for each bad line. Good input prints nothing. Without files it reads
standard input.

Examples:
  saker check config.json testdata/*.json
  saker check -jsonc -duplicates tsconfig.json
  zcat events.jsonl.gz | saker check -lines
`

func runCheck(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("check", checkHelp, stdout, stderr)
	syntax := cl.syntaxFlags()
	duplicates := cl.Bool("duplicates", false, "also report each key that an object repeats")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	s := fileRunner{syntax: *syntax, stdin: stdin, errors: stdout, terminal: progressTerminal(stderr, nil)}
	return s.each(cl.operands, func(in *input) error {
		var keys *openKeys
		if *duplicates {
			keys = new(openKeys)
		}
		if in.lines {
			return checkLines(in, keys)
		}
		return checkDocument(in, keys)
	})
}

func checkDocument(in *input, keys *openKeys) error {
	if in.jsonc {
		text, err := in.readAll(false)
		if err != nil || keys == nil || isOnlyComments(text) {
			return err
		}
		in.src = bytes.NewReader(text)
	}
	documents := stream.OpenDocuments(in.src, in.settings())
	defer documents.Close()
	err := documents.Walk("", func(t lex.Token) error {
		if p := keys.see(t); p != nil {
			in.report(documents.Place(p, t))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return documents.WantEnd()
}

func checkLines(in *input, keys *openKeys) error {
	var r lex.Reader
	r.SetLimit(in.longest)
	return in.eachLine(func(line stream.Line) error {
		r.ResetBytes(line.Text)
		for at := line.Start; keys != nil; {
			t, err := r.Next()
			if err != nil { // the line is valid, so this is its end
				break
			}
			if p := keys.see(t); p != nil {
				at.Advance(line.Text[at.Offset-line.Start.Offset : int(r.Offset())-len(t.Raw())])
				in.reportAt(at, p.Under(r.Pointer()))
			}
		}
		return nil
	})
}

// openKeys has the keys so far of each object that is open. The nil one checks nothing.
type openKeys []map[string]bool

// see takes the next token, and returns a problem if it repeats a key.
func (o *openKeys) see(t lex.Token) *explain.Problem {
	switch {
	case o == nil:
	case t.Kind() == lex.BeginObject:
		*o = append(*o, map[string]bool{})
	case t.Kind() == lex.EndObject:
		*o = (*o)[:len(*o)-1]
	case t.Kind() == lex.Key:
		seen, key := (*o)[len(*o)-1], string(unquoted(t.Raw()))
		if seen[key] {
			return &explain.Problem{Message: fmt.Sprintf("duplicate key %q", explain.Shorten(key))}
		}
		seen[key] = true
	}
	return nil
}

// unquoted returns the text of a valid string.
func unquoted(raw []byte) []byte { return quote.AppendUnquoted(nil, raw[1:len(raw)-1]) }
