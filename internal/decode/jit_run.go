package decode

import (
	"bytes"
	"runtime"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/jit"
	native "github.com/saker-go/json/internal/jit/amd64/decoder"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// A machine is the Go side of native code's state.
type machine struct {
	*native.State // nil until first needed
	window

	top   int // the frames in use while Go takes a step
	steps int // taken so far; tests use it to see what ran natively

	// Native code holds addresses that the collector cannot see. These keep their
	// objects alive, by frame, even if a step unlinks them from the target.
	pins   *[native.MaxFrames + 1]pin
	pinned int
}

type pin struct{ value, elements unsafe.Pointer }

func (m *machine) release() {
	if m.pinned > 0 {
		clear(m.pins[:m.pinned])
	}
	m.pinned, m.window = 0, window{}
}

const frameSize = unsafe.Sizeof(native.Frame{})

// runNative decodes a value with the code at the given address.
func (d *decoder) runNative(entry uintptr, t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	m, code := &d.native, d.engine.compiler.Code()
	if m.State == nil || len(d.rooms) < code.Rooms {
		d.prepareNative(code)
	}
	if uint(m.top) >= native.MaxFrames-1 {
		return d.value(t, p, i)
	}
	outermost := &m.Frames[m.top]
	outermost.Base, outermost.Slice, outermost.Return = uintptr(p), 0, code.Finished
	m.Resume, m.Base, m.Frame, m.Depth = entry, uintptr(p), uintptr(unsafe.Pointer(outermost))+frameSize, d.depth

	// The copy comes first, so that its stores are done by the time that native code loads from it.
	if m.reach == 0 {
		d.fill(i)
	} else {
		d.seek(i)
	}
	if likely := d.rootRoom.lastChunk; d.chunk.Size == 0 && likely > 0 {
		d.replaceChunk(min(likely, uintptr(len(d.data)-i)+1)) // native code needs no slack
	}
	number := jit.Enter(code.Enter, unsafe.Pointer(m.State))
	m.replay()
	if i = m.position(); number != native.Finished {
		i = d.serve(code, code.Sites[number], i)
	}
	runtime.KeepAlive(p)
	return i
}

func (d *decoder) prepareNative(code *native.Code) {
	if m := &d.native; m.State == nil {
		m.State = &native.State{Chunk: &d.chunk, Rooms: unsafe.Pointer(&d.rooms)}
		m.pins = new([native.MaxFrames + 1]pin)
	}
	d.reserveRooms(code.Rooms)
}

// serve takes over from native code that has exited at the given site, and
// resumes it until it has finished its value.
func (d *decoder) serve(code *native.Code, site *native.Site, i int) int {
	m := &d.native
	bottom, depth := m.top, d.depth
	for {
		if site.Exit <= native.ExitElement && d.slide(i) {
			m.Resume = site.Retry
		} else {
			m.top = int((m.Frame-uintptr(unsafe.Pointer(&m.Frames)))/frameSize) + site.Frames
			if i = d.step(site, bottom, i); i < 0 {
				d.unwind(code, site, bottom)
				break
			}
		}
		d.seek(i)
		number := jit.Enter(code.Enter, unsafe.Pointer(m.State))
		m.replay()
		if i = m.position(); number == native.Finished {
			break
		}
		site = code.Sites[number]
	}
	m.top, d.depth = bottom, depth
	return i
}

// replay carries out the logged stores, with the write barriers that Go puts on them.
func (m *machine) replay() {
	count := (m.Logged - uintptr(unsafe.Pointer(&m.Log))) / unsafe.Sizeof(native.Store{})
	for i := range m.Log[:count] {
		s := &m.Log[i]
		*(*unsafe.Pointer)(pointerAt(&s.Slot)) = pointerAt(&s.Value)
	}
}

// step does what native code exited for, and says where it resumes.
func (d *decoder) step(site *native.Site, bottom, i int) int {
	m, t := &d.native, site.Plan
	m.steps++
	d.depth, m.Resume = m.Depth-site.Depth, site.Next
	switch site.Exit {
	case native.ExitLeaf:
		return d.value(t, unsafe.Add(pointerAt(&m.Base), site.Offset), scan.Space(d.data, i))

	case native.ExitPointer:
		d.supplyPointer(t, i)

	case native.ExitElement:
		var more bool
		if i, more = d.next(i, ']'); !more {
			m.Resume = site.Closed
		}

	case native.ExitExcess:
		i = scan.Space(d.data, i)
		for more := true; more; {
			i, more = d.next(d.skip(i), ']')
		}
		m.Resume = site.Closed

	case native.ExitShort:
		f := &m.Frames[m.top-1]
		zeroElements(t, unsafe.Add(pointerAt(&f.Base), site.Offset), int((m.Base-f.Base-site.Offset)/t.Elem.Size))

	case native.ExitGrow:
		f := &m.Frames[m.top-1]
		header, full := sliceIn(f, site)
		s := d.growSlice(t, header, full, i)
		m.pins[m.top-1].elements, m.pinned = s.base, max(m.pinned, m.top)
		f.Start, f.Limit, f.Home = uintptr(s.base), uintptr(s.base)+uintptr(s.cap)*t.Elem.Size, s.home
		m.Base = f.Start + uintptr(full.cap)*t.Elem.Size

	case native.ExitClose:
		f := &m.Frames[m.top-1]
		header, s := sliceIn(f, site)
		d.closeSlice(t, header, s, int((m.Base-f.Start)/t.Elem.Size), i)

	case native.ExitRepeated:
		d.repeated(keyBefore(d.data, i))

	case native.ExitMissing:
		d.checkRequired(t.Object, []uint64{m.Frames[m.top-1].Seen}, i-1)

	default:
		return d.portableStep(site, bottom, scan.Space(d.data, i))
	}
	return i
}

// portableStep takes the steps that can run any part of the portable engine,
// users' methods and native code among it.
func (d *decoder) portableStep(site *native.Site, bottom, i int) int {
	m, t := &d.native, site.Plan
	for level := bottom + 1; level < m.top; level++ {
		m.pins[level].value = pointerAt(&m.Frames[level].Base)
	}
	m.pins[m.top].value, m.pinned = pointerAt(&m.Base), max(m.pinned, m.top+1)
	p, resume := unsafe.Add(pointerAt(&m.Base), site.Offset), site.Next
	base, frame, depth := m.Base, m.Frame, m.Depth

	switch site.Exit {
	case native.ExitValue:
		i = d.value(t, p, i)
	case native.ExitSlot:
		i = d.slot(t, site.Slot, p, i)
	default:
		more := true
		if site.Exit == native.ExitMember || peek(d.data, i) == '}' {
			i, more = d.next(i, '}')
		}
		if index := 0; !more {
			resume = site.Closed
		} else if index, i = d.member(t, p, i); index >= 0 {
			resume = site.Slots[index]
		}
	}
	m.Resume, m.Base, m.Frame, m.Depth = resume, base, frame, depth
	return i
}

// sliceIn returns the header and the memory of the slice that has the frame f.
func sliceIn(f *native.Frame, site *native.Site) (*sliceHeader, openSlice) {
	s := openSlice{home: f.Home}
	if f.Limit > f.Start { // or else the address may be past the end of a full slab
		s.base, s.cap = pointerAt(&f.Start), int((f.Limit-f.Start)/site.Plan.Elem.Size)
	}
	return (*sliceHeader)(unsafe.Add(pointerAt(&f.Base), site.Offset)), s
}

// unwind closes the slices that were open when decoding stopped at the given site.
func (d *decoder) unwind(code *native.Code, at *native.Site, bottom int) {
	m := &d.native
	current, started := m.Base, uintptr(1)
	if at.Exit == native.ExitElement {
		started = 0 // the base is between two elements
	}
	for level := m.top - 1; level > bottom; level-- {
		f := &m.Frames[level]
		if site := code.Sites[f.Slice]; site != nil {
			header, s := sliceIn(f, site)
			d.closeSlice(site.Plan, header, s, int((current-f.Start)/site.Plan.Elem.Size+started), stop)
		}
		current, started = f.Base, 1
	}
}

// supplyPointer makes sure that native code finds memory for the target of the pointer t.
func (d *decoder) supplyPointer(t *plan.DecodePlan, at int) {
	if t.Elem.Tiny() {
		if d.chunk.Size-d.chunk.Used < textSlack {
			d.newChunk(textSlack, at)
		}
		return
	}
	r := d.room(t)
	if r.Stock.Count > 0 {
		return
	}
	// Unused values stay for later calls, so the batch may grow with demand.
	r.last = min(2*r.last+1, arena.StockSize, max(arena.MaxBlock/t.Elem.Size, 1))
	for i := range r.last {
		r.Stock.Values[i] = d.newValue(t.Elem, at)
	}
	r.Stock.Count = int(r.last)
	if !r.stocked {
		r.stocked, d.stocks = true, append(d.stocks, r)
	}
}

// keyBefore returns the offset of the key whose value is at i.
func keyBefore(data []byte, i int) int {
	i = bytes.LastIndexByte(data[:i], '"')
	for {
		i = bytes.LastIndexByte(data[:i], '"')
		if escapes := i - len(bytes.TrimRight(data[:i], `\`)); escapes%2 == 0 {
			return i
		}
	}
}
