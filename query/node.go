package query

import (
	"bytes"
	"slices"
	"sync/atomic"

	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/scan"
)

// A node is a value of a Document: its root, an object or array that a path has
// reached, or a value that an edit has put in.
//
// Readers fill in tables, nodes and key maps as they need them, and publish each
// with an atomic operation. Everything else changes only in edits.
type node struct {
	text   []byte
	index  atomic.Pointer[table]
	depth  int32
	edited bool // the table, or one below it, no longer matches text
	jsonc  bool // the Document may have comments and trailing commas
}

// lazyDepth is the depth from which all that is inside a node is indexed at
// once. Indexing one level passes over all those below it, so doing that at
// every level would be quadratic in deep documents. With comments a pass costs more.
const (
	lazyDepth      = 48
	lazyDepthJSONC = 4
)

// A table lists a container's items. Each has a slot, a number that edits of
// other items do not change. Those of the text come first, and added ones follow.
type table struct {
	text   []byte
	spans  []span                 // by slot, for the items of text
	values []atomic.Pointer[node] // by slot; nil while the span tells all, and removed for a dead slot
	count  int                    // of live slots
	depth  int32
	jsonc  bool

	keys    []string // by slot, unescaped; for an object
	lookups atomic.Int32
	byKey   atomic.Pointer[keyMap]

	order  *slotTree // the live slots; nil while that is all of them, in order
	frames []*frame  // by slot; nil where text tells all
	edges  *edges    // nil while text tells all
}

// A span has the positions of an item, of its value, and of that value's end.
type span struct{ start, value, end int }

// removed marks the slot of a deleted item.
var removed = new(node)

// indexedSize returns the length of a value's text, plus an allowance for the index that
// reading or editing inside it may build. The limits of selectors and patches use it,
// since [[],[],[]] takes far more time and memory than a string of the same length.
// The allowance is about a quarter of the index's bytes.
func indexedSize(text []byte) int64 {
	const perItem, perContainer = 8, 64
	if !isOpener(text[0]) {
		return int64(len(text))
	}
	count := func(c byte) int64 { return int64(bytes.Count(text, []byte{c})) } // those in strings too
	return int64(len(text)) + perItem*count(',') + perContainer*(count('{')+count('['))
}

// withoutComments returns text as plain JSON in which every token keeps its position.
func withoutComments(text []byte, isJSONC bool) []byte {
	if isJSONC {
		return jsonc.Blank(text)
	}
	return text
}

func (n *node) table() *table { return n.tableToward(nil) }

// tableToward is table for a caller that is about to follow path from n. If n has
// to be indexed, the containers on that path are indexed in the same pass.
func (n *node) tableToward(path []any) *table {
	if t := n.index.Load(); t != nil {
		return t
	}
	t := &table{depth: n.depth, jsonc: n.jsonc}
	t.fill(n.text, withoutComments(n.text, n.jsonc), path)
	n.index.CompareAndSwap(nil, t)
	return n.index.Load()
}

// fill indexes the valid container that text starts with. plain is text without comments.
func (t *table) fill(text, plain []byte, path []any) {
	type child struct {
		slot int
		node *node
	}
	children := make([]child, 0, 1) // the containers inside that are indexed now
	ahead := pathStep{index: badIndex}
	if len(path) > 1 && len(text) > maxShortText {
		ahead, path = stepOf(path[0]), path[1:]
	}
	isObject, all := plain[0] == '{', t.depth >= lazyDepth || t.jsonc && t.depth >= lazyDepthJSONC
	for end := 1; ; {
		it, key, o := nextItem(plain, end, plain[0])
		if o != found {
			t.text = text[: it.start+1 : it.start+1]
			break
		}
		slot := len(t.spans)
		if slot == cap(t.spans) && !all {
			t.reserve(it.start, len(plain), isObject)
		}
		if isOpener(plain[it.value]) && (all || isObject && ahead.isKey() && key == ahead.key || !isObject && slot == ahead.index) {
			below := &table{depth: t.depth + 1, jsonc: t.jsonc}
			below.fill(text[it.value:], plain[it.value:], path)
			n := t.newNode(below.text)
			n.index.Store(below)
			children, end = append(children, child{slot, n}), it.value+len(below.text)
		} else {
			end = skipValue(plain, it.value)
		}
		t.spans = append(t.spans, span{it.start, it.value, end})
		if isObject {
			t.keys = append(t.keys, key)
		}
	}
	t.count, t.values = len(t.spans), make([]atomic.Pointer[node], len(t.spans))
	for _, c := range children {
		t.values[c.slot].Store(c.node)
	}
}

// reserve makes room for the items that are left when done of size bytes are
// indexed, if they are like those so far. They may not be, so it does not leap.
func (t *table) reserve(done, size int, keys bool) {
	const few, greatestLeap = 8, 12
	n := len(t.spans)
	more := few + int(float64(n)*min(1.125*float64(size-done)/float64(done), greatestLeap))
	t.spans = slices.Grow(t.spans, more)
	if keys {
		t.keys = slices.Grow(t.keys, more)
	}
}

func (t *table) isObject() bool { return t.text[0] == '{' }

func (t *table) isLive(slot int) bool { return t.values[slot].Load() != removed }

// newNode returns a node for one of t's values.
func (t *table) newNode(text []byte) *node {
	return &node{text: text, depth: t.depth + 1, jsonc: t.jsonc}
}

// valueText returns the value in a slot as it was before any edits inside it.
func (t *table) valueText(slot int) []byte {
	if n := t.values[slot].Load(); n != nil {
		return n.text
	}
	s := t.spans[slot]
	return t.text[s.value:s.end:s.end]
}

func (t *table) node(slot int) *node {
	if t.values[slot].Load() == nil {
		t.values[slot].CompareAndSwap(nil, t.newNode(t.valueText(slot)))
	}
	return t.values[slot].Load()
}

// value returns the value in a slot, with its node if it is an object or array.
func (t *table) value(slot int) ([]byte, *node) {
	text := t.valueText(slot)
	if isOpener(text[0]) {
		return text, t.node(slot)
	}
	return text, nil
}

// slotAt returns the slot of the item with the given index.
func (t *table) slotAt(index int) int {
	if t.order == nil {
		return index
	}
	return t.order.at(index)
}

// slots yields the live slots in order. Its caller may edit t meanwhile.
func (t *table) slots(yield func(slot int) bool) {
	count, listed := t.count, []int(nil)
	if t.order != nil {
		listed = t.order.appendTo(make([]int, 0, count))
	}
	for slot := range count {
		if listed != nil {
			slot = listed[slot]
		}
		if t.isLive(slot) && !yield(slot) {
			return
		}
	}
}

// items is Value.items for a Document.
func (t *table) items(depth int, yield func(Value) bool) {
	index := 0
	for slot := range t.slots {
		item := Value{numberedStep: numberedStep{pathStep{index: index}, depth}}
		if t.isObject() {
			item.step.key = t.keys[slot]
		}
		item.hold(t.value(slot))
		if !yield(item) {
			return
		}
		index++
	}
}

// currentText returns n as it now stands, with any comments.
func (n *node) currentText() []byte {
	if !n.edited {
		return n.text
	}
	return n.appendTo(nil) // n.text is no guide to the length: most of it may have been deleted
}

// plainText returns n as plain JSON. If it is not, it loses its white space too.
func (n *node) plainText() []byte {
	text := n.currentText()
	if plain := withoutComments(text, n.jsonc); n.jsonc && !bytes.Equal(plain, text) {
		return format.AppendCompact(nil, plain, false)
	}
	return text
}

// asNewValue returns n for putting in elsewhere.
func (n *node) asNewValue() newValue {
	text := n.currentText()
	return newValue{text: text, spelled: true, jsonc: n.jsonc && !scan.Valid(text)}
}
