// Package partial makes a whole JSON text of one that has not fully arrived.
//
// It cuts the text where all that comes before can be decoded for good, and says
// what must follow to close it. The cut depends on the plan: `{"a":"20` becomes
// `{"a":"20"}` if a is a string, and `{}` if it is a time. The text before the cut
// is unchanged, so an error in it has its true place.
package partial

import (
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// A Prefix is the well-formed start of a value.
type Prefix struct {
	Text  []byte     // without half a character at its end; see WholeRunes
	State scan.State // of a Checker that has taken the text

	Plan          *plan.DecodePlan // of the value
	RejectsRepeat bool             // no object may repeat a key
	Coerces       bool             // a number or a boolean may come in a string
}

// Close returns the length of the text to keep, and appends what must follow it to
// dst. The length is 0 if nothing is left of the value.
func (p *Prefix) Close(dst []byte) (cut int, ending []byte) {
	text := p.Text
	var room [16]int
	open := openBrackets(room[:0], text)

	// What follows the last whole item of the innermost container starts at tail.
	var tail int
	var inString bool
	switch p.State {
	case scan.AfterElement, scan.AfterMember:
		tail = nothingPending
	case scan.InString, scan.InEscape, scan.InUnicode:
		tail = lastBareQuote(text)
		inString = len(open) == 0 || !isKeyAt(text, open[len(open)-1], tail)
	default:
		tail = tokenStart(text)
	}

	// Go down the open containers for as long as the plan takes them unfinished.
	var parent *plan.DecodePlan
	current := p.Plan
	for depth, start := range open {
		next := tail
		if depth+1 < len(open) {
			next = open[depth+1]
		}
		item := itemAt(text, next)
		container, ok := p.planForOpen(current, text[start:item.start])
		if !ok {
			return p.leaveOut(dst, open[:depth], parent, start)
		}
		parent, current = container, planOfItem(container, item.key)
	}

	if tail == nothingPending {
		return len(text), appendClosers(dst, text, open)
	}
	if inString {
		if _, ok := p.planForOpen(current, text[tail:]); ok {
			return wholeEscapes(text, p.State), appendClosers(append(dst, '"'), text, open)
		}
	}
	return p.leaveOut(dst, open, parent, tail)
}

// leaveOut is Close for a text whose value at the offset start must be left out. That
// value lies in the last of the open containers, which has the plan parent.
func (p *Prefix) leaveOut(dst []byte, open []int, parent *plan.DecodePlan, start int) (cut int, ending []byte) {
	if len(open) == 0 {
		return 0, dst
	}
	item := itemAt(p.Text, start)
	if item.key != nil && p.refusesKey(parent, p.Text[open[len(open)-1]:item.start], item.key) {
		// No value could mend this member. It stays, so that the engine reports it.
		return item.keyEnd, appendClosers(append(dst, ":null"...), p.Text, open)
	}
	return item.start, appendClosers(dst, p.Text, open)
}

// appendClosers appends the brackets that close those at the given offsets.
func appendClosers(dst, text []byte, open []int) []byte {
	for i := len(open) - 1; i >= 0; i-- {
		dst = append(dst, text[open[i]]+2) // '}' and ']' stand two after their openers
	}
	return dst
}
