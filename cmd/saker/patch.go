package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/query"
)

const patchHelp = `Usage: saker patch [-jsonc] [-lines] [-merge] [-w] PATCH [FILE...]

Applies a patch, all of it or none, and prints the document. An array is a JSON
Patch (RFC 6902), and an object a JSON Merge Patch (RFC 7396). PATCH is a file, or
the patch itself. Without files it reads standard input.

Examples:
  saker patch changes.json config.json
  saker patch -w '{"private": true, "scripts": {"lint": null}}' package.json
  saker patch -w '[{"op": "remove", "path": "/servers/0"}]' config.json
`

func runPatch(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cl := newCommandLine("patch", patchHelp, stdout, stderr)
	syntax, write := cl.syntaxFlags(), cl.writeFlag()
	merge := cl.Bool("merge", false, "take PATCH as a merge patch, whatever it looks like, and let it replace the whole document")
	if status, ok := cl.parse(args); !ok {
		return status
	}
	if len(cl.operands) == 0 {
		return cl.misuse("expected a patch")
	}
	source, files := cl.operands[0], cl.operands[1:]
	if source == stdinOperand && (len(files) == 0 || slices.Contains(files, stdinOperand)) {
		return cl.misuse("the patch and the document cannot both come from standard input")
	}
	s := fileRunner{stdin: stdin, errors: stderr}
	s.jsonc = syntax.jsonc
	inline := isInlinePatch(source)
	if inline {
		s.stdin, source = strings.NewReader(source), stdinOperand
	}
	var edit func(*query.Document) error
	if status := s.each([]string{source}, func(in *input) (err error) {
		if inline {
			in.name = "<patch>"
		}
		edit, err = readPatch(in, *merge)
		return err
	}); status != exitOK {
		return status
	}
	return cl.editFiles(files, *syntax, *write, stdin, edit)
}

// isInlinePatch reports whether an operand starts as a patch does, and names no file.
func isInlinePatch(operand string) bool {
	_, err := os.Stat(operand)
	return err != nil && strings.IndexAny(strings.TrimSpace(operand), "[{") == 0
}

// readPatch returns the edit that a patch makes.
func readPatch(in *input, merge bool) (func(*query.Document) error, error) {
	text, err := in.readAll(false)
	if err != nil {
		return nil, err
	}
	patch := jsonc.Blank(text)
	switch v := query.Get(patch); {
	case !v.Exists():
		return nil, errors.New("the patch is only comments")
	case merge:
		return func(doc *query.Document) error { return doc.MergePatch(patch) }, nil
	case v.Kind() == query.Array:
		// A fault of the patch itself is found before any document is looked at.
		if err := new(query.Document).Patch(patch); errors.Is(err, query.ErrPatch) {
			return nil, err
		}
		return func(doc *query.Document) error { return doc.Patch(patch) }, nil
	case v.Kind() != query.Object:
		return nil, errors.New("a patch is an array or an object (-merge replaces the whole document with any other value)")
	case v.Get("op").Exists() && v.Get("path").Exists():
		return nil, errors.New("an operation of a JSON Patch must be inside an array (-merge takes this as a merge patch)")
	}
	return func(doc *query.Document) error {
		switch kind := doc.Get().Kind(); kind {
		case query.Array, query.String, query.Number, query.Bool:
			return fmt.Errorf("an object as the patch would replace the whole %v (-merge allows that)", kind)
		}
		return doc.MergePatch(patch)
	}, nil
}
