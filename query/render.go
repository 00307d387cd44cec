package query

import (
	"bytes"
	"cmp"

	"github.com/saker-go/json/internal/jsonc"
)

// A textWriter puts a Document's text together. Whatever edits have brought side
// by side, it lets nothing land inside a comment.
type textWriter struct {
	buf           []byte
	source        []byte // shows the line ending while buf has none
	inLineComment bool   // buf ends in a // comment
}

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

// breakLine starts a line as the current one was started.
func (w *textWriter) breakLine() {
	start := bytes.LastIndexByte(w.buf, '\n') + 1
	end := len(w.buf) - len(bytes.TrimLeft(w.buf[start:], " \t"))
	newline, indent := lineStart(w.buf[:end])
	if newline == "" {
		newline, _ = lineStart(w.source[:bytes.IndexByte(w.source, '\n')+1])
		newline, indent = cmp.Or(newline, "\n"), ""
	}
	w.buf = append(append(w.buf, newline...), indent...)
}

// trivia writes white space and comments.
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

func (w *textWriter) rope(r *rope) {
	for ; r != nil; r = r.right {
		w.rope(r.left)
		w.trivia(r.text)
	}
}

// gap writes what stands between two values, up to the name of the second.
func (w *textWriter) gap(previous, next *frame, comma bool) {
	w.trivia(previous.afterValue)
	trail := previous.trail
	if comma {
		if hasLineBreak(next.beforeComma) { // a style that puts commas first
			w.trivia(trail)
			trail = nil
		}
		w.write(next.beforeComma)
		w.write([]byte{','})
	}
	w.trivia(trail)
	w.rope(next.orphans)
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

// appendReshaped is appendTo for a container that has gained or lost items.
func (t *table) appendReshaped(dst []byte) []byte {
	w, previous := textWriter{buf: append(dst, t.text[0]), source: t.text}, -1
	writeGap := func(next frame, comma bool) {
		before := frame{trail: t.edges.head}
		if previous >= 0 {
			before = t.readFrame(previous)
		}
		w.gap(&before, &next, comma && previous >= 0)
	}
	for slot := range t.slots {
		if previous >= 0 && slot == previous+1 && !t.hasFrame(previous) && !t.hasFrame(slot) {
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
