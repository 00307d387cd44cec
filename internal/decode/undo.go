package decode

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// A syntax error must leave the target untouched. Validating first would take a
// second pass, so the decoder goes ahead wherever it can undo its work: if the
// target is zero, or small enough beside the input to be worth saving.

// A snapshot is a copy of all the old memory that decoding could write to.
type snapshot struct {
	regions  []region // the root is not among them
	bytes    []byte
	pointers []unsafe.Pointer // the pointers within bytes, where the collector can see them
	budget   int              // what saving may still cost, in the time of validating a byte
}

// A region is a run of values.
type region struct {
	target *plan.DecodePlan
	base   unsafe.Pointer
	count  int
}

// A protection is how the target survives a syntax error.
type protection uint8

const (
	validated protection = iota // decoding starts only if there is none
	zeroAgain
	restoreSnapshot
)

const (
	// Rough costs of saving, in the time of validating a byte.
	entryCost  = 6
	regionCost = 32
	callCost   = 128 // of validating at all

	// smallRoot is the size up to which a value without links is saved whatever the input.
	smallRoot = 128

	// pause is how many calls on a type validate first after one could not save its target.
	pause = 15
)

// protect chooses the protection of the root, which is at p.
func (d *decoder) protect(t *plan.DecodePlan, p unsafe.Pointer) protection {
	f, r := t.Footprint(), d.rootRoom
	switch {
	case f.Vast:
		return validated
	case isZero(f, p):
		return zeroAgain
	case f.Bytes <= smallRoot && len(f.Links) == 0:
		d.snapshot.copyValue(f, p)
		return restoreSnapshot
	case r.paused > 0:
		r.paused--
		return validated
	}
	length := len(d.data)
	if d.prefix {
		length = min(length, r.lastLength)
	}
	if d.snapshot.take(f, p, min(length, maxKeptBytes)+callCost) {
		return restoreSnapshot
	}
	d.snapshot.release()
	r.paused = pause
	return validated
}

// take saves the value at p and all that it leads to, unless that is over budget
// or includes what cannot be saved.
func (s *snapshot) take(f *plan.Footprint, p unsafe.Pointer, budget int) bool {
	s.budget = budget
	ok := s.affords(f, 1) && s.save(f, p)
	for i := 0; ok && i < len(s.regions); i++ {
		ok = s.saveRegion(s.regions[i])
	}
	return ok
}

// affords charges the budget for count values.
func (s *snapshot) affords(f *plan.Footprint, count int) bool {
	each := uint64(f.Bytes/2) + entryCost*uint64(len(f.Pointers)+len(f.Links)) + 1
	if f.Vast || count > s.budget || each*uint64(count) > uint64(s.budget) {
		return false
	}
	s.budget -= int(each) * count
	return true
}

func (s *snapshot) saveRegion(r region) bool {
	f := r.target.Footprint()
	if !s.affords(f, r.count) {
		return false
	}
	if f.Bytes == r.target.Size && len(f.Pointers) == 0 {
		s.bytes = append(s.bytes, bytesAt(r.base, uintptr(r.count)*f.Bytes)...)
		return true
	}
	for i := range r.count {
		if !s.save(f, element(r.target, r.base, i)) {
			return false
		}
	}
	return true
}

// copyValue saves the footprint of the value at p.
func (s *snapshot) copyValue(f *plan.Footprint, p unsafe.Pointer) {
	bytes, pointers := len(s.bytes), len(s.pointers)
	if cap(s.bytes)-bytes <= int(f.Bytes) || cap(s.pointers)-pointers < len(f.Pointers) {
		s.grow(f) // by a byte more, so that no pointer below passes the end
	}
	s.bytes, s.pointers = s.bytes[:bytes+int(f.Bytes)], s.pointers[:pointers+len(f.Pointers)]
	for i, offset := range f.Pointers {
		s.pointers[pointers+i] = *wordAt(p, offset)
	}
	to := unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.bytes)), bytes)
	for _, span := range f.Spans {
		moveBytes(to, unsafe.Add(p, span.Offset), span.Size)
		to = unsafe.Add(to, span.Size)
	}
}

//go:noinline
func (s *snapshot) grow(f *plan.Footprint) {
	s.bytes, s.pointers = slices.Grow(s.bytes, int(f.Bytes)+1), slices.Grow(s.pointers, len(f.Pointers))
}

// save is copyValue that also follows the value's links.
func (s *snapshot) save(f *plan.Footprint, p unsafe.Pointer) bool {
	s.copyValue(f, p)
	for _, link := range f.Links {
		if *wordAt(p, link.Offset) != nil && !s.follow(link.Plan, unsafe.Add(p, link.Offset)) {
			return false
		}
	}
	return true
}

// follow queues the memory behind the link at p, which is not nil.
func (s *snapshot) follow(t *plan.DecodePlan, p unsafe.Pointer) bool {
	var r region
	switch {
	case t == nil, t.Kind == plan.IntoMap, t.Kind == plan.IntoInterface:
		return false
	case t.Kind == plan.IntoAny: // anything but a pointer is replaced, not changed
		return reflect.TypeOf(*(*any)(p)).Kind() != reflect.Pointer
	case t.Kind == plan.IntoPointer:
		r = region{t.Elem, *(*unsafe.Pointer)(p), 1}
	case (*sliceHeader)(p).cap == 0:
		return true
	case t.Kind == plan.IntoRaw, t.Base64: // these bytes may be the input itself
		return false
	default:
		r = region{t.Elem, (*sliceHeader)(p).data, (*sliceHeader)(p).cap}
	}
	s.regions = append(s.regions, r)
	s.budget -= regionCost
	return s.budget >= 0
}

// restore puts back what take saved. It writes only what has changed, since the
// rest may be shared with readers.
func (s *snapshot) restore(t *plan.DecodePlan, p unsafe.Pointer) {
	bytes, pointers := s.bytes, s.pointers
	for _, r := range append([]region{{t, p, 1}}, s.regions...) {
		f := r.target.Footprint()
		for i := range r.count {
			p := element(r.target, r.base, i)
			// The pointers go first, with write barriers, so that copying bytes changes none.
			for _, offset := range f.Pointers {
				if word := wordAt(p, offset); *word != pointers[0] {
					*word = pointers[0]
				}
				pointers = pointers[1:]
			}
			for _, span := range f.Spans {
				if now, old := bytesAt(unsafe.Add(p, span.Offset), span.Size), bytes[:span.Size]; string(now) != string(old) {
					copy(now, old)
				}
				bytes = bytes[span.Size:]
			}
		}
	}
}

func (s *snapshot) release() {
	for i := 0; i < len(s.pointers); i++ { // cheaper than clear for the usual few
		s.pointers[i] = nil
	}
	if len(s.regions) > 0 {
		clear(s.regions)
		s.regions = s.regions[:0]
	}
	s.bytes, s.pointers = s.bytes[:0], s.pointers[:0]
}

// isZero reports whether the footprint of the value at p is all zeros.
func isZero(f *plan.Footprint, p unsafe.Pointer) bool {
	for _, span := range f.Spans {
		if !allZero(unsafe.Add(p, span.Offset), span.Size) {
			return false
		}
	}
	return true
}

// zeroFootprint makes isZero true again.
func zeroFootprint(f *plan.Footprint, p unsafe.Pointer) {
	for _, offset := range f.Pointers {
		*wordAt(p, offset) = nil
	}
	for _, span := range f.Spans {
		clear(bytesAt(unsafe.Add(p, span.Offset), span.Size))
	}
}
