package decode

import (
	"bytes"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// step performs the action for which native code exited at site, with the input at
// offset i, and sets the address at which the code resumes. It returns the new
// offset, or stop. bottom is the index of this run's first frame.
func (d *decoder) step(site *abi.DecodeSite, bottom, i int) int {
	m, t := &d.native, site.Plan
	m.steps++
	d.depth, m.Resume = m.Depth-site.Depth, site.Next
	f := &m.Frames[m.top-1] // that of the innermost slice, array, map or tracked struct
	switch site.Exit {
	case abi.ExitValue, abi.ExitSlot, abi.ExitFirstMember, abi.ExitMember:
		return d.portableStep(site, bottom, scan.Space(d.data, i))

	case abi.ExitLeaf:
		return d.value(t, unsafe.Add(pointerAt(&m.Base), site.Offset), scan.Space(d.data, i))

	case abi.ExitKey:
		return d.stringKey((*string)(pointerAt(&f.Key)), resumedNames(f.Names), scan.Space(d.data, i))

	case abi.ExitSeparator:
		closer := byte(']')
		if t.Kind == plan.IntoMap {
			closer = '}'
		}
		var more bool
		i, more = d.next(i, closer)
		if !more {
			m.Resume = site.Closed
		}

	case abi.ExitPointer:
		d.growFreeList(d.stateOf(t))

	case abi.ExitSnapshot:
		if !d.prepareOverwrite(t, unsafe.Add(pointerAt(&m.Base), site.Offset), i) {
			return stop
		}

	case abi.ExitStage:
		if s := d.stateOf(t); s.Open == len(s.Stages) {
			s.addStage()
		}

	case abi.ExitGrow:
		if !d.growFrame(f, site) {
			return stop
		}

	case abi.ExitClose:
		d.closeFrame(f, site, int((m.Base-f.Start)/t.Elem.Size), i)

	case abi.ExitExcess:
		m.Resume = site.Closed
		return d.skipExcess(t, scan.Space(d.data, i))

	case abi.ExitShort:
		return d.zeroRest(t, unsafe.Add(pointerAt(&f.Base), site.Offset), int((m.Base-f.Base-site.Offset)/t.Elem.Size), i)

	case abi.ExitRepeated:
		if d.repeated(m.lastKey(d.data, i)) < 0 {
			return stop
		}

	case abi.ExitMissing:
		return d.checkRequired(t, f.Seen[:], i)
	}
	return i
}

// portableStep handles the exits that can run any part of the portable engine,
// including users' methods and nested native code. So it first pins the objects that
// the frames refer to, and afterwards restores the saved registers, which a nested
// run overwrites.
func (d *decoder) portableStep(site *abi.DecodeSite, bottom, i int) int {
	m, t := &d.native, site.Plan
	for level := bottom + 1; level < m.top; level++ {
		f := &m.Frames[level]
		m.pins[level].value = pointerAt(&f.Base)
		if f.Site != 0 {
			m.pins[level].elements = pointerAt(&f.Start)
		}
	}
	m.pins[m.top].value, m.pinned = pointerAt(&m.Base), max(m.pinned, m.top+1)
	p, resume := unsafe.Add(pointerAt(&m.Base), site.Offset), site.Next
	base, frame, depth := m.Base, m.Frame, m.Depth

	switch site.Exit { // step sends only these
	case abi.ExitValue:
		i = d.value(t, p, i)
	case abi.ExitSlot:
		i = d.slot(t, site.Slot, p, i)
	case abi.ExitFirstMember, abi.ExitMember:
		more := true
		if site.Exit == abi.ExitMember || peek(d.data, i) == '}' {
			i, more = d.next(i, '}')
		}
		if !more {
			resume = site.Closed
			break
		}
		key, index := i, 0
		index, i = d.member(t, p, resumedNames(m.Frames[m.top-1].Names), i)
		if index >= 0 {
			resume, m.steppedKey, m.steppedValue = site.Slots[index], key, i
		}
	}
	m.Resume, m.Base, m.Frame, m.Depth = resume, base, frame, depth
	return i
}

// lastKey returns the offset of the key whose value is at i.
func (m *nativeRun) lastKey(data []byte, i int) int {
	if i == m.steppedValue { // Go has read it, and its colon may be missing
		return m.steppedKey
	}
	// Native code reads only keys without escapes.
	return bytes.LastIndexByte(data[:bytes.LastIndexByte(data[:i], '"')], '"')
}

// growFrame makes room for another element of the slice or map that has the frame f.
// It reports whether decoding may go on.
func (d *decoder) growFrame(f *abi.DecodeFrame, site *abi.DecodeSite) bool {
	m, t := &d.native, site.Plan
	count, stage := int((m.Base-f.Start)/t.Elem.Size), (*arena.Stage)(pointerAt(&f.Stage))
	var base unsafe.Pointer
	var capacity int
	switch {
	case stage == nil:
		header := d.headerInPlace(f, site)
		if !d.growInPlace(t, header, count) {
			return false
		}
		base, capacity = header.Data, header.Cap
	case t.Kind == plan.IntoMap:
		if !d.makeMapRoom(d.stateOf(t), stage, unsafe.Add(pointerAt(&f.Base), site.Offset), f.First, &count) {
			m.Base = f.Start + uintptr(count)*t.Elem.Size
			return false
		}
		base, capacity, f.First = stage.Base, stage.Cap, 0
		f.Key = uintptr(unsafe.Pointer(&stage.Keys[count]))
	default:
		if !d.growStage(d.stateOf(t), stage, f.First, count) {
			return false
		}
		base, capacity, f.First = stage.Base, stage.Cap, 0
	}
	f.Start, f.Limit = uintptr(base), uintptr(base)+uintptr(capacity)*t.Elem.Size
	m.Base = f.Start + uintptr(count)*t.Elem.Size
	return true
}

// flushMapsSoon makes the open maps from the frame bottom on look full, so that
// native code exits before their next members. See maxStagedBytes.
func (m *nativeRun) flushMapsSoon(code *abi.DecodeCode, bottom int) {
	for level := bottom + 1; level < m.top; level++ {
		f := &m.Frames[level]
		if site := code.Sites[f.Site]; site != nil && site.Plan.Kind == plan.IntoMap {
			f.Limit = f.Start
		}
	}
}

// headerInPlace returns the header of a slice that native code fills in place. A
// user's method, or a target that contains itself, may have changed the header
// meanwhile. It is then reset to the memory that the frame describes.
func (d *decoder) headerInPlace(f *abi.DecodeFrame, site *abi.DecodeSite) *arena.Slice {
	header := (*arena.Slice)(unsafe.Add(pointerAt(&f.Base), site.Offset))
	if capacity := int((f.Limit - f.Start) / site.Plan.Elem.Size); capacity == 0 {
		header.Len, header.Cap = 0, 0
	} else if uintptr(header.Data) != f.Start || header.Cap != capacity {
		*header = arena.Slice{Data: pointerAt(&f.Start), Len: capacity, Cap: capacity}
	}
	return header
}

// closeFrame stores the slice or map that has the frame f, with count elements.
// End is the offset after it, or stop.
func (d *decoder) closeFrame(f *abi.DecodeFrame, site *abi.DecodeSite, count, end int) {
	t, p := site.Plan, unsafe.Add(pointerAt(&f.Base), site.Offset)
	if f.Stage == 0 {
		header := d.headerInPlace(f, site)
		header.Len = min(max(header.Len, count), header.Cap)
		d.truncate(header, count, end)
		return
	}
	s, stage := d.stateOf(t), (*arena.Stage)(pointerAt(&f.Stage))
	s.closeStage()
	if t.Kind == plan.IntoMap {
		d.commitMap(s, stage, p, f.First, count)
	} else {
		d.commitSlice(s, stage, (*arena.Slice)(p), f.First, count, max(end, 0))
	}
}

// unwind stores the slices and maps that were still open when decoding stopped at the
// given site, innermost first. That releases their stages, and leaves the same
// partial result as the portable engine would.
func (d *decoder) unwind(code *abi.DecodeCode, at *abi.DecodeSite, bottom int) {
	m := &d.native
	current, inElement := m.Base, !at.Exit.IsBetweenItems()
	for level := m.top - 1; level > bottom; level-- {
		f := &m.Frames[level]
		if site := code.Sites[f.Site]; site != nil {
			t := site.Plan
			count := int((current - f.Start) / t.Elem.Size)
			if inElement && t.Kind == plan.IntoMap && !d.keepsEntry(stop) {
				(*arena.Stage)(pointerAt(&f.Stage)).Clear(d.stateOf(t).elements, f.First+count, 1)
			} else if inElement {
				count++
			}
			d.closeFrame(f, site, count, stop)
		}
		current, inElement = f.Base, true
	}
}
