package query

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A marker is a step that is neither a key nor an index.
type marker string

const (
	// Each is a step to every element of an array. Only [Compile] takes it.
	Each marker = "Each"

	// End is a step to the place after the last element of an array, where
	// [Set] appends.
	End marker = "End"
)

// A token is a part of a JSON Pointer that is a key to an object and an index
// to an array: digits, or "-".
type token string

// Pointer converts an RFC 6901 JSON Pointer, such as "/users/0/name", to a path.
// A part made of digits becomes a step that serves as a key in an object and as
// an index in an array, and "-" likewise serves as a key or as [End]. A
// malformed pointer gives an error that wraps [ErrPath].
func Pointer(pointer string) ([]any, error) {
	if pointer == "" {
		return nil, nil
	}
	if pointer[0] != '/' {
		return nil, fmt.Errorf("query: %w: pointer %q does not start with a slash", ErrPath, pointer)
	}
	if strings.Count(pointer, "~") != strings.Count(pointer, "~0")+strings.Count(pointer, "~1") {
		return nil, fmt.Errorf("query: %w: pointer %q has a tilde that is not ~0 or ~1", ErrPath, pointer)
	}
	var path []any
	for part := range strings.SplitSeq(pointer[1:], "/") {
		if token(part).index() != noIndex {
			path = append(path, token(part))
		} else {
			path = append(path, pointerEscapes.Replace(part))
		}
	}
	return path, nil
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

func (t token) index() int {
	if t == "-" {
		return endIndex
	}
	// Only the shortest spelling is an index: not "+1" or "01".
	if n, err := strconv.Atoi(string(t)); err == nil && (t == "0" || t[0] >= '1') {
		return n
	}
	return noIndex
}

// A step is a key, an index, or both if it comes from a token.
type step struct {
	key   string
	index int
}

// The negative values of step.index.
const (
	noIndex   = -1 - iota // a key alone
	endIndex              // End
	eachIndex             // Each
	badIndex              // not a step at all
)

func stepOf(p any) step {
	switch p := p.(type) {
	case string:
		return step{p, noIndex}
	case int:
		if p >= 0 {
			return step{index: p}
		}
	case token:
		return step{string(p), p.index()}
	case marker:
		switch p {
		case End:
			return step{index: endIndex}
		case Each:
			return step{index: eachIndex}
		}
	}
	return step{index: badIndex}
}

func (s step) isKey() bool   { return s.index == noIndex || s.key != "" }
func (s step) isIndex() bool { return s.index >= 0 || s.index == endIndex }

// isSingle reports whether s is a valid step to one place.
func (s step) isSingle() bool { return s.index >= endIndex }

// fits reports whether s can lead into a value that starts with the byte c.
func (s step) fits(c byte) bool { return c == '{' && s.isKey() || c == '[' && s.isIndex() }

// public returns s as a caller would write it, or nil if it is invalid.
func (s step) public() any {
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

// repair returns key as it reads once encoded and decoded: with U+FFFD for each
// byte of invalid UTF-8. That way Get finds every key that Set writes.
func repair(key string) string {
	if utf8.ValidString(key) {
		return key
	}
	return string([]rune(key))
}
