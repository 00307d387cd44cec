package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/query"
)

// remedies words, in flags, what would accept the input that an error refuses.
var remedies = map[explain.Remedy]string{
	explain.AllowComment:       "-jsonc accepts // and /* */",
	explain.AllowBlockComment:  "-jsonc accepts // and /* */",
	explain.AllowTrailingComma: "-jsonc accepts it",
	explain.ReadSequence:       "-lines reads JSON Lines",
	explain.ReadWholeDocument:  "leave out -lines for one document",
	explain.ReadArray:          "leave out -lines for an array",
}

// report prints err, if there is one, on a line that starts with its place.
func (in *input) report(err error) {
	if err == nil {
		return
	}
	in.failed = true
	if in.output != nil && in.output.Flush() != nil {
		if _, aboutInput := err.(*explain.Problem); aboutInput {
			return // reading was cut short because of the output, whose error follows
		}
	}
	in.progress.clear()
	fmt.Fprintln(in.errors, in.describe(err))
}

func (in *input) describe(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == in.name {
		return in.name + ": " + failure.Err.Error()
	}
	p := asProblem(err)
	if in.jsonc && p.Remedy == explain.AllowBlockComment {
		p.Message, p.Remedy = "the comment is not closed", explain.NoRemedy
	}
	if in.isNamedAsLines() && (p.Remedy == explain.ReadWholeDocument || p.Remedy == explain.ReadArray) {
		p.Message += " (the file's name means JSON Lines: rename it, or give it as standard input)"
		p.Remedy = explain.NoRemedy
	}
	place := json.Error{File: in.name, Pointer: p.Pointer}
	if p.Placed {
		place.Line, place.Column = int(p.Line+1), int(p.Column+1)
	}
	return place.Error() + p.Worded(remedies)
}

// asProblem returns the record from which an error's message is made.
func asProblem(err error) *explain.Problem {
	switch err := err.(type) {
	case *explain.Problem:
		return err
	case *query.Error:
		return asProblem(err.Err)
	case *query.PatchError:
		p := &explain.Problem{Message: fmt.Sprintf("operation %d: %s", err.Index, asProblem(err.Err).Message)}
		if !errors.Is(err, query.ErrPatch) {
			p.Message = fmt.Sprintf("operation %d (%s %q): %s", err.Index, err.Op, explain.Shorten(err.Path), asProblem(err.Err).Message)
		}
		return p
	}
	return explain.Other(err)
}

// atPointer describes an error of following a pointer, and names the part that failed.
func atPointer(err error, pointer string) error {
	failure, ok := err.(*query.Error)
	if !ok {
		return err
	}
	p := asProblem(failure)
	steps, _ := jsonpointer.Parse(pointer)
	reached := failure.Depth
	if !errors.Is(err, query.ErrNotFound) {
		reached = max(reached-1, 0) // the fault is that of the value which the step leads into
	}
	var part []byte
	for _, step := range steps[:reached] {
		part = jsonpointer.AppendKey(part, step)
	}
	return p.Under(string(part))
}

// reportAt is report for an error about the value that starts at a place.
func (in *input) reportAt(start lex.Position, err error) {
	if err != nil {
		in.report(asProblem(err).In(start, nil, 0))
	}
}
