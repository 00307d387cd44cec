package arena

import "unsafe"

// A Stage is pooled memory in which the items of a slice or map wait until their
// number is known. No result points into it, and all but the waiting items are zero.
//
// Native code cannot allocate, so the items of several finished values may wait
// at once, one after another, for Go to move them out.
type Stage struct {
	Base      unsafe.Pointer // of Cap elements
	Keys      []string       // for a map: the key of each element
	Used, Cap int            // the elements before Used belong to finished values
}

// comfortableStage is the size up to which a full stage doubles even if most of
// it is free again, since each time that it is full costs native code an exit.
const comfortableStage = 16 << 10

// At returns the address of element i, which must be below Cap.
func (s *Stage) At(e *Elements, i int) unsafe.Pointer { return unsafe.Add(s.Base, uintptr(i)*e.Size) }

// Bytes returns the size of the stage's memory.
func (s *Stage) Bytes(e *Elements) int {
	return s.Cap*int(e.Size) + len(s.Keys)*int(unsafe.Sizeof(""))
}

// MakeRoom moves the count items from first on, which reach the end of the
// stage, to its start, and leaves room after them. No others may be waiting.
func (s *Stage) MakeRoom(e *Elements, first, count int, withKeys bool) {
	old := *s
	if 2*count >= s.Cap || s.Bytes(e) < comfortableStage {
		made := e.makeStage(max(2*s.Cap, int(256/e.Size), 1))
		if s.Base, s.Cap = made.Data, made.Cap; withKeys {
			s.Keys = make([]string, s.Cap)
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
