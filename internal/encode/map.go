package encode

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
)

// An entry is a map's key as a name, with its value if that is an any.
type entry struct {
	name  string
	value any
}

// mapValue returns the map m, of the type n.Type.
func mapValue(n *plan.EncodePlan, m unsafe.Pointer) reflect.Value {
	return reflect.ValueOf(typemap.Join(typemap.Words{Type: typemap.KeyOf(n.Type), Data: m}))
}

// asMap returns m as a map[K]V, which must be its underlying type.
func asMap[K comparable, V any](m unsafe.Pointer) map[K]V { return *(*map[K]V)(unsafe.Pointer(&m)) }

func (s *State) mapping(b []byte, n *plan.EncodePlan, m unsafe.Pointer) []byte {
	if m == nil || mapValue(n, m).Len() == 0 {
		return s.empty(b, m == nil, "{}")
	}
	if s.refs++; s.watching() {
		b = s.watch(n.Type, m, 0, func() []byte { return s.mapEntries(s.open(b, '{'), n, m) })
	} else {
		b = s.mapEntries(s.open(b, '{'), n, m)
	}
	s.refs--
	return s.close(b, '}')
}

// mapEntries writes the entries of m into an open object.
func (s *State) mapEntries(b []byte, n *plan.EncodePlan, m unsafe.Pointer) []byte {
	if n.Key.Type == stringType {
		switch n.Elem.Type {
		case anyType:
			if n.Elem.Kind == plan.AsAny {
				return s.anyEntries(b, asMap[string, any](m))
			}
		case stringType:
			if n.Elem.Kind == plan.AsString {
				return s.stringEntries(b, n, asMap[string, string](m))
			}
		case intType:
			return typedEntries(s, b, n, asMap[string, int](m))
		case float64Type:
			return typedEntries(s, b, n, asMap[string, float64](m))
		case boolType:
			return typedEntries(s, b, n, asMap[string, bool](m))
		case stringSliceType:
			return typedEntries(s, b, n, asMap[string, []string](m))
		}
	}
	return s.reflectedEntries(b, n, mapValue(n, m))
}

var (
	intType         = reflect.TypeFor[int]()
	stringSliceType = reflect.TypeFor[[]string]()
)

// key writes what precedes the value of a map's entry.
func (s *State) key(b []byte, name string) []byte {
	if s.indented || cap(b)-len(b) < itemRoom {
		b = s.separate(b, isOpening(b))
	} else if !isOpening(b) {
		b = append(b, ',')
	}
	return s.afterColon(append(s.text(b, name), ':'))
}

// unordered reports whether the entries of a map of the given size can be written as they come.
func (s *State) unordered(size int) bool { return size == 1 || !s.engine.flags.Has(plan.SortKeys) }

func (s *State) anyEntries(b []byte, m map[string]any) []byte {
	var set *shapeSet
	if len(m) <= maxShapeKeys && isOpening(b) {
		set = s.shapesFor(s.site, len(m))
		if out, ok := s.shapedAny(b, set, m); ok {
			return out
		}
	}
	return s.unshapedAny(b, set, m)
}

// unshapedAny writes the entries of m. set, if not nil, had no shape for them.
func (s *State) unshapedAny(b []byte, set *shapeSet, m map[string]any) []byte {
	s.site++
	if set = set.missed(); set == nil && s.unordered(len(m)) {
		for name, value := range m {
			b = s.any(s.key(b, name), value)
		}
	} else {
		base := len(s.entries)
		s.entries = slices.Grow(s.entries, len(m))
		for name, value := range m {
			s.entries = append(s.entries, entry{name, value})
		}
		order := s.sort(base)
		set.learn(s.entries[base:], order, s.escapeHTML)
		for k, i := range order {
			s.readAhead(base, order, k)
			e := &s.entries[base+int(i)]
			b = s.any(s.key(b, e.name), e.value)
		}
		s.pop(base)
	}
	s.site--
	return b
}

// pop drops the entries from base on, and their order.
func (s *State) pop(base int) {
	s.order = s.order[:len(s.order)-(len(s.entries)-base)]
	clear(s.entries[base:])
	s.entries = s.entries[:base]
}

// typedEntries serves the commonest maps without reflect.
func typedEntries[V any](s *State, b []byte, n *plan.EncodePlan, m map[string]V) []byte {
	store, _ := n.Scratch.Get().(*[]V)
	if store == nil {
		store = new([]V)
	}
	values := *store
	var set *shapeSet
	var keys []shapeKey
	if len(m) <= maxShapeKeys {
		set, values = s.shapesFor(uint32(uintptr(unsafe.Pointer(n))), len(m)), slices.Grow(values, len(m))[:len(m)]
		keys = match(set, s.escapeHTML, m, values)
	}

	if keys != nil {
		for i := range keys {
			b = s.value(s.shapeKey(b, &keys[i], i), n.Elem, unsafe.Pointer(&values[i]))
		}
	} else if set = set.missed(); set == nil && s.unordered(len(m)) {
		values = slices.Grow(values, 1)[:max(len(values), 1)]
		for name, value := range m {
			values[0] = value
			b = s.value(s.key(b, name), n.Elem, unsafe.Pointer(&values[0]))
		}
	} else {
		base := len(s.entries)
		s.entries, values = slices.Grow(s.entries, len(m)), slices.Grow(values[:0], len(m))
		for name, value := range m {
			s.entries, values = append(s.entries, entry{name: name}), append(values, value)
		}
		b = s.sortedEntries(b, set, n.Elem, base, unsafe.Pointer(unsafe.SliceData(values)))
	}

	if cap(values) <= maxKeptEntries {
		clear(values)
		*store = values[:0]
		n.Scratch.Put(store)
	}
	return b
}

// sortedEntries writes and drops the entries from base on, whose values are in
// an array. set, if not nil, learns their shape.
func (s *State) sortedEntries(b []byte, set *shapeSet, elem *plan.EncodePlan, base int, values unsafe.Pointer) []byte {
	order := s.sort(base)
	set.learn(s.entries[base:], order, s.escapeHTML)
	for k, i := range order {
		s.readAhead(base, order, k)
		b = s.key(b, s.entries[base+int(i)].name)
		b = s.value(b, elem, unsafe.Add(values, uintptr(i)*elem.Size))
	}
	s.pop(base)
	return b
}

// A mapScratch is typed memory for the key and the values of a map.
type mapScratch struct {
	iter   reflect.MapIter
	key    reflect.Value // a pointer
	values reflect.Value // an addressable slice
	names  []byte        // holds the names of keys that are not strings
}

// maxKeptValues bounds the bytes of values that a pooled mapScratch holds.
const maxKeptValues = 1 << 20

func (s *State) reflectedEntries(b []byte, n *plan.EncodePlan, m reflect.Value) []byte {
	scratch, _ := n.Scratch.Get().(*mapScratch)
	if scratch == nil {
		scratch = &mapScratch{key: reflect.New(n.Key.Type), values: reflect.New(reflect.SliceOf(n.Elem.Type)).Elem()}
	}
	key, values, base, size := scratch.key.Elem(), scratch.values, len(s.entries), m.Len()
	unordered, slots := s.unordered(size), size
	if unordered {
		slots = 1
	} else {
		s.entries = slices.Grow(s.entries, size)
	}
	values.Grow(slots)
	values.SetLen(slots)

	scratch.iter.Reset(m)
	for i := 0; i < size && scratch.iter.Next(); i++ { // a key's method could add to the map
		key.SetIterKey(&scratch.iter)
		name := s.name(b, n, n.Key, scratch.key.UnsafePointer(), &scratch.names)
		if unordered {
			values.Index(0).SetIterValue(&scratch.iter)
			b = s.value(s.key(b, name), n.Elem, values.UnsafePointer())
			scratch.names = scratch.names[:0]
		} else {
			values.Index(i).SetIterValue(&scratch.iter)
			s.entries = append(s.entries, entry{name: name})
		}
	}
	b = s.sortedEntries(b, nil, n.Elem, base, values.UnsafePointer())

	if uintptr(values.Cap())*n.Elem.Size <= maxKeptValues && cap(scratch.names) <= smallSize {
		scratch.iter.Reset(reflect.Value{})
		scratch.names = scratch.names[:0]
		key.SetZero()
		values.Clear()
		values.SetLen(0)
		n.Scratch.Put(scratch)
	}
	return b
}
