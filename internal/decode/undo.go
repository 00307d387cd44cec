package decode

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/typemap"
)

// For encoding/json a syntax error must leave the target untouched. Validating
// first would take a second pass, so the decoder goes ahead wherever it can undo
// its work: if it can write only to the root's own memory and to new memory.
//
// Fields that the input does not name may belong to other goroutines. Looking at
// them is harmless as long as nothing is followed and nothing written back: their
// words are only compared or copied. The race detector would report even that,
// so under it the input is always validated first.

// A protection is how the target survives a syntax error.
type protection uint8

const (
	unprotected protection = iota // there must be none, or the rules do not mind
	wasZero
	copied // to the decoder's snapshot
)

// A snapshot is a copy of the root's footprint.
type snapshot struct {
	bytes    []byte           // at the root's own offsets
	pointers []unsafe.Pointer // one for each of the footprint's, where the collector can see them
}

// smallRoot is the size up to which copying a root is cheaper than validating any input.
const smallRoot = 256

// plainRootSize returns the size of t if a root of that type that is zero as a
// whole, hidden fields and all, has the protection wasZero. Otherwise it returns 0.
// That test is quicker than protect, and needs no footprint until there is an error.
func (d *decoder) plainRootSize(t *plan.DecodePlan) uintptr {
	if !d.canUndo() || t.Size > plan.MaxFootprint && (t.Size > uintptr(len(zeros)) || t.Footprint().Vast) {
		return 0
	}
	return t.Size
}

// canUndo is false without the legacy rule, since null then zeroes hidden fields too.
func (d *decoder) canUndo() bool { return !raceDetector && d.rules.Has(rules.MergeWithLegacySemantics) }

// protect chooses the protection of the root, which is at p.
func (d *decoder) protect(t *plan.DecodePlan, p unsafe.Pointer) protection {
	if !d.canUndo() {
		return unprotected
	}
	f := t.Footprint()
	switch {
	case f.Vast:
		return unprotected
	case isZero(f, p):
		return wasZero
	case t.Size > smallRoot+uintptr(min(len(d.data), maxKeptBytes/4)), leadsElsewhere(f, p):
		return unprotected
	}
	d.snapshot.take(f, p, t.Size)
	return copied
}

// isZero reports whether the footprint of the value at p is all zeros.
func isZero(f *plan.Footprint, p unsafe.Pointer) bool {
	for _, span := range f.Spans {
		if !allZero(unsafe.Add(p, span.Offset), span.Size) {
			return false
		}
	}
	return !f.Vast
}

// leadsElsewhere reports whether decoding into the value at p could write to older memory outside it.
func leadsElsewhere(f *plan.Footprint, p unsafe.Pointer) bool {
	for _, link := range f.Links {
		word := *wordAt(p, link.Offset)
		switch {
		case word == nil:
		case link.Kind == plan.IntoAny: // anything but a pointer is replaced, not changed
			if isPointer(reflect.TypeOf(typemap.Join(typemap.Words{Type: typemap.Key(word)}))) {
				return true
			}
		case link.Kind != plan.IntoSlice && link.Kind != plan.IntoRaw, (*arena.Slice)(unsafe.Add(p, link.Offset)).Cap > 0:
			return true
		}
	}
	return false
}

func (s *snapshot) take(f *plan.Footprint, p unsafe.Pointer, size uintptr) {
	if uintptr(len(s.bytes)) < size || cap(s.pointers) < len(f.Pointers) {
		s.bytes, s.pointers = make([]byte, max(size, uintptr(len(s.bytes)))), slices.Grow(s.pointers, len(f.Pointers))
	}
	s.pointers = s.pointers[:len(f.Pointers)]
	for k, offset := range f.Pointers {
		s.pointers[k] = *wordAt(p, offset)
	}
	for _, span := range f.Spans {
		moveBytes(unsafe.Pointer(&s.bytes[span.Offset]), unsafe.Add(p, span.Offset), span.Size)
	}
}

func (s *snapshot) release() {
	for k := 0; k < len(s.pointers); k++ { // cheaper than clear for the usual few
		s.pointers[k] = nil
	}
	s.pointers = s.pointers[:0]
}

// An undoer walks through malformed input, as far as it goes, and restores each field that it names.
type undoer struct {
	*decoder
	root      unsafe.Pointer
	footprint *plan.Footprint
	from      *snapshot // nil if the root was zero
}

func (d *decoder) undo(t *plan.DecodePlan, p unsafe.Pointer, how protection) {
	u := undoer{decoder: d, root: p, footprint: t.Footprint()}
	if how == copied {
		u.from = &d.snapshot
	}
	d.depth = scan.MaxDepth
	u.walk(t, 0, d.start)
}

// walk restores what the value at i names of the variable at the given offset of the root.
func (u *undoer) walk(t *plan.DecodePlan, offset uintptr, i int) int {
	switch first := peek(u.data, i); {
	case t.Kind == plan.IntoRequired:
		return u.walk(t.Elem, offset, i)
	case t.Kind == plan.IntoStruct && first == '{':
		return u.walkStruct(t.Object, offset, i)
	case t.Kind == plan.IntoArray && first == '[':
		return u.walkArray(t, offset, i)
	case t.Kind != plan.IntoStruct && !t.Kind.Is(plan.DecodeUserCode): // those are not written before the input is valid
		u.restore(offset, t.Size)
	}
	return u.valueEnd(i)
}

func (u *undoer) walkStruct(o *plan.Object, offset uintptr, i int) int {
	i, more := u.open(i, '}')
	for ; more; i, more = u.next(i, '}') {
		keyEnd := stop
		if peek(u.data, i) == '"' {
			keyEnd, _ = scan.String(u.data, i)
		}
		if keyEnd < 0 {
			return stop
		}
		s := o.Rest
		if index := o.Keys.Find(u.nameAt(i), false); index >= 0 {
			s = &o.Slots[index]
		}
		switch i = colon(u.data, keyEnd); {
		case s == nil:
			i = u.valueEnd(i)
		case s.Via != nil:
			u.restore(offset+s.Via[0].Offset, unsafe.Sizeof(u.root))
			i = u.valueEnd(i)
		default:
			i = u.walk(s.Plan, offset+s.Offset, i)
		}
	}
	return i
}

func (u *undoer) walkArray(t *plan.DecodePlan, offset uintptr, i int) int {
	end := offset + t.Size
	i, more := u.open(i, ']')
	for ; more; i, more = u.next(i, ']') {
		if offset < end {
			i, offset = u.walk(t.Elem, offset, i), offset+t.Elem.Size
		} else {
			i = u.valueEnd(i)
		}
	}
	if i >= 0 { // a short array has zeroed the rest
		u.restore(offset, end-offset)
	}
	return i
}

// restore puts back size bytes at the given offset of the root.
func (u *undoer) restore(offset, size uintptr) {
	if size == 0 {
		return
	}
	// The pointers go first, with write barriers, so that copying bytes changes none.
	offsets := u.footprint.Pointers
	for k, _ := slices.BinarySearch(offsets, offset); k < len(offsets) && offsets[k] < offset+size; k++ {
		var old unsafe.Pointer
		if u.from != nil {
			old = u.from.pointers[k]
		}
		*wordAt(u.root, offsets[k]) = old
	}
	if now := bytesAt(unsafe.Add(u.root, offset), size); u.from != nil {
		copy(now, u.from.bytes[offset:])
	} else {
		clear(now)
	}
}
