package decode

import (
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

const (
	// maxKeptBytes bounds each kind of working memory that a pooled decoder keeps.
	maxKeptBytes = 1 << 20
	// sliceAlign is the alignment of every slice's first element, which sync/atomic promises even on 386.
	sliceAlign = 8
	// unvalidatedBudget is how many bytes a call may allocate before it validates its
	// input; see spend.
	unvalidatedBudget = 8 << 20
)

// memory is where a call's results come from. Only the blocks belong to the
// call. The rest is working memory and settings, which stay with the pooled decoder.
type memory struct {
	block     arena.Block // for strings and other small values without pointers
	targets   arena.Block // for pointers' targets; see newTiny
	blockSize int         // the most that a block may have
	maxShared int         // a longer value gets an allocation of its own

	// allocated estimates the bytes that the call has allocated. It starts at the
	// length of the input, which covers all text; containers add theirs through spend.
	allocated int64

	states []*typeState // by plan ID; &noState until needed

	stageBytes    int  // in all stages
	freeListBytes int  // in all free lists
	grown         bool // this call has enlarged some working memory
}

// setSharing chooses how small values share allocations. With neither flag they do not.
func (m *memory) setSharing(flags plan.Flags) {
	switch {
	case flags.Has(plan.ShareLargeBlocks):
		m.blockSize, m.maxShared = arena.LargeBlock, arena.LargeBlock/4
	case flags.Has(plan.ShareMemory):
		m.blockSize, m.maxShared = arena.SmallBlock, arena.SmallBlock*3/4
	}
}

// spend notes that size bytes are about to be allocated, and reports whether
// decoding may go on. encoding/json validates first, and so allocates nothing for
// malformed input. Here "[0,0,0,]" could fill large elements long before the
// mistake, so the input is validated once the budget is spent.
func (d *decoder) spend(size uintptr) bool {
	d.allocated += int64(size)
	return d.allocated <= unvalidatedBudget || d.passesValidation()
}

// passesValidation validates the input if the rules are encoding/json's, and reports
// whether decoding may go on. It is not inlined, so that its callers can be.
//
//go:noinline
func (d *decoder) passesValidation() bool {
	return !d.rules.Has(rules.ReportErrorsWithLegacySemantics) || d.validate()
}

// A typeState is the working memory and the statistics that one pooled decoder keeps
// for one plan, from call to call.
type typeState struct {
	arena.TypeAllocator // first, since native code sees no more of it
	plan                *plan.DecodePlan

	elements *arena.Elements // for a slice or a staged map
	entry    mapEntry        // for a map; zero while it is in use
	insert   insertFunc      // for a staged map; nil if it takes reflection

	// These serve the calls that have this plan as their root.
	zeroTestSize int // see zeroTestSizeOf
	pausedCalls  int // see snapshotPause
	lastLength   int // of the last call's value
}

// noState fills the unused entries of memory.states, so that native code needs no nil
// check. It has no stages and no free values, which makes native code exit to ask for
// them.
var noState typeState

func (m *memory) stateOf(t *plan.DecodePlan) *typeState {
	if t.ID < len(m.states) && m.states[t.ID] != &noState {
		return m.states[t.ID]
	}
	return m.newState(t)
}

func (m *memory) newState(t *plan.DecodePlan) *typeState {
	m.reserveStates(t.ID + 1)
	s := &typeState{plan: t}
	if t.Kind == plan.IntoSlice {
		s.elements = arena.NewElements(t.Type, t.Elem.Pointers)
	} else if t.Staged {
		s.elements, s.insert = arena.NewElements(reflect.SliceOf(t.Elem.Type), t.Elem.Pointers), insertFuncFor(t.Type)
	}
	m.states[t.ID] = s
	return s
}

func (m *memory) reserveStates(count int) {
	if missing := count - len(m.states); missing > 0 {
		m.states = slices.Grow(m.states, missing)
		for range missing {
			m.states = append(m.states, &noState)
		}
	}
}

// dropLargeBuffers keeps one large document from making a pooled decoder large for good.
func (d *decoder) dropLargeBuffers() {
	d.grown = false
	if d.stageBytes > 2*maxKeptBytes {
		for _, s := range d.states {
			if s != &noState {
				s.Stages = nil
			}
		}
		d.stageBytes = 0
	}
	if cap(d.buffer) > maxKeptBytes {
		d.buffer = nil
	}
	if cap(d.lent) > maxKeptBytes {
		d.lent = nil
	}
	if u := &d.untyped; cap(u.items)+2*cap(u.members) > maxKeptBytes/16 {
		u.items, u.members = nil, nil
	}
}

// openStage returns an empty stage for a slice or map, to be given back by closeStage.
func (s *typeState) openStage() *arena.Stage {
	if s.Open == len(s.Stages) {
		s.addStage()
	}
	s.Open++
	return s.Stages[s.Open-1]
}

func (s *typeState) addStage()   { s.Stages = append(s.Stages, new(arena.Stage)) }
func (s *typeState) closeStage() { s.Open-- }

// growStage moves the count items from first on to the start of a full stage, and
// makes room after them. If decoding must stop, it does nothing and returns false.
func (d *decoder) growStage(s *typeState, stage *arena.Stage, first, count int) bool {
	before := stage.Bytes(s.elements)
	if stage.MustGrow(s.elements, count) && !d.spend(max(2*uintptr(before), s.elements.Size)) {
		return false
	}
	stage.MakeRoom(s.elements, first, count, s.plan.Kind == plan.IntoMap)
	d.stageBytes += stage.Bytes(s.elements) - before
	d.grown = true
	return true
}

// allocate returns size bytes of unspecified content for a value without pointers.
// The alignment is a power of two up to 8. The input has been read up to the offset at.
func (d *decoder) allocate(size int, align uintptr, at int) []byte {
	if uint(size-1) < uint(d.maxShared) {
		if p := d.block.Take(uintptr(size), align); p != nil {
			return bytesAt(p, uintptr(size))
		}
		if len(d.data)-at >= minSharedTail {
			d.newBlock(size, at)
			d.block.Used = uintptr(size)
			return bytesAt(d.block.Base, uintptr(size))
		}
	}
	return make([]byte, size, (uintptr(size)+align-1)&^(align-1))[:size:size]
}

// minSharedTail is the least input that must be left for a new block to be worth it.
const minSharedTail = 12

// newBlock replaces d.block with one that has room for size bytes. The block is no
// larger than the input after the offset at is likely to fill. Blocks start at no
// more than 256 bytes in each call, and grow fourfold up to d.blockSize.
func (d *decoder) newBlock(size, at int) {
	likely := min(size+len(d.data)-at, max(4*int(d.block.Size), 1024), d.blockSize)
	d.block.Replace(uintptr(max(size, likely)))
}

// keep returns a copy of b, which was read from the input up to the offset at.
func (d *decoder) keep(b []byte, align uintptr, at int) []byte {
	if len(b) > d.maxShared && len(b) >= 16 { // the runtime may not align a smaller allocation
		kept := make([]byte, len(b)) // with the copy right after it, the compiler skips zeroing
		copy(kept, b)
		return kept
	}
	kept := d.allocate(len(b), align, at)
	copy(kept, b)
	return kept
}

// newValue returns a zero value for a pointer to t, or nil if decoding must stop. The
// input has been read up to the offset at.
func (d *decoder) newValue(t *plan.DecodePlan, at int) unsafe.Pointer {
	if t.Tiny() {
		return d.newTiny(t.Size, at)
	}
	if !d.spend(t.Size) {
		return nil
	}
	return allocateValue(t)
}

// newTiny returns size < arena.TinyBlock bytes of zeros for a pointer's target. They lie
// in a block like those in which the runtime packs such values itself, since finalizers
// and cleanups allow no other sharing.
func (d *decoder) newTiny(size uintptr, at int) unsafe.Pointer {
	align := size & -size // a size is a multiple of its alignment
	if size > 8 {
		align = 8 // sync/atomic promises that of a first word, even on 386
	}
	if p := d.targets.Take(size, align); p != nil {
		return p
	}
	if d.maxShared == 0 || len(d.data)-at < minSharedTail {
		return unsafe.Pointer(unsafe.SliceData(make([]byte, size)))
	}
	d.targets = arena.Block{Base: unsafe.Pointer(new([arena.TinyBlock]byte)), Used: size, Size: arena.TinyBlock}
	return d.targets.Base
}

// allocateValue returns a zero value of t in an allocation of its own. The common
// layouts spare reflect its search for the pointer type.
func allocateValue(t *plan.DecodePlan) unsafe.Pointer {
	if !t.Pointers {
		return unsafe.Pointer(unsafe.SliceData(make([]byte, t.Size))) // the runtime aligns it as its size suggests
	}
	switch t.Kind { // the others take reflection
	case plan.IntoString, plan.IntoNumber:
		return unsafe.Pointer(new(string))
	case plan.IntoSlice, plan.IntoRaw:
		return unsafe.Pointer(new([]byte))
	case plan.IntoTime:
		return unsafe.Pointer(new(time.Time))
	case plan.IntoAny:
		return unsafe.Pointer(new(any))
	case plan.IntoPointer, plan.IntoMap:
		return unsafe.Pointer(new(unsafe.Pointer))
	case plan.IntoStruct:
		if code := t.Object.Generated; code != nil {
			return code.New()
		}
	}
	return reflect.New(t.Type).UnsafePointer()
}
