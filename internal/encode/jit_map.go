package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// Only Go can read a map. Once it has gathered and sorted the entries, it lists
// them for one native loop, which spares entering native code for each value.

// suitsNativeLoop reports whether so many entries of the map that n is for pay for that.
func (s *State) suitsNativeLoop(b []byte, n *plan.EncodePlan, count int) bool {
	fewest, elem := 2, n.Elem
	if elem.Kind == plan.AsPointer {
		elem = elem.Elem
	}
	if elem.Kind.Is(plan.WritesScalar) {
		fewest = 6
	}
	return count >= fewest && s.mayRunNatively(n.Entries) && isOpening(b)
}

// listedEntries writes and drops the entries of s.listed from base on.
func (s *State) listedEntries(b []byte, n *plan.EncodePlan, base int) []byte {
	s.listed = append(s.listed, plan.MapEntry{})
	b = s.composite(b, n.Entries, unsafe.Pointer(&s.listed[base]))
	clear(s.listed[base:])
	s.listed = s.listed[:base]
	return b
}

// entryList writes a list of entries that has no native code yet.
func (s *State) entryList(b []byte, n *plan.EncodePlan, e *plan.MapEntry) []byte {
	for ; e.Value != nil; e = (*plan.MapEntry)(unsafe.Add(unsafe.Pointer(e), unsafe.Sizeof(*e))) {
		b = s.value(s.key(b, e.Name), n.Elem, e.Value)
	}
	return b
}
