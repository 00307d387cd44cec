package query

import (
	"errors"
	"fmt"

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
)

// An Error says which step of a path failed, and why. When a value was found
// but could not be converted, the step is the one that led to it.
type Error struct {
	Depth int   // the step's place in the path, from 1; 0 stands for the whole document
	Step  any   // the step: a string, an int, End or Each; nil if there is none or it is invalid
	Err   error // the cause
}

func (e *Error) Error() string {
	switch step := e.Step.(type) {
	case string:
		return fmt.Sprintf("query: step %d (key %q): %v", e.Depth, step, e.Err)
	case int:
		return fmt.Sprintf("query: step %d (index %d): %v", e.Depth, step, e.Err)
	case marker:
		return fmt.Sprintf("query: step %d (%s): %v", e.Depth, step, e.Err)
	}
	if e.Depth > 0 {
		return fmt.Sprintf("query: step %d: %v", e.Depth, e.Err)
	}
	return fmt.Sprintf("query: %v", e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// An outcome is how a search ended. It stands in for an error until one is asked
// for, so that looking for what is not there allocates nothing.
type outcome uint8

const (
	missing outcome = iota
	found
	misfit // the step does not lead into this kind of value
	badStep
	malformed
)

// A place is the last step taken along a path.
type place struct {
	step  step
	depth int
}

func (p place) wrap(cause error) error {
	if p.depth == 0 {
		return &Error{Err: cause}
	}
	return &Error{Depth: p.depth, Step: p.step.public(), Err: cause}
}

// explain returns the error for an outcome. The text is the value that did not
// fit, or the whole of a malformed document.
func (p place) explain(o outcome, text []byte) error {
	switch o {
	case found:
		return nil
	case missing:
		return p.wrap(ErrNotFound)
	case misfit:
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
	if err := stdjson.SyntaxError(text); err != nil {
		return p.wrap(err)
	}
	return p.wrap(errors.New("data changed after it was searched"))
}

func kindError(text []byte, want any) error {
	if text[0] == 'n' {
		return ErrNull
	}
	return fmt.Errorf("%w: have %v, want %v", ErrType, kindOf(text[0]), want)
}

var errTooDeep = fmt.Errorf("%w: nests deeper than %d levels", ErrPath, scan.MaxDepth)
