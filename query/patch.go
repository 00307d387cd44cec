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
// One patch may write 16 MiB, and four times the size of doc and patch. More is
// [ErrLimit]. Only a patch that copies or moves the same text many times gets there.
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

// A patcher applies one JSON Patch or merge patch, as a series of edits of a Document.
type patcher struct {
	doc    *Document
	undo   *journal // nil if doc is thrown away after an error
	budget *writeBudget
}

func newPatcher(d *Document, patch []byte, undo *journal) *patcher {
	return &patcher{d, undo, newBudget(d.top().text, patch[rootStart(patch):])}
}

func patchText(doc, patch []byte, apply func(*patcher, []byte) error) ([]byte, error) {
	d, err := Parse(doc)
	if err == nil {
		err = apply(newPatcher(d, patch, nil), patch)
	}
	if err != nil {
		return nil, err
	}
	return d.Bytes(), nil
}

func (d *Document) patchAtomically(patch []byte, apply func(*patcher, []byte) error) error {
	undo := new(journal)
	err := apply(newPatcher(d, patch, undo), patch)
	undo.finish(err)
	return err
}

// edit returns an edit that shares the patch's journal and budget. If value has no text,
// the edit is a deletion.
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

// apply carries out one operation (RFC 6902, section 4). Where a key is repeated, the
// operation's conditions are checked on the first member, and its edit reaches them all.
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

// summary returns valid JSON compacted and shortened, for an error message.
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

// add carries out an add, or the second half of a copy or move. Unlike Set, it creates no
// missing container, and an index inserts into an array.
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
		e.value = value.asNewValue()
		return p.add(e)
	}
	if o.fromPointer == o.pointer {
		return nil
	}
	if len(o.path) == len(o.from) { // the value keeps its depth and indentation, so it need not be rewritten
		e.moved, e.value = value, newValue{text: value.text}
	} else {
		e.value = value.asNewValue()
	}
	if err := p.remove(o.from); err != nil {
		return err
	}
	return p.add(e)
}
