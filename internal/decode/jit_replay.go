package decode

import (
	"runtime"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/rfc3339"
)

// replay carries out the logged stores, with the write barriers that Go puts on them.
func (d *decoder) replay() {
	m := d.native.DecodeState
	chunk := d.chunk.Base // later records point into it, even if a commit replaces it
	for r := storePointers(&m.Log[0], m.Logged); r != nil; r = storePointers(nextRecord(r), m.Logged) {
		d.replayOther(r)
	}
	runtime.KeepAlive(chunk)
}

// storePointers carries out the records from r on up to the address end, and
// returns the first that is of another kind. Without calls, it keeps all in registers.
//
//go:noinline
func storePointers(r *abi.Record, end uintptr) *abi.Record {
	for ; uintptr(unsafe.Pointer(r)) < end; r = nextRecord(r) {
		if r.Kind != abi.StorePointer {
			return r
		}
		*(*unsafe.Pointer)(pointerAt(&r.Slot)) = pointerAt(&r.Value)
	}
	return nil
}

// nextRecord stays inside the state even after the log's last record, since other fields follow that.
func nextRecord(r *abi.Record) *abi.Record {
	return (*abi.Record)(unsafe.Add(unsafe.Pointer(r), unsafe.Sizeof(*r)))
}

func (d *decoder) replayOther(r *abi.Record) {
	slot := pointerAt(&r.Slot)
	switch r.Kind {
	case abi.StorePointer:
		*(*unsafe.Pointer)(slot) = pointerAt(&r.Value)
	case abi.TakePointer:
		*(*unsafe.Pointer)(slot) = d.states[r.Plan].replaceFree(int(r.First))
	case abi.TakeCase:
		storeInterface(slot, pointerAt(&r.Value), d.states[r.Plan].replaceFree(int(r.First)))
	case abi.BoxString:
		*(*any)(slot) = box(stringTypeWord, pointerAt(&r.Value))
	case abi.BoxFloat:
		*(*any)(slot) = box(float64TypeWord, pointerAt(&r.Value))
	case abi.BoxBool:
		*(*any)(slot) = r.Value != 0
	case abi.StoreTime:
		*(*time.Time)(slot), _ = rfc3339.Parse(d.data[r.Value:])
	case abi.CommitSlice:
		stage := (*arena.Stage)(pointerAt(&r.Value))
		stage.Used = 0 // every finished value in it has its record in this log
		d.commitSlice(d.states[r.Plan], stage, (*arena.Slice)(slot), int(r.First), int(r.Count), d.native.position())
	case abi.CommitMap:
		stage := (*arena.Stage)(pointerAt(&r.Value))
		stage.Used = 0
		forgetPending(slot)
		d.states[r.Plan].commitMap(stage, slot, int(r.First), int(r.Count))
	}
}

// forgetPending makes the map at p nil again, if native code has marked it.
func forgetPending(p unsafe.Pointer) {
	if m := (*unsafe.Pointer)(p); *m == unsafe.Pointer(&abi.Pending) {
		*m = nil
	}
}

// replaceFree returns the entry of the free list that native code has taken, and
// puts a new value in its place. Every taken entry has its record in the same log.
func (s *typeState) replaceFree(index int) unsafe.Pointer {
	list := &s.FreeList
	taken := list.Values[index]
	list.Values[index], list.Count = allocateValue(s.plan.Elem), len(list.Values)
	return taken
}

const (
	maxFreeList      = 64
	maxFreeListBytes = 256 << 10 // beyond that, a list has only its first entry
)

// growFreeList gives native code more values for the pointer type of s, which it
// has asked for. The list doubles each time, so it fits the demand between two exits.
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
