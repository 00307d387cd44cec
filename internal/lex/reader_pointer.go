package lex

import (
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// keySaved replaces the position of a key that is not in the window.
const keySaved = -1

// saveKeys copies the keys of the open objects before the window slides. Noting
// only positions until then keeps Pointer from costing Next anything.
func (r *Reader) saveKeys() {
	for ; r.saved < len(r.outer); r.saved++ {
		r.saveKey(&r.outer[r.saved], r.saved)
	}
	r.saveKey(&r.level, len(r.outer))
}

func (r *Reader) saveKey(l *level, depth int) {
	if l.after != afterMember || l.key == keySaved {
		return
	}
	if missing := depth + 1 - len(r.names); missing > 0 {
		r.names = append(r.names, make([][]byte, missing)...)
	}
	r.names[depth] = append(r.names[depth][:0], r.quotedKey(l, depth)...)
	l.key = keySaved
}

func (r *Reader) quotedKey(l *level, depth int) []byte {
	if l.key == keySaved {
		return r.names[depth]
	}
	end, _ := scan.String(r.in.Buf, l.key)
	return r.in.Buf[l.key:end]
}

// Pointer returns the JSON Pointer of the value that was last read, begun,
// ended or peeked at. A key stands for its value.
func (r *Reader) Pointer() string {
	var pointer []byte
	for depth, l := range r.outer {
		pointer = r.appendStep(pointer, l, depth)
	}
	innermost, s := r.level, r.state
	if s == failed {
		s = r.stopped
		if r.fault.Offset == r.Offset() && r.fault.State == scan.NextElement {
			s = arrayStart // no element has begun
		}
	}
	switch s {
	case objectStart, arrayStart, beforeKey:
		return string(pointer)
	case beforeValue:
		innermost.count++
	}
	return string(r.appendStep(pointer, innermost, len(r.outer)))
}

func (r *Reader) appendStep(pointer []byte, l level, depth int) []byte {
	switch l.after {
	case afterElement:
		return jsonpointer.AppendIndex(pointer, l.count-1)
	case afterMember:
		key := r.quotedKey(&l, depth)
		name := quote.AppendUnquoted(nil, key[1:len(key)-1])
		return jsonpointer.AppendKey(pointer, string(name))
	}
	return pointer
}
