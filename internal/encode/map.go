package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// Every map is written in three steps:
//
//  1. Gather: its keys and values are copied to arrays (map_gather.go), and each key
//     that is not a plain string gets a name (map_key.go).
//  2. Sort: the entries' indexes are put in the order of the names (map_sort.go).
//  3. Write.
//
// A map with the same keys as an earlier one skips the sorting (map_shape.go).

// maxBatchBytes bounds the memory for the entries of a map that needs no sorting.
const maxBatchBytes = 1 << 20

func (s *State) mapping(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	m := loadPointer(p)
	size := mapLen(n, m)
	if size == 0 {
		return s.empty(out, m == nil && n.NilAsNull, "{}")
	}
	s.enter(n, m, 0, out)
	s.descend(out, '{')
	if n.CheckNames {
		s.call.Encoder.EnterCheckedObject(s.depth)
		out = s.entries(n, m, size, new(nameGuard), out.putByte('{'))
		s.call.Encoder.LeaveCheckedObject()
	} else {
		out = s.entries(n, m, size, nil, out.putByte('{'))
	}
	s.leave()
	return s.ascend(out).putByte('}')
}

// entries writes the size > 0 entries of the map m into an open object. guard, if
// not nil, checks their names.
func (s *State) entries(n *plan.EncodePlan, m unsafe.Pointer, size int, guard *nameGuard, out OutputPtr) OutputPtr {
	t := n.MapType.(*mapType)
	sorted := size > 1 && s.engine.flags.Has(plan.SortKeys)
	if size > t.batchSize && !sorted && guard == nil {
		return s.entriesInBatches(n, m, size, out)
	}
	stack := s.entryStackFor(t, size)
	first := stack.push(size)

	var set *shapeSet
	var keys []shapeKey
	if t.hasLookUp && size <= maxShapeKeys && guard == nil && n.Key.IsPlainString() {
		set = s.shapesFor(n, size)
		keys = set.match(t, m, size, s.style, stack.valueAt(first))
	}
	if keys != nil {
		out = s.writeShaped(n.Elem, keys, stack.valueAt(first), out)
	} else {
		size = t.reader.gather(m, stack, first, size)
		out = s.writeGathered(n, gathered{stack, first, size, sorted, set.missed()}, guard, out)
	}
	stack.used = first
	return out
}

// entriesInBatches is entries for a large map that needs no sorting, and so need not be copied whole.
func (s *State) entriesInBatches(n *plan.EncodePlan, m unsafe.Pointer, size int, out OutputPtr) OutputPtr {
	t := n.MapType.(*mapType)
	stack, iter := s.entryStackFor(t, t.batchSize), mapValue(t.typ, m).MapRange()
	first := stack.push(t.batchSize)
	for count := t.batchSize; count == t.batchSize && size > 0; size -= count {
		count = stack.fill(iter, first, min(size, t.batchSize))
		out = s.writeGathered(n, gathered{stack: stack, first: first, count: count}, nil, out)
	}
	stack.used = first
	return out
}

// gathered describes the entries of a map that lie in an entryStack, and how to write them.
type gathered struct {
	stack        *entryStack
	first, count int
	sorted       bool
	learner      *shapeSet // if not nil, remembers the keys as a shape
}

// writeGathered names, sorts and writes entries of a map that n is the plan of.
func (s *State) writeGathered(n *plan.EncodePlan, g gathered, guard *nameGuard, out OutputPtr) OutputPtr {
	textStart := len(s.nameText)
	names, order := s.namesOf(n, g.stack, g.first, g.count, out), g.stack.order[g.first:][:g.count]
	for i := range order {
		order[i] = uint64(i)
	}
	if g.sorted || g.learner != nil {
		sortByName(order, g.stack.spare, names)
		g.learner.learn(names, order, s.style)
	}

	elem, values := n.Elem, g.stack.valueAt(g.first)
	s.site++
	for _, i := range order {
		if guard != nil {
			s.checkName(n, guard, names[i], !g.sorted, out)
		}
		if uintptr(out.p) > s.compactLimit {
			out = s.afterColon(s.putString(names[i], s.separate(out)).putByte(':'))
		} else {
			out = s.putString(names[i], out.Comma()).putByte(':')
		}
		out = s.value(elem, unsafe.Add(values, uintptr(i)*elem.Size), out)
	}
	s.site--
	s.nameText = s.nameText[:textStart]
	return out
}

// writeShaped writes entries with the given keys, whose values lie in an array in the same order.
func (s *State) writeShaped(elem *plan.EncodePlan, keys []shapeKey, values unsafe.Pointer, out OutputPtr) OutputPtr {
	site := s.site
	for i := range keys {
		key := &keys[i]
		if uintptr(out.p) > s.compactLimit || len(key.text) > len(key.padded) {
			out = s.quotedKey(out, key.text)
		} else {
			out = out.Comma().putKey(&key.padded, len(key.text))
		}
		if value := unsafe.Add(values, uintptr(i)*elem.Size); elem.Kind == plan.AsString {
			out = s.putString(*(*string)(value), out)
		} else {
			s.site = key.site
			out = s.value(elem, value, out)
		}
	}
	s.site = site
	return out
}
