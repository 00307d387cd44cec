package encode

import (
	"slices"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// A pathTracker reads output in pieces that are cut anywhere, and knows the path
// to its end. It lets an error have a JSON Pointer after most of the output has
// gone to a writer. The zero pathTracker is at the start.
type pathTracker struct {
	levels   []pathLevel
	inString bool
	escaped  bool // the last byte was a backslash that starts an escape
}

// A pathLevel is an open object or array.
type pathLevel struct {
	object  bool
	inValue bool   // the colon has been seen
	index   int64  // of the current item
	name    []byte // as it is spelled, without quotes
}

func (t *pathTracker) clone() pathTracker {
	c := *t
	c.levels = slices.Clone(t.levels)
	return c
}

// maxVainSkips bounds how many searches for the end of a container may fail in one piece.
// Each failure reads the rest of the piece, which would be quadratic in deep output.
const maxVainSkips = 8

// advance reads the next piece of output. After {"a":[1,{"b": there are three levels, and
// the path is /a/1/b.
func (t *pathTracker) advance(text []byte) {
	var outside pathLevel
	for i, vain := 0, 0; i < len(text); i++ {
		top := &outside
		if len(t.levels) > 0 {
			top = &t.levels[len(t.levels)-1]
		}
		if t.inString {
			start := i
			for ; i < len(text) && (t.escaped || text[i] != '"'); i++ {
				t.escaped = !t.escaped && text[i] == '\\'
			}
			t.inString = i == len(text)
			if top.object && !top.inValue {
				top.name = append(top.name, text[start:i]...)
			}
			continue
		}
		switch c := text[i]; c {
		case '"':
			t.inString = true
		case ':':
			top.inValue = true
		case ',':
			top.index, top.inValue, top.name = top.index+1, false, nil
		case '}', ']':
			t.levels = t.levels[:max(len(t.levels)-1, 0)]
		case '{', '[':
			if vain < maxVainSkips {
				if end, _ := scan.SkipToClose(text, i+1); end >= 0 {
					i = end
					continue
				}
				vain++
			}
			t.levels = append(t.levels, pathLevel{object: c == '{'})
		}
	}
}

// describe sets the JSON Pointer of the place at the end of the output, and what kind of
// item is due there.
func (t *pathTracker) describe(place *fault.OutputPlace) {
	var pointer []byte
	for _, level := range t.levels {
		place.InArray, place.IsFirst = !level.object, level.index == 0
		if place.InArray {
			pointer = jsonpointer.AppendIndex(pointer, level.index)
		} else if level.inValue {
			pointer = jsonpointer.AppendKey(pointer, string(quote.AppendUnquoted(nil, level.name)))
		}
	}
	place.Pointer = string(pointer)
}
