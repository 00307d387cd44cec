package query

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/saker-go/json/internal/iregexp"
	"github.com/saker-go/json/internal/jsonpath"
)

// This file evaluates filters (RFC 9535, section 2.3.5.2). Once the evaluator has
// failed, their results mean nothing.

// A filterCache has what need not be worked out again for each node that is tested.
type filterCache struct {
	constants map[*jsonpath.Expr]operand
	patterns  map[patternKey]*iregexp.Regexp // from the document; nil for an invalid one
}

type patternKey struct {
	quoted string
	whole  bool
}

// An operand is the result of an expression that gives a value.
type operand struct {
	text   []byte // valid JSON; nil for what the RFC calls Nothing
	offset int    // of an object or array in the document
}

var trueOperand = operand{text: []byte("true")}

// smallNumbers spares most results of length and count their allocation.
var smallNumbers = func() (texts [256][]byte) {
	for n := range texts {
		texts[n] = strconv.AppendInt(nil, int64(n), 10)
	}
	return texts
}()

func numberOperand(n int) operand {
	if n < len(smallNumbers) {
		return operand{text: smallNumbers[n]}
	}
	return operand{text: strconv.AppendInt(nil, int64(n), 10)}
}

// test evaluates a condition for the current node, which is at i.
func (e *evaluator) test(x *jsonpath.Expr, i int) bool { return e.evaluate(x, i).text != nil }

// evaluate returns a value, or for a condition trueOperand or Nothing.
func (e *evaluator) evaluate(x *jsonpath.Expr, i int) operand {
	switch {
	case x.Op == jsonpath.Literal:
		return operand{text: x.Text}
	case !e.spend(1):
		return operand{}
	case !x.Constant:
		return e.compute(x, i)
	}
	result, known := e.constants[x]
	if !known {
		result = e.compute(x, i)
		if e.constants == nil {
			e.constants = map[*jsonpath.Expr]operand{}
		}
		e.constants[x] = result
	}
	return result
}

func (e *evaluator) compute(x *jsonpath.Expr, i int) operand {
	holds := false
	switch x.Op {
	case jsonpath.Literal:
		return operand{text: x.Text}
	case jsonpath.Value:
		if nodes := e.subquery(x.Query, i, 2); nodes.count == 1 && !e.failed {
			return operand{e.read(nodes.last, nodes.closer), nodes.last}
		}
	case jsonpath.Count:
		return numberOperand(e.subquery(x.Query, i, -1).count)
	case jsonpath.Length:
		return e.lengthOf(e.evaluate(x.Args[0], i))
	case jsonpath.Exists:
		holds = e.subquery(x.Query, i, 1).count > 0
	case jsonpath.Not:
		holds = !e.test(x.Args[0], i)
	case jsonpath.And, jsonpath.Or:
		for _, arg := range x.Args {
			holds = e.test(arg, i)
			if holds == (x.Op == jsonpath.Or) || e.failed {
				break
			}
		}
	case jsonpath.Equal, jsonpath.Less, jsonpath.LessOrEqual:
		holds = e.compare(x.Op, e.evaluate(x.Args[0], i).text, e.evaluate(x.Args[1], i).text)
	case jsonpath.Match, jsonpath.Search:
		holds = e.matches(x, i)
	}
	if holds && !e.failed {
		return trueOperand
	}
	return operand{}
}

// subquery runs a query inside a filter until it has found enough nodes, or to its
// end if that is negative.
func (e *evaluator) subquery(q *jsonpath.Query, i, enough int) tally {
	nodes, path := tally{enough: enough}, e.path
	if q.Absolute {
		i, e.path = e.root, path[len(path):]
	}
	e.apply(q.Segments, i, &nodes)
	if q.Absolute {
		e.path = path
	}
	return nodes
}

// compare follows section 2.3.5.2.2. Nothing equals only itself, and only two
// numbers or two strings have an order.
func (e *evaluator) compare(op jsonpath.Op, a, b []byte) bool {
	if a == nil || b == nil {
		return op != jsonpath.Less && a == nil && b == nil
	}
	if kindOf(a[0]) != kindOf(b[0]) || !e.passed(0, len(a)+len(b)) {
		return false
	}
	if order, ok := compareScalars(a, b); ok {
		return order < 0 && op != jsonpath.Equal || order == 0 && op != jsonpath.Less
	}
	const indexedBytesPerStep = 4
	return op != jsonpath.Less && (bytes.Equal(a, b) ||
		isOpener(a[0]) && e.spend(int64(len(a)+len(b))/indexedBytesPerStep) && new(equality).equal(&node{text: a}, &node{text: b}))
}

// lengthOf counts a string's characters or a container's items (section 2.4.4).
func (e *evaluator) lengthOf(v operand) operand {
	switch {
	case v.text == nil:
	case isOpener(v.text[0]):
		return numberOperand(e.length(v.offset))
	case v.text[0] == '"':
		return numberOperand(utf8.RuneCount(stringText(v.text)))
	}
	return operand{}
}

// matches is the functions match and search, which are false unless they are given
// a string and a valid pattern (sections 2.4.6 and 2.4.7).
func (e *evaluator) matches(x *jsonpath.Expr, i int) bool {
	text, pattern := e.evaluate(x.Args[0], i).text, x.Pattern
	if text == nil || text[0] != '"' {
		return false
	}
	if pattern == nil {
		pattern = e.compilePattern(e.evaluate(x.Args[1], i).text, x.Op == jsonpath.Match)
	}
	// Few patterns keep many of their states busy at once, so each byte pays for a part.
	const statesPerStep = 16
	return pattern != nil && e.spend(int64(len(text))*int64(1+pattern.Size/statesPerStep)) && pattern.Match(stringText(text))
}

func (e *evaluator) compilePattern(quoted []byte, whole bool) *iregexp.Regexp {
	if quoted == nil || quoted[0] != '"' || !e.passed(0, len(quoted)) {
		return nil
	}
	key := patternKey{asString(quoted), whole}
	pattern, known := e.patterns[key]
	if known {
		return pattern
	}
	pattern, err := iregexp.Compile(asString(stringText(quoted)), whole)
	switch err {
	case nil:
		const stepsPerState = 8
		e.spend(int64(len(quoted) + stepsPerState*pattern.Size))
	case iregexp.ErrTooLarge:
		e.stop(fmt.Errorf("%w: %w", ErrLimit, err))
	}
	const mostKept = 32
	if e.patterns == nil || len(e.patterns) == mostKept {
		e.patterns = map[patternKey]*iregexp.Regexp{}
	}
	e.patterns[key] = pattern
	return pattern
}
