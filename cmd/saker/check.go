package main

import (
	"io"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/stream"
)

const checkHelp = `Usage: saker check [-lines] [FILE...]

Prints file:line:column: message for each file that is not JSON, or with -lines
for each bad line. Good input prints nothing. Without files it reads standard input.

Examples:
  saker check config.json testdata/*.json
  zcat events.jsonl.gz | saker check -lines
`

func runCheck(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("check", checkHelp, stdout, stderr)
	lines := cl.linesFlag()
	if status, ok := cl.parse(args); !ok {
		return status
	}
	s := session{stdin: stdin, errors: stdout, terminal: progressTerminal(stderr, nil)}
	return s.each(cl.operands, func(in *input) error {
		if !*lines {
			return stream.Walk(in, "", func(lex.Token) error { return nil })
		}
		for _, err := range json.Lines[json.RawMessage](in) {
			in.report(err)
		}
		return nil
	})
}
