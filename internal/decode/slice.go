package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
)

// An openSlice is the memory that a slice's elements are being decoded into.
type openSlice struct {
	base unsafe.Pointer
	cap  int
	home arena.Home
}

func (d *decoder) slice(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if c := peek(d.data, i); c == '"' && t.Base64 {
		return d.base64(t, p, i)
	} else if c != '[' {
		return d.other(t, p, i)
	}
	header := (*sliceHeader)(p)
	i, more := d.open(i, ']')
	if !more {
		if i >= 0 {
			*header = emptySlice()
		}
		return i
	}
	s, count := d.openSlice(t, header), 0
	for more {
		if count == s.cap {
			s = d.growSlice(t, header, s, i)
		}
		i = d.value(t.Elem, element(t.Elem, s.base, count), i)
		count++
		i, more = d.next(i, ']')
	}
	d.closeSlice(t, header, s, count, i)
	return i
}

// openSlice starts in the slice's own memory if it has any, since encoding/json
// decodes over the elements that are there. Otherwise it starts in the slab.
func (d *decoder) openSlice(t *plan.DecodePlan, header *sliceHeader) openSlice {
	if header.cap > 0 || t.GrowsInPlace() {
		return openSlice{header.data, header.cap, arena.InTarget}
	}
	if slab := &d.room(t).Slab; slab.Used < slab.Size && !t.Recursive {
		return openSlice{unsafe.Add(slab.Base, slab.Used), int((slab.Size - slab.Used) / t.Elem.Size), arena.InSlab}
	}
	return openSlice{home: arena.InSlab}
}

// growSlice makes room in a full slice for the element at the offset at.
func (d *decoder) growSlice(t *plan.DecodePlan, header *sliceHeader, s openSlice, at int) openSlice {
	r := d.room(t)
	if t.GrowsInPlace() {
		*r.toView = sliceHeader{s.base, s.cap, s.cap}
		r.to.Grow(max(1, int(64/max(t.Elem.Size, 1))))
		*header, *r.toView = *r.toView, sliceHeader{}
		return openSlice{header.data, header.cap, arena.InTarget}
	}
	if s.cap == 0 && !t.Recursive && r.last > r.Slab.Spent+r.Slab.Used && d.newSlab(t, r, 1, at) {
		return d.openSlice(t, header)
	}

	scratch := d.takeScratch(t, r, 2*s.cap)
	r.copy(t, scratch.data, s.base, s.cap)
	switch s.home {
	case arena.InSlab:
		r.clear(t, s.base, s.cap)
	case arena.InScratch:
		d.returnScratch(t, r, s, s.cap)
	}
	return openSlice{scratch.data, scratch.cap, arena.InScratch}
}

// closeSlice sets the header to the count elements, which ended at the offset at.
func (d *decoder) closeSlice(t *plan.DecodePlan, header *sliceHeader, s openSlice, count, at int) {
	size := uintptr(count) * t.Elem.Size
	switch {
	case s.home == arena.InTarget:
		if at < 0 {
			count = max(count, header.len) // encoding/json truncates only at the end
		}
		if header.data == s.base && header.cap == s.cap {
			header.len = count
		} else {
			*header = sliceHeader{s.base, min(count, s.cap), s.cap} // a target that contains itself has changed it
		}
	case s.home == arena.InSlab:
		d.rooms[t.ID].Slab.Used += size
		*header = sliceHeader{s.base, count, count}
	case size > maxKeptBytes:
		*header = sliceHeader{s.base, count, s.cap} // too large to be worth another copy
	default:
		r := d.room(t)
		*header = sliceHeader{d.elementsLike(t, r, s.base, count, max(at, 0)), count, count}
		d.returnScratch(t, r, s, count)
	}
}

// elementsLike returns a copy of the count elements at base.
func (d *decoder) elementsLike(t *plan.DecodePlan, r *room, base unsafe.Pointer, count, at int) (kept unsafe.Pointer) {
	size := uintptr(count) * t.Elem.Size
	switch {
	case r.Slab.Used+size <= r.Slab.Size || d.newSlab(t, r, count, at):
		kept = unsafe.Add(r.Slab.Base, r.Slab.Used)
		r.Slab.Used += size
	case !t.Elem.Pointers && size > arena.MaxBlock/2:
		// Appending spares the zeroing, and allocations of this size are aligned for any type.
		return unsafe.Pointer(&append([]byte(nil), bytesAt(base, size)...)[0])
	default:
		kept = r.make(count).data
	}
	r.copy(t, kept, base, count)
	return kept
}

// newSlab replaces the slab by one for at least count elements, unless they are
// too large to share one.
func (d *decoder) newSlab(t *plan.DecodePlan, r *room, count, at int) bool {
	size := t.Elem.Size
	if uintptr(count)*size > arena.MaxBlock/2 || !d.flags.Has(plan.ShareMemory) {
		return false
	}
	// A guess from an earlier call must not make a small input expensive.
	const bytesPerInputByte = 8
	want := min(r.Slab.Wanted(r.last), uintptr(min(len(d.data)-at, arena.MaxBlock))*bytesPerInputByte)
	count = max(count, int(min(want, arena.MaxBlock-8)/size)) // the runtime adds a word to large objects with pointers

	d.use(r)
	if bytes := uintptr(count) * size; !t.Elem.Pointers && bytes <= 256 {
		b := d.allocate(int(bytes), 8, at)
		clear(b)
		r.Slab.Replace(unsafe.Pointer(&b[0]), bytes)
	} else {
		made := r.make(count)
		r.Slab.Replace(made.data, uintptr(made.cap)*size)
	}
	return true
}

func (d *decoder) takeScratch(t *plan.DecodePlan, r *room, count int) sliceHeader {
	if last := len(r.spare) - 1; last >= 0 {
		scratch := r.spare[last]
		r.spare[last], r.spare = sliceHeader{}, r.spare[:last]
		d.spareBytes -= uintptr(scratch.cap) * t.Elem.Size
		if scratch.cap >= count {
			return scratch
		}
	}
	return r.make(max(count, int(256/t.Elem.Size), 1))
}

// returnScratch takes back a buffer of which count elements were used.
func (d *decoder) returnScratch(t *plan.DecodePlan, r *room, s openSlice, count int) {
	if size := uintptr(s.cap) * t.Elem.Size; d.spareBytes+size <= maxKeptBytes {
		r.clear(t, s.base, count)
		r.spare = append(r.spare, sliceHeader{s.base, 0, s.cap})
		d.spareBytes += size
	}
}

// make allocates at least count elements.
func (r *room) make(count int) (made sliceHeader) {
	r.to.Grow(count)
	made, *r.toView = *r.toView, sliceHeader{}
	return made
}

func (r *room) copy(t *plan.DecodePlan, to, from unsafe.Pointer, count int) {
	if half := count / 2; uintptr(half)*t.Elem.Size > maxKeptBytes { // one long copy could not be preempted
		r.copy(t, to, from, half)
		r.copy(t, element(t.Elem, to, half), element(t.Elem, from, half), count-half)
		return
	}
	if size := uintptr(count) * t.Elem.Size; !t.Elem.Pointers || count == 0 {
		copy(bytesAt(to, size), bytesAt(from, size))
		return
	}
	*r.toView, *r.fromView = sliceHeader{to, count, count}, sliceHeader{from, count, count}
	reflect.Copy(r.to, r.from)
	*r.toView, *r.fromView = sliceHeader{}, sliceHeader{}
}

func (r *room) clear(t *plan.DecodePlan, base unsafe.Pointer, count int) {
	if !t.Elem.Pointers || count == 0 {
		clear(bytesAt(base, uintptr(count)*t.Elem.Size))
		return
	}
	*r.toView = sliceHeader{base, count, count}
	r.to.Clear()
	*r.toView = sliceHeader{}
}

func (d *decoder) array(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) != '[' {
		return d.other(t, p, i)
	}
	count := 0
	i, more := d.open(i, ']')
	for ; more; i, more = d.next(i, ']') {
		if count < t.Len {
			i = d.value(t.Elem, element(t.Elem, p, count), i)
			count++
		} else {
			i = d.skip(i)
		}
	}
	if i >= 0 {
		zeroElements(t, p, count)
	}
	return i
}

// zeroElements clears an array from the given element on.
func zeroElements(t *plan.DecodePlan, p unsafe.Pointer, from int) {
	for ; from < t.Len && t.Elem.Size > 0; from++ {
		zero(t.Elem, element(t.Elem, p, from))
	}
}
