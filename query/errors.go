package query

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// The causes of an [Error], for use with [errors.Is]. For malformed input the
// cause is a *json.SyntaxError instead.
var (
	// ErrNotFound means that an object lacks the key, or an array the index.
	ErrNotFound = errors.New("not found")

	// ErrNull means that null stands where another kind of value is needed.
	ErrNull = errors.New("value is null")

	// ErrType means that a value is of the wrong kind for a step or an accessor.
	ErrType = errors.New("wrong type")

	// ErrRange means that a number does not fit the Go type asked for.
	ErrRange = errors.New("number out of range")

	// ErrPath means that the path is at fault, whatever the document holds.
	ErrPath = errors.New("invalid path")

	// ErrPatch means that a patch is at fault, whatever the document holds.
	ErrPatch = errors.New("invalid patch")

	// ErrTest means that a patch's test operation found another value.
	ErrTest = errors.New("test failed")

	// ErrLimit means that a selector, a patch or an edit asks for far more work or
	// memory than the size of its input accounts for.
	ErrLimit = errors.New("limit exceeded")
)

// An Error says which step of a path failed, and why. When a value was found
// but could not be converted, the step is the one that led to it.
type Error struct {
	Depth int   // the step's place in the path, from 1; 0 stands for the whole document
	Step  any   // the step: a string, an int, End or Each; nil if there is none or it is invalid
	Err   error // the cause
}

func (e *Error) Error() string { return "query: " + e.message() }

func (e *Error) message() string {
	switch step := e.Step.(type) {
	case string:
		return fmt.Sprintf("step %d (key %q): %v", e.Depth, step, e.Err)
	case int:
		return fmt.Sprintf("step %d (index %d): %v", e.Depth, step, e.Err)
	case specialStep:
		return fmt.Sprintf("step %d (%s): %v", e.Depth, step, e.Err)
	}
	if e.Depth > 0 {
		return fmt.Sprintf("step %d: %v", e.Depth, e.Err)
	}
	return fmt.Sprint(e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// An outcome is how a search ended. It stands in for an error until one is asked
// for, so that looking for what is not there allocates nothing.
type outcome uint8

const (
	missing outcome = iota // the container has no such item
	found
	wrongKind // the step does not lead into this kind of value
	badStep   // the step is invalid whatever the text holds
	malformed // the text is not JSON
)

// A numberedStep is a step with its position in a path, from 1. The zero one stands
// for the whole document.
type numberedStep struct {
	step  pathStep
	depth int
}

func (p numberedStep) wrap(cause error) error {
	if p.depth == 0 {
		return &Error{Err: cause}
	}
	return &Error{Depth: p.depth, Step: p.step.public(), Err: cause}
}

// explain returns the error for the outcome of step p. For wrongKind, text starts with the
// value that the step did not fit. For malformed, it is the whole document.
func (p numberedStep) explain(o outcome, text []byte) error {
	switch o {
	case found:
		return nil
	case missing:
		return p.wrap(ErrNotFound)
	case wrongKind:
		if p.step.isKey() {
			return p.wrap(kindError(text, Object))
		}
		return p.wrap(kindError(text, Array))
	case badStep:
		if p.step.index == eachIndex {
			return p.wrap(fmt.Errorf("%w: only Compile takes Each", ErrPath))
		}
		return p.wrap(fmt.Errorf("%w: a step must be a string or an int that is not negative", ErrPath))
	}
	return p.wrap(syntaxError(text))
}

// syntaxError returns Unmarshal's error for a malformed document, and names the
// cause if that is a comment or a trailing comma.
func syntaxError(data []byte) error {
	text := bytes.TrimPrefix(data, []byte(byteOrderMark))
	err := stdjson.SyntaxError(text)
	if err == nil {
		return errors.New("data changed after it was searched")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		syntax.Offset += int64(len(data) - len(text))
	}
	fault, _ := scan.Check(text)
	rest := text[fault.Offset:]
	line := 1 + bytes.Count(text[:fault.Offset], []byte("\n"))
	switch cause := fault.Cause(rest); {
	case cause == "comment" && rest[0] == '#':
		return fmt.Errorf("line %d has a # comment, which is not JSON: %w", line, err)
	case cause == "comment" && bytes.HasPrefix(rest, []byte("/*")) && jsonc.CommentEnd(rest, 0) == 0:
		return fmt.Errorf("line %d has a comment that is not closed: %w", line, err)
	case cause == "comment" || cause == "trailing comma":
		return fmt.Errorf("line %d has a %s, which is not JSON (ParseJSONC reads comments and trailing commas): %w", line, cause, err)
	case cause == "byte order mark" && rest[0] != byteOrderMark[0]:
		return fmt.Errorf("the text is UTF-16, not UTF-8: %w", err)
	}
	return err
}

func kindError(text []byte, want any) error {
	if text[0] == 'n' {
		return ErrNull
	}
	return fmt.Errorf("%w: have %v, want %v", ErrType, kindOf(text[0]), want)
}

var errTooDeep = fmt.Errorf("%w: nests deeper than %d levels", ErrPath, scan.MaxDepth)
