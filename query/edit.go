package query

import (
	"bytes"
	"slices"

	"github.com/saker-go/json/internal/scan"
)

// Set returns a copy of data with value, encoded as by Marshal, at path. All
// other bytes stay as they were. To insert JSON text, pass a json.RawMessage.
//
// A new key goes at the end of its object. [End], or an index equal to an
// array's length, appends to it; a greater index is [ErrNotFound]. Where the
// path meets nothing or null, Set creates an object for a key, and an array for
// End or 0. Any other value that a step does not fit is [ErrType].
//
// If an object on the path repeats the key, Set follows every duplicate, so that
// all readers see the new value.
func Set(data []byte, value any, path ...any) ([]byte, error) {
	c, err := newSet(value, path)
	if err != nil {
		return nil, err
	}
	return c.edit(data)
}

// Delete returns a copy of data without the member or element at path and its
// comma. All other bytes stay as they were. If an object on the path repeats the
// key, Delete follows every duplicate, so that no reader finds the value.
//
// It is not an error if the path meets nothing or null. Any other value that a
// step does not fit is [ErrType].
func Delete(data []byte, path ...any) ([]byte, error) {
	c, err := newDelete(path)
	if err != nil {
		return nil, err
	}
	return c.edit(data)
}

// An editor holds a text and the replacements made in it so far, from left to
// right. The result is data[:from], middle and data[to:]. It is kept apart from
// the change so that the caller's path does not escape to the heap.
type editor struct {
	data     []byte
	from, to int
	middle   []byte
}

func (e *editor) replace(from, to int, text []byte) {
	if e.to == 0 {
		e.from, e.middle = from, slices.Clip(text) // most edits are one replacement, which needs no copy
	} else {
		e.middle = append(append(e.middle, e.data[e.to:max(from, e.to)]...), text...)
	}
	e.to = to
}

// edit applies c to data in one pass.
func (c *change) edit(data []byte) ([]byte, error) {
	e := editor{data: data}
	i := rootStart(data)
	if i == len(data) {
		return nil, numberedStep{}.explain(malformed, data)
	}
	end, err := c.visit(&e, item{i, i}, 0, 0)
	if err != nil {
		return nil, err
	}
	if scan.Space(data, end) < len(data) {
		return nil, numberedStep{}.explain(malformed, data)
	}
	return bytes.Join([][]byte{data[:e.from], e.middle, data[e.to:]}, nil), nil
}

// visit applies the change to an item that the first depth steps lead to, and
// returns the item's end.
func (c *change) visit(e *editor, it item, depth int, closer byte) (int, error) {
	if depth < len(c.path) && e.data[it.value] != 'n' {
		return c.enter(e, it.value, depth+1)
	}
	end, _ := checkValue(e.data, it.value, depth, closer)
	switch {
	case end < 0:
		return 0, c.stepAt(depth).explain(malformed, e.data)
	case c.deletes() && depth == len(c.path):
		e.remove(it.start, end)
	case c.deletes(): // null holds nothing to delete
	case depth == len(c.path):
		e.replace(it.value, end, c.value)
	default:
		text, err := c.appendValue(nil, depth)
		if err != nil {
			return 0, err
		}
		e.replace(it.value, end, text)
	}
	return end, nil
}

// enter takes the step at depth into the value at open, and returns that value's end.
func (c *change) enter(e *editor, open, depth int) (int, error) {
	at, opener := c.stepAt(depth), e.data[open]
	it, o := at.step.find(e.data, open)
	absent := o == missing
	for o == found {
		end, err := c.visit(e, it, depth, opener+toCloser)
		if err != nil {
			return 0, err
		}
		if opener == '{' {
			it, o = findMember(e.data, end, at.step.key)
		} else {
			it, o = findClose(e.data, end, ']')
		}
	}
	if o == wrongKind {
		return 0, at.explain(o, e.data[open:])
	}
	if o != missing {
		return 0, at.explain(malformed, e.data)
	}
	if absent && !c.deletes() {
		return it.start + 1, c.add(e, open, it.start, depth)
	}
	return it.start + 1, nil
}

// add puts a new item at the end of the container between two brackets.
func (c *change) add(e *editor, open, closing, depth int) error {
	end, count := spaceBefore(e.data, closing), 0
	if e.data[end-1] == ',' {
		return c.stepAt(depth).explain(malformed, e.data)
	}
	if end > open+1 && e.data[open] == '[' && c.stepAt(depth).step.index > 0 {
		_, commas := scan.SkipToClose(e.data, open+1)
		count = commas + 1
	}
	text, _, err := c.newItem(e.data[open], count, depth)
	if err != nil {
		return err
	}
	if end == open+1 {
		text = text[len(","):]
	}
	e.replace(end, end, text)
	return nil
}

// remove cuts out an item with the separator before it or, if it is the first
// that is left, the one after it. The only item takes the space before it.
func (e *editor) remove(start, end int) {
	from, to := start, end
	if before := spaceBefore(e.data, start); before > e.to && e.data[before-1] == ',' {
		from = spaceBefore(e.data, before-1)
	} else if after := scan.Space(e.data, end); e.data[after] == ',' {
		to = scan.Space(e.data, after+1)
	} else {
		e.replace(from, to, nil)
		if e.middle = e.middle[:spaceBefore(e.middle, len(e.middle))]; len(e.middle) == 0 {
			e.from = spaceBefore(e.data, e.from)
		}
		return
	}
	e.replace(from, to, nil)
}
