package query

import (
	"slices"
	"sync/atomic"

	"github.com/saker-go/json/internal/scan"
)

// A node is an object or array of a Document, or its root of whatever kind.
//
// Readers fill in tables, children and key maps as they need them, and publish
// each with an atomic operation. Everything else changes only in edits.
type node struct {
	text   []byte // before any edits inside it
	depth  int
	edited bool // the table, or one below it, no longer matches text
	index  atomic.Pointer[table]
}

// lazyDepth is the depth from which all that is inside a node is indexed at
// once. Indexing one level passes over all those below it, so doing that at
// every level would be quadratic in deep documents.
const lazyDepth = 16

// A table lists a container's items. The container's text is its head, its live
// entries without the separator of the first, and its tail.
type table struct {
	head, tail []byte // each bracket with the white space inside it
	entries    []entry
	live       int // entries not deleted
	depth      int

	keys    []string // of an object's entries, unescaped
	lookups atomic.Int32
	byKey   atomic.Pointer[keyMap]

	ranks ranks // set once an array has deleted entries
}

// An entry is an item with the separator before it. Its position in the table
// is its slot, which deleting others does not change.
type entry struct {
	text         []byte // nil once deleted
	start, value int    // the positions in text of the item and of its value
	child        atomic.Pointer[node]
}

func (n *node) table() *table {
	if t := n.index.Load(); t != nil {
		return t
	}
	t, _ := newTable(n.text, 0, n.depth)
	n.index.CompareAndSwap(nil, t)
	return n.index.Load()
}

// newTable indexes the valid container at data[open], and returns its end.
func newTable(data []byte, open, depth int) (*table, int) {
	i := scan.Space(data, open+1)
	t := &table{head: data[open:i], depth: depth}
	for from, end := i, open+1; ; from = end {
		it, key, o := nextItem(data, end, data[open])
		if o != found {
			if t.live == 0 {
				t.head = t.head[:1]
			}
			t.tail = data[end : it.start+1]
			return t, it.start + 1
		}
		if t.live == cap(t.entries) && depth < lazyDepth {
			t.reserve(data, it.start)
		}
		var child *node
		if depth >= lazyDepth && isOpener(data[it.value]) {
			var below *table
			below, end = newTable(data, it.value, depth+1)
			child = &node{text: data[it.value:end:end], depth: depth + 1}
			child.index.Store(below)
		} else {
			end = skipValue(data, it.value)
		}
		t.push(key, data[from:end], it.start-from, it.value-from, child)
	}
}

// reserve makes room for the items from data[i] to the end of data. Counting
// them is cheaper than growing, unless a few large ones fill the container.
func (t *table) reserve(data []byte, i int) {
	const few, large = 16, 4096
	more := few
	if t.live > 0 || len(data) < large {
		_, commas := scan.SkipToClose(data, i)
		more = commas + 1
	}
	t.entries = slices.Grow(t.entries, more)
	if t.isObject() {
		t.keys = slices.Grow(t.keys, more)
	}
}

func (t *table) isObject() bool { return t.head[0] == '{' }

func (t *table) push(key string, text []byte, start, value int, child *node) {
	t.entries = append(t.entries, entry{text: text, start: start, value: value})
	if child != nil {
		t.entries[len(t.entries)-1].child.Store(child)
	}
	if t.isObject() {
		t.keys = append(t.keys, key)
	}
	t.live++
}

// value returns the value in a slot, with its node if it is an object or array.
func (t *table) value(slot int) ([]byte, *node) {
	e := &t.entries[slot]
	text := slices.Clip(e.text[e.value:])
	if isOpener(text[0]) && e.child.Load() == nil {
		e.child.CompareAndSwap(nil, &node{text: text, depth: t.depth + 1})
	}
	return text, e.child.Load()
}

// items is Value.items for a Document.
func (t *table) items(depth int, yield func(Value) bool) {
	index := 0
	for slot := range len(t.entries) {
		if t.entries[slot].text == nil {
			continue
		}
		item := Value{numberedStep: numberedStep{pathStep{index: index}, depth}}
		if t.isObject() {
			item.step.key = t.keys[slot]
		}
		if item.hold(t.value(slot)); !yield(item) {
			return
		}
		index++
	}
}

// add appends an entry whose text starts with a comma.
func (t *table) add(key string, text []byte, value int) {
	t.push(key, text, len(","), value, nil)
	if m := t.byKey.Load(); m != nil {
		m.first[key] = len(t.entries) - 1
	}
	if t.ranks != nil {
		t.ranks = t.ranks.push()
	}
}

// remove deletes the entries that s leads to.
func (n *node) remove(s pathStep) {
	t := n.table()
	var few [1]int
	slots := t.findAll(few[:0], s)
	if !t.isObject() {
		if t.ranks == nil {
			t.ranks = newRanks(len(t.entries))
		}
		t.ranks.remove(slots[0])
	} else if m := t.byKey.Load(); m != nil {
		delete(m.first, t.keys[slots[0]])
		delete(m.later, t.keys[slots[0]])
	}
	for _, slot := range slots {
		t.entries[slot].text = nil
		t.entries[slot].child.Store(nil)
	}
	if t.live -= len(slots); t.live == 0 {
		// The next item goes right after the bracket, as it does in Set.
		t.head = t.head[:1]
	}
	if t.live < len(t.entries)/2 {
		n.index.Store(t.compact())
	}
}

// compact returns t without its deleted entries. It is a new table, so that a
// running iterator keeps its place in the old one.
func (t *table) compact() *table {
	fresh := &table{head: t.head, tail: t.tail, depth: t.depth, entries: make([]entry, 0, t.live)}
	for slot := range t.entries {
		if e := &t.entries[slot]; e.text != nil {
			key := ""
			if t.isObject() {
				key = t.keys[slot]
			}
			fresh.push(key, e.text, e.start, e.value, e.child.Load())
		}
	}
	return fresh
}

// appendTo appends the current text of n.
func (n *node) appendTo(dst []byte) []byte {
	if !n.edited {
		return append(dst, n.text...)
	}
	t, first := n.table(), true
	dst = append(dst, t.head...)
	for slot := range t.entries {
		e := &t.entries[slot]
		if e.text == nil {
			continue
		}
		from := 0
		if first {
			from, first = e.start, false
		}
		if child := e.child.Load(); child != nil && child.edited {
			dst = child.appendTo(append(dst, e.text[from:e.value]...))
		} else {
			dst = append(dst, e.text[from:]...)
		}
	}
	return append(dst, t.tail...)
}
