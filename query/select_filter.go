package query

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/saker-go/json/internal/iregexp"
	"github.com/saker-go/json/internal/jsonpath"
	"github.com/saker-go/json/internal/scan"
)

// This file evaluates filters (RFC 9535, section 2.3.5.2). In each method, i is the
// position of the node being tested (@). Once the evaluator has failed, the results
// are meaningless.

// A filterCache keeps results that are the same for many of the nodes that are tested.
type filterCache struct {
	constants   map[*jsonpath.Expr]operand     // the results of expressions that do not depend on @
	nodes       map[*jsonpath.Expr]*node       // the objects and arrays among them that have been compared
	patterns    map[patternKey]*iregexp.Regexp // compiled while the query runs; nil for an invalid one
	patternCost int                            // of those in patterns, which is emptied at maxCachedPatternCost
}

const maxCachedPatternCost = 20_000

type patternKey struct {
	quoted string // the pattern as a JSON string
	whole  bool   // for match, and not search
}

// An operand is the result of an expression that gives a value.
type operand struct {
	text   []byte // valid JSON; nil for what the RFC calls Nothing
	offset int    // the position of text in the document, if it is an object or array
}

var trueOperand = operand{text: []byte("true")}

// smallNumbers holds the texts of 0 to 255, so that most calls of length and count do not allocate.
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

// test reports whether the condition x holds.
func (e *evaluator) test(x *jsonpath.Expr, i int) bool { return e.evaluate(x, i).text != nil }

// evaluate returns the value of x. A condition gives trueOperand if it holds, and otherwise
// Nothing. An expression that does not depend on @ is computed only once.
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

// compute is evaluate without the cache.
func (e *evaluator) compute(x *jsonpath.Expr, i int) operand {
	holds := false
	switch x.Op {
	case jsonpath.Value:
		if nodes := e.subquery(x.Query, i, 2); nodes.count == 1 && !e.failed {
			return operand{text: e.read(nodes.last, nodes.closer), offset: nodes.last}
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
		holds = e.compare(x, i)
	case jsonpath.Match, jsonpath.Search:
		holds = e.matches(x, i)
	}
	if holds && !e.failed {
		return trueOperand
	}
	return operand{}
}

// subquery runs a query inside a filter, and counts the nodes that it selects. It stops
// when it has found enough; with -1 it finds all.
func (e *evaluator) subquery(q *jsonpath.Query, i, enough int) tally {
	nodes := tally{enough: enough}
	if !q.Absolute {
		e.apply(q.Segments, i, &nodes)
		return nodes
	}
	outer := e.path
	e.path = outer[len(outer):]
	e.outerDepth += len(outer)
	e.apply(q.Segments, e.root, &nodes)
	e.outerDepth -= len(outer)
	e.path = outer
	return nodes
}

// compare evaluates ==, < or <= (section 2.3.5.2.2). Nothing equals only itself, and only
// two numbers or two strings have an order.
func (e *evaluator) compare(x *jsonpath.Expr, i int) bool {
	op, a, b := x.Op, e.evaluate(x.Args[0], i).text, e.evaluate(x.Args[1], i).text
	if a == nil || b == nil {
		return op != jsonpath.Less && a == nil && b == nil
	}
	if kindOf(a[0]) != kindOf(b[0]) || !e.passed(0, len(a)+len(b)) {
		return false
	}
	if order, ok := compareScalars(a, b); ok {
		return order < 0 && op != jsonpath.Equal || order == 0 && op != jsonpath.Less
	}
	switch {
	case op == jsonpath.Less: // booleans, null, objects and arrays have no order
		return false
	case bytes.Equal(a, b):
		return true
	}
	if !scan.IsOpener(a[0]) {
		return false
	}
	left, right := e.nodeOf(x.Args[0], a), e.nodeOf(x.Args[1], b)
	return !e.failed && new(equality).equal(left, right)
}

// nodeOf returns text, the object or array that x has given, as a node to be compared.
// It charges for the index that comparing builds. A constant keeps its node and index.
func (e *evaluator) nodeOf(x *jsonpath.Expr, text []byte) *node {
	const indexedBytesPerStep = 2
	if n := e.nodes[x]; n != nil {
		return n
	}
	e.spend(indexedSize(text) / indexedBytesPerStep)
	n := &node{text: text}
	if x.Constant {
		if e.nodes == nil {
			e.nodes = map[*jsonpath.Expr]*node{}
		}
		e.nodes[x] = n
	}
	return n
}

// lengthOf counts a string's characters or a container's items (section 2.4.4).
func (e *evaluator) lengthOf(v operand) operand {
	switch {
	case v.text == nil:
	case scan.IsOpener(v.text[0]):
		return numberOperand(e.length(v.offset))
	case v.text[0] == '"' && e.spend(int64(len(v.text))/slowBytesPerStep):
		return numberOperand(utf8.RuneCount(stringText(v.text)))
	}
	return operand{}
}

// matches evaluates a call of match or search. It is false unless the arguments are a
// string and a valid pattern (sections 2.4.6 and 2.4.7).
func (e *evaluator) matches(x *jsonpath.Expr, i int) bool {
	text, pattern := e.evaluate(x.Args[0], i).text, x.Pattern
	if text == nil || text[0] != '"' {
		return false
	}
	if pattern == nil {
		pattern = e.compilePattern(e.evaluate(x.Args[1], i).text, x.Op == jsonpath.Match)
	}
	// At worst every byte is matched against every state.
	const statesPerStep = 16
	return pattern != nil && e.spend(int64(len(text))*int64(1+pattern.States/statesPerStep)) && pattern.Match(stringText(text))
}

// compilePattern returns the pattern in a JSON string, or nil if quoted is another kind
// of value or no valid pattern.
func (e *evaluator) compilePattern(quoted []byte, whole bool) *iregexp.Regexp {
	if quoted == nil || quoted[0] != '"' || !e.passed(0, len(quoted)) {
		return nil
	}
	key := patternKey{asString(quoted), whole}
	if pattern, known := e.patterns[key]; known {
		return pattern
	}
	if !e.spend(int64(len(quoted))) { // even an invalid pattern is parsed
		return nil
	}
	const overhead, stepsPerCost = 16, 8
	cost := overhead
	pattern, err := iregexp.Compile(asString(stringText(quoted)), whole)
	switch err {
	case nil:
		cost += pattern.Cost
		e.spend(int64(stepsPerCost * pattern.Cost))
	case iregexp.ErrTooLarge:
		e.stop(fmt.Errorf("%w: %w", ErrLimit, err))
	}
	if e.patterns == nil || e.patternCost > maxCachedPatternCost {
		e.patterns, e.patternCost = map[patternKey]*iregexp.Regexp{}, 0
	}
	e.patterns[key] = pattern
	e.patternCost += cost
	return pattern
}
