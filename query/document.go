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
	root          *node  // nil in the zero Document
	before, after []byte // around the root: white space, comments and a byte order mark

	// If the parsed text had only comments, onlyComments is that text, and standIn the empty
	// object that was made its root.
	onlyComments []byte
	standIn      *node
}

// Parse validates data and returns it as a Document. The Document borrows data,
// which must not change while it is in use; edits never write to it.
func Parse(data []byte) (*Document, error) { return parse(data, false) }

// ParseJSONC is like [Parse], but also reads // and /* */ comments and trailing
// commas, as in tsconfig.json. Edits and [Document.Bytes] keep them, and a [Value]
// leaves them out.
//
// An edit never removes or moves a comment outside the value that it removes or
// replaces. A text of only comments reads as an empty object, which is written
// after them once an edit has changed it.
func ParseJSONC(data []byte) (*Document, error) { return parse(data, true) }

func parse(data []byte, isJSONC bool) (*Document, error) {
	plain := withoutComments(data, isJSONC)
	start, end := rootStart(plain), scan.SpaceBefore(plain, len(plain))
	if start == len(plain) && !bytes.Equal(plain, data) {
		return withOnlyComments(data), nil
	}
	if !scan.Valid(plain[start:]) {
		return nil, numberedStep{}.explain(malformed, plain)
	}
	return &Document{root: &node{text: data[start:end:end], jsonc: isJSONC}, before: data[:start], after: data[end:]}, nil
}

// withOnlyComments returns the Document for a text that has comments and no value.
func withOnlyComments(data []byte) *Document {
	root, newline := &node{text: []byte("{}"), jsonc: true}, []byte(lineEnding(data))
	d := &Document{root: root, before: data, after: newline, onlyComments: data, standIn: root}
	if !hasLineBreak(data[len(data)-1:]) {
		d.before = slices.Concat(data, newline)
	}
	return d
}

// layout returns the layout of the root.
func (d *Document) layout() layout {
	l := rootLayout(d.before)
	l.ownLine = d.standIn != nil // so that its first member gets a line
	return l
}

// top returns the root. For a zero Document it returns null without storing that, since
// other goroutines may be reading.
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
	if scan.IsOpener(root.text[0]) {
		v.hold(root.text, root)
	} else {
		v.hold(root.text, nil)
	}
	return v.Get(path...)
}

// hold makes v a value of a Document. n is its node if it is an object or array, or else nil.
func (v *Value) hold(text []byte, n *node) {
	// Assume that a string has escapes, since finding out would cost a pass over it.
	v.outcome, v.text, v.node, v.flags = found, text, n, scan.Escaped
}

// enter moves v, an object or array of a Document, down the first step of path.
func (v *Value) enter(path []any) {
	s := stepOf(path[0])
	v.step = s
	v.depth++
	switch {
	case !s.isSingle():
		v.fail(badStep, nil, 0)
	case !s.fits(v.text[0]):
		v.fail(wrongKind, v.text, 0)
	default:
		t := v.node.tableToward(path)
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
	c, err := newSet(value, path, d.root != nil && d.root.jsonc)
	if err != nil {
		return err
	}
	return (&documentEdit{change: c}).apply(d)
}

// Delete removes the value at path, as the function [Delete] does. After an
// error the Document is as it was.
func (d *Document) Delete(path ...any) error {
	c, err := newDelete(path)
	if err != nil {
		return err
	}
	return (&documentEdit{change: c}).apply(d)
}

// Bytes returns the document's text in a new slice.
func (d *Document) Bytes() []byte {
	root := d.top()
	if root == d.standIn && string(root.currentText()) == "{}" {
		return bytes.Clone(d.onlyComments)
	}
	if !root.edited {
		return bytes.Join([][]byte{d.before, root.text, d.after}, nil)
	}
	// The edits' size is not known, so leave a little room for them.
	size := len(d.before) + len(root.text) + len(d.after)
	text := append(make([]byte, 0, size+size/8), d.before...)
	text = append(root.appendTo(text), d.after...)
	if len(text) < size/2 {
		return bytes.Clone(text) // a small result should not keep the large buffer alive
	}
	return text
}

// MarshalJSON returns the document's value, as plain JSON.
func (d Document) MarshalJSON() ([]byte, error) { return d.Get().MarshalJSON() }

// UnmarshalJSON replaces the contents of d with a copy of data.
func (d *Document) UnmarshalJSON(data []byte) error {
	parsed, err := Parse(bytes.Clone(data))
	if err == nil {
		*d = *parsed
	}
	return err
}
