package query

import (
	"bytes"
	"errors"
	"slices"
)

// A documentEdit is a change being made to a Document. Its methods mirror those of change
// in edit.go, which edit bytes, and must give the same text. In both, depth is the number
// of the path's steps that have been taken, counting the one at hand.
type documentEdit struct {
	change
	undo   *journal     // nil if there is nothing to take back after an error
	budget *writeBudget // nil unless this is part of a patch, or has met a repeated key

	// The rest serves patches.
	inserts bool // an index inserts before that element, and does not replace it

	// moved is the node that a move has taken out, if it can go in again unchanged. Then
	// value.text is only good for its first byte, as it lacks the edits inside the node.
	moved         *node
	movedIsLinked bool // moved has been put in; a duplicate key gets a copy
}

// maxShortText is the length up to which copying a container with an edit in it is
// cheaper than indexing it.
const maxShortText = 1024

// isShortText reports whether n is best edited by copying its text, as the function Set does.
func (n *node) isShortText() bool {
	return len(n.text) <= maxShortText && !n.jsonc && n.index.Load() == nil
}

// apply makes the edit. If it fails, d is as it was, except for what e.undo has recorded.
func (e *documentEdit) apply(d *Document) error {
	root, l := d.top(), d.layout()
	if len(e.path) > 0 && root.text[0] != 'n' {
		return e.enter(root, 1, &l)
	}
	if e.deletes() {
		return nil
	}
	text, err := e.replacement(root, 0, &l)
	if err == nil {
		assign(e.undo, &d.root, &node{text: text, jsonc: root.jsonc})
	}
	return err
}

// enter takes step number depth into n, whose layout is outer, and goes on from there.
func (e *documentEdit) enter(n *node, depth int, outer *layout) error {
	at := e.stepAt(depth)
	if !at.step.fits(n.text[0]) {
		return at.explain(wrongKind, n.text)
	}
	if n.isShortText() && e.budget == nil {
		s := splicer{data: n.text}
		_, err := e.change.enter(&s, 0, depth, outer)
		if err == nil && s.to > 0 {
			n.setText(slices.Clip(s.result()), e.undo)
		}
		return err
	}
	t, isLast := n.tableToward(e.path[depth-1:]), depth == len(e.path)
	n.markEdited(e.undo)
	var one [1]int
	slots := t.findAll(one[:0], at.step)
	if err := e.budget.payForDuplicates(len(slots), e.path[depth:], e.value.text); err != nil {
		return err
	}
	switch {
	case !e.deletes() && (len(slots) == 0 || isLast && e.inserts && !t.isObject()):
		return e.add(t, depth, *outer)
	case e.deletes() && isLast:
		for _, slot := range slots {
			index := at.step.index
			if t.isObject() {
				index = t.indexOf(slot)
			}
			t.remove(index, e.undo)
		}
		if e.undo == nil {
			n.compact()
		}
		return nil
	case len(slots) > 1 && e.undo == nil && e.budget == nil:
		return e.visitDuplicates(t, slots, depth, outer)
	}
	return e.visitAll(t, slots, depth, outer)
}

// visitDuplicates is visitAll for a Set or Delete that meets its first repeated key. From
// here on the edit needs a journal, as it may succeed in one member and fail in the next.
// A Set also needs a budget, as it writes its value many times.
func (e *documentEdit) visitDuplicates(t *table, slots []int, depth int, outer *layout) error {
	e.undo = new(journal)
	if !e.deletes() {
		e.budget = newBudget(t.text, e.value.text)
	}
	err := e.visitAll(t, slots, depth, outer)
	e.undo.finish(err)
	if errors.Is(err, ErrLimit) {
		return e.stepAt(depth).wrap(err)
	}
	return err
}

func (e *documentEdit) visitAll(t *table, slots []int, depth int, outer *layout) error {
	for _, slot := range slots {
		if err := e.visit(t, slot, depth, outer); err != nil {
			return err
		}
	}
	return nil
}

// visit applies the change to the item in a slot of t, which the first depth steps lead to.
func (e *documentEdit) visit(t *table, slot, depth int, outer *layout) error {
	l := *outer
	if e.writesContainer(depth) {
		l.enterSlot(t, slot)
	}
	if depth < len(e.path) && t.valueText(slot)[0] != 'n' {
		return e.enter(t.node(slot), depth+1, &l)
	}
	if e.deletes() {
		return nil // null holds nothing to delete
	}
	_, old := t.value(slot)
	value, err := e.newNode(t, old, depth, &l)
	if err == nil {
		t.setValue(slot, value, e.undo)
	}
	return err
}

// add inserts into t, whose layout is l, a new item for step number depth.
func (e *documentEdit) add(t *table, depth int, l layout) error {
	at, index := e.stepAt(depth), t.count
	if !t.isObject() && at.step.index >= 0 {
		index = at.step.index
	}
	if index > t.count {
		return at.wrap(ErrNotFound)
	}
	if err := e.checkNewContainers(depth); err != nil {
		return err
	}
	f := t.newFrame(index, &l, e.undo)
	if t.isObject() {
		f.name = appendName(make([]byte, 0, len(at.step.key)+len(`"": `)), at.step.key, &l)
	} else if t.count > 0 && e.writesContainer(depth) {
		l.imitateNode(t.node(t.slotAt(max(index-1, 0))))
	}
	value, err := e.newNode(t, nil, depth, &l)
	if err == nil {
		t.insert(index, validKey(at.step.key), f, value, e.undo)
	}
	return err
}

// newNode returns the new value for the item of t that the first depth steps lead to. old
// is the object or array that stands there now, or nil.
func (e *documentEdit) newNode(t *table, old *node, depth int, l *layout) (*node, error) {
	if e.moved != nil && depth == len(e.path) && !e.movedIsLinked {
		e.movedIsLinked = true
		return e.moved, nil
	}
	if e.moved != nil { // a repeated key needs the value once more
		e.value, e.moved = e.moved.asNewValue(), nil
	}
	text, err := e.replacement(old, depth, l)
	return t.newNode(text), err
}

// replacement returns the new text for the place that the first depth steps lead to, and
// pays for it. old is the object or array that stands there now, or nil.
func (e *documentEdit) replacement(old *node, depth int, l *layout) ([]byte, error) {
	if e.budget != nil {
		// Pay for the indentation in advance too, since it can be far longer than the value.
		lines := int64(bytes.Count(e.value.text, []byte("\n")))
		if err := e.budget.pay(indexedSize(e.value.text) + lines*int64(len(l.indent))); err != nil {
			return nil, err
		}
	}
	if old != nil && e.writesContainer(depth) {
		if e.value.spelled && depth == len(e.path) {
			if text := old.currentText(); e.isSpelled(text) {
				return text, nil
			}
		}
		l.imitateNode(old)
	}
	text, err := e.appendValue(make([]byte, 0, len(e.value.text)), depth, l)
	if err != nil {
		return nil, err
	}
	return slices.Clip(text), e.budget.pay(int64(max(len(text)-len(e.value.text), 0)))
}
