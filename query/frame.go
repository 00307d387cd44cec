package query

import (
	"bytes"

	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/scan"
)

// A frame is the text that belongs to an item besides its value, and so comes and
// goes with it. Commas belong to no item: they are written where they are due.
// Frames never change once a table has them. The fields are in the text's order:
//
//	"a": 1 ,                        beforeComma is " "
//	// about b                      above, with the line break before it
//	"b": 2 /* two */, // more       space, name, afterValue and trail
type frame struct {
	beforeComma []byte // white space before the comma that precedes the item
	orphans     *rope  // comments that deleted items have left behind
	above       []byte // comments before the item, with the white space before each
	space       []byte // white space right before the item
	name        []byte // from a member's key up to its value
	afterValue  []byte // comments between the value and its comma
	trail       []byte // comments after that comma which end the line
}

// edges has the parts of a container that belong to no item.
type edges struct {
	head          []byte // comments after the opening bracket which end the line
	end           frame  // what comes before the closing bracket, as if that were an item
	trailingComma bool
}

// A rope is a text made of left, text and right. Joining two costs the same
// however long they are. The nil rope is empty.
type rope struct {
	left, right *rope
	text        []byte
}

// A gap is the text between two items, or an item and a bracket, shared out
// between them. Of previous it has afterValue and trail, and of next the rest.
type gap struct {
	previous, next frame
	comma          bool
}

func splitGap(text []byte) (g gap) {
	end := commentsEnd(text)
	if i := scan.Space(text, end); i < len(text) {
		g.previous.afterValue, g.next.beforeComma, g.comma, text = text[:end], text[end:i], true, text[i+1:]
	}
	if !hasLineBreak(g.next.beforeComma) { // or else the comma starts the next item's line
		end = trailEnd(text)
		g.previous.trail, text = text[:end], text[end:]
	}
	end = commentsEnd(text)
	g.next.above, g.next.space = text[:end], text[end:]
	return g
}

func hasLineBreak(text []byte) bool { return bytes.ContainsAny(text, "\r\n") }

// commentsEnd returns the end of the comments that text starts with, or 0.
func commentsEnd(text []byte) (last int) {
	for {
		start, end := jsonc.NextComment(text, last)
		if start == end {
			return last
		}
		last = end
	}
}

// trailEnd is commentsEnd for the first line of text. It is 0 if that line goes
// on, as in [1, /* two */ 2].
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

// gapBefore returns the gap before a slot of t's text, or with len(t.spans) the last one.
func (t *table) gapBefore(slot int) gap {
	from, to := 1, len(t.text)-1
	if slot > 0 {
		from = t.spans[slot-1].end
	}
	if slot < len(t.spans) {
		to = t.spans[slot].start
	}
	g := splitGap(t.text[from:to])
	if slot > 0 && slot == len(t.spans) && !g.comma && !hasLineBreak(t.text[from:to]) {
		g.previous.afterValue, g.next.above = g.next.above, nil // [1 /* one */]
	}
	return g
}

// hasFrame reports whether t holds a slot's frame, which its text then may not match.
func (t *table) hasFrame(slot int) bool { return slot < len(t.frames) && t.frames[slot] != nil }

// readFrame returns a slot's frame without changing t.
func (t *table) readFrame(slot int) frame {
	if t.hasFrame(slot) {
		return *t.frames[slot]
	}
	f, after := t.gapBefore(slot).next, t.gapBefore(slot+1).previous
	f.name, f.afterValue, f.trail = t.text[t.spans[slot].start:t.spans[slot].value], after.afterValue, after.trail
	return f
}

// frame is readFrame for edits. It keeps the frame, so that no gap is read twice.
func (t *table) frame(slot int) frame {
	if !t.hasFrame(slot) {
		t.setFrame(slot, t.readFrame(slot), nil)
	}
	return *t.frames[slot]
}

// readEdges returns t's edges without changing t.
func (t *table) readEdges() edges {
	if t.edges != nil {
		return *t.edges
	}
	last := t.gapBefore(len(t.spans))
	return edges{head: t.gapBefore(0).previous.trail, end: last.next, trailingComma: last.comma}
}

// lead returns text that ends in the white space by which the item is laid out.
// In a line like `/* old */ "a": 1`, that is the space before the comment.
func (f *frame) lead() []byte {
	if newline, _ := lineStart(f.space); newline != "" || len(f.above) == 0 {
		return f.space
	}
	return f.above[:scan.Space(f.above[:min(len(f.above), maxIndent)], 0)]
}

// enterSlot is enter for an item of t.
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

// imitateNode is imitate for a value of a Document, if that has an item.
func (l *layout) imitateNode(n *node) {
	if n.isShortText() {
		l.imitateText(n.text, 0)
	} else if isOpener(n.text[0]) && n.table().count > 0 {
		inner, t := *l, n.table()
		inner.enterSlot(t, t.slotAt(0))
		l.imitate(inner)
	}
}

// splitAbove parts the comments above an item into those that are about it, and
// the others, which outlive it. The others are all that stands above a blank line,
// such as a heading, and all down to the last line of commented-out JSON.
func (f *frame) splitAbove() (others *rope, own []byte) {
	others = f.orphans
	if len(f.above) == 0 {
		return others, nil
	}
	if n := blankLinesEnd(f.space); n > 0 {
		return &rope{left: others, text: f.above, right: &rope{text: f.space[:n]}}, nil
	}
	cut := 0
	for i := 0; i < len(f.above); {
		start, end := jsonc.NextComment(f.above, i)
		if n := blankLinesEnd(f.above[i:start]); n > 0 && i > 0 {
			cut = i + n
		}
		if looksLikeJSON(f.above[start:end]) {
			cut = end
		}
		i = end
	}
	if cut > 0 {
		others = &rope{left: others, text: f.above[:cut]}
	}
	return others, f.above[cut:]
}

// blankLinesEnd returns the start of the last line break in white space that has
// more than one, or 0.
func blankLinesEnd(space []byte) int {
	last := bytes.LastIndexByte(space, '\n')
	if last <= bytes.IndexByte(space, '\n') {
		return 0
	}
	return len(bytes.TrimSuffix(space[:last], []byte("\r")))
}

// looksLikeJSON reports whether a comment is one like `// "strict": true,` or `// },`.
func looksLikeJSON(comment []byte) bool {
	body := bytes.TrimSpace(comment[len("//"):])
	if len(body) == 0 || body[0] != '"' {
		return len(body) > 0 && (body[0] == '}' || body[0] == ']')
	}
	end, _ := scan.String(body, 0)
	return end > 0 && (end == len(body) || body[end] == ':' || body[end] == ',')
}

// takeComments gives f, the frame of an item with the layout l, the comments that
// are about the item framed by old, if there are any.
func (f *frame) takeComments(old *frame, l *layout) {
	_, own := old.splitAbove()
	var above textWriter
	hoist := func(text []byte) {
		for i := 0; i < len(text); {
			start, end := jsonc.NextComment(text, i)
			i = max(end, start+1)
			if start < end { // anything else is a name's colon
				above.trivia(l.appendSeparator(nil))
				above.trivia(text[start:end])
			}
		}
	}
	hoist(own)
	if len(old.name) > 0 {
		keyEnd, _ := scan.String(old.name, 0)
		hoist(old.name[keyEnd:])
	}
	if len(above.buf) > 0 {
		f.orphans, _ = f.splitAbove()
		f.above, f.space = above.buf, []byte(" ")
		if l.ownLine {
			f.space = l.appendSeparator(nil)
		}
	}
	if len(old.afterValue)+len(old.trail) > 0 {
		f.afterValue, f.trail = old.afterValue, old.trail
	}
}
