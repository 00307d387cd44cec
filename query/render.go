package query

import (
	"bytes"

	"github.com/saker-go/json/internal/jsonc"
)

// A textWriter puts the text of an edited container together. Edits can leave a //
// comment without the line break that ended it, as when the 2 is deleted from
// "[1, // one\n2]". The writer then adds one, so that nothing lands inside the comment.
type textWriter struct {
	buf           []byte
	newline       string // the line ending to add
	inLineComment bool   // buf ends in a // comment
}

// write appends text, on a new line if it would otherwise continue a // comment.
func (w *textWriter) write(text []byte) {
	if w.inLineComment && len(text) > 0 {
		w.inLineComment = false
		if text[0] != '\n' && text[0] != '\r' {
			w.breakLine()
			text = bytes.TrimLeft(text, " \t")
		}
	}
	w.buf = append(w.buf, text...)
}

// breakLine starts a new line with the indentation of the current one.
func (w *textWriter) breakLine() {
	line := w.buf[bytes.LastIndexAny(w.buf, "\r\n")+1:]
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	w.buf = append(append(w.buf, w.newline...), indent[:min(len(indent), maxIndent)]...)
}

// trivia is write for text that consists of white space and comments.
func (w *textWriter) trivia(text []byte) {
	w.write(text)
	for i := 0; i < len(text); {
		start, end := jsonc.NextComment(text, i)
		if start == end {
			return
		}
		w.inLineComment, i = end == len(text) && text[start+1] == '/', end
	}
}

// gap writes all that stands between the values of two items, including the second one's key.
func (w *textWriter) gap(previous, next *frame, comma bool) {
	w.trivia(previous.afterValue)
	trail := previous.trail
	if comma {
		if hasLineBreak(next.beforeComma) { // the comma starts a line, so the previous line's comments come first
			w.trivia(trail)
			trail = nil
		}
		w.write(next.beforeComma)
		w.write([]byte{','})
	}
	w.trivia(trail)
	for piece := range next.orphans.pieces {
		w.trivia(piece)
	}
	w.trivia(next.above)
	w.write(next.space)
	w.write(next.name)
}

// appendTo appends the current text of n.
func (n *node) appendTo(dst []byte) []byte {
	if !n.edited {
		return append(dst, n.text...)
	}
	t := n.table()
	if t.edges != nil {
		return t.appendReshaped(dst)
	}
	copied := 0
	for slot := range t.values {
		if child := t.values[slot].Load(); child != nil {
			s := t.spans[slot]
			dst, copied = child.appendTo(append(dst, t.text[copied:s.value]...)), s.end
		}
	}
	return append(dst, t.text[copied:]...)
}

// appendReshaped appends the current text of a container that has gained or lost items.
func (t *table) appendReshaped(dst []byte) []byte {
	w, previous := textWriter{buf: append(dst, t.text[0]), newline: t.edges.newline}, -1
	writeGap := func(next frame, comma bool) {
		before := frame{trail: t.edges.head}
		if previous >= 0 {
			before = t.readFrame(previous)
		}
		w.gap(&before, &next, comma && previous >= 0)
	}
	for slot := range t.slots {
		if previous >= 0 && slot == previous+1 && !t.hasFrame(previous) && !t.hasFrame(slot) {
			// These two were neighbours in t.text, and what is between them has not changed.
			w.write(t.text[t.spans[previous].end:t.spans[slot].value])
		} else {
			writeGap(t.readFrame(slot), true)
		}
		if child := t.values[slot].Load(); child != nil && child.edited {
			if w.inLineComment {
				w.breakLine()
			}
			w.buf, w.inLineComment = child.appendTo(w.buf), false
		} else {
			w.write(t.valueText(slot))
		}
		previous = slot
	}
	writeGap(t.edges.end, t.edges.trailingComma)
	w.write(t.text[len(t.text)-1:])
	return w.buf
}
