package query

import (
	"bytes"
	"slices"
	"sync/atomic"

	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/scan"
)

// A node is a value inside a Document. Not every value has one: only the root, an object
// or array that a path has reached, and a value that an edit has put in.
//
// A node starts as plain text. When a path first enters an object or array, the node gets
// a table of its items. From then on edits change the table and leave text as it is, and
// appendTo puts the two together.
//
// Readers, which may run concurrently, create tables, nodes and key maps as they need
// them, and publish each with an atomic operation. Everything else changes only in edits.
type node struct {
	text   []byte                // valid, and without white space around it
	index  atomic.Pointer[table] // nil until a path enters the node
	depth  int32                 // the number of containers around it; only used to decide how much to index
	edited bool                  // the table, or one below it, may no longer match text
	jsonc  bool                  // the Document may have comments and trailing commas
}

// Containers above lazyDepth are indexed one level at a time. From that depth on, indexing
// a container indexes everything inside it too. Indexing one level has to skip over all
// those below it, so doing that at every level would be quadratic in the depth. JSONC
// switches sooner, since each pass must blank out the comments first.
const (
	lazyDepth      = 48
	lazyDepthJSONC = 4
)

// A table is the index of one object or array. Each item has a slot: a number that stays
// the same when other items are added or deleted. The items of text have the slots 0 to
// len(spans)-1, and each added item gets the next one. A deleted item leaves a dead slot.
//
// After deleting "a" from ["a","b"] and inserting "c" at the start, slot 0 is dead, slot 1
// is "b", slot 2 is "c", and order is [2, 1].
type table struct {
	text  []byte // the container as it was indexed
	spans []span // by slot, for the items of text
	count int    // of live slots
	depth int32  // as in node
	jsonc bool   // as in node

	// values has an entry for every slot. It is nil for a value that is still just a span
	// of text, removed for a dead slot, and otherwise the value's node.
	values []atomic.Pointer[node]

	// These are for an object.
	keys    []string               // by slot, unescaped
	lookups atomic.Int32           // counts searches of keys until byKey is worth building
	byKey   atomic.Pointer[keyMap] // nil until then

	// These stay nil until an edit needs them.
	order  *slotTree // the live slots in the order of the text; nil means 0 to count-1
	frames []*frame  // by slot; a nil or missing entry is read from text
	edges  *edges    // set once an item has been added or deleted
}

// A span locates an item in its table's text. start is the position of a member's key, and
// equals value for an element.
type span struct{ start, value, end int }

// removed marks the slot of a deleted item.
var removed = new(node)

// indexedSize returns the length of a value's text, plus an allowance for the index that
// reading or editing inside it may build. The limits of selectors and patches use it,
// since [[],[],[]] takes far more time and memory than a string of the same length.
// The allowance is about a quarter of the index's bytes.
func indexedSize(text []byte) int64 {
	const perItem, perContainer = 8, 64
	if !scan.IsOpener(text[0]) {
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

// table returns the table of n, which must be an object or array. It builds it if need be.
func (n *node) table() *table { return n.tableToward(nil) }

// tableToward is like table, for a caller that is about to follow path from n. If n has to
// be indexed, the containers on that path are indexed in the same pass.
func (n *node) tableToward(path []any) *table {
	if t := n.index.Load(); t != nil {
		return t
	}
	t := &table{depth: n.depth, jsonc: n.jsonc}
	t.fill(n.text, withoutComments(n.text, n.jsonc), path)
	n.index.CompareAndSwap(nil, t)
	return n.index.Load()
}

// fill indexes the valid container that text starts with; more may follow it. plain is
// text with its comments blanked out. path is as for tableToward.
func (t *table) fill(text, plain []byte, path []any) {
	type child struct {
		slot int
		node *node
	}
	children := make([]child, 0, 1)    // the containers inside that are indexed now
	ahead := pathStep{index: badIndex} // the step to the one that path enters; matches nothing by default
	if len(path) > 1 && len(text) > maxShortText {
		ahead, path = stepOf(path[0]), path[1:]
	}
	isObject := plain[0] == '{'
	indexAll := t.depth >= lazyDepth || t.jsonc && t.depth >= lazyDepthJSONC
	for end := 1; ; {
		it, key, o := nextItem(plain, end, plain[0])
		if o != found {
			t.text = text[: it.start+1 : it.start+1]
			break
		}
		slot := len(t.spans)
		if slot == cap(t.spans) && !indexAll {
			t.reserve(it.start, len(plain), isObject)
		}
		if scan.IsOpener(plain[it.value]) && (indexAll || isObject && ahead.isKey() && key == ahead.key || !isObject && slot == ahead.index) {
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

// reserve grows spans, and keys if asked to, when done of the container's size bytes have
// been indexed. It expects the remaining items to be as long as those so far. In case they
// are much longer, it grows by no more than a fixed factor.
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

// valueText returns the text of the value in a slot, without any edits made inside that value.
func (t *table) valueText(slot int) []byte {
	if n := t.values[slot].Load(); n != nil {
		return n.text
	}
	s := t.spans[slot]
	return t.text[s.value:s.end:s.end]
}

// node returns the node of the value in a slot. It makes one if there is none yet.
func (t *table) node(slot int) *node {
	if t.values[slot].Load() == nil {
		t.values[slot].CompareAndSwap(nil, t.newNode(t.valueText(slot)))
	}
	return t.values[slot].Load()
}

// value returns the value in a slot, with its node if it is an object or array.
func (t *table) value(slot int) ([]byte, *node) {
	text := t.valueText(slot)
	if scan.IsOpener(text[0]) {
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

// slots yields the live slots in order. The loop's body may edit t.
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

// items yields t's items as Values whose steps have the given depth. See Value.items.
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

// currentText returns the text of n with all edits, and with any comments.
func (n *node) currentText() []byte {
	if !n.edited {
		return n.text
	}
	return n.appendTo(nil) // n.text is no guide to the length: most of it may have been deleted
}

// plainText returns the text of n as plain JSON. If that means removing comments or
// trailing commas, it removes the white space too.
func (n *node) plainText() []byte {
	text := n.currentText()
	if plain := withoutComments(text, n.jsonc); n.jsonc && !bytes.Equal(plain, text) {
		return format.AppendCompact(nil, plain, false)
	}
	return text
}

// asNewValue returns n as the value for an edit that puts a copy of it elsewhere.
func (n *node) asNewValue() newValue {
	text := n.currentText()
	return newValue{text: text, spelled: true, jsonc: n.jsonc && !scan.Valid(text)}
}
