package query

import (
	"fmt"
	"iter"
	"unicode/utf8"

	"github.com/saker-go/json/internal/jsonpath"
)

// Select returns the values in data that a JSONPath selector (RFC 9535) such as
// "$.items[?@.price < 10].id" matches. It is not an error if there are none. It
// is short for [CompileSelector] and [Selector.Select].
func Select(data []byte, selector string) ([]Value, error) {
	s, err := CompileSelector(selector)
	if err != nil {
		return nil, err
	}
	return s.Select(data)
}

// A Selector is a compiled JSONPath selector. Any number of goroutines can use it at once.
//
// Like [Get], it validates the values that it returns or compares, and only
// matches quotes and brackets in the text that it passes over. The work that it
// does is limited to a multiple of the document's length, past which it fails
// with [ErrLimit].
type Selector struct {
	source string
	query  *jsonpath.Query
}

// CompileSelector parses a JSONPath selector (RFC 9535). The error is a [*SelectorError].
func CompileSelector(selector string) (*Selector, error) {
	q, fault := jsonpath.Parse(selector)
	if fault != nil {
		return nil, &SelectorError{selector, fault.Offset, 1 + utf8.RuneCountInString(selector[:fault.Offset]), fault.Message}
	}
	return &Selector{selector, q}, nil
}

// String returns the selector as it was written.
func (s *Selector) String() string { return s.source }

// extraMatches sets the limit of Select: it returns this many matches, and one more for
// each byte of its input.
const extraMatches = 1 << 18

// Select returns the values in data that s matches. They borrow data, which must
// not change while they are in use. More than 262,144 and one for each byte of
// data is [ErrLimit].
func (s *Selector) Select(data []byte) ([]Value, error) {
	e := evaluator{data: data}
	if err := e.run(s.query, (*evaluator).collect); err != nil {
		return nil, err
	}
	return e.collected, nil
}

// collect is the yield function of Select.
func (e *evaluator) collect(v Value) bool {
	switch n := len(e.collected); n {
	case extraMatches + len(e.data):
		return e.stop(fmt.Errorf("%w: more than %d matches", ErrLimit, n))
	case cap(e.collected): // double it: append grows a long list by only a quarter
		e.collected = append(make([]Value, 0, min(2*n+2, extraMatches+len(e.data))), e.collected...)
	}
	e.collected = append(e.collected, v)
	return true
}

// A Match is a value that a [Selector] has found, and where it is.
type Match struct {
	Value    Value
	Location Location
}

// All yields the matches in data, in the order of RFC 9535, with members in the
// document's order. It looks for each only when it is asked for. An error is
// yielded once, with a Match whose Value does not exist, and ends the loop.
func (s *Selector) All(data []byte) iter.Seq2[Match, error] {
	return func(yield func(Match, error) bool) {
		e := evaluator{data: data}
		if err := e.run(s.query, func(e *evaluator, v Value) bool { return yield(Match{v, e.location()}, nil) }); err != nil {
			yield(Match{}, err)
		}
	}
}

// A SelectorError says where a JSONPath selector is invalid. It wraps [ErrPath].
type SelectorError struct {
	Selector string
	Offset   int // of the fault, in bytes from 0
	Column   int // the same place, in characters from 1
	Message  string
}

func (e *SelectorError) Error() string {
	return fmt.Sprintf("query: invalid selector %.120q: column %d: %s", e.Selector, e.Column, e.Message)
}

// Unwrap returns [ErrPath].
func (e *SelectorError) Unwrap() error { return ErrPath }
