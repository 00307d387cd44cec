package jsonpath

import (
	"slices"
	"strings"

	"github.com/saker-go/json/internal/iregexp"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

const (
	// maxNesting bounds the recursion over filters, parentheses and calls.
	maxNesting = 100

	// maxPatternCost bounds the memory of all the patterns in one query, as a sum of
	// iregexp.Regexp.Cost.
	maxPatternCost = 100_000
)

// newExpr returns an expression that is constant if all of args are.
func newExpr(op Op, args ...*Expr) *Expr {
	varies := slices.ContainsFunc(args, func(arg *Expr) bool { return !arg.Constant })
	return &Expr{Op: op, Args: args, Constant: !varies}
}

func queryExpr(op Op, q *Query) *Expr { return &Expr{Op: op, Query: q, Constant: q.Absolute} }

// nest counts one more level of nesting, until the function that it returns is called.
func (p *parser) nest() (leave func()) {
	p.nesting++
	if p.nesting > maxNesting {
		p.failAt(p.pos, "nested deeper than %d levels", maxNesting)
	}
	return func() { p.nesting-- }
}

// condition reads a logical-expr: tests and comparisons joined by && and ||.
func (p *parser) condition() *Expr {
	defer p.nest()()
	return p.joined(Or, "||", func() *Expr { return p.joined(And, "&&", p.basic) })
}

// joined reads one or more operands that are separated by token, and combines them with op.
func (p *parser) joined(op Op, token string, operand func() *Expr) *Expr {
	args := []*Expr{operand()}
	for p.acceptSpaced(token) {
		args = append(args, operand())
	}
	if len(args) == 1 {
		return args[0]
	}
	return newExpr(op, args...)
}

// basic reads a condition in parentheses, a test or a comparison. Only the first
// two can be negated.
func (p *parser) basic() (e *Expr) {
	negated := p.acceptSpaced("!")
	switch {
	case p.acceptSpaced("("):
		e = p.condition()
		if !p.acceptSpaced(")") {
			p.expected(")")
		}
	case negated:
		e = p.asTest(p.operand())
	default:
		e = p.comparison(p.operand())
	}
	if negated {
		return newExpr(Not, e)
	}
	return e
}

// comparison reads the operator and the right side that follow left. If no operator is next,
// it returns left as a test.
func (p *parser) comparison(left operand) *Expr {
	for _, token := range [...]string{"==", "!=", "<=", ">=", "<", ">"} {
		if !p.acceptSpaced(token) {
			continue
		}
		a := p.asComparable(left)
		b := p.asComparable(p.operand())
		switch token {
		case "==":
			return newExpr(Equal, a, b)
		case "!=":
			return newExpr(Not, newExpr(Equal, a, b))
		case "<=":
			return newExpr(LessOrEqual, a, b)
		case ">=":
			return newExpr(LessOrEqual, b, a)
		case "<":
			return newExpr(Less, a, b)
		}
		return newExpr(Less, b, a)
	}
	if p.peek() == '=' {
		p.failAt(p.pos, "write == to compare, and match or search for a regular expression")
	}
	return p.asTest(left)
}

// An operand is a query, a literal or a call whose use is not known yet. The use decides
// whether it is allowed, and what a query means (section 2.4.3): @.a is a test for existence
// in [?@.a], a value in [?@.a == 1], and a list of nodes in count(@.a). The methods asTest,
// asValue, asComparable and asNodes check an operand for each use, and convert it.
type operand struct {
	offset  int    // in the text, for errors
	query   *Query // set for a query
	padded  bool   // the query has white space inside brackets
	expr    *Expr  // for a literal or a call
	logical bool   // expr is a call of match or search, which gives a condition and not a value
}

func (p *parser) asTest(o operand) *Expr {
	if o.query != nil {
		return queryExpr(Exists, o.query)
	}
	if !o.logical {
		p.failAt(o.offset, "a value is not a condition: compare it with something")
	}
	return o.expr
}

func (p *parser) asValue(o operand) *Expr {
	if o.logical {
		p.failAt(o.offset, "match and search are conditions, not values")
	}
	if o.query == nil {
		return o.expr
	}
	if !o.query.IsSingular() {
		p.failAt(o.offset, "a query that stands for a value may only have single names and indexes")
	}
	return queryExpr(Value, o.query)
}

func (p *parser) asComparable(o operand) *Expr {
	e := p.asValue(o)
	if o.padded { // the grammar's rule singular-query-segments does not allow it
		p.failAt(o.offset, "a query in a comparison may not have space inside its brackets")
	}
	return e
}

func (p *parser) asNodes(o operand) *Query {
	if o.query == nil {
		p.failAt(o.offset, "expected a query that starts with @ or $")
		return new(Query)
	}
	return o.query
}

func (p *parser) operand() operand {
	o := operand{offset: p.pos, expr: newExpr(Literal)}
	switch c := p.peek(); {
	case p.accept("@") || p.accept("$"):
		o.query = &Query{Absolute: c == '$'}
		o.query.Segments, o.padded = p.segments()
	case c == '\'' || c == '"':
		o.expr.Text = quote.Append(nil, p.quoted(), 0)
	case c == '-' || isDigit(c):
		for p.pos < len(p.text) && strings.IndexByte("0123456789+-.eE", p.peek()) >= 0 {
			p.pos++
		}
		o.expr.Text = []byte(p.text[o.offset:p.pos])
		if scan.Number(o.expr.Text, 0) != len(o.expr.Text) {
			p.failAt(o.offset, "invalid number")
		}
	default:
		word := p.word()
		switch {
		case word != "" && p.accept("("):
			p.call(word, &o)
		case word == "true" || word == "false" || word == "null":
			o.expr.Text = []byte(word)
		default:
			p.pos = o.offset
			p.expected("@, $, a literal or a function")
		}
	}
	return o
}

// arities has the number of arguments of each function.
var arities = map[string]int{"length": 1, "count": 1, "value": 1, "match": 2, "search": 2}

// call reads the arguments of a function (sections 2.4.4 to 2.4.8), and makes o its result.
func (p *parser) call(name string, o *operand) {
	defer p.nest()()
	arity, known := arities[name]
	if !known {
		p.failAt(o.offset, "unknown function %.40q: there are length, count, match, search and value", name)
	}
	var args []operand
	p.skipSpace()
	for p.peek() != ')' || len(args) > 0 { // after a comma, an argument must follow
		args = append(args, p.operand())
		if !p.acceptSpaced(",") {
			break
		}
	}
	if !p.accept(")") {
		p.expected(", or )")
	}
	if len(args) != arity {
		p.failAt(o.offset, "%s takes %d arguments, not %d", name, arity, len(args))
	}
	if p.err != nil {
		return
	}
	switch name {
	case "length":
		o.expr = newExpr(Length, p.asValue(args[0]))
	case "count":
		o.expr = queryExpr(Count, p.asNodes(args[0]))
	case "value":
		o.expr = queryExpr(Value, p.asNodes(args[0]))
	case "match":
		o.expr, o.logical = p.matching(Match, args[0], args[1]), true
	case "search":
		o.expr, o.logical = p.matching(Search, args[0], args[1]), true
	}
}

// matching returns a call of match or search, with its pattern compiled if that is a
// string literal. A pattern that is not an I-Regexp is no error: it matches nothing.
func (p *parser) matching(op Op, text, pattern operand) *Expr {
	e := newExpr(op, p.asValue(text), p.asValue(pattern))
	literal := e.Args[1].Text
	if p.err != nil || len(literal) == 0 || literal[0] != '"' {
		return e
	}
	compiled, err := iregexp.Compile(string(quote.AppendUnquoted(nil, literal[1:len(literal)-1])), op == Match)
	switch err {
	case nil:
		e.Pattern = compiled
		p.patternCost += compiled.Cost
		if p.patternCost > maxPatternCost {
			p.failAt(pattern.offset, "the selector's patterns have more than %d states in all", maxPatternCost)
		}
	case iregexp.ErrTooLarge:
		p.failAt(pattern.offset, "%v", err)
	}
	return e
}
