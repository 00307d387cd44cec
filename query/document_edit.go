package query

import (
	"bytes"
	"slices"
)

// A documentEdit is a change being made to a Document.
type documentEdit struct {
	change
	undo *journal

	// The rest serves patches.
	budget       *copyBudget
	bytesPerUnit int64  // of the new value, for each unit of the budget; 0 if it is free
	inserts      bool   // an index makes room in its array, and overwrites nothing
	comments     *frame // the frame that a moved item has left

	// moved is the new value if that can be linked in as it is. Then value.text only tells its kind.
	moved         *node
	movedIsLinked bool
}

// maxShortText is the length up to which copying a container with an edit in it is
// cheaper than indexing it.
const maxShortText = 1024

// isShortText reports whether n is best edited as Set edits bytes.
func (n *node) isShortText() bool {
	return len(n.text) <= maxShortText && !n.jsonc && n.index.Load() == nil
}

// apply makes the edit. If it fails and has no journal yet, d is as it was.
func (e *documentEdit) apply(d *Document) error {
	root, l := d.top(), rootLayout(d.before)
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

// enter takes the step at depth into n, whose layout is outer.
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
	n.edited = true // should nothing change, this only costs time
	var one [1]int
	slots := t.findAll(one[:0], at.step)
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
		n.dropDeadSlots(e.undo)
		return nil
	}
	if err := e.budget.payForDuplicates(slots, e.value.text); err != nil {
		return err
	}
	// With a repeated key, the edit may succeed in one member and fail in the next.
	ownsJournal := len(slots) > 1 && e.undo == nil
	if ownsJournal {
		e.undo = new(journal)
	}
	for _, slot := range slots {
		if err := e.visit(t, slot, depth, outer); err != nil {
			if ownsJournal {
				e.undo.rollBack()
			}
			return err
		}
	}
	return nil
}

// visit applies the change to an item that the first depth steps lead to.
func (e *documentEdit) visit(t *table, slot, depth int, outer *layout) error {
	l := *outer
	if e.writesContainer(depth) || e.comments != nil {
		l.enterSlot(t, slot)
	}
	if depth < len(e.path) && t.valueText(slot)[0] != 'n' {
		return e.enter(t.node(slot), depth+1, &l)
	}
	if e.deletes() {
		return nil // null holds nothing to delete
	}
	if e.comments != nil && depth == len(e.path) {
		f := t.frame(slot)
		f.takeComments(e.comments, &l)
		t.reshape()
		t.setFrame(slot, f, e.undo)
	}
	_, old := t.value(slot)
	value, err := e.newNode(t, old, depth, &l)
	if err == nil {
		t.setValue(slot, value, e.undo)
	}
	return err
}

// add gives t, whose layout is l, a new item for the step at depth.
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
	f := t.openFrame(index, &l, e.undo)
	if e.comments != nil {
		f.takeComments(e.comments, &l)
	}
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

// newNode returns what must stand at the given depth, in t. old is the object or
// array that it replaces, if any.
func (e *documentEdit) newNode(t *table, old *node, depth int, l *layout) (*node, error) {
	if e.moved != nil && depth == len(e.path) && !e.movedIsLinked {
		e.movedIsLinked = true
		return e.moved, nil
	}
	if e.moved != nil { // a repeated key needs the value once more
		e.value, e.moved, e.bytesPerUnit = e.moved.asNewValue(), nil, 1
	}
	text, err := e.replacement(old, depth, l)
	return t.newNode(text), err
}

// replacement returns the text that must stand at the given depth, in place of old,
// which may be nil.
func (e *documentEdit) replacement(old *node, depth int, l *layout) (text []byte, err error) {
	if old != nil && e.writesContainer(depth) {
		if e.value.spelled && depth == len(e.path) && e.isSpelled(old.currentText()) {
			return old.currentText(), nil
		}
		l.imitateNode(old)
	}
	if e.bytesPerUnit > 0 {
		size := int64(len(e.value.text)) + int64(bytes.Count(e.value.text, []byte("\n")))*int64(len(l.indent))
		if err := e.budget.pay(size / e.bytesPerUnit); err != nil {
			return nil, err
		}
	}
	text, err = e.appendValue(make([]byte, 0, len(e.value.text)), depth, l)
	return slices.Clip(text), err
}
