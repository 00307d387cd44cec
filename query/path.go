package query

import (
	"fmt"
	"unicode/utf8"

	"github.com/saker-go/json/internal/jsonpointer"
)

// A specialStep is a step that is neither a key nor an index.
type specialStep string

const (
	// Each is a step to every element of an array. Only [Compile] takes it.
	Each specialStep = "Each"

	// End is a step to the place after the last element of an array, where
	// [Set] appends.
	End specialStep = "End"
)

// A pointerToken is a part of a JSON Pointer that is a key to an object and an
// index to an array: digits, or "-".
type pointerToken string

// Pointer converts an RFC 6901 JSON Pointer, such as "/users/0/name", to a path.
// A part made of digits becomes a step that serves as a key in an object and as
// an index in an array, and "-" likewise serves as a key or as [End]. A
// malformed pointer gives an error that wraps [ErrPath].
func Pointer(pointer string) ([]any, error) {
	path, err := pointerPath(pointer)
	if err != nil {
		return nil, fmt.Errorf("query: %w: %w", ErrPath, err)
	}
	return path, nil
}

func pointerPath(pointer string) ([]any, error) {
	tokens, err := jsonpointer.Parse(pointer)
	if len(tokens) == 0 {
		return nil, err
	}
	path := make([]any, 0, len(tokens))
	for _, t := range tokens {
		if pointerToken(t).index() != noIndex {
			path = append(path, pointerToken(t))
		} else {
			path = append(path, t)
		}
	}
	return path, nil
}

func (t pointerToken) index() int {
	if t == jsonpointer.End {
		return endIndex
	}
	if index, ok := jsonpointer.Index(string(t)); ok {
		return index
	}
	return noIndex
}

// A pathStep is a step of a path in the form that searches use:
//
//	"a"                 {"a", noIndex}
//	3                   {"", 3}
//	End                 {"", endIndex}
//	pointerToken("3")   {"3", 3}, which fits both an object and an array
type pathStep struct {
	key   string
	index int
}

// The negative values of pathStep.index.
const (
	noIndex   = -1 - iota // a key alone
	endIndex              // End
	eachIndex             // Each
	badIndex              // not a step at all
)

// stepOf converts a step as the caller wrote it.
func stepOf(p any) pathStep {
	switch p := p.(type) {
	case string:
		return pathStep{p, noIndex}
	case int:
		if p >= 0 {
			return pathStep{index: p}
		}
	case pointerToken:
		return pathStep{string(p), p.index()}
	case specialStep:
		switch p {
		case End:
			return pathStep{index: endIndex}
		case Each:
			return pathStep{index: eachIndex}
		}
	}
	return pathStep{index: badIndex}
}

func (s pathStep) isKey() bool   { return s.index == noIndex || s.key != "" }
func (s pathStep) isIndex() bool { return s.index >= 0 || s.index == endIndex }

// isSingle reports whether s is a valid step to one place.
func (s pathStep) isSingle() bool { return s.index >= endIndex }

// fits reports whether s can lead into a value that starts with the byte c.
func (s pathStep) fits(c byte) bool { return c == '{' && s.isKey() || c == '[' && s.isIndex() }

// public returns s as a caller would write it, or nil if it is invalid.
func (s pathStep) public() any {
	switch {
	case s.isKey():
		return s.key
	case s.index >= 0:
		return s.index
	case s.index == endIndex:
		return End
	case s.index == eachIndex:
		return Each
	}
	return nil
}

// validKey returns key as it reads once encoded and decoded: with U+FFFD for each
// byte of invalid UTF-8. That way Get finds every key that Set writes.
func validKey(key string) string {
	if utf8.ValidString(key) {
		return key
	}
	return string([]rune(key))
}
