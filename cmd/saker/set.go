package main

import (
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/query"
)

const setHelp = `Usage: saker set [-jsonc] [-lines] [-string] [-w] POINTER VALUE [FILE...]

Puts a JSON value at a JSON Pointer (RFC 6901), and prints the document. It creates
the containers that are missing on the way. The new text fits in with its neighbours,
and all else stays as it was. Without files it reads standard input.

Examples:
  saker set -w /servers/0/port 8080 config.json
  saker set -w -string /version 1.10 package.json
  saker set -w /files/- '"dist"' package.json     # appends
  saker set -w -jsonc /compilerOptions/strict true tsconfig.json
`

// A typedValue is JSON from the command line. Unlike a json.RawMessage, it gets the
// document's white space.
type typedValue string

func (v typedValue) MarshalJSON() ([]byte, error) { return []byte(v), nil }

func runSet(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("set", setHelp, stdout, stderr)
	syntax, write := cl.syntaxFlags(), cl.writeFlag()
	asString := cl.Bool("string", false, "take VALUE as the text of a string, not as JSON")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	if len(cl.operands) < 2 {
		return cl.misuse("expected a pointer and a value")
	}
	pointer, text := cl.operands[0], cl.operands[1]
	path, err := query.Pointer(pointer)
	var value any = typedValue(text)
	switch {
	case err != nil:
		return cl.misuse(badPointer(pointer))
	case !utf8.ValidString(text):
		return cl.misuse("the value is not UTF-8")
	case *asString:
		value = text
	case !json.Valid([]byte(text)):
		return cl.misuse(fmt.Sprintf(`the value %.60q is not JSON: for a string, use -string or double quotes that the shell keeps, as in '"text"'`, text))
	}
	tokens, _ := jsonpointer.Parse(pointer) // it is valid
	return cl.editFiles(cl.operands[2:], *syntax, *write, stdin, func(doc *query.Document) error {
		return atPointer(doc.Set(value, withNewArrays(doc, path, tokens)...), pointer)
	})
}

// withNewArrays returns path with "-" and "0" as steps into an array wherever the
// document has no container for them yet. Set would make them keys of a new object.
func withNewArrays(doc *query.Document, path []any, tokens []string) []any {
	path = slices.Clone(path)
	for i, token := range tokens {
		if token != jsonpointer.End && token != "0" || doc.Get(path[:i]...).Kind() == query.Object {
			continue
		}
		path[i] = 0
		if token == jsonpointer.End {
			path[i] = query.End
		}
	}
	return path
}
