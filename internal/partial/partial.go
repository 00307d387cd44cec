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

// Check feeds text to a Checker that has been reset. It returns what Feed would
// for all of it, except that a number which stands alone is Done.
func Check(c *scan.Checker, text []byte) (end int, status scan.Status) {
	// A Checker reads a string twice if the piece in which it starts does not hold its
	// end. The text often ends in a long one, so the first pieces are short.
	for size := 512; status == scan.More && end < len(text); size = end {
		var n int
		n, status = c.Feed(text[end:min(end+size, len(text))])
		end += n
	}
	if status == scan.More && c.End() == scan.Done {
		return end, scan.Done
	}
	return end, status
}

// A Prefix is the well-formed start of a value.
type Prefix struct {
	Text    []byte        // without half a character at its end; see WholeRunes
	Checker *scan.Checker // that has taken the text

	Plan          *plan.DecodePlan // of the value
	RejectsRepeat bool             // no object may repeat a key
	Coerces       bool             // a number or a boolean may come in a string
}

// Close returns the length of the text to keep, and appends what must follow it to
// dst. The length is 0 if nothing is left of the value.
func (p *Prefix) Close(dst []byte) (cut int, ending []byte) {
	text, state := p.Text, p.Checker.State()

	// tail is where the unfinished token starts, or else the end of the text.
	tail, inString := len(text), state == scan.InString || state == scan.InEscape || state == scan.InUnicode
	afterItem := state == scan.AfterElement || state == scan.AfterMember
	if inString {
		tail = int(p.Checker.StringStart())
	} else if !afterItem {
		tail = tokenStart(text)
	}
	var room [16]int
	open := openBrackets(room[:0], text[:tail], p.Checker.Depth())

	// Go down the open containers for as long as the plan takes them unfinished.
	var parent *plan.DecodePlan
	current := p.Plan
	for depth, start := range open {
		last := item{start: tail}
		if depth+1 < len(open) {
			last = itemAt(text, open[depth+1])
		} else if !afterItem {
			last = itemAt(text, tail)
		}
		container, ok := p.planForOpen(current, text[start:last.start])
		if !ok {
			return p.leaveOut(dst, open[:depth], parent, start)
		}
		parent, current = container, planOfItem(container, last.key)
	}

	if afterItem {
		return len(text), appendClosers(dst, text, open)
	}
	if inString && (len(open) == 0 || !isKeyAt(text, open[len(open)-1], tail)) {
		if _, ok := p.planForOpen(current, text[tail:]); ok {
			return wholeEscapes(text, state), appendClosers(append(dst, '"'), text, open)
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
