package query

import "sort"

// An object gets a keyMap once it has more than narrowObject slots and has been searched
// more than fewLookups times. Until then, comparing key by key is cheaper.
const (
	narrowObject = 16
	fewLookups   = 16
)

// A keyMap gives the slots of an object's live keys.
type keyMap struct {
	first map[string]int   // the first member with each key
	later map[string][]int // the others, for a key that is repeated
}

// keyMap counts one search of t, and returns the map to use for it. That is nil as long as
// t is better searched without one.
func (t *table) keyMap() *keyMap {
	m := t.byKey.Load()
	if m != nil || len(t.keys) <= narrowObject || t.lookups.Add(1) <= fewLookups {
		return m
	}
	m = &keyMap{make(map[string]int, t.count), map[string][]int{}}
	for slot, key := range t.keys {
		if !t.isLive(slot) {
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

// noteKey adds a slot that has just become live to the key map, if there is one. A duplicate
// key comes back only when a deletion is undone. Then the map is dropped, to be built again.
func (t *table) noteKey(slot int) {
	m := t.byKey.Load()
	if m == nil {
		return
	}
	if _, repeated := m.first[t.keys[slot]]; repeated {
		t.byKey.Store(nil)
	} else {
		m.first[t.keys[slot]] = slot
	}
}

// find returns the first slot that s leads to, or -1. s must be a key for an object, and an
// index for an array.
func (t *table) find(s pathStep) int {
	if t.isObject() {
		return t.findKey(validKey(s.key), t.keyMap())
	}
	if s.index < 0 || s.index >= t.count {
		return -1
	}
	return t.slotAt(s.index)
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

// scanKeys returns the first live slot with the given key that is not before from, or -1.
func (t *table) scanKeys(key string, from int) int {
	for slot := from; slot < len(t.keys); slot++ {
		if t.keys[slot] == key && t.isLive(slot) {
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

// indexOf returns the index of the member in a slot. Members are only added at the end of an
// object, so its slots are in ascending order and a binary search finds it.
func (t *table) indexOf(slot int) int {
	if t.order == nil {
		return slot
	}
	return sort.Search(t.count, func(index int) bool { return t.order.at(index) >= slot })
}
