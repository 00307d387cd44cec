package query

import (
	"bytes"
	"slices"

	"github.com/saker-go/json/internal/scan"
)

// A Document is valid JSON held for many reads and edits. It keeps the order of
// keys, the spelling of numbers and strings, and white space. It indexes each
// object or array once, when a path first enters it; from then on a step costs
// about the same however large the container is.
//
// Any number of goroutines may read a Document and its Values at once, but an
// edit must not overlap any other use. A Value that is an object or array is a
// view, like a Go map: it sees later edits inside it. An iterator that is running
// survives edits, and may or may not see them.
//
// The zero Document holds null. A Document can be a struct field, by value or
// by pointer, where it serves as an ordered map. Copies share their contents, so
// do not edit one while keeping another.
type Document struct {
	root          *node
	before, after []byte // white space
}

// Parse validates data and returns it as a Document. The Document borrows data,
// which must not change while it is in use; edits never write to it.
func Parse(data []byte) (*Document, error) {
	start, end := rootStart(data), spaceBefore(data, len(data))
	if !scan.Valid(data[start:]) {
		return nil, numberedStep{}.explain(malformed, data)
	}
	return &Document{&node{text: data[start:end:end]}, data[:start], data[end:]}, nil
}

// top returns the root, without changing a zero Document under its readers.
func (d *Document) top() *node {
	if d.root == nil {
		return &node{text: []byte("null")}
	}
	return d.root
}

// Get returns the value at path.
func (d *Document) Get(path ...any) Value {
	var v Value
	root := d.top()
	if isOpener(root.text[0]) {
		v.hold(root.text, root)
	} else {
		v.hold(root.text, nil)
	}
	return v.Get(path...)
}

// hold makes v a value of a Document.
func (v *Value) hold(text []byte, n *node) {
	// A string is taken to have escapes: finding out would cost a pass over it.
	v.outcome, v.text, v.node, v.flags = found, text, n, scan.Escaped
}

// enter moves v, an object or array of a Document, one step down.
func (v *Value) enter(s pathStep) {
	v.step = s
	v.depth++
	switch {
	case !s.isSingle():
		v.fail(badStep, nil, 0)
	case !s.fits(v.text[0]):
		v.fail(wrongKind, v.text, 0)
	default:
		t := v.node.table()
		if slot := t.find(s); slot >= 0 {
			v.hold(t.value(slot))
		} else {
			v.fail(missing, nil, 0)
		}
	}
}

// Set puts value at path, as the function [Set] does. After an error the
// Document is as it was.
func (d *Document) Set(value any, path ...any) error {
	c, err := newSet(value, path)
	if err != nil {
		return err
	}
	if len(path) > 0 && d.top().text[0] != 'n' {
		return c.apply(d.root)
	}
	text, err := c.appendValue(nil, 0)
	if err == nil {
		d.root = &node{text: slices.Clip(text)}
	}
	return err
}

// Delete removes the value at path, as the function [Delete] does. After an
// error the Document is as it was.
func (d *Document) Delete(path ...any) error {
	c, err := newDelete(path)
	if err != nil || d.top().text[0] == 'n' {
		return err
	}
	return c.apply(d.root)
}

// Bytes returns the document's text in a new slice.
func (d *Document) Bytes() []byte {
	root := d.top()
	if !root.edited {
		return bytes.Join([][]byte{d.before, root.text, d.after}, nil)
	}
	// The edits' size is not known, so leave a little room for them.
	size := len(d.before) + len(root.text) + len(d.after)
	text := append(make([]byte, 0, size+size/8), d.before...)
	return append(root.appendTo(text), d.after...)
}

// MarshalJSON returns the document's value, without what surrounds it.
func (d Document) MarshalJSON() ([]byte, error) { return d.Get().MarshalJSON() }

// UnmarshalJSON replaces the contents of d with a copy of data.
func (d *Document) UnmarshalJSON(data []byte) error {
	parsed, err := Parse(bytes.Clone(data))
	if err == nil {
		*d = *parsed
	}
	return err
}

// A patch is the part of a change that falls on one container. There are
// several only when keys on the path are repeated.
type patch struct {
	node  *node
	step  pathStep
	slot  int    // the entry to overwrite; negative to add one or to delete
	text  []byte // the entry's new text; nil to delete
	value int    // the position of the value in text
}

// apply works out all the patches before making any, since the last may fail.
func (c *change) apply(root *node) error {
	var few [1]patch
	patches, err := c.plan(few[:0], root.text, root, 1)
	if err != nil {
		return err
	}
	for _, p := range patches {
		switch t := p.node.table(); {
		case p.text == nil:
			p.node.remove(p.step)
		case p.slot < 0:
			t.add(validKey(p.step.key), p.text, p.value)
		default:
			t.entries[p.slot].text = p.text
			t.entries[p.slot].child.Store(nil)
		}
	}
	return nil
}

// plan appends the patches for taking the step at depth into a value.
func (c *change) plan(patches []patch, text []byte, n *node, depth int) ([]patch, error) {
	at := c.stepAt(depth)
	if !at.step.fits(text[0]) {
		return nil, at.explain(wrongKind, text)
	}
	t, planned := n.table(), len(patches)
	var few [1]int
	var err error
	switch slots := t.findAll(few[:0], at.step); {
	case len(slots) == 0 && !c.deletes():
		p := patch{node: n, step: at.step, slot: -1}
		p.text, p.value, err = c.newItem(text[0], t.live, depth)
		patches = append(patches, p)
	case len(slots) > 0 && c.deletes() && depth == len(c.path):
		patches = append(patches, patch{node: n, step: at.step, slot: -1})
	default:
		for _, slot := range slots {
			if patches, err = c.planEntry(patches, n, slot, depth); err != nil {
				break
			}
		}
	}
	// Should a later patch fail, this only costs time: the text comes out the same.
	if err == nil && len(patches) > planned {
		n.edited = true
	}
	return patches, err
}

// planEntry appends the patches for an entry that the first depth steps lead to.
func (c *change) planEntry(patches []patch, n *node, slot, depth int) ([]patch, error) {
	t := n.table()
	e := &t.entries[slot]
	if depth < len(c.path) && e.text[e.value] != 'n' {
		text, child := t.value(slot)
		return c.plan(patches, text, child, depth+1)
	}
	if c.deletes() {
		return patches, nil
	}
	text := append(make([]byte, 0, e.value+len(c.value)), e.text[:e.value]...)
	text, err := c.appendValue(text, depth)
	return append(patches, patch{node: n, slot: slot, text: text, value: e.value}), err
}
