package main

import (
	"fmt"

	"github.com/saker-go/json/internal/explain"
	"github.com/saker-go/json/internal/jsonpath"
	"github.com/saker-go/json/internal/scan"
)

// This file explains the valid uses of get that print nothing, and were probably
// meant otherwise. A hint does not change the exit status.

func (c *commandLine) hint(hints ...string) {
	for _, hint := range hints {
		fmt.Fprintf(c.stderr, "saker %s: %s\n", c.Name(), hint)
	}
}

// patternHints names each pattern that can match nothing. RFC 9535 makes that no error.
func (g *getter) patternHints() (hints []string) {
	var exprs []*jsonpath.Expr
	for _, text := range g.conditions {
		condition, _ := jsonpath.ParseCondition(text) // it is valid
		exprs = append(exprs, condition.Exprs()...)
	}
	if g.selector != nil {
		exprs = append(exprs, g.selector.syntax.Exprs()...)
	}
	for _, e := range exprs {
		takesPattern := e.Op == jsonpath.Match || e.Op == jsonpath.Search
		if takesPattern && e.Args[1].Op == jsonpath.Literal && e.Pattern == nil {
			hints = append(hints, fmt.Sprintf(`the pattern %s is not an I-Regexp (RFC 9485), so it matches nothing: `+
				`there is no \d, \w, \s, \b, (?i), (?:) or *?, so write classes such as [0-9] and [Ee]`, explain.Shorten(string(e.Args[1].Text))))
		}
	}
	return hints
}

// A recordTally is what the hints need to know about the records of all files.
type recordTally struct {
	objects, arrays int64
	lines           bool // some were lines of JSON Lines
	passed          bool // one has passed -where
}

// add counts the record that text starts with.
func (t *recordTally) add(text []byte, isLine bool) {
	t.lines = t.lines || isLine
	switch i := scan.Space(text, 0); {
	case i == len(text):
	case text[i] == '{':
		t.objects++
	case text[i] == '[':
		t.arrays++
	}
}

// recordHints notices a filter that was applied one level below the records, or one above.
func (g *getter) recordHints() []string {
	seen := g.seen
	switch {
	case len(g.filters) > 0:
		if !seen.passed && !seen.lines && seen.arrays > 0 && seen.objects == 0 {
			return []string{"nothing passed: -where tests a whole document, and a selector such as '$[?@.key == 1]' tests the elements of an array"}
		}
	case g.selector != nil && !g.selector.hasMatched() && startsWithFilter(g.selector.syntax):
		if seen.objects > 1 || seen.objects == 1 && seen.lines {
			return []string{"nothing matched: $[?...] tests the members of each record, and -where is what chooses records, as in: saker get -where '@.key == 1' '' FILE"}
		}
	}
	return nil
}

func startsWithFilter(q *jsonpath.Query) bool {
	return len(q.Segments) > 0 && q.Segments[0].Selectors[0].Kind == jsonpath.Filter
}
