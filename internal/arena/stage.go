package arena

import "unsafe"

// A Stage is a reusable buffer that collects the items of a slice or map until their
// number is known. The result is then allocated once, at its final size. No result
// points into a stage, and every element that holds no item is zero.
//
// Native code cannot allocate, so a stage may hold the items of several finished
// values until Go moves them out. This is the stage for []int while native code reads
// the 5 of [[1,2],[3],[4,5]]:
//
//	| 1 2 | 3 | 4 | zeros |
//	0         Used        Cap
type Stage struct {
	Base      unsafe.Pointer // of Cap elements
	Keys      []Key          // for a map: the key of each element
	Used, Cap int
}

// A Key is the key of a staged map entry. The map's type says which field counts.
type Key struct {
	Text    string
	Integer uint64 // holds a smaller integer in its first bytes
}

// smallStageBytes is the size below which a full stage always doubles, even if
// moving its items to the start would free most of it. Each time that a stage is full
// costs native code an exit.
const smallStageBytes = 16 << 10

// At returns the address of element i, which must be below Cap.
func (s *Stage) At(e *Elements, i int) unsafe.Pointer { return unsafe.Add(s.Base, uintptr(i)*e.Size) }

// Bytes returns the size of the stage's memory.
func (s *Stage) Bytes(e *Elements) int {
	return s.Cap*int(e.Size) + len(s.Keys)*int(unsafe.Sizeof(Key{}))
}

// MustGrow reports whether MakeRoom would allocate for count items.
func (s *Stage) MustGrow(e *Elements, count int) bool {
	return 2*count >= s.Cap || s.Bytes(e) < smallStageBytes
}

// MakeRoom moves the count items from first on to the start of the stage, and
// leaves room after them. They must reach its end, and no others may be waiting.
func (s *Stage) MakeRoom(e *Elements, first, count int, withKeys bool) {
	old := *s
	if s.MustGrow(e, count) {
		made := e.makeStage(max(2*s.Cap, int(64/max(e.Size, 16)), 1))
		s.Base, s.Cap = made.Data, made.Cap
		if withKeys {
			s.Keys = make([]Key, s.Cap)
		}
	}
	if count == 0 {
		return
	}
	e.copy(s.Base, old.At(e, first), count)
	if withKeys {
		copy(s.Keys, old.Keys[first:first+count])
	}
	if s.Base == old.Base { // the items took less than half, so the two places do not overlap
		s.Clear(e, first, count)
	}
}

// Clear zeroes the count items from first on.
func (s *Stage) Clear(e *Elements, first, count int) {
	if count == 0 {
		return
	}
	e.Clear(s.At(e, first), count)
	if s.Keys != nil {
		clear(s.Keys[first : first+count])
	}
}
