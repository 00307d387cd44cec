package encode

import (
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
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
	t, m := n.MapType.(*mapType), loadPointer(p)
	size := t.reader.len(m)
	if size == 0 {
		return s.empty(out, m == nil && n.NilAsNull, "{}")
	}
	s.enter(n, m, 0, out)
	s.descend(out, '{')
	out = out.putByte('{')
	switch {
	case n.CheckNames:
		s.call.Encoder.EnterCheckedObject(s.depth)
		out = s.entries(n, m, size, nil, new(nameGuard), out)
		s.call.Encoder.LeaveCheckedObject()
	case t.hasLookUp && size <= maxShapeKeys && n.Key.IsPlainString():
		out = s.entriesByShape(n, t, m, size, out)
	default:
		out = s.entries(n, m, size, nil, nil, out)
	}
	s.leave()
	return s.ascend(out).putByte('}')
}

// entries writes the size > 0 entries of the map m into an open object. If they are
// not nil, learner remembers the keys as a shape, and guard checks their names.
func (s *State) entries(n *plan.EncodePlan, m unsafe.Pointer, size int, learner *shapeSet, guard *nameGuard, out OutputPtr) OutputPtr {
	t := n.MapType.(*mapType)
	sorted := size > 1 && s.engine.flags.Has(plan.SortKeys) || learner != nil
	if size > t.batchSize && !sorted && guard == nil {
		return s.entriesInBatches(n, m, size, out)
	}
	stack, first := s.pushEntries(t, size)
	size = t.reader.gather(m, stack, first, size)

	textStart := len(s.nameText)
	names, order := s.namesOf(n, stack, first, size, out), stack.indexes(first, size)
	if sorted {
		sortByName(order, stack.spare, names)
		learner.learn(names, order, s.style)
	}
	switch {
	case guard == nil && size < minUncached:
		out = s.writeEntries(n.Elem, names, order, stack.valueAt(first), out)
	case guard == nil:
		for some := range slices.Chunk(order, fetchedEntries) {
			fetchNames(names, some)
			fetchValues(n.Elem, stack.valueAt(first), some)
			out = s.writeEntries(n.Elem, names, some, stack.valueAt(first), out)
		}
	default:
		for k, i := range order {
			s.checkName(n, guard, names[i], !sorted, out)
			out = s.writeEntries(n.Elem, names, order[k:k+1], stack.valueAt(first), out)
		}
	}
	stack.used, s.nameText = first, s.nameText[:textStart]
	return out
}

// entriesInBatches is entries for a large map that needs no sorting, and so need not be copied whole.
func (s *State) entriesInBatches(n *plan.EncodePlan, m unsafe.Pointer, size int, out OutputPtr) OutputPtr {
	t, textStart := n.MapType.(*mapType), len(s.nameText)
	stack, first := s.pushEntries(t, t.batchSize)
	iter := valueOf(typemap.KeyOf(t.typ), m).MapRange()
	for count := t.batchSize; count == t.batchSize && size > 0; size -= count {
		count = stack.fill(iter, first, min(size, t.batchSize))
		out = s.writeEntries(n.Elem, s.namesOf(n, stack, first, count, out), stack.indexes(first, count), stack.valueAt(first), out)
		s.nameText = s.nameText[:textStart]
	}
	stack.used = first
	return out
}

// writeEntries writes the entries with the indexes in order. values is an array, like names.
func (s *State) writeEntries(elem *plan.EncodePlan, names []string, order []uint64, values unsafe.Pointer, out OutputPtr) OutputPtr {
	s.site++
	for _, i := range order {
		if uintptr(out.p) > s.compactLimit {
			out = s.afterColon(s.putString(names[i], s.separate(out)).putByte(':'))
		} else {
			out = s.putString(names[i], out.Comma()).putByte(':')
		}
		out = s.value(elem, unsafe.Add(values, uintptr(i)*elem.Size), out)
	}
	s.site--
	return out
}
