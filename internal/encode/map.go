package encode

import (
	"encoding/json"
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

// asMap returns m as a map[string]V, which must be its underlying type.
func asMap[V any](m unsafe.Pointer) map[string]V { return *(*map[string]V)(unsafe.Pointer(&m)) }

func mapLen(n *plan.EncodePlan, m unsafe.Pointer) int {
	if n.MapType == plan.MapOfString {
		return len(asMap[string](m))
	}
	return mapValue(n, m).Len()
}

func (s *State) mapping(b []byte, n *plan.EncodePlan, m unsafe.Pointer) []byte {
	if m == nil || !s.farFromWatching() && mapLen(n, m) == 0 {
		return s.empty(b, m == nil && n.NilAsNull, "{}")
	}
	if n.CheckNames {
		s.call.Encoder.EnterCheckedObject(s.depth + 1)
	}
	if s.refs++; !s.farFromWatching() && s.watching() {
		b = s.watch(b, reference{n.Type, m, 0}, func(b []byte) []byte { return s.mapEntries(s.open(b, '{'), n, m) })
	} else {
		b = s.mapEntries(s.open(b, '{'), n, m)
	}
	s.refs--
	if n.CheckNames {
		s.call.Encoder.LeaveCheckedObject()
	}
	return s.close(b, '}')
}

// mapValues holds spare memory for the values of the common types of map. A map
// that is being written has taken its slice out.
type mapValues struct {
	strings  []string
	lists    [][]string
	ints     []int
	int64s   []int64
	float64s []float64
	bools    []bool
	raws     []json.RawMessage
}

// mapEntries writes the entries of m into an open object.
func (s *State) mapEntries(b []byte, n *plan.EncodePlan, m unsafe.Pointer) []byte {
	switch spare := &s.mapValues; n.MapType {
	case plan.MapOfAny:
		return s.anyEntries(b, asMap[any](m))
	case plan.MapOfString:
		return s.stringEntries(b, n, asMap[string](m))
	case plan.MapOfStrings:
		return typedEntries(s, b, n, asMap[[]string](m), &spare.lists)
	case plan.MapOfInt:
		return typedEntries(s, b, n, asMap[int](m), &spare.ints)
	case plan.MapOfInt64:
		return typedEntries(s, b, n, asMap[int64](m), &spare.int64s)
	case plan.MapOfFloat64:
		return typedEntries(s, b, n, asMap[float64](m), &spare.float64s)
	case plan.MapOfBool:
		return typedEntries(s, b, n, asMap[bool](m), &spare.bools)
	case plan.MapOfRawMessage:
		return typedEntries(s, b, n, asMap[json.RawMessage](m), &spare.raws)
	}
	if n.CheckNames {
		return s.reflectedEntries(b, n, m, new(nameGuard))
	}
	return s.reflectedEntries(b, n, m, nil)
}

// key writes what precedes the value of a map's entry.
func (s *State) key(b []byte, name string) []byte {
	if s.indented || cap(b)-len(b) < itemSpace {
		b = s.separate(b, isOpening(b))
	} else if !isOpening(b) {
		b = append(b, ',')
	}
	return s.afterColon(append(s.text(b, name), ':'))
}

// unordered reports whether the entries of a map of the given size can be written as they come.
func (s *State) unordered(size int) bool { return size <= 1 || !s.engine.flags.Has(plan.SortKeys) }

// pop drops the entries from base on, and their order.
func (s *State) pop(base int) {
	s.order = s.order[:len(s.order)-(len(s.entries)-base)]
	clear(s.entries[base:])
	s.entries = s.entries[:base]
}

// typedEntries serves the commonest maps without reflect.
func typedEntries[V any](s *State, b []byte, n *plan.EncodePlan, m map[string]V, spare *[]V) []byte {
	if len(m) == 0 {
		return b
	}
	values := *spare
	*spare = nil
	var set *shapeSet
	var keys []shapeKey
	if len(m) <= maxShapeKeys {
		set, values = s.shapesFor(siteOf(n), len(m)), slices.Grow(values, len(m))[:len(m)]
		keys = match(set, s.style, m, values)
	}

	if keys != nil {
		b = s.shapedEntries(b, keys, n, unsafe.Pointer(&values[0]))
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
		b = s.sortedEntries(b, n, base, unsafe.Pointer(unsafe.SliceData(values)), set, nil)
	}

	if cap(values) <= maxKeptEntries {
		clear(values)
		*spare = values[:0]
	}
	return b
}

// sortedEntries writes and drops the entries from base on, whose values are in an
// array. set, if not nil, learns their shape, and guard, if not nil, checks their names.
func (s *State) sortedEntries(b []byte, n *plan.EncodePlan, base int, values unsafe.Pointer, set *shapeSet, guard *nameGuard) []byte {
	order := s.sort(base)
	set.learn(s.entries[base:], order, s.style)
	if guard == nil && len(order) < minTouched && s.suitsCursor() {
		if listed := len(s.listed); s.suitsNativeLoop(b, n, len(order)) {
			for _, i := range order {
				s.listed = append(s.listed, plan.MapEntry{Name: s.entries[base+int(i)].name, Value: unsafe.Add(values, uintptr(i)*n.Elem.Size)})
			}
			s.pop(base)
			return s.listedEntries(b, n, listed)
		}
		c := s.cursor(b)
		for _, i := range order {
			c = s.putString(s.entries[base+int(i)].name, c.Comma()).putByte(':')
			c = s.putValue(n.Elem, unsafe.Add(values, uintptr(i)*n.Elem.Size), c)
		}
		s.pop(base)
		return s.bytes(c)
	}
	for k, i := range order {
		s.readAhead(base, order, k)
		name := s.entries[base+int(i)].name
		if guard != nil {
			s.checkName(b, n, guard, name, false)
		}
		b = s.value(s.key(b, name), n.Elem, unsafe.Add(values, uintptr(i)*n.Elem.Size))
	}
	s.pop(base)
	return b
}
