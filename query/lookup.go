package query

import "math/bits"

// An object is searched key by key while that is cheaper than a map: always if
// it is narrow, and for the first few lookups if it is wide.
const (
	narrowObject = 16
	fewLookups   = 16
)

// A keyMap gives the slots of an object's live keys.
type keyMap struct {
	first map[string]int
	later map[string][]int // duplicates
}

// keyMap returns nil as long as t is better searched without one.
func (t *table) keyMap() *keyMap {
	m := t.byKey.Load()
	if m != nil || len(t.keys) <= narrowObject || t.lookups.Add(1) <= fewLookups {
		return m
	}
	m = &keyMap{make(map[string]int, t.live), map[string][]int{}}
	for slot, key := range t.keys {
		if t.entries[slot].text == nil {
			continue
		}
		if _, repeated := m.first[key]; repeated {
			m.later[key] = append(m.later[key], slot)
		} else {
			m.first[key] = slot
		}
	}
	t.byKey.Store(m) // readers that race to do so store equal maps
	return m
}

// find returns the first slot that s leads to, or -1. The step must fit.
func (t *table) find(s pathStep) int {
	if t.isObject() {
		return t.findKey(validKey(s.key), t.keyMap())
	}
	switch {
	case s.index < 0 || s.index >= t.live:
		return -1
	case t.ranks != nil:
		return t.ranks.slot(s.index)
	}
	return s.index
}

func (t *table) findKey(key string, m *keyMap) int {
	if m == nil {
		return t.scanKeys(key, 0)
	}
	if slot, ok := m.first[key]; ok {
		return slot
	}
	return -1
}

func (t *table) scanKeys(key string, from int) int {
	for slot := from; slot < len(t.keys); slot++ {
		if t.keys[slot] == key && t.entries[slot].text != nil {
			return slot
		}
	}
	return -1
}

// findAll appends every slot that s leads to.
func (t *table) findAll(slots []int, s pathStep) []int {
	slot := t.find(s)
	if slot < 0 {
		return slots
	}
	if !t.isObject() {
		return append(slots, slot)
	}
	key := t.keys[slot]
	if m := t.byKey.Load(); m != nil {
		return append(append(slots, slot), m.later[key]...)
	}
	for ; slot >= 0; slot = t.scanKeys(key, slot+1) {
		slots = append(slots, slot)
	}
	return slots
}

// ranks maps the indexes of an array to its slots in logarithmic time, so that
// deleting an element need not move the rest. It is a Fenwick tree: r[n] counts
// the live entries among the lowBit(n) slots before slot n, and r[0] is unused.
type ranks []int

func lowBit(n int) int { return n & -n }

// newRanks returns the ranks of n live slots.
func newRanks(n int) ranks {
	r := make(ranks, n+1)
	for i := range r {
		r[i] = lowBit(i)
	}
	return r
}

// push adds a live slot at the end.
func (r ranks) push() ranks {
	n, live := len(r), 1
	for k := 1; k < lowBit(n); k *= 2 {
		live += r[n-k]
	}
	return append(r, live)
}

func (r ranks) remove(slot int) {
	for n := slot + 1; n < len(r); n += lowBit(n) {
		r[n]--
	}
}

// slot returns the live slot that has index live ones before it.
func (r ranks) slot(index int) int {
	slot := 0
	for k := 1 << (bits.Len(uint(len(r))) - 1); k > 0; k /= 2 {
		if n := slot + k; n < len(r) && r[n] <= index {
			slot, index = n, index-r[n]
		}
	}
	return slot
}
