package query

import (
	"strings"

	"github.com/saker-go/json/internal/quote"
)

// MergePatch returns a copy of doc with a JSON Merge Patch (RFC 7396) applied. An
// object in the patch is merged member by member, null deletes a member, and any
// other value replaces what is there. Bytes that the patch does not touch stay as
// they were, and new values get the document's white space.
//
// If the patch repeats a key, the last member counts. If doc does, the patch applies
// to every duplicate, within the limit that [Patch] has.
func MergePatch(doc, patch []byte) ([]byte, error) {
	return patchText(doc, patch, (*patcher).mergePatch)
}

// MergePatch applies a JSON Merge Patch, as the function [MergePatch] does. After
// an error the Document is as it was.
func (d *Document) MergePatch(patch []byte) error {
	return d.patchAtomically(patch, (*patcher).mergePatch)
}

func (p *patcher) mergePatch(patch []byte) error {
	v, err := patchValue(patch)
	if err != nil {
		return err
	}
	root, changes := p.doc.top(), v.asNode()
	if root.text[0] != '{' || changes.text[0] != '{' {
		e := p.edit(nil, mergedIntoNothing(changes))
		return e.apply(p.doc)
	}
	if err := p.merge(root, changes.table(), p.doc.layout()); err != nil {
		return &Error{Err: err}
	}
	return nil
}

// merge applies the members of a patch to the object target, whose layout is l.
// Every step is a key into an object, so only the budget can make it fail.
func (p *patcher) merge(target *node, patch *table, l layout) error {
	var deleted []string
	target.markEdited(p.undo)
	for key, value := range patch.lastMembers {
		if value.text[0] == 'n' {
			deleted = append(deleted, key)
		} else if err := p.mergeMember(target.table(), key, value, l); err != nil {
			return err
		}
	}
	// Deletions come last, so that new members can copy the layout of the deleted ones.
	for _, key := range deleted {
		e := p.edit([]any{key}, newValue{})
		if err := e.enter(target, 1, &l); err != nil {
			return err
		}
	}
	return nil
}

// mergeMember applies one member of a patch, which is not null, to the object t.
func (p *patcher) mergeMember(t *table, key string, value *node, l layout) error {
	var one [1]int
	slots := t.findAll(one[:0], pathStep{key, noIndex})
	if len(slots) == 0 {
		e := p.edit([]any{strings.Clone(key)}, mergedIntoNothing(value)) // key may share the patch's memory
		return e.add(t, 1, l)
	}
	err := p.budget.payForDuplicates(len(slots), nil, value.text)
	for i := 0; i < len(slots) && err == nil; i++ {
		if slot := slots[i]; value.text[0] == '{' && t.valueText(slot)[0] == '{' {
			inner := l
			inner.enterSlot(t, slot)
			err = p.merge(t.node(slot), value.table(), inner)
		} else {
			e := p.edit([]any{key}, mergedIntoNothing(value))
			err = e.visit(t, slot, 1, &l)
		}
	}
	return err
}

// lastMembers yields each of an object's keys once, with its last value.
func (t *table) lastMembers(yield func(string, *node) bool) {
	var slots []int
	for slot, key := range t.keys {
		if step := (pathStep{key, noIndex}); t.find(step) == slot {
			slots = t.findAll(slots[:0], step)
			if !yield(key, t.node(slots[len(slots)-1])) {
				return
			}
		}
	}
}

// mergedIntoNothing returns the result of a patch whose target is missing or not an object.
// That is the patch without the null members of its objects: {"a":null,"b":[{"c":null}]}
// gives {"b":[{"c":null}]}, as arrays are copied whole.
func mergedIntoNothing(patch *node) newValue {
	if patch.text[0] != '{' {
		return newValue{text: patch.text}
	}
	return newValue{text: appendWithoutNulls(nil, patch)}
}

// appendWithoutNulls appends the text for mergedIntoNothing.
func appendWithoutNulls(dst []byte, patch *node) []byte {
	if patch.text[0] != '{' {
		return append(dst, patch.text...)
	}
	dst = append(dst, '{')
	empty := len(dst)
	for key, value := range patch.table().lastMembers {
		if value.text[0] == 'n' {
			continue
		}
		if len(dst) > empty {
			dst = append(dst, ',')
		}
		dst = appendWithoutNulls(append(quote.Append(dst, key, stringStyle), ':'), value)
	}
	return append(dst, '}')
}
