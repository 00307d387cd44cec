package query

import (
	"bytes"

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

// An editor applies a change to text in one pass.
type editor struct {
	*change
	data   []byte
	pieces [][]byte // the result so far
	done   int      // how much of data the pieces account for
}

func (c *change) edit(data []byte) ([]byte, error) {
	e := editor{change: c, data: data, pieces: make([][]byte, 0, 3)}
	i := scan.Space(data, 0)
	if i == len(data) {
		return nil, e.malformed(0)
	}
	end, err := e.visit(item{i, i}, 0, 0)
	if err != nil {
		return nil, err
	}
	if scan.Space(data, end) < len(data) {
		return nil, e.malformed(0)
	}
	return bytes.Join(append(e.pieces, data[e.done:]), nil), nil
}

func (e *editor) malformed(depth int) error { return e.place(depth).explain(malformed, e.data) }

func (e *editor) replace(from, to int, text []byte) {
	e.pieces = append(e.pieces, e.data[e.done:max(from, e.done)], text)
	e.done = to
}

// visit applies the change to an item that the first depth steps lead to, and
// returns the item's end.
func (e *editor) visit(it item, depth int, closer byte) (int, error) {
	if depth < len(e.path) && e.data[it.value] != 'n' {
		return e.enter(it.value, depth+1)
	}
	end, _ := checkValue(e.data, it.value, depth, closer)
	switch {
	case end < 0:
		return 0, e.malformed(depth)
	case e.deletes() && depth == len(e.path):
		e.remove(it.start, end)
	case e.deletes(): // null holds nothing to delete
	case depth == len(e.path):
		e.replace(it.value, end, e.value)
	default:
		text, err := e.appendValue(nil, depth)
		if err != nil {
			return 0, err
		}
		e.replace(it.value, end, text)
	}
	return end, nil
}

// enter takes the step at depth into the value at open, and returns that value's end.
func (e *editor) enter(open, depth int) (int, error) {
	at, opener := e.place(depth), e.data[open]
	it, o := at.step.find(e.data, open)
	absent := o == missing
	for o == found {
		end, err := e.visit(it, depth, opener+toCloser)
		if err != nil {
			return 0, err
		}
		if opener == '{' {
			it, o = findMember(e.data, end, at.step.key)
		} else {
			it, o = findClose(e.data, end, ']')
		}
	}
	if o == misfit {
		return 0, at.explain(o, e.data[open:])
	}
	if o != missing {
		return 0, e.malformed(depth)
	}
	if absent && !e.deletes() {
		return it.start + 1, e.add(open, it.start, depth)
	}
	return it.start + 1, nil
}

// add puts a new item at the end of the container between two brackets.
func (e *editor) add(open, closing, depth int) error {
	end, count := spaceBefore(e.data, closing), 0
	if end > open+1 && e.data[open] == '[' && e.place(depth).step.index > 0 {
		_, commas := scan.SkipToClose(e.data, open+1)
		count = commas + 1
	}
	text, _, err := e.newItem(e.data[open], count, depth)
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
// that is left, the one after it.
func (e *editor) remove(start, end int) {
	from, to := start, end
	if before := spaceBefore(e.data, start); before > e.done && e.data[before-1] == ',' {
		from = spaceBefore(e.data, before-1)
	} else if after := scan.Space(e.data, end); e.data[after] == ',' {
		to = scan.Space(e.data, after+1)
	}
	e.replace(from, to, nil)
}
