package query

import (
	"slices"
	"sync/atomic"
)

// A journal lists what takes back each step of an edit that may yet fail. Nothing
// is recorded in a nil journal.
type journal struct {
	undo   []func()
	shrunk []*node // whose dead slots can go once the edit has succeeded
}

func (j *journal) record(undo func()) { j.undo = append(j.undo, undo) }

func (j *journal) rollBack() {
	for _, undo := range slices.Backward(j.undo) {
		undo()
	}
	j.undo = nil
}

// assign is *field = value, recorded in j.
func assign[T any](j *journal, field *T, value T) {
	if j != nil {
		old := *field
		j.record(func() { *field = old })
	}
	*field = value
}

// setText edits a node that has no table.
func (n *node) setText(text []byte, j *journal) {
	if old := n.text; j != nil {
		j.record(func() { n.text, n.edited = old, false; n.index.Store(nil) })
	}
	n.text = text
}

func (t *table) setValue(slot int, n *node, j *journal) {
	if old := t.values[slot].Swap(n); j != nil {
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

// reshape prepares t for gaining or losing items.
func (t *table) reshape() *edges {
	if t.edges == nil {
		t.edges = new(t.readEdges())
	}
	return t.edges
}

// openFrame returns the frame, without a name, for an item that is about to be
// inserted at index. It turns l from the container's layout into the item's.
func (t *table) openFrame(index int, l *layout, j *journal) (f frame) {
	e := t.reshape()
	if t.count == 0 {
		end, after := e.end, []byte(nil)
		f.space, after = l.enterEmpty(end.space)
		if after != nil {
			if len(end.above) > 0 { // the comment in { /* none */ } moves down with the bracket
				after = slices.Concat(after, end.above, end.space)
			} else {
				after = append(after, end.space...)
			}
			cut := commentsEnd(after)
			end.above, end.space = after[:cut], after[cut:]
			assign(j, &e.end, end)
		}
		return f
	}
	// Any item but the first shows what stands around a comma.
	model := min(max(index, 1), t.count-1)
	l.enterSlot(t, t.slotAt(model))
	if model > 0 {
		newline, blanks := lineStart(t.frame(t.slotAt(model)).beforeComma)
		f.beforeComma = append([]byte(newline), blanks...)
	}
	f.space = l.appendSeparator(nil)
	if index == 0 {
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

// insert adds an item at index, which for an object must be its end.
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
		j.record(func() { t.unlink(index) })
	}
}

// unlink takes the item at index out of the list. Its duplicates must go too.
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

// remove deletes the item at index with its frame. Comments above it that are not
// about it pass to what follows. A first item also passes on its white space, so
// that [1, 2] becomes [2].
func (t *table) remove(index int, j *journal) {
	e, slot := t.reshape(), t.slotAt(index)
	f := t.frame(slot)
	orphans, _ := f.splitAbove()
	if index == t.count-1 && orphans != nil {
		assign(j, &e.end.orphans, &rope{left: orphans, right: e.end.orphans})
	} else if index < t.count-1 && (orphans != nil || index == 0) {
		next := t.frame(t.slotAt(index + 1))
		if orphans != nil {
			next.orphans = &rope{left: orphans, right: next.orphans}
		} else if next.orphans == nil && len(next.above) == 0 {
			next.space = f.lead()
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

// dropDeadSlots gives n a table without them, once they are the majority. It is a
// new table, so that a running iterator keeps its place in the old one.
func (n *node) dropDeadSlots(j *journal) {
	const few = 16
	t := n.table()
	if len(t.values) <= 2*t.count+few {
		return
	}
	if j != nil {
		j.shrunk = append(j.shrunk, n)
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
