package jsonpath

import "unicode/utf8"

// ParseCondition returns the condition that text spells, or its first fault. A
// condition is what follows the ? in a filter, such as `@.price < 10`.
func ParseCondition(text string) (*Expr, *Error) {
	p := parser{text: text}
	if !utf8.ValidString(text) {
		p.failAt(validPrefix(text), "invalid UTF-8")
	}
	p.skipSpace()
	condition := p.condition()
	p.skipSpace()
	if p.pos < len(text) {
		p.expected("&&, || or the end")
	}
	if p.err != nil {
		return nil, p.err
	}
	return condition, nil
}

// Exprs returns e and every expression inside it.
func (e *Expr) Exprs() []*Expr {
	all := []*Expr{e}
	for _, arg := range e.Args {
		all = append(all, arg.Exprs()...)
	}
	if e.Query != nil {
		all = append(all, e.Query.Exprs()...)
	}
	return all
}

// Exprs returns every expression in q's filters.
func (q *Query) Exprs() (all []*Expr) {
	for _, segment := range q.Segments {
		for _, s := range segment.Selectors {
			if s.Kind == Filter {
				all = append(all, s.Filter.Exprs()...)
			}
		}
	}
	return all
}
