package decode

import (
	"errors"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

func (d *decoder) slice(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if c := peek(d.data, i); c == '"' && t.Base64 {
		return d.base64(t, p, i)
	} else if c != '[' || t.OnlyBase64 {
		return d.other(t, p, i)
	}
	header := (*arena.Slice)(p)
	start := i
	i, more := d.open(i, ']')
	switch {
	case !more:
		if i >= 0 {
			*header = emptySlice()
		}
		return i
	case header.Cap > 0 && !d.prepareOverwrite(t, p, start):
		return stop
	case header.Cap > 0 || !t.Staged:
		return d.sliceInPlace(t, header, i)
	}

	s, elem, count := d.stateOf(t), t.Elem, 0
	stage := s.openStage()
	for more {
		if count == stage.Cap && !d.growStage(s, stage, 0, count) {
			i = stop
			break
		}
		i = d.value(elem, element(elem, stage.Base, count), i)
		count++
		if d.isBareComma(i) {
			i++
		} else {
			i, more = d.next(i, ']')
		}
	}
	s.closeStage()
	if !d.commitSlice(s, stage, header, 0, count, max(i, 0)) {
		return stop
	}
	return i
}

// commitSlice makes a slice of the count staged elements from first on, and reports
// whether decoding may go on. The input has been read up to the offset at.
func (d *decoder) commitSlice(s *typeState, stage *arena.Stage, header *arena.Slice, first, count, at int) bool {
	elem := s.plan.Elem
	size := uintptr(count) * elem.Size
	if count == 0 { // decoding stopped before the first element
		return false
	}
	switch from := element(elem, stage.Base, first); {
	case size > maxKeptBytes && first == 0 && 2*count >= stage.Cap: // too large to be worth a copy: the stage becomes the slice
		header.Data, header.Len, header.Cap = from, count, stage.Cap
		d.stageBytes -= stage.Bytes(s.elements)
		*stage = arena.Stage{}
		return true
	case !elem.Pointers && size <= uintptr(d.maxShared):
		kept := d.allocate(int(size), sliceAlign, at)
		copy(kept, bytesAt(from, size))
		clear(bytesAt(from, size))
		header.Data, header.Len, header.Cap = unsafe.Pointer(&kept[0]), count, count
	default:
		header.Data, header.Len, header.Cap = s.elements.MoveOut(from, count), count, count
	}
	return d.spend(size)
}

// sliceInPlace decodes the elements from i on into the slice's own memory, as the
// standard library does.
func (d *decoder) sliceInPlace(t *plan.DecodePlan, header *arena.Slice, i int) int {
	count, stale := 0, 0
	if !d.rules.Has(rules.MergeWithLegacySemantics) {
		stale = header.Cap // json/v2 zeroes each old element
	}
	if !d.rules.Has(rules.Go126Slices) {
		header.Len = header.Cap
	}
	if t.Base64 {
		d.beforeOverwriting(*(*[]byte)(unsafe.Pointer(header)))
	}
	for more := true; more; count++ {
		// The header is read anew each time, since a user's method or a target that contains itself may change it.
		if count >= header.Cap && !d.growInPlace(t, header, count) {
			i = stop
			break
		}
		header.Len = max(header.Len, count+1)
		p := element(t.Elem, header.Data, count)
		if count < stale {
			zero(t.Elem, p)
		}
		i = d.value(t.Elem, p, i)
		if d.isBareComma(i) {
			i++
		} else {
			i, more = d.next(i, ']')
		}
	}
	d.truncate(header, count, i)
	return i
}

// truncate cuts a slice to the count elements whose decoding returned end. Go 1.26
// does so only at the closing bracket.
func (d *decoder) truncate(header *arena.Slice, count, end int) {
	if end >= 0 || !d.rules.Has(rules.Go126Slices) {
		header.Len = min(header.Len, count)
	}
}

// growInPlace makes room for the element at the given index, which is past the
// capacity. If decoding must stop, it does nothing and returns false.
func (d *decoder) growInPlace(t *plan.DecodePlan, header *arena.Slice, index int) bool {
	if !d.spend(uintptr(2*index+1) * t.Elem.Size) {
		return false
	}
	elements, more := d.stateOf(t).elements, index+1-header.Cap
	header.Len = header.Cap
	if d.rules.Has(rules.Go126Slices) {
		elements.Grow(header, max(more, int(64/max(t.Elem.Size, 1))))
	} else {
		elements.Grow(header, more)
		header.Len = header.Cap
	}
	return true
}

func (d *decoder) array(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if c := peek(d.data, i); c == '"' && t.Base64 {
		return d.base64(t, p, i)
	} else if c != '[' || t.OnlyBase64 {
		return d.other(t, p, i)
	}
	count := 0
	i, more := d.open(i, ']')
	for more {
		if count == t.Len {
			return d.skipExcess(t, i)
		}
		at := element(t.Elem, p, count)
		count++
		if !d.rules.Has(rules.MergeWithLegacySemantics) {
			zero(t.Elem, at)
		}
		if t.Elem.Kind == plan.IntoFloat64 { // as in coordinates; a direct call is cheaper
			i = d.float64(t.Elem, at, i)
		} else {
			i = d.value(t.Elem, at, i)
		}
		if d.isBareComma(i) {
			i++
		} else {
			i, more = d.next(i, ']')
		}
	}
	if i < 0 || count == t.Len {
		return i
	}
	return d.zeroRest(t, p, count, i)
}

// The texts of these are json/v2's.
var (
	errTooManyElements = errors.New("too many array elements")
	errTooFewElements  = errors.New("too few array elements")
)

// skipExcess skips the elements from i on, for which the array t has no room, and reports
// a fault under ExactArrays.
func (d *decoder) skipExcess(t *plan.DecodePlan, i int) int {
	for more := true; more; {
		i, more = d.next(d.skip(i), ']')
	}
	return d.wrongLength(t, i, errTooManyElements)
}

// zeroRest finishes an array for which the input had only count elements, ending at the
// offset end. It zeroes the remaining elements, and reports a fault under
// ExactArrays.
func (d *decoder) zeroRest(t *plan.DecodePlan, p unsafe.Pointer, count, end int) int {
	for ; count < t.Len && t.Elem.Size > 0; count++ {
		zero(t.Elem, element(t.Elem, p, count))
	}
	return d.wrongLength(t, end, errTooFewElements)
}

func (d *decoder) wrongLength(t *plan.DecodePlan, end int, cause error) int {
	if end < 0 || !d.flags.Has(plan.ExactArrays) {
		return end
	}
	return d.failBecause(fault.BadLength, t, end-1, end, cause)
}
