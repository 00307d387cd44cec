package decode

import (
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// Under encoding/json's rules, a syntax error must leave the target unchanged.
// Validating first would take a second pass over the input. So the decoder writes at
// once wherever it can undo the write: to memory that it has allocated itself, and to
// existing memory that was zero or of which it has a snapshot.
//
// For example, `{"A":1,"B":` is decoded into struct{ A, B, C int }{7, 8, 9}. The
// decoder takes a snapshot, sets A, and then finds the error. undo reads the input
// again, and restores A and B from the snapshot. It does not write to C.
//
// That matters because fields which the input does not name may be in use by other
// goroutines. Their bytes are compared or copied, but never dereferenced or written
// back, which is harmless. The race detector would still report those reads, so under
// it the input is always validated first.

// A protection says how the root can be restored after a syntax error.
type protection uint8

const (
	unprotected protection = iota // it cannot: the input is validated first, or the rules need no undoing
	wasZero                       // by zeroing the fields that the input names
	saved                         // by copying from the snapshots in decoder.saved
)

// zeroTestSizeOf returns the number of bytes to test for the quickest way of
// protecting a root of type t: if all of its memory is zero, including the fields
// that JSON ignores, its protection is wasZero. That test needs no footprint until
// there is an error. The result is -1 if the test does not apply to t.
func (d *decoder) zeroTestSizeOf(t *plan.DecodePlan) int {
	if !d.canUndo() || t.Size > plan.MaxFootprint && (t.Size > uintptr(len(zeros)) || t.Footprint().Vast) {
		return -1
	}
	return int(t.Size)
}

// canUndo reports whether undoing is possible at all. Under json/v2's merge rules it
// is not, because null zeroes a whole struct, including the fields outside its
// footprint.
func (d *decoder) canUndo() bool { return !raceDetector && d.rules.Has(rules.MergeWithLegacySemantics) }

// protect chooses the protection of the root, which is at p.
func (d *decoder) protect(t *plan.DecodePlan, p unsafe.Pointer) protection {
	state, length := d.rootState, len(d.data)
	switch {
	case !d.canUndo():
		return unprotected
	case t.Size > smallRoot && isZero(t.Footprint(), p):
		return wasZero
	case state.pausedCalls > 0:
		state.pausedCalls--
		return unprotected
	case d.known == Prefix: // the buffer holds other values too
		length = min(length, state.lastLength)
	}
	d.saved.budget = snapshotCost + smallRoot/bytesPerCost + length/2
	if d.saved.take(t, p, 1, false, d.start) {
		return saved
	}
	d.saved.release()
	return unprotected
}

// smallRoot is the size up to which a snapshot of the root is taken for even the shortest input.
const smallRoot = 256

// isZero reports whether the footprint of the value at p is all zeros.
func isZero(f *plan.Footprint, p unsafe.Pointer) bool {
	for _, span := range f.Spans {
		if !allZero(unsafe.Add(p, span.Offset), span.Size) {
			return false
		}
	}
	return !f.Vast
}

// An undoer restores one region of memory: the root, or the region of one snapshot.
// It reads the malformed input up to the error, and restores each field that the
// input names.
type undoer struct {
	*decoder
	base unsafe.Pointer
	elem *plan.DecodePlan // the memory holds one or more of these

	// What the memory held. Both are nil if it was zero.
	oldBytes    []byte
	oldPointers []unsafe.Pointer
}

// undo restores the root at p, and all other saved memory, after a syntax error.
func (d *decoder) undo(t *plan.DecodePlan, p unsafe.Pointer, how protection) {
	if how == wasZero {
		d.depth = scan.MaxDepth
		(&undoer{decoder: d, base: p, elem: t}).walk(t, 0, d.start)
		return
	}
	// Two pointers may lead to the same memory. The earlier snapshot then has the
	// original content, so it is restored last.
	for _, s := range slices.Backward(d.saved.list) {
		pointers := d.saved.pointers[s.pointers:]
		u := undoer{d, pointers[0], s.elem, d.saved.bytes[s.bytes:], pointers[1:]}
		d.depth = scan.MaxDepth
		if s.isSlice {
			u.walkElements(s.elem, 0, uintptr(s.count)*s.elem.Size, scan.Space(d.data, s.at))
		} else {
			u.walk(s.elem, 0, s.at)
		}
	}
}

// walk reads the value at i, and restores the parts of a variable that decoding it
// may have written. The variable has the plan t and lies at u.base+offset. walk
// returns the offset after the value, or stop.
func (u *undoer) walk(t *plan.DecodePlan, offset uintptr, i int) int {
	switch first := peek(u.data, i); {
	case t.Kind == plan.IntoRequired:
		return u.walk(t.Elem, offset, i)
	case t.Kind == plan.IntoStruct && first == '{':
		return u.walkStruct(t.Object, offset, i)
	case t.Kind == plan.IntoArray && first == '[':
		end, next := u.walkElements(t.Elem, offset, offset+t.Size, i)
		if next >= 0 { // a short array has zeroed the rest
			u.restore(end, offset+t.Size-end)
		}
		return next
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
		i = u.colon(keyEnd)
		switch {
		case s == nil:
			i = u.valueEnd(i)
		case s.Via != nil:
			u.restore(offset+s.Via[0].Offset, unsafe.Sizeof(u.base))
			i = u.valueEnd(i)
		default:
			i = u.walk(s.Plan, offset+s.Offset, i)
		}
	}
	return i
}

// walkElements walks the array at i, for which there is memory from offset to limit.
// It also returns the offset after the last element that it has met.
func (u *undoer) walkElements(elem *plan.DecodePlan, offset, limit uintptr, i int) (end uintptr, next int) {
	i, more := u.open(i, ']')
	for ; more; i, more = u.next(i, ']') {
		if offset < limit {
			i, offset = u.walk(elem, offset, i), offset+elem.Size
		} else {
			i = u.valueEnd(i)
		}
	}
	return offset, i
}

// restore puts back size bytes at the given offset from the base, which lie in one element.
func (u *undoer) restore(offset, size uintptr) {
	if size == 0 {
		return
	}
	// The pointers go first, with write barriers, so that copying bytes changes none.
	words, index := u.elem.Footprint().Pointers, offset/u.elem.Size
	start := index * u.elem.Size
	for k, _ := slices.BinarySearch(words, offset-start); k < len(words) && start+words[k] < offset+size; k++ {
		var old unsafe.Pointer
		if u.oldBytes != nil {
			old = u.oldPointers[int(index)*len(words)+k]
		}
		*wordAt(u.base, start+words[k]) = old
	}
	if now := bytesAt(unsafe.Add(u.base, offset), size); u.oldBytes != nil {
		copy(now, u.oldBytes[offset:])
	} else {
		clear(now)
	}
}
