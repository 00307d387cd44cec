package encode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// A mapScratch is typed memory for the key and the values of a map.
type mapScratch struct {
	iter   reflect.MapIter
	key    reflect.Value   // addressable
	values reflect.Value   // an addressable slice, all of which is zero between uses
	slots  []reflect.Value // its first elements
	names  []byte          // holds the names of keys that are not strings

	keyAt, valuesAt unsafe.Pointer
	capacity        int // of values
}

const (
	// maxKeptValues bounds the bytes of values that a pooled mapScratch holds.
	maxKeptValues = 1 << 20
	maxKeptSlots  = 64
)

// scratchFor returns a mapScratch for count values of the map that n is for.
func scratchFor(n *plan.EncodePlan, count int) *mapScratch {
	m, _ := n.Scratch.Get().(*mapScratch)
	if m == nil {
		key := reflect.New(n.Key.Type)
		m = &mapScratch{key: key.Elem(), keyAt: key.UnsafePointer(), values: reflect.New(reflect.SliceOf(n.Elem.Type)).Elem()}
	}
	if m.capacity < count {
		m.capacity = count + count/4
		m.values.Set(reflect.MakeSlice(m.values.Type(), m.capacity, m.capacity))
		m.valuesAt, m.slots = m.values.UnsafePointer(), make([]reflect.Value, min(m.capacity, maxKeptSlots))
		for i := range m.slots {
			m.slots[i] = m.values.Index(i)
		}
	}
	return m
}

func (m *mapScratch) slot(i int) reflect.Value {
	if i < len(m.slots) {
		return m.slots[i]
	}
	return m.values.Index(i)
}

// reset drops all that m has taken from a map: a key, and count values.
func (m *mapScratch) reset(count int) {
	m.iter.Reset(reflect.Value{})
	m.names = m.names[:0]
	m.key.SetZero()
	m.values.SetLen(count)
	m.values.Clear()
	m.values.SetLen(m.capacity)
}

// reflectedEntries writes the entries of any map. guard, if not nil, checks their names.
func (s *State) reflectedEntries(b []byte, n *plan.EncodePlan, p unsafe.Pointer, guard *nameGuard) []byte {
	m := mapValue(n, p)
	size := m.Len()
	if size == 0 {
		return b
	}
	base, unordered, used := len(s.entries), s.unordered(size), size
	if unordered {
		used = 1
	}
	scratch := scratchFor(n, used)
	scratch.iter.Reset(m)
	for i := 0; i < size && scratch.iter.Next(); i++ { // a key's method could add to the map
		scratch.key.SetIterKey(&scratch.iter)
		var name string
		if n.Key.Kind == plan.AsString && n.Key.Method == 0 {
			name = *(*string)(scratch.keyAt)
		} else {
			name = s.name(b, n, scratch.keyAt, &scratch.names)
		}
		if !unordered {
			scratch.slot(i).SetIterValue(&scratch.iter)
			s.entries = append(s.entries, entry{name: name})
			continue
		}
		if guard != nil {
			s.checkName(b, n, guard, name, true)
		} else {
			scratch.names = scratch.names[:0]
		}
		scratch.slots[0].SetIterValue(&scratch.iter)
		b = s.value(s.key(b, name), n.Elem, scratch.valuesAt)
	}
	if !unordered {
		b = s.sortedEntries(b, n, base, scratch.valuesAt, nil, guard)
	}

	if uintptr(scratch.capacity)*n.Elem.Size <= maxKeptValues && cap(scratch.names) <= smallSize {
		scratch.reset(used)
		n.Scratch.Put(scratch)
	}
	return b
}
