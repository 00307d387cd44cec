package decode

import (
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
)

const (
	// maxShared is the size from which a value gets an allocation of its own.
	maxShared = arena.MaxChunk / 4
	// maxKeptBytes bounds each kind of working memory that a pooled decoder keeps.
	maxKeptBytes = 1 << 20
	// textSlack is the space past a string's end that copying by words or vectors needs.
	textSlack = 32
	// sliceAlign is the alignment of every slice's first element, which sync/atomic promises even on 386.
	sliceAlign = 8
	// chunkPerInputByte bounds a chunk by the input that is left. "1," in an
	// interface takes 8 bytes, and `"",` twice that.
	chunkPerInputByte = 6
)

// memory is where a call's results come from. A chunk belongs to one call; what
// lasts from call to call is only how large it had to be.
type memory struct {
	chunk  arena.Chunk  // strings and other small things without pointers
	states []*typeState // by plan ID; &noState until needed

	stageBytes    int  // in all stages
	freeListBytes int  // in all free lists
	grown         bool // this call has enlarged some working memory
}

// A typeState holds the per-type allocators and size hints that a pooled decoder keeps.
type typeState struct {
	arena.TypeAllocator // first, since native code sees no more of it
	plan                *plan.DecodePlan

	elements *arena.Elements // for a slice or map
	entry    *mapEntry       // for a map; nil while it is in use
	insert   insertFunc      // for a map; nil if it takes reflection

	plainRoot   uintptr // see plainRootSize
	pausedCalls int     // see savingPause

	// What the last call needed that had this type as its root.
	lastChunk  uintptr
	lastLength int // of the input
}

// noState has nothing to give, so native code exits when it meets it.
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
	if d.grown = false; d.stageBytes > 2*maxKeptBytes {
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

// growStage makes room after the count items from first on, and moves them to index 0.
func (m *memory) growStage(s *typeState, stage *arena.Stage, first, count int) {
	before := stage.Bytes(s.elements)
	stage.MakeRoom(s.elements, first, count, s.plan.Kind == plan.IntoMap)
	m.stageBytes, m.grown = m.stageBytes+stage.Bytes(s.elements)-before, true
}

// allocate returns size bytes of unspecified content for a value without pointers.
// The alignment is 1 or 8, and at says how far the input has been read.
func (d *decoder) allocate(size int, align uintptr, at int) []byte {
	if size == 0 || size >= maxShared || !d.flags.Has(plan.ShareMemory) {
		return make([]byte, size, (uintptr(size)+align-1)&^(align-1))[:size:size]
	}
	p := d.chunk.Take(uintptr(size), align)
	if p == nil {
		d.newChunk(size, at)
		p = d.chunk.Take(uintptr(size), align)
	}
	return bytesAt(p, uintptr(size))
}

// newChunk makes a chunk with room for size bytes, and for what the input from
// the offset at on is likely to need.
func (d *decoder) newChunk(size, at int) {
	left := uintptr(min(len(d.data)-at, arena.MaxChunk))
	want := min(d.chunk.Wanted(d.rootState.lastChunk), uintptr(size)+left*chunkPerInputByte)
	if d.rootState.lastChunk == 0 {
		want = uintptr(size) + left
	}
	if want = max(want, uintptr(size)); left > 2*textSlack { // near the input's end, nothing is copied by words
		want += textSlack
	}
	d.chunk.Replace(want)
}

// likelyChunk returns the size for a first chunk that is made before it is needed, or 0.
func (d *decoder) likelyChunk(at int) uintptr {
	return min(d.rootState.lastChunk, uintptr(min(len(d.data)-at, arena.MaxChunk))*chunkPerInputByte)
}

// keep returns a copy of b, which was read from the input up to the offset at.
func (d *decoder) keep(b []byte, align uintptr, at int) []byte {
	if len(b) >= maxShared {
		return slices.Clip(append([]byte(nil), b...)) // append does not zero the memory first
	}
	kept := d.allocate(len(b), align, at)
	copy(kept, b)
	return kept
}

// newValue returns a zero value for a pointer to t.
func (d *decoder) newValue(t *plan.DecodePlan, at int) unsafe.Pointer {
	if t.Tiny() && d.flags.Has(plan.ShareMemory) {
		b := d.allocate(int(t.Size), 8, at)
		clear(b)
		return unsafe.Pointer(&b[0])
	}
	return allocateValue(t)
}

// allocateValue is newValue that shares no allocation. The common layouts spare
// reflect its search for the pointer type.
func allocateValue(t *plan.DecodePlan) unsafe.Pointer {
	switch t.Kind { // the others take reflection
	case plan.IntoString:
		return unsafe.Pointer(new(string))
	case plan.IntoSlice, plan.IntoRaw:
		return unsafe.Pointer(new([]byte))
	case plan.IntoTime:
		return unsafe.Pointer(new(time.Time))
	case plan.IntoPointer, plan.IntoMap:
		return unsafe.Pointer(new(unsafe.Pointer))
	}
	return reflect.New(t.Type).UnsafePointer()
}
