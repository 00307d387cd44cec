package query

import (
	"bytes"
	"slices"

	"github.com/saker-go/json/internal/scan"
)

// Set returns a copy of data with value at path. All other bytes stay as they
// were. A Go value is encoded as by Marshal, without escaping HTML, and gets the
// document's white space. JSON text goes in as spelled: pass a json.RawMessage, a
// [Value] or a [Document].
//
// A new key goes at the end of its object. [End], or an index equal to an
// array's length, appends to it; a greater index is [ErrNotFound]. A new item is
// laid out like the one before it. Where the path meets nothing or null, Set
// creates an object for a key, and an array for End or 0. Any other value that a
// step does not fit is [ErrType].
//
// If an object on the path repeats the key, Set follows every duplicate, so that
// all readers see the new value. Writing more than 16 MiB and about four times the
// length of data and value in that way is [ErrLimit].
func Set(data []byte, value any, path ...any) ([]byte, error) {
	c, err := newSet(value, path, false)
	if err != nil {
		return nil, err
	}
	return c.editText(data)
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
	return c.editText(data)
}

// A splicer collects replacements in a text, which must be made from left to right. The
// result is data[:from] + middle + data[to:], where middle runs from the start of the first
// replacement to the end of the last. Until the first, to is 0.
//
// It is not part of change, so that the caller's path does not escape to the heap.
type splicer struct {
	data     []byte
	from, to int
	middle   []byte
}

// replace puts text in place of data[from:to].
func (s *splicer) replace(from, to int, text []byte) {
	if s.to == 0 {
		s.from, s.middle = from, slices.Clip(text) // most edits are one replacement, which needs no copy
	} else {
		s.middle = append(append(s.middle, s.data[s.to:max(from, s.to)]...), text...)
	}
	s.to = to
}

// remove cuts out the item data[start:end], and one separator with it:
//   - the comma before it, if an earlier item remains: [1, 2] becomes [1];
//   - otherwise the comma after it, if there is one: [1, 2] becomes [2];
//   - otherwise the white space after the opening bracket: [ 1] becomes [].
func (s *splicer) remove(start, end int) {
	if before := scan.SpaceBefore(s.data, start); before > s.to && s.data[before-1] == ',' {
		s.replace(scan.SpaceBefore(s.data, before-1), end, nil)
		return
	}
	if after := scan.Space(s.data, end); s.data[after] == ',' {
		s.replace(start, scan.Space(s.data, after+1), nil)
		return
	}
	s.replace(start, end, nil)
	s.middle = s.middle[:scan.SpaceBefore(s.middle, len(s.middle))]
	if len(s.middle) == 0 {
		s.from = scan.SpaceBefore(s.data, s.from)
	}
}

func (s *splicer) result() []byte {
	return bytes.Join([][]byte{s.data[:s.from], s.middle, s.data[s.to:]}, nil)
}

// editText applies c to a whole document in one pass.
func (c *change) editText(data []byte) ([]byte, error) {
	s := splicer{data: data}
	i := rootStart(data)
	if i == len(data) {
		return nil, numberedStep{}.explain(malformed, data)
	}
	l := rootLayout(data[:i])
	end, err := c.visit(&s, item{i, i}, 0, 0, &l)
	if err != nil {
		return nil, err
	}
	if scan.Space(data, end) < len(data) {
		return nil, numberedStep{}.explain(malformed, data)
	}
	return s.result(), nil
}

// visit applies the change to the item that the first depth steps lead to, and returns the
// item's end. closer is the closing bracket of the item's container. l is the item's
// layout, which visit may change.
func (c *change) visit(s *splicer, it item, depth int, closer byte, l *layout) (int, error) {
	if depth < len(c.path) && s.data[it.value] != 'n' {
		return c.enter(s, it.value, depth+1, l)
	}
	end, _ := checkValue(s.data, it.value, depth, closer)
	switch {
	case end < 0:
		return 0, c.stepAt(depth).explain(malformed, s.data)
	case c.deletes() && depth == len(c.path):
		s.remove(it.start, end)
	case c.deletes(): // null holds nothing to delete
	case !c.writesContainer(depth), depth == len(c.path) && c.isSpelled(s.data[it.value:end]):
		s.replace(it.value, end, c.value.text)
	default:
		l.imitateText(s.data, it.value)
		text, err := c.appendValue(nil, depth, l)
		if err != nil {
			return 0, err
		}
		s.replace(it.value, end, text)
	}
	return end, nil
}

// enter takes step number depth into the value at s.data[open], whose layout is outer. It
// visits every item that the step leads to, or adds one, and returns the value's end.
func (c *change) enter(s *splicer, open, depth int, outer *layout) (int, error) {
	at, opener := c.stepAt(depth), s.data[open]
	it, o := at.step.find(s.data, open)
	absent := o == missing
	var l layout
	for o == found {
		// Only a repeated key brings the edit here with text already written.
		if limit := baseBudget + budgetPerInput*int64(len(s.data)+len(c.value.text)); int64(len(s.middle)) > limit {
			return 0, at.wrap(overBudget(limit))
		}
		l = *outer
		if c.writesContainer(depth) {
			l.enterText(s.data, it)
		}
		end, err := c.visit(s, it, depth, opener+toCloser, &l)
		if err != nil {
			return 0, err
		}
		if opener == '{' {
			it, o = findMember(s.data, end, at.step.key)
		} else {
			it, o = findClose(s.data, end, ']')
		}
	}
	if o == wrongKind {
		return 0, at.explain(o, s.data[open:])
	}
	if o != missing {
		return 0, at.explain(malformed, s.data)
	}
	if absent && !c.deletes() {
		return it.start + 1, c.add(s, open, it.start, depth, *outer)
	}
	return it.start + 1, nil
}

// add appends a new item to the container whose brackets are at open and closing, and whose
// layout is l.
func (c *change) add(s *splicer, open, closing, depth int, l layout) (err error) {
	at, data, end := c.stepAt(depth), s.data, scan.SpaceBefore(s.data, closing)
	text := make([]byte, 0, 32+len(at.step.key)+len(c.value.text))
	var last item
	var after []byte
	count := 0
	if end == open+1 {
		text, after = l.enterEmpty(data[end:closing])
	} else {
		// Find the last item, and copy the white space around the comma before it.
		_, commas := scan.SkipToClose(data, open+1)
		previousEnd := open + 1
		if commas > 0 {
			previousEnd, _ = scan.SkipToComma(data, open+1, commas)
			newline, blanks := lineStart(data[:previousEnd])
			text = append(append(text, newline...), blanks...)
		}
		var o outcome
		last, _, o = nextItem(data, previousEnd, data[open])
		if o != found || last.value >= end {
			return at.explain(malformed, data)
		}
		count = commas + 1
		l.enterText(data, last)
		text = l.appendSeparator(append(text, ','))
	}
	switch {
	case data[open] == '{':
		text = appendName(text, at.step.key, &l)
	case at.step.index > count:
		return at.wrap(ErrNotFound)
	case count > 0 && c.writesContainer(depth):
		l.imitateText(data, last.value)
	}
	text, err = c.appendValue(text, depth, &l)
	if err == nil {
		s.replace(end, end, append(text, after...))
	}
	return err
}

// enterText turns l from the layout of a container in data into that of its item it.
func (l *layout) enterText(data []byte, it item) {
	before := scan.SpaceBefore(data, it.start)
	l.enter(data[before:it.start], data[it.start:it.value], data[before-1] != ',')
}

// imitateText makes l follow the layout inside the value at data[i], if that is a container
// with an item.
func (l *layout) imitateText(data []byte, i int) {
	if !scan.IsOpener(data[i]) {
		return
	}
	if first, _, o := nextItem(data, i+1, data[i]); o == found {
		inner := *l
		inner.enterText(data, first)
		l.imitate(inner)
	}
}
