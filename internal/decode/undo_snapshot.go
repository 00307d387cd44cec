package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
)

// A snapshot is a copy of memory that was there before the call: the root, the
// target of a pointer, or a slice up to its capacity. It is taken as decoding
// enters that memory, so only links that the input names are ever followed.
type snapshot struct {
	elem    *plan.DecodePlan
	count   int32 // of elems
	isSlice bool
	at      int // the offset in the input of the value that goes there

	// Where its parts of savedMemory's two lists start.
	bytes, pointers int32
}

// savedMemory holds the snapshots of one call.
type savedMemory struct {
	list  []snapshot
	bytes []byte

	// For each snapshot, the memory's address and then each pointer in the
	// footprints of its elements, where the collector can see them.
	pointers []unsafe.Pointer

	following bool // older memory is still to be saved as decoding enters it
	budget    int  // what is left for that, in bytes of input that could be validated instead
}

const (
	// A snapshot takes as long as validating snapshotCost bytes, and one more for each bytesPerCost that it copies.
	snapshotCost = 160
	bytesPerCost = 4

	// maxSavedDepth bounds how often undoing reads the same input.
	maxSavedDepth = 16

	// savingPause is the number of calls that validate first after one whose snapshots were in vain.
	savingPause = 16
)

// take adds a snapshot of the count values at p, unless it costs too much, or
// decoding could go on from there to memory that is never saved, such as a map.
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
			if isLive(link, value) {
				m.following = true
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

// isLive reports whether decoding into a link of the value at p could write to older memory.
func isLive(link plan.Link, p unsafe.Pointer) bool {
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
	m.list, m.bytes, m.pointers, m.following = m.list[:0], m.bytes[:0], m.pointers[:0], false
}

// mayEnter must be called before the value at i is decoded through the pointer or
// slice at p, whose memory is older than that value. It is false if the input is malformed.
func (d *decoder) mayEnter(t *plan.DecodePlan, p unsafe.Pointer, i int) bool {
	return !d.saved.following || d.saveOrValidate(t, p, i)
}

func (d *decoder) saveOrValidate(t *plan.DecodePlan, p unsafe.Pointer, i int) bool {
	count, isSlice := 1, t.Kind == plan.IntoSlice
	if isSlice {
		count = (*arena.Slice)(p).Cap
	}
	shallow := depthLimit(d.call.MaxDepth)-d.depth < maxSavedDepth
	return t.Elem.Size == 0 || shallow && d.saved.take(t.Elem, *wordAt(p, 0), count, isSlice, i) || d.validate()
}
