// Package jsonpath parses JSONPath queries (RFC 9535) and checks their types.
// Package query evaluates them. Names and section numbers are the RFC's.
package jsonpath

import "github.com/saker-go/json/internal/iregexp"

// A Query is a whole JSONPath expression, or a query inside a filter. $.a..[0,1] has two
// segments: one with the selector a, and a descendant one with the selectors 0 and 1.
type Query struct {
	Absolute bool // it starts with $ and not with @
	Segments []Segment
}

// IsSingular reports whether q selects at most one node in any document.
func (q *Query) IsSingular() bool {
	for _, s := range q.Segments {
		if s.Descendant || len(s.Selectors) > 1 || s.Selectors[0].Kind != Name && s.Selectors[0].Kind != Index {
			return false
		}
	}
	return true
}

// A Segment applies its selectors to a node, and if it is a descendant segment
// (..) to every node inside that one too.
type Segment struct {
	Descendant bool
	Selectors  []Selector
	Start, End int // its place in the query's text
}

// A SelectorKind says what a Selector is, and so which of its fields are set.
type SelectorKind uint8

// The kinds of section 2.3.
const (
	Name     SelectorKind = iota // .a or ['a']
	Wildcard                     // *
	Index                        // [0] or [-1]
	Slice                        // [start:end:step]
	Filter                       // [?@.a > 1]
)

// A Selector picks some children of a node.
type Selector struct {
	Kind  SelectorKind
	Name  string
	Index int64

	// The parser fills in what a slice leaves out: [:] becomes [0:MaxInteger:1], and
	// [::-1] becomes [MaxInteger:-MaxInteger:-1].
	Start, End, Step int64

	Filter *Expr
}

// MaxInteger is the greatest magnitude of an index or a part of a slice (section 2.1).
const MaxInteger = 1<<53 - 1

// Bounds returns the first index of a slice in an array of the given length, and
// the index at which it stops, which it does not include (section 2.3.4.2.2).
func (s *Selector) Bounds(length int64) (first, stop int64) {
	lowest, highest := int64(0), length
	if s.Step < 0 {
		lowest, highest = -1, length-1
	}
	clamp := func(i int64) int64 {
		if i < 0 {
			i += length
		}
		return min(max(i, lowest), highest)
	}
	return clamp(s.Start), clamp(s.End)
}

// An Op is the operator or function of an Expr.
type Op uint8

// The operators. The parser writes the other comparisons with these: a != b is
// !(a == b), and a > b is b < a.
const (
	// These give true or false.
	Or          Op = iota // of two or more Args
	And                   // of two or more Args
	Not                   // of one
	Exists                // Query selects something
	Equal                 // of two values
	Less                  // of two values
	LessOrEqual           // of two values
	Match                 // of a text and a pattern
	Search                // of a text and a pattern

	// These give a JSON value, or nothing.
	Literal // Text
	Value   // the node that Query selects, if there is just one
	Count   // of the nodes that Query selects
	Length  // of one value
)

// An Expr is a filter's condition, or a part of one.
type Expr struct {
	Op    Op
	Args  []*Expr // the operands or arguments
	Query *Query  // for Exists, Value and Count
	Text  []byte  // a Literal, as JSON

	// Pattern is set for a Match or Search whose pattern is a valid literal.
	Pattern *iregexp.Regexp

	// Constant means that no @ in the Expr refers to the node being tested, so
	// that it has one result for the whole document.
	Constant bool
}
