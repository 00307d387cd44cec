package query

import (
	"bytes"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/scan"
)

// asNode returns v, which must exist, as a node.
func (v Value) asNode() *node {
	if v.node != nil {
		return v.node
	}
	return &node{text: v.text}
}

// An equality compares values, and measures work that the size of the right value does not
// account for. The left value can be equal and yet far longer: 1.000… equals 1, and
// {"a":1,"a":1,…} equals {"a":1}. A patch pays for that, since its tests can repeat it.
type equality struct {
	excess int64 // in bytes of the left value
}

// equal reports whether two values mean the same, by the rules that RFC 6902
// (section 4.6) and RFC 9535 (section 2.3.5.2.2) share. Numbers are compared
// exactly, and the order of members does not matter. Of duplicate keys the first counts.
func (q *equality) equal(a, b *node) bool {
	if !scan.IsOpener(a.text[0]) || a.text[0] != b.text[0] {
		return q.equalScalars(a.text, b.text)
	}
	x, y := a.table(), b.table()
	if !x.isObject() {
		if x.count != y.count {
			return false
		}
		for i := range x.count {
			if !q.equalSlots(x, x.slotAt(i), y, y.slotAt(i)) {
				return false
			}
		}
		return true
	}
	for slot := range x.slots {
		key := pathStep{x.keys[slot], noIndex}
		if x.find(key) != slot { // a duplicate
			const perMember = 16
			q.excess += int64(perMember + len(key.key))
		} else if other := y.find(key); other < 0 || !q.equalSlots(x, slot, y, other) {
			return false
		}
	}
	for slot := range y.slots {
		if x.find(pathStep{y.keys[slot], noIndex}) < 0 {
			return false
		}
	}
	return true
}

// equalSlots is equal for the values in two slots. It makes no nodes for scalars.
func (q *equality) equalSlots(x *table, i int, y *table, j int) bool {
	if a, b := x.valueText(i), y.valueText(j); !scan.IsOpener(a[0]) || !scan.IsOpener(b[0]) {
		return q.equalScalars(a, b)
	}
	return q.equal(x.node(i), y.node(j))
}

// equalScalars is equal for two values that are not containers of one kind.
func (q *equality) equalScalars(a, b []byte) bool {
	q.excess += int64(max(len(a)-len(b), 0))
	if order, ok := compareScalars(a, b); ok {
		return order == 0
	}
	return a[0] == b[0] // true, false or null
}

// compareScalars orders two numbers, or two strings by their code points. No other
// values have an order.
func compareScalars(a, b []byte) (order int, ok bool) {
	switch kind := kindOf(a[0]); {
	case kind != kindOf(b[0]):
		return 0, false
	case kind == Number:
		return number.Compare(a, b), true
	case kind == String:
		return bytes.Compare(stringText(a), stringText(b)), true
	}
	return 0, false
}

// stringText returns the text of a valid string. It may share the string's memory.
func stringText(quoted []byte) []byte {
	body := quoted[1 : len(quoted)-1]
	if _, verbatim := scan.Text(quoted, 0); verbatim {
		return body
	}
	return unquote(body)
}
