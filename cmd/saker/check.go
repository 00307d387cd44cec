package main

import (
	"bytes"
	"io"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/stream"
)

const checkHelp = `Usage: saker check [-duplicates] [-jsonc] [-lines] [FILE...]

Prints file:line:column: message for each file that is not one JSON document, or
for each bad line of JSON Lines. Good input prints nothing. Without files it
reads standard input.

Examples:
  saker check config.json testdata/*.json
  saker check -jsonc -duplicates tsconfig.json
  saker check events.jsonl.gz
  tail -f app.log | saker check -lines
`

func runCheck(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("check", checkHelp, stdout, stderr)
	syntax := cl.syntaxFlags()
	findDuplicates := cl.Bool("duplicates", false, "also report each key that an object repeats")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	s := fileRunner{syntax: *syntax, stdin: stdin, errors: stdout, terminal: progressTerminal(stderr, nil)}
	return s.each(cl.operands, func(in *input) error {
		var duplicates *duplicateFinder
		if *findDuplicates {
			duplicates = new(duplicateFinder)
		}
		if in.lines {
			return checkLines(in, duplicates)
		}
		return checkDocument(in, duplicates)
	})
}

func checkDocument(in *input, duplicates *duplicateFinder) error {
	if in.jsonc {
		text, err := in.readAll(false)
		if err != nil || duplicates == nil || isOnlyComments(text) {
			return err
		}
		in.src = bytes.NewReader(text)
	}
	documents := stream.OpenDocuments(in.src, in.settings())
	defer documents.Close()
	err := documents.Walk("", func(t lex.Token) error {
		if p := duplicates.see(t); p != nil {
			in.reportAt(documents.TokenStart(t), p)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return documents.WantEnd()
}

func checkLines(in *input, duplicates *duplicateFinder) error {
	var r lex.Reader
	r.SetLimit(in.longest)
	return in.eachLine(func(line stream.Line) error {
		r.ResetBytes(line.Text)
		for at := line.Start; duplicates != nil; {
			t, err := r.Next()
			if err != nil { // the line is valid, so this is its end
				break
			}
			if p := duplicates.see(t); p != nil {
				at.Advance(line.Text[at.Offset-line.Start.Offset : int(r.Offset())-len(t.Raw())])
				in.reportAt(at, p)
			}
		}
		return nil
	})
}

// unquoted returns the text of a valid string.
func unquoted(raw []byte) []byte { return quote.AppendUnquoted(nil, raw[1:len(raw)-1]) }
