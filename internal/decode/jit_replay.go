package decode

import (
	"math"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/rfc3339"
)

// replay performs the pointer stores that native code has logged, as ordinary Go
// assignments with write barriers. It must run after every return from native code.
// It always replays the whole log; if it finds the input malformed on the way, it
// sets d.known.
//
// Native code has written the short strings one after another to the state's Text. So
// replay allocates a block by copying a range of Text, and points every string in
// that range into the copy. The first string that ends past the range starts the next
// block.
func (d *decoder) replay() {
	m := d.native.DecodeState
	var block unsafe.Pointer
	var start, end uintptr // of the stretch that the block is a copy of
	for r := &m.Log[0]; uintptr(unsafe.Pointer(r)) < m.Logged; r = nextRecord(r) {
		if r.Kind != abi.StoreSharedText {
			if r.Kind == abi.StoreOwnText {
				*(**byte)(pointerAt(&r.Slot)) = unsafe.StringData(d.ownText(bytesAt(pointerAt(&r.Value), uintptr(r.Count))))
			} else {
				d.replayOther(r)
			}
			continue
		}
		if r.Value+uintptr(r.Count) > end {
			start, end = r.Value, min(r.Value+uintptr(d.blockSize), m.TextEnd)
			block = copyOf(pointerAt(&r.Value), end-start)
		}
		*(*unsafe.Pointer)(pointerAt(&r.Slot)) = unsafe.Add(block, r.Value-start)
	}
}

// copyOf returns a new allocation with the size bytes at p.
func copyOf(p unsafe.Pointer, size uintptr) unsafe.Pointer {
	if size == arena.SmallBlock {
		return unsafe.Pointer(new(*(*[arena.SmallBlock]byte)(p)))
	}
	return unsafe.Pointer(unsafe.StringData(string(bytesAt(p, size))))
}

// nextRecord returns the address after r. That is inside the DecodeState even for the
// log's last record, because other fields follow the log.
func nextRecord(r *abi.Record) *abi.Record {
	return (*abi.Record)(unsafe.Add(unsafe.Pointer(r), unsafe.Sizeof(*r)))
}

func (d *decoder) replayOther(r *abi.Record) {
	slot := pointerAt(&r.Slot)
	switch r.Kind {
	case abi.StorePointer:
		*(*unsafe.Pointer)(slot) = pointerAt(&r.Value)
	case abi.StoreRaw:
		*(*[]byte)(slot) = d.keep(bytesAt(pointerAt(&r.Value), uintptr(r.Count)), sliceAlign, d.native.offset(r.Value)+int(r.Count))
	case abi.NewScalar:
		target := d.newTiny(uintptr(r.Count), d.native.start)
		storeInteger(target, uintptr(r.Count), uint64(r.Value))
		*(*unsafe.Pointer)(slot) = target
	case abi.TakePointer:
		*(*unsafe.Pointer)(slot) = d.replaceFree(r)
	case abi.TakeCase:
		storeInterface(slot, pointerAt(&r.Value), d.replaceFree(r))
	case abi.BoxString:
		if text := pointerAt(&r.Value); r.Count-1 < shortText && d.sharesText { // both Text and the window are padded
			*(*any)(slot) = d.boxShortText(text, int(r.Count), d.native.start)
		} else {
			*(*any)(slot) = d.boxText(stringTypeWord, bytesAt(text, uintptr(r.Count)), d.native.start)
		}
	case abi.BoxFloat:
		*(*any)(slot) = d.boxFloat(math.Float64frombits(uint64(r.Value)), d.native.start)
	case abi.BoxBool:
		*(*any)(slot) = r.Value != 0
	case abi.StoreTime:
		*(*time.Time)(slot), _ = rfc3339.Parse(d.data[r.Value:])
	case abi.CommitSlice:
		stage := (*arena.Stage)(pointerAt(&r.Value))
		stage.Used = 0 // every finished value in it has its record in this log
		d.commitSlice(d.states[r.Plan], stage, (*arena.Slice)(slot), int(r.First), int(r.Count), d.native.start)
	case abi.CommitMap:
		stage := (*arena.Stage)(pointerAt(&r.Value))
		stage.Used = 0
		forgetPending(slot)
		d.commitMap(d.states[r.Plan], stage, slot, int(r.First), int(r.Count))
	}
}

// forgetPending sets the map at p back to nil if native code has stored abi.Pending
// there.
func forgetPending(p unsafe.Pointer) {
	if m := (*unsafe.Pointer)(p); *m == unsafe.Pointer(&abi.Pending) {
		*m = nil
	}
}

// replaceFree returns the entry of the free list that native code has taken, and
// puts a new value in its place. Every taken entry has its record in the same log.
func (d *decoder) replaceFree(r *abi.Record) unsafe.Pointer {
	s, index := d.states[r.Plan], r.First
	list := &s.FreeList
	d.spend(s.plan.Elem.Size)
	taken := list.Values[index]
	list.Values[index], list.Count = allocateValue(s.plan.Elem), len(list.Values)
	return taken
}

const (
	maxFreeList      = 64
	maxFreeListBytes = 256 << 10 // beyond that, a list has only its first entry
)

// growFreeList adds values to the free list of the pointer type s, after native code
// has exited for lack of one. The list doubles each time, up to its limits, so it
// soon covers what native code uses between two exits.
func (d *decoder) growFreeList(s *typeState) {
	list, size := &s.FreeList, int(s.plan.Elem.Size)
	for more := max(len(list.Values), 1); more > 0 && len(list.Values) < maxFreeList; more-- {
		if len(list.Values) > 0 && d.freeListBytes+size > maxFreeListBytes {
			break
		}
		list.Values = append(list.Values, allocateValue(s.plan.Elem))
		d.freeListBytes += size
	}
	list.Count = len(list.Values)
}
