package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
)

// A snapshot is a copy of memory that existed before the call: the root, the target
// of a pointer, or a slice's elements up to its capacity. It is taken just before
// decoding first enters that memory, so only the pointers and slices that the input
// names are ever dereferenced.
type snapshot struct {
	elem    *plan.DecodePlan
	count   int32 // of elems
	isSlice bool
	at      int // the offset in the input of the value that goes there

	// The indexes at which its data starts in savedMemory.bytes and savedMemory.pointers.
	bytes, pointers int32
}

// savedMemory holds the snapshots of one call. The bytes of all of them are
// concatenated in bytes. The garbage collector does not scan those, so each pointer
// in them is also kept in pointers.
type savedMemory struct {
	list  []snapshot
	bytes []byte

	// For each snapshot, the memory's address and then each pointer in the
	// footprints of its elements, where the collector can see them.
	pointers []unsafe.Pointer

	needsSnapshots bool // saved memory points to more existing memory, which must be saved on entry
	budget         int  // the time left for snapshots, in bytes of input that could be validated in it
}

const (
	// A snapshot takes as long as validating snapshotCost bytes, and one more for each bytesPerCost that it copies.
	snapshotCost = 160
	bytesPerCost = 4

	// maxSavedDepth bounds how often undoing reads the same input.
	maxSavedDepth = 16

	// snapshotPause is the number of calls that skip snapshots and validate first, after a
	// call that took snapshots and then had to validate anyway.
	snapshotPause = 16
)

// take adds a snapshot of the count values at p, into which the input at the offset
// at will be decoded. It returns false if that would exceed the budget, or if the
// values refer to memory that cannot be saved, such as a map. The caller must then
// validate the input.
func (m *savedMemory) take(elem *plan.DecodePlan, p unsafe.Pointer, count int, isSlice bool, at int) bool {
	f, size := elem.Footprint(), uintptr(count)*elem.Size
	if f.Vast || size > maxKeptBytes/2-uintptr(len(m.bytes)) {
		return false
	}
	m.budget -= snapshotCost + int(size/bytesPerCost)
	if m.budget < 0 {
		return false
	}
	first := len(m.pointers)
	m.pointers = append(m.pointers, p)
	for offset := uintptr(0); offset < size && len(f.Pointers) > 0; offset += elem.Size {
		value := unsafe.Add(p, offset)
		for _, link := range f.Links {
			if refersToMemory(link, value) {
				m.needsSnapshots = true
				if !link.Saved {
					return false
				}
			}
		}
		for _, word := range f.Pointers {
			m.pointers = append(m.pointers, *wordAt(value, word))
		}
	}
	m.list = append(m.list, snapshot{elem, int32(count), isSlice, at, int32(len(m.bytes)), int32(first)})
	m.bytes = append(m.bytes, bytesAt(p, size)...)
	return true
}

// refersToMemory reports whether the given link of the value at p refers to existing memory
// that decoding could write to.
func refersToMemory(link plan.Link, p unsafe.Pointer) bool {
	switch word := *wordAt(p, link.Offset); {
	case word == nil:
		return false
	case link.Kind == plan.IntoAny: // anything but a pointer is replaced, not changed
		return isPointer(reflect.TypeOf(typemap.Join(typemap.Words{Type: typemap.Key(word)})))
	case link.Kind == plan.IntoSlice, link.Kind == plan.IntoRaw:
		return (*arena.Slice)(unsafe.Add(p, link.Offset)).Cap > 0
	}
	return true
}

func (m *savedMemory) release() {
	for k := 0; k < len(m.pointers); k++ { // cheaper than clear for the usual few
		m.pointers[k] = nil
	}
	m.list, m.bytes, m.pointers, m.needsSnapshots = m.list[:0], m.bytes[:0], m.pointers[:0], false
}

// prepareOverwrite must be called before the value at i is decoded into the existing memory
// that the pointer or slice at p refers to. If that memory needs protection, it takes
// a snapshot, or failing that validates the input. It returns false if the input is
// malformed.
func (d *decoder) prepareOverwrite(t *plan.DecodePlan, p unsafe.Pointer, i int) bool {
	return !d.saved.needsSnapshots || d.saveOrValidate(t, p, i)
}

func (d *decoder) saveOrValidate(t *plan.DecodePlan, p unsafe.Pointer, i int) bool {
	count, isSlice := 1, t.Kind == plan.IntoSlice
	if isSlice {
		count = (*arena.Slice)(p).Cap
	}
	shallow := depthLimit(d.call.MaxDepth)-d.depth < maxSavedDepth
	return t.Elem.Size == 0 || shallow && d.saved.take(t.Elem, *wordAt(p, 0), count, isSlice, i) || d.validate()
}
