package query

import (
	"slices"
	"sync/atomic"
)

// This file has the steps that edits of a Document are made of. Each records in the
// journal, if there is one, how to take it back.

// markEdited notes that n's table, or one below it, is about to change.
func (n *node) markEdited(j *journal) {
	n.edited = true // if nothing changes after all, this only costs time
	if j != nil {
		j.edited = append(j.edited, n)
	}
}

// setText replaces the text of a node that has no table.
func (n *node) setText(text []byte, j *journal) {
	if j != nil {
		old := n.text
		j.record(func() {
			n.text, n.edited = old, false
			n.index.Store(nil) // a later step may have indexed the new text
		})
	}
	n.text = text
}

func (t *table) setValue(slot int, n *node, j *journal) {
	old := t.values[slot].Swap(n)
	if j != nil {
		j.record(func() { t.values[slot].Store(old) })
	}
}

func (t *table) setFrame(slot int, f frame, j *journal) {
	if missing := len(t.values) - len(t.frames); missing > 0 {
		t.frames = append(t.frames, make([]*frame, missing)...)
	}
	if j != nil {
		old := t.frames[slot]
		j.record(func() { t.frames[slot] = old })
	}
	t.frames[slot] = &f
}

// reshape prepares t for gaining or losing items, and returns its edges.
func (t *table) reshape() *edges {
	if t.edges == nil {
		t.edges = t.readEdges()
	}
	return t.edges
}

// newFrame returns the frame, without a name, for an item that is about to be inserted
// at index. It turns l from the container's layout into the item's, and adjusts the
// frame of what will follow the item.
func (t *table) newFrame(index int, l *layout, j *journal) (f frame) {
	e := t.reshape()
	if t.count == 0 {
		f.space = e.spaceForOnlyItem(l, j)
	} else {
		// Imitate the item at index, or the nearest one. If possible avoid the first, which
		// does not show the white space around a comma.
		model := min(max(index, 1), t.count-1)
		l.enterSlot(t, t.slotAt(model))
		if model > 0 {
			newline, blanks := lineStart(t.frame(t.slotAt(model)).beforeComma)
			f.beforeComma = append([]byte(newline), blanks...)
		}
		f.space = l.appendSeparator(nil)
	}
	switch {
	case index == t.count && e.end.orphans != nil: // they stay after the item that they followed
		f.orphans = e.end.orphans
		assign(j, &e.end.orphans, nil)
	case index == 0 && t.count > 0: // the new item takes the old first one's place, as in [0, 1]
		first := t.frame(t.slotAt(0))
		newline, blanks := lineStart(first.lead())
		first.beforeComma = f.beforeComma
		if len(first.above) == 0 {
			first.space = f.space
		}
		f.space = append([]byte(newline), blanks...)
		t.setFrame(t.slotAt(0), first, j)
	}
	return f
}

// spaceForOnlyItem returns the white space to put before the first item of an empty
// container, and turns l from the container's layout into the item's. If the container
// has a comment on a line of its own, the item is indented like that.
func (e *edges) spaceForOnlyItem(l *layout, j *journal) []byte {
	if lead := e.end.commentLead(); lead != nil {
		l.enter(lead, nil, true)
		return l.appendSeparator(nil)
	}
	before, after := l.enterEmpty(e.end.space)
	if after != nil {
		assign(j, &e.end.space, append(after, e.end.space...))
	}
	return before
}

// insert adds an item in a new slot. In an object, index must be t.count.
func (t *table) insert(index int, key string, f frame, value *node, j *journal) {
	slot := len(t.values)
	if t.order == nil && index < t.count {
		t.order = newSlotTree(0, t.count)
	}
	t.values = append(t.values, atomic.Pointer[node]{})
	t.values[slot].Store(value)
	t.setFrame(slot, f, nil)
	if t.isObject() {
		t.keys = append(t.keys, key)
		t.noteKey(slot)
	}
	t.count++
	if t.order != nil {
		t.order.insert(index, slot)
	}
	if j != nil {
		j.record(func() {
			t.unlink(index)
			t.dropLastSlot()
		})
	}
}

// dropLastSlot forgets the newest slot, which must have been unlinked.
func (t *table) dropLastSlot() {
	last := len(t.values) - 1
	t.values = t.values[:last]
	t.frames = slices.Delete(t.frames, last, last+1)
	if t.isObject() {
		t.keys = slices.Delete(t.keys, last, last+1)
	}
}

// unlink marks the slot of the item at index as dead. It drops a member's key from the key
// map altogether, so the caller must unlink all members with that key.
func (t *table) unlink(index int) {
	if t.order == nil {
		t.order = newSlotTree(0, t.count)
	}
	slot := t.order.at(index)
	t.order.remove(index)
	t.values[slot].Store(removed)
	t.count--
	if m := t.byKey.Load(); m != nil {
		delete(m.first, t.keys[slot])
		delete(m.later, t.keys[slot])
	}
}

// remove deletes the item at index. Its comments stay, as orphans of what follows it.
// A first item passes its white space on to the second, so that [1, 2] becomes [2].
func (t *table) remove(index int, j *journal) {
	e, slot := t.reshape(), t.slotAt(index)
	f := t.frame(slot)
	if len(f.beforeComma)+len(f.space) > maxIndent && 0 < slot && slot < len(t.spans) {
		t.frame(slot - 1) // or every rendering would read the deleted white space again
	}
	var comments *rope
	if t.jsonc {
		comments = f.comments()
	}
	isLast := index == t.count-1
	switch {
	case isLast && comments != nil:
		assign(j, &e.end.orphans, join(comments, e.end.orphans))
	case !isLast && (comments != nil || index == 0):
		next := t.frame(t.slotAt(index + 1))
		next.orphans = join(comments, next.orphans)
		if next.orphans == nil && len(next.above) == 0 {
			next.space = f.space
		}
		t.setFrame(t.slotAt(index+1), next, j)
	}
	if j != nil {
		value := t.values[slot].Load()
		j.record(func() {
			t.order.insert(index, slot)
			t.values[slot].Store(value)
			t.count++
			t.noteKey(slot)
		})
	}
	t.unlink(index)
}

// compact gives n a table of only its live slots, if those have come to fill less than a
// third of the old one. It makes a new table, so that a running iterator keeps its place
// in the old one.
func (n *node) compact() {
	const few = 16
	t := n.index.Load()
	if t == nil || cap(t.values) <= 3*t.count+few {
		return
	}
	fresh := &table{text: t.text, depth: t.depth, jsonc: t.jsonc, edges: t.edges}
	for slot := range t.slots {
		key := ""
		if t.isObject() {
			key = t.keys[slot]
		}
		fresh.insert(fresh.count, key, t.readFrame(slot), t.node(slot), nil)
	}
	n.index.Store(fresh)
}
