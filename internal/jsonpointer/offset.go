package jsonpointer

import (
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// A Step is one member of an object or one element of an array.
type Step struct {
	Key   string // unescaped
	Index int    // -1 for a member
	Value int    // the offset of the value, or -1 if it starts after the place
}

// AtOffset returns the steps to the key or value that holds data[offset]. If the
// offset is that of a closing bracket or of a separator, they lead to the
// enclosing array or object. The text before offset must be the start of a valid
// document.
//
// Engines keep no path while they decode. They work it out from the offset of
// an error, so success pays nothing for it.
func AtOffset(data []byte, offset int) []Step { return NewWalker(data).To(offset) }

// A Walker is AtOffset for several offsets in one pass.
type Walker struct {
	data []byte
	next int // the offset of the first token not yet passed
	open []level
}

// A level is an open array or object.
type level struct {
	object     bool
	index      int // of the current item
	key, value int // offsets, or -1
}

// NewWalker returns a Walker at the start of data.
func NewWalker(data []byte) *Walker { return &Walker{data: data} }

// To returns the steps to an offset, which must not be lower than the one before.
func (w *Walker) To(offset int) []Step {
	data, open := w.data, w.open
	i := scan.Space(data, w.next)
	for ; i <= offset && i < len(data); i = scan.Space(data, i) {
		c, start, top := data[i], i, &level{}
		if len(open) > 0 {
			top = &open[len(open)-1]
		}
		i++
		switch {
		case c == ':':
		case c == ',':
			top.index, top.key, top.value = top.index+1, -1, -1
		case (c == ']' || c == '}') && len(open) > 0:
			open = open[:len(open)-1]
		case c == '[' || c == '{':
			top.value = start
			open = append(open, level{object: c == '{', key: -1, value: -1})
		case c == '"':
			i, _ = scan.String(data, start)
			if i < 0 {
				i = len(data)
				if top.object && top.key < 0 {
					break
				}
			}
			if top.object && top.key < 0 {
				top.key = start
			} else {
				top.value = start
			}
		default:
			top.value = start
			for i < len(data) && data[i] > ' ' && data[i] != ',' && data[i] != ']' && data[i] != '}' {
				i++
			}
		}
	}
	w.next, w.open = i, open

	steps := make([]Step, 0, len(open))
	for _, l := range open {
		switch {
		case l.key >= 0:
			end, _ := scan.String(data, l.key)
			steps = append(steps, Step{string(quote.AppendUnquoted(nil, data[l.key+1:end-1])), -1, l.value})
		case !l.object && l.value >= 0:
			steps = append(steps, Step{"", l.index, l.value})
		}
	}
	return steps
}

// Format spells steps as a pointer.
func Format(steps []Step) string {
	var pointer []byte
	for _, s := range steps {
		if s.Index >= 0 {
			pointer = AppendIndex(pointer, int64(s.Index))
		} else {
			pointer = AppendKey(pointer, s.Key)
		}
	}
	return string(pointer)
}
