package encode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
)

// A mapScratch is typed memory for the key and the values of a map.
type mapScratch struct {
	key    reflect.Value   // addressable
	values reflect.Value   // a slice, all of which is zero between uses
	slots  []reflect.Value // its first elements
	names  []byte          // holds the names of keys that are not strings

	// These repeat what the values above would tell only through a call.
	keyAt, valuesAt unsafe.Pointer
	capacity        int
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
		m = &mapScratch{key: key.Elem(), keyAt: key.UnsafePointer()}
	}
	if m.capacity < count {
		m.capacity = count + count/4
		m.values = reflect.MakeSlice(reflect.SliceOf(n.Elem.Type), m.capacity, m.capacity)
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

// reflectedEntries writes the entries of any map. guard, if not nil, checks their names.
func (s *State) reflectedEntries(b []byte, n *plan.EncodePlan, p unsafe.Pointer, guard *nameGuard) []byte {
	m := mapValue(n, p)
	size := m.Len()
	if size == 0 {
		return b
	}
	var set *shapeSet
	if n.MapType == plan.MapOfPointers && guard == nil && size <= maxShapeKeys {
		set = s.shapesFor(siteOf(n), size)
		if out, ok := s.shapedPointers(b, n, m, set, size); ok {
			return out
		}
		set = set.missed()
	}
	base, unordered, used := len(s.entries), set == nil && s.unordered(size), size
	if unordered {
		used = 1
	}
	scratch, iter, plainKeys := scratchFor(n, used), m.MapRange(), n.Key.IsPlainString()
	for i := 0; i < size && iter.Next(); i++ { // a key's method could add to the map
		scratch.key.SetIterKey(iter)
		var name string
		if plainKeys {
			name = *(*string)(scratch.keyAt)
		} else {
			name = s.name(b, n, scratch.keyAt, &scratch.names)
		}
		if !unordered {
			scratch.slot(i).SetIterValue(iter)
			s.entries = append(s.entries, entry{name: name})
			continue
		}
		if guard != nil {
			s.checkName(b, n, guard, name, true)
		} else {
			scratch.names = scratch.names[:0]
		}
		scratch.slots[0].SetIterValue(iter)
		b = s.value(s.key(b, name), n.Elem, scratch.valuesAt)
	}
	if !unordered {
		b = s.sortedEntries(b, n, base, scratch.valuesAt, set, guard)
	}

	if uintptr(scratch.capacity)*n.Elem.Size <= maxKeptValues && cap(scratch.names) <= smallSize {
		scratch.names = scratch.names[:0]
		scratch.key.SetZero()
		for i := range used {
			scratch.slot(i).SetZero()
		}
		n.Scratch.Put(scratch)
	}
	return b
}

// shapedPointers writes the entries of a MapOfPointers, if it has a known shape.
// For other values, a lookup through reflect would allocate.
func (s *State) shapedPointers(b []byte, n *plan.EncodePlan, m reflect.Value, set *shapeSet, size int) (_ []byte, ok bool) {
	if set.streak++; set.streak > maxShapeStreak && set.streak%maxShapeStreak != 0 {
		return b, false
	}
	base, keyType := len(s.words), typemap.KeyOf(n.Key.Type)
	for i := 0; !ok && i < len(set.shapes); i++ {
		keys := set.shapes[i].keys
		if len(keys) != size || set.shapes[i].style != s.style {
			continue
		}
		for k := range keys {
			value := m.MapIndex(reflect.ValueOf(typemap.Join(typemap.Words{Type: keyType, Data: unsafe.Pointer(&keys[k].name)})))
			if !value.IsValid() {
				break
			}
			s.words = append(s.words, value.UnsafePointer())
		}
		if ok = len(s.words)-base == size; ok {
			set.streak = 0
			b = s.shapedEntries(b, keys, n, unsafe.Pointer(&s.words[base]))
		}
		clear(s.words[base:])
		s.words = s.words[:base]
	}
	return b, ok
}
