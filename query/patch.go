package query

import (
	"fmt"
	"slices"

	"github.com/saker-go/json/internal/explain"
)

// Patch returns a copy of doc with a JSON Patch (RFC 6902) applied: all of its
// operations, or with an error none. Bytes that no operation touches stay as they
// were, and new values get the document's white space. An operation that fails
// gives a [*PatchError].
//
// The copy operations of one patch may add 16 MiB and four times the length of
// doc. More is [ErrLimit].
func Patch(doc, patch []byte) ([]byte, error) { return patchText(doc, patch, (*patcher).patch) }

// Patch applies a JSON Patch, as the function [Patch] does. After an error the
// Document is as it was.
func (d *Document) Patch(patch []byte) error { return d.patchAtomically(patch, (*patcher).patch) }

// A PatchError says which operation of a JSON Patch failed, and why.
type PatchError struct {
	Index int    // of the operation in the patch, from 0
	Op    string // such as "add"; empty if the operation has none
	Path  string // its JSON Pointer
	Err   error  // wraps ErrPatch, ErrTest or ErrLimit, or is the *Error of a path
}

func (e *PatchError) Error() string {
	cause := fmt.Sprint(e.Err)
	if pathError, ok := e.Err.(*Error); ok {
		cause = pathError.message()
	}
	if !slices.Contains(operationNames, e.Op) {
		return fmt.Sprintf("query: operation %d: %s", e.Index, cause)
	}
	return fmt.Sprintf("query: operation %d (%s %q): %s", e.Index, e.Op, explain.Shorten(e.Path), cause)
}

// Unwrap returns the cause.
func (e *PatchError) Unwrap() error { return e.Err }

// A patcher applies one patch of either kind.
type patcher struct {
	doc    *Document
	undo   *journal
	budget *copyBudget
}

func newPatcher(d *Document, undo *journal) *patcher {
	limit := 16<<20 + 4*int64(len(d.top().text))
	return &patcher{d, undo, &copyBudget{limit, limit}}
}

func patchText(doc, patch []byte, apply func(*patcher, []byte) error) ([]byte, error) {
	d, err := Parse(doc)
	if err == nil {
		err = apply(newPatcher(d, nil), patch)
	}
	if err != nil {
		return nil, err
	}
	return d.Bytes(), nil
}

func (d *Document) patchAtomically(patch []byte, apply func(*patcher, []byte) error) error {
	p := newPatcher(d, new(journal))
	err := apply(p, patch)
	if err != nil {
		p.undo.rollBack()
		return err
	}
	for _, n := range p.undo.shrunk {
		n.dropDeadSlots(nil)
	}
	return nil
}

// edit returns an edit that is part of the patch. A value without text deletes.
func (p *patcher) edit(path []any, value newValue) documentEdit {
	return documentEdit{change: change{path, value}, undo: p.undo, budget: p.budget}
}

func (p *patcher) patch(patch []byte) error {
	operations, err := parsePatch(patch)
	if err != nil {
		return err
	}
	for i, o := range operations {
		if err := p.apply(o); err != nil {
			return &PatchError{i, o.name, o.pointer, err}
		}
	}
	return nil
}

// apply follows section 4 of RFC 6902. An operation's conditions are tested with
// Get, so on the first of duplicate keys, and its edit reaches them all.
func (p *patcher) apply(o operation) error {
	e := p.edit(o.path, newValue{text: o.value})
	if err := e.checkPath(); err != nil {
		return err
	}
	switch o.name {
	case "add":
		return p.add(&e)
	case "copy", "move":
		return p.transfer(&e, o)
	}
	target := p.doc.Get(o.path...)
	switch {
	case !target.Exists():
		return target.Err()
	case o.name == "remove":
		return p.remove(o.path)
	case o.name == "replace":
		if err := e.checkDepth(); err != nil {
			return err
		}
		return e.apply(p.doc)
	}
	var q equality
	if !q.equal(target.asNode(), &node{text: o.value}) {
		return fmt.Errorf("%w: have %s, want %s", ErrTest, summary(target.Raw()), summary(o.value))
	}
	return p.budget.pay(q.excess)
}

// summary describes a value for a message of one line.
func summary(text []byte) string {
	return explain.Shorten(string(new(layout).appendFormatted(nil, text, 0)))
}

func (p *patcher) remove(path []any) error {
	if _, err := newDelete(path); err != nil {
		return err
	}
	e := p.edit(path, newValue{})
	return e.apply(p.doc)
}

// add is unlike Set in two ways: it creates no container, and it inserts into an array.
func (p *patcher) add(e *documentEdit) error {
	if n := len(e.path); n > 0 {
		parent, last := p.doc.Get(e.path[:n-1]...), e.stepAt(n)
		if !parent.Exists() {
			return parent.Err()
		}
		if !last.step.fits(parent.text[0]) {
			return last.explain(wrongKind, parent.text)
		}
		e.inserts = parent.Kind() == Array
	}
	if e.moved == nil {
		if err := e.checkDepth(); err != nil {
			return err
		}
	}
	return e.apply(p.doc)
}

// transfer carries out a copy or a move.
func (p *patcher) transfer(e *documentEdit, o operation) error {
	source := p.doc.Get(o.from...)
	if err, ok := source.Err().(*Error); ok {
		return &Error{Depth: err.Depth, Step: err.Step, Err: fmt.Errorf("%w, in from %q", err.Err, explain.Shorten(o.fromPointer))}
	}
	value := source.asNode()
	if o.name == "copy" {
		e.value, e.bytesPerUnit = value.asNewValue(), 1
		return p.add(e)
	}
	if o.fromPointer == o.pointer {
		return nil
	}
	if p.doc.root.jsonc {
		t := p.doc.Get(o.from[:len(o.from)-1]...).node.table()
		e.comments = new(t.frame(t.find(stepOf(o.from[len(o.from)-1]))))
		if err := p.budget.pay(int64(len(e.comments.above)+len(e.comments.name)) / moveDiscount); err != nil {
			return err
		}
	}
	if len(o.path) == len(o.from) { // neither its depth nor its indentation changes
		e.moved, e.value = value, newValue{text: value.text}
	} else {
		e.value, e.bytesPerUnit = value.asNewValue(), moveDiscount
	}
	if err := p.remove(o.from); err != nil {
		return err
	}
	return p.add(e)
}

// A copyBudget is the number of bytes that a patch may still write beyond its own
// length. Without one, 40 operations that each copy the document into itself would
// make a terabyte. The nil budget is endless.
type copyBudget struct{ left, limit int64 }

// moveDiscount is how much less than a copy a move pays. One to another depth
// rewrites its value, which takes time but does not grow the document.
const moveDiscount = 16

func (b *copyBudget) pay(size int64) error {
	if b == nil {
		return nil
	}
	b.left -= size
	if b.left < 0 {
		return fmt.Errorf("%w: the patch copies or rereads more than %d bytes", ErrLimit, b.limit)
	}
	return nil
}

// payForDuplicates pays for making an edit again in each repetition of a key.
func (b *copyBudget) payForDuplicates(slots []int, value []byte) error {
	const leastEdit = 16
	return b.pay(int64(max(len(slots)-1, 0)) * int64(leastEdit+len(value)))
}
