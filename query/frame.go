package query

import (
	"bytes"

	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/scan"
)

// A frame is the text around one item of a container: its key, white space and comments.
// An edit that adds or removes an item adds or removes its frame. Commas are not part of
// any frame, since they are written wherever two items meet. The fields are in the order
// of the text. For the member "b" in
//
//	"a": 1 ,
//	// about b
//	"b": 2 /* two */, // more
//
// beforeComma is " ", above is "\n// about b", space is "\n", name is `"b": `, afterValue
// is " /* two */" and trail is " // more". So a field that holds comments includes the
// white space before each, and none after the last.
//
// A frame that a table holds is never changed, only replaced.
type frame struct {
	beforeComma []byte // white space before the comma that precedes the item
	orphans     *rope  // the comments of deleted items that stood before this one
	above       []byte // comments before the item
	space       []byte // white space right before the item
	name        []byte // from a member's key up to its value
	afterValue  []byte // comments between the value and the next comma
	trail       []byte // comments after that comma which end the line
}

// edges holds the text of a container that is in no item's frame.
type edges struct {
	head          []byte // comments after the opening bracket, on its line
	end           frame  // what comes before the closing bracket, as if that were an item
	trailingComma bool
	newline       string // the container's line ending; only set for JSONC
}

// A gap is the text between two items, or between an item and a bracket, divided between
// their frames. It fills in afterValue and trail of previous, and beforeComma, above and
// space of next.
type gap struct {
	previous, next frame
	comma          bool // the text has one
}

// splitGap divides the text of a gap, such as " /* two */, // more\n  ".
func splitGap(text []byte) (g gap) {
	end := commentsEnd(text)
	if comma := scan.Space(text, end); comma < len(text) {
		g.previous.afterValue, g.next.beforeComma, g.comma = text[:end], text[end:comma], true
		text = text[comma+1:]
	}
	if !hasLineBreak(g.next.beforeComma) { // otherwise the comma starts the next item's line
		end = trailEnd(text)
		g.previous.trail, text = text[:end], text[end:]
	}
	end = commentsEnd(text)
	g.next.above, g.next.space = text[:end], text[end:]
	return g
}

func hasLineBreak(text []byte) bool { return bytes.ContainsAny(text, "\r\n") }

// commentsEnd returns the end of the last of the comments that text starts with, or 0 if
// there is none. White space may come before each.
func commentsEnd(text []byte) (last int) {
	for {
		start, end := jsonc.NextComment(text, last)
		if start == end {
			return last
		}
		last = end
	}
}

// trailEnd returns the end of the comments on the first line of text, if nothing else follows
// them on that line. Otherwise it returns 0, as for the comment in [1, /* two */ 2].
func trailEnd(text []byte) (last int) {
	for {
		start, end := jsonc.NextComment(text, last)
		switch {
		case last == 0 && start == end:
			return 0
		case hasLineBreak(text[last:start]):
			return last
		case start == end:
			return 0
		}
		last = end
	}
}

// gapBefore returns the gap before an item of t.text. For the slot len(t.spans) it
// returns the gap before the closing bracket.
func (t *table) gapBefore(slot int) gap {
	from, to := 1, len(t.text)-1
	if slot > 0 {
		from = t.spans[slot-1].end
	}
	if slot < len(t.spans) {
		return splitGap(t.text[from:t.spans[slot].start])
	}
	// No item follows, so comments that go on from the previous text stay with that, even
	// though they do not end the line: [1 /* one */], [1, /* one */] and [ /* none */ ].
	g := splitGap(t.text[from:to])
	if hasLineBreak(g.next.beforeComma) || hasLineBreak(g.next.above[:scan.Space(g.next.above, 0)]) || len(g.next.above) == 0 {
		return g
	}
	if slot > 0 && !g.comma {
		g.previous.afterValue = g.next.above
	} else {
		g.previous.trail = g.next.above
	}
	g.next.above = nil
	return g
}

// hasFrame reports whether t.frames has the slot's frame, which then overrides t.text.
func (t *table) hasFrame(slot int) bool { return slot < len(t.frames) && t.frames[slot] != nil }

// readFrame returns a slot's frame. It does not change t, so readers may call it.
func (t *table) readFrame(slot int) frame {
	if t.hasFrame(slot) {
		return *t.frames[slot]
	}
	f, after := t.gapBefore(slot).next, t.gapBefore(slot+1).previous
	f.name, f.afterValue, f.trail = t.text[t.spans[slot].start:t.spans[slot].value], after.afterValue, after.trail
	return f
}

// frame returns a slot's frame and stores it in t, so that edits read no gap twice.
func (t *table) frame(slot int) frame {
	if !t.hasFrame(slot) {
		t.setFrame(slot, t.readFrame(slot), nil)
	}
	return *t.frames[slot]
}

// readEdges reads t's edges from its text.
func (t *table) readEdges() *edges {
	last := t.gapBefore(len(t.spans))
	e := &edges{head: t.gapBefore(0).previous.trail, end: last.next, trailingComma: last.comma}
	if t.jsonc {
		e.newline = lineEnding(t.text)
	}
	return e
}

// lead returns the white space that shows how the item is indented. That is f.space, except
// in a line like `/* old */ "a": 1`, where it is the white space before the comment.
func (f *frame) lead() []byte {
	if newline, _ := lineStart(f.space); newline != "" || len(f.above) == 0 {
		return f.space
	}
	return leadingSpace(f.above)
}

// leadingSpace returns the white space that text starts with, up to maxIndent bytes.
func leadingSpace(text []byte) []byte {
	return text[:scan.Space(text[:min(len(text), maxIndent)], 0)]
}

// enterSlot turns l from the layout of the container t into that of one of its items.
func (l *layout) enterSlot(t *table, slot int) {
	first := slot == t.slotAt(0)
	if t.jsonc || t.hasFrame(slot) {
		f := t.frame(slot)
		l.enter(f.lead(), f.name, first)
		return
	}
	s := t.spans[slot]
	l.enter(t.text[:s.start], t.text[s.start:s.value], first)
}

// imitateNode makes l follow the layout inside n, if n is a container with an item.
func (l *layout) imitateNode(n *node) {
	if n.isShortText() {
		l.imitateText(n.text, 0)
	} else if scan.IsOpener(n.text[0]) && n.table().count > 0 {
		inner, t := *l, n.table()
		inner.enterSlot(t, t.slotAt(0))
		l.imitate(inner)
	}
}

// comments returns the text that stays when f's item is deleted: all of its comments, or
// nil if it has none. Those above the item keep their lines, and a blank line after them.
// Those on its line start where it started:
//
//	// about b
//	"b": /* new */ 2, // more
//
// becomes
//
//	// about b
//	/* new */ // more
func (f *frame) comments() *rope {
	var beforeColon, afterColon []byte
	if len(f.name) > 0 {
		keyEnd, _ := scan.String(f.name, 0)
		rest := f.name[keyEnd:]
		beforeColon = rest[:commentsEnd(rest)]
		rest = rest[scan.Space(rest, len(beforeColon))+len(":"):]
		afterColon = rest[:commentsEnd(rest)]
	}
	var beside *rope
	for _, text := range [...][]byte{beforeColon, afterColon, f.afterValue, f.trail} {
		if beside == nil && len(text) > 0 {
			beside, text = newRope(f.space), text[scan.Space(text, 0):]
		}
		beside = join(beside, newRope(text))
	}
	if beside == nil && len(f.above) > 0 {
		beside = newRope(blankLines(f.space))
	}
	return join(join(f.orphans, newRope(f.above)), beside)
}

// blankLines returns white space without its last line break and what follows that, or
// nil if it has no blank line. For "\n\n  " it returns "\n".
func blankLines(space []byte) []byte {
	last := max(bytes.LastIndexAny(space, "\r\n"), 0)
	if bytes.HasSuffix(space[:last], []byte("\r")) && space[last] == '\n' {
		last--
	}
	if !hasLineBreak(space[:last]) {
		return nil
	}
	return space[:last]
}

// commentLead returns the line break and indentation before the first comment in front of
// f's item, or nil if there is none or it does not start a line.
func (f *frame) commentLead() []byte {
	lead := leadingSpace(f.above)
	if f.orphans != nil {
		lead = leadingSpace(f.orphans.first)
	}
	if newline, _ := lineStart(lead); newline == "" {
		return nil
	}
	return lead
}
