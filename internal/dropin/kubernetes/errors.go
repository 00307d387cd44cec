package json

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/stdjson"
)

// A SyntaxError says that the input is malformed. It is not encoding/json's type.
type SyntaxError struct {
	msg    string
	Offset int64
}

func (e *SyntaxError) Error() string { return e.msg }

// publish turns the engine's syntax error into this package's.
func publish(err error) error {
	if syntax, ok := err.(*stdjson.ForkSyntaxError); ok {
		return &SyntaxError{syntax.Message, syntax.Offset}
	}
	return err
}

// An UnmarshalStrictError says that decoding has succeeded, but for unknown or repeated keys.
type UnmarshalStrictError struct{ Errors []error }

func (e *UnmarshalStrictError) Error() string {
	texts := make([]string, len(e.Errors))
	for i, err := range e.Errors {
		texts[i] = err.Error()
	}
	return "json: " + strings.Join(texts, ", ")
}

// A strictError is one such key. It implements the public package's FieldError.
type strictError struct {
	ErrType string // "unknown field" or "duplicate field"
	Path    string // such as spec.ports[1].name
}

func (e *strictError) Error() string            { return fmt.Sprintf("%s %q", e.ErrType, e.Path) }
func (e *strictError) FieldPath() string        { return e.Path }
func (e *strictError) SetFieldPath(path string) { e.Path = path }

const maxStrictErrors = 100

// strictErrors returns an error for each of the keys, unless an earlier one has the same text.
func strictErrors(data []byte, keys []decode.ListedKey) (list []error) {
	walker, seen := jsonpointer.NewWalker(data), map[strictError]bool{}
	for _, key := range keys {
		err := strictError{"unknown field", fieldPath(walker.To(key.Offset))}
		if key.Repeated {
			err.ErrType = "duplicate field"
		}
		if !seen[err] {
			seen[err] = true
			list = append(list, new(err))
		}
		if len(list) == maxStrictErrors {
			break
		}
	}
	return list
}

// fieldPath joins keys with dots, and puts indexes in brackets. Nothing is escaped.
func fieldPath(steps []jsonpointer.Step) string {
	var path strings.Builder
	for i, step := range steps {
		switch {
		case step.Index >= 0:
			path.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case i > 0:
			path.WriteString("." + step.Key)
		default:
			path.WriteString(step.Key)
		}
	}
	return path.String()
}
