package decode

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/plan"
)

const (
	// maxShared is the size from which a text gets an allocation of its own.
	maxShared = arena.MaxBlock / 4
	// maxKeptBytes bounds each kind of working memory that a pooled decoder keeps.
	maxKeptBytes = 1 << 20
	// textSlack is the room past a string's end that copying by words or vectors needs.
	textSlack = 32
)

// memory is where a call's results come from. Blocks belong to one call; what
// lasts from call to call is only how large they had to be.
type memory struct {
	chunk    arena.Block // strings and other small things without pointers
	rooms    []*room     // by target ID; &noRoom until needed
	inUse    []*room     // whose slabs belong to this call
	stocks   []*room     // whose stocks are not empty
	rootRoom *room

	spareBytes uintptr // in all rooms' scratch buffers
}

// A room is the memory for one target.
type room struct {
	arena.Supply // first, since native code sees no more of a room
	inUse        bool

	// What the last call needed: of the slab or stock, or the size of a map. As
	// the root of a call, also of the chunk and of the generic values' memory.
	last        uintptr
	lastChunk   uintptr
	lastGeneric genericSizes

	lastLength int // of the input
	paused     int // calls that are to validate first; see protect

	stocked bool // is in memory.stocks

	// For slices: reflect's views of two headers, through which memory of any
	// element type is made, copied and cleared without further allocations.
	to, from         reflect.Value
	toView, fromView *sliceHeader
	spare            []sliceHeader // zeroed scratch buffers

	entry *mapEntry // for maps
}

// noRoom has nothing to give, so native code exits when it meets it.
var noRoom room

func (m *memory) room(t *plan.DecodePlan) *room {
	if t.ID < len(m.rooms) && m.rooms[t.ID] != &noRoom {
		return m.rooms[t.ID]
	}
	return m.newRoom(t)
}

func (m *memory) newRoom(t *plan.DecodePlan) *room {
	m.reserveRooms(t.ID + 1)
	r := new(room)
	if t.Kind == plan.IntoSlice {
		r.to, r.from = reflect.New(t.Type).Elem(), reflect.New(t.Type).Elem()
		r.toView, r.fromView = (*sliceHeader)(r.to.Addr().UnsafePointer()), (*sliceHeader)(r.from.Addr().UnsafePointer())
	}
	m.rooms[t.ID] = r
	return r
}

func (m *memory) reserveRooms(count int) {
	for len(m.rooms) < count {
		m.rooms = append(m.rooms, &noRoom)
	}
}

// use notes that r holds memory of this call.
func (m *memory) use(r *room) {
	if !r.inUse {
		r.inUse, m.inUse = true, append(m.inUse, r)
	}
}

func (m *memory) release() {
	for _, r := range m.inUse {
		r.last, r.inUse = r.Slab.Release(), false
	}
	m.inUse = m.inUse[:0]
	if len(m.stocks) > 0 {
		m.releaseStocks()
	}
}

// releaseStocks forgets the values that the call has taken. Native code does not
// say which stocks it used, so only a few may stay filled.
func (m *memory) releaseStocks() {
	const maxKept = 16
	kept := m.stocks[:0]
	for i, r := range m.stocks {
		if i < len(m.stocks)-maxKept {
			r.Stock.Count, r.last = 0, r.last/4
		}
		for i := r.Stock.Count; i < arena.StockSize && r.Stock.Values[i] != nil; i++ {
			r.Stock.Values[i] = nil
		}
		if r.stocked = r.Stock.Count > 0; r.stocked {
			kept = append(kept, r)
		}
	}
	m.stocks = kept
}

// allocate returns size bytes of unspecified content for a value without pointers. The
// alignment is a power of two, and at says how far the input has been read.
func (d *decoder) allocate(size int, align uintptr, at int) []byte {
	c := &d.chunk
	start := (c.Used + align - 1) &^ (align - 1)
	if start+uintptr(size) > c.Size || size == 0 {
		if size == 0 || size >= maxShared || !d.flags.Has(plan.ShareMemory) {
			return make([]byte, size, (uintptr(size)+align-1)&^(align-1))[:size:size]
		}
		d.newChunk(size, at)
		start = 0
	}
	c.Used = start + uintptr(size)
	return bytesAt(unsafe.Add(c.Base, start), uintptr(size))
}

// newChunk makes a chunk with room for size bytes, and for what the input from
// the offset at on is likely to need.
func (d *decoder) newChunk(size, at int) {
	want := d.chunk.Wanted(d.rootRoom.lastChunk)
	if d.rootRoom.lastChunk == 0 {
		want = arena.MaxBlock
	}
	left := uintptr(len(d.data) - at)
	want = max(min(want, uintptr(size)+left), uintptr(size), 1)
	if left > 2*textSlack { // near the input's end, nothing is copied by words
		want += textSlack
	}
	d.replaceChunk(want)
}

// replaceChunk makes a chunk of at least size bytes, or of the largest size.
func (d *decoder) replaceChunk(size uintptr) {
	words := make([]uint64, min((size+15)&^15, arena.MaxBlock)/8)
	d.chunk.Replace(unsafe.Pointer(&words[0]), uintptr(len(words))*8)
}

// keep returns a copy of b, which was read from the input up to the offset at.
func (d *decoder) keep(b []byte, at int) []byte {
	if len(b) >= maxShared {
		return slices.Clip(append([]byte(nil), b...)) // append does not zero the memory first
	}
	kept := d.allocate(len(b), 1, at)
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
	if t.Kind == plan.IntoString {
		return unsafe.Pointer(new(string))
	}
	return reflect.New(t.Type).UnsafePointer()
}
