package jsonpath

import (
	"math"
	"slices"
	"strings"
)

// A Split is a query that goes to one container and then takes each of its items
// on its own, so that it can run on a stream. For $.items[?@.price < 10].id, Path
// is "items", Condition is "@.price < 10" and Rest is "$.id".
type Split struct {
	Path      []any  // to the container
	Condition string // what an item must pass, if it is not ""
	Rest      string // the query to run on each item that does

	each Selector
}

// Path returns the steps that q starts with, as package query takes them: a string
// for each name, and an int for each index that counts from the start.
func (q *Query) Path() (path []any) {
	for _, segment := range q.Segments {
		switch s := segment.Selectors[0]; {
		case segment.Descendant || len(segment.Selectors) > 1:
			return path
		case s.Kind == Name:
			path = append(path, s.Name)
		case s.Kind == Index && 0 <= s.Index && s.Index <= math.MaxInt:
			path = append(path, int(s.Index))
		default:
			return path
		}
	}
	return path
}

// Split takes q apart, or returns nil if that is impossible. text is what q was parsed from.
func (q *Query) Split(text string) *Split {
	path := q.Path()
	usesRoot := func(e *Expr) bool { return e.Query != nil && e.Query.Absolute }
	if len(path) == len(q.Segments) || slices.ContainsFunc(q.Exprs(), usesRoot) {
		return nil
	}
	segment := q.Segments[len(path)]
	each := segment.Selectors[0]
	split := &Split{Path: path, Rest: "$" + text[segment.End:], each: each}
	switch {
	case segment.Descendant || len(segment.Selectors) > 1:
		return nil
	case each.Kind == Filter:
		_, split.Condition, _ = strings.Cut(text[segment.Start:segment.End-len("]")], "?")
	case each.Kind == Index, each.Kind == Slice && (each.Start < 0 || each.End < 0 || each.Step <= 0):
		return nil // it counts from the array's end
	}
	return split
}

// Takes reports whether the query looks at the container's element with that
// index. A negative index stands for any member of an object.
func (s *Split) Takes(index int64) bool {
	each := &s.each
	return each.Kind != Slice || each.Start <= index && index < each.End && (index-each.Start)%each.Step == 0
}
