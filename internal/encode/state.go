package encode

import (
	"io"
	"math"
	"runtime"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

const (
	initialSize = 2 * abi.MinOutputSpace

	// A pooled State always keeps up to smallSize bytes of working memory. It keeps up to
	// largeSize until largeSize/size calls in a row, and at least minIdle, have had little use for it.
	smallSize = 128 << 10
	largeSize = 64 << 20
	minIdle   = 16
)

// A State is the working memory of one call. States are pooled, and between calls
// they hold none of a user's values.
//
// The output is not stored here. A method takes its end, as an [OutputPtr] named out
// or a slice named b, and returns the new end. Any method that writes may move the
// output to a larger buffer, or give its beginning to the writer. p is always the
// address of a value, and n its plan. An error unwinds as a panic, up to the nearest
// [State.attempt] or [State.document].
type State struct {
	bufferBounds
	writers   *writerTable
	engine    *Engine
	style     quote.Style // the engine's
	plainAny  bool        // likewise
	indented  bool        // the output has white space, as layout says
	sequences bool        // iter.Seq values are accepted
	isCall    bool        // the call is one of the json/v2 API

	mayHaveNested bool // a method has returned an array or object, probably from a call of Marshal

	depth    int // open objects and arrays
	maxDepth int
	refs     int          // open pointers, slices and maps
	watched  referenceSet // those of them that are deep enough to be checked for cycles
	pieces   int          // open values that must stay in the buffer whole, such as a codec's

	err     error  // that a panic is unwinding for
	partial []byte // the output that precedes err, which json/v2 returns

	buf  []byte // empty; the output buffer, kept between calls
	idle int    // calls in a row that had little use for large working memory

	lastSize   int    // of the latest result that had at least minPredicted bytes
	nextResult []byte // empty; memory for a result of about that size, or nil

	writer  io.Writer   // takes the output when the buffer is full; nil lets the buffer grow
	flushed int64       // the length of the output that has left the buffer
	path    pathTracker // at the end of that output

	layout  Layout
	line    []byte // a newline, the prefix, and some repeats of the indent
	padding int64  // white space written so far, which some errors' offsets leave out

	entryStacks []*entryStack // by mapType.index
	dirtyStacks *entryStack   // a list of those that this call has used
	entryBytes  int           // the size of all entryStacks
	nameText    []byte        // the names of the open maps' keys that are not plain strings

	shapes *[1 << shapeSetBits]shapeSet // made on first use
	site   uint32                       // a hash of where in untyped maps the current value lies

	recentPlans [16]recentPlan // of the engine, by a hash of the type

	word     unsafe.Pointer // see addressIn
	untagged []untaggedCase // the union cases that still need their tags, outermost first
	scratch  []byte         // never shown to a user's method
	lendable []byte         // the unused rest of a block for AppendText methods

	call        stdjson.MarshalCall // if isCall
	defaultCall stdjson.MarshalCall // used in place of call in the other APIs; made on first use
	handBack    func([]byte, any) ([]byte, error)
	native      nativeState
}

var statePool = sync.Pool{New: func() any { return &State{buf: make([]byte, 0, initialSize)} }}

func (e *Engine) acquire(layout *Layout) *State {
	s := statePool.Get().(*State)
	if s.engine != e {
		s.engine, s.style, s.plainAny, s.defaultCall = e, e.style, e.plainAny, stdjson.MarshalCall{}
		clear(s.recentPlans[:])
	}
	s.writers = &portableWriters
	if jit.Enabled() && (layout == nil || layout.Spacing == 0) {
		s.writers = &nativeWriters
	}
	s.indented, s.maxDepth = layout != nil, scan.MaxDepth
	if layout != nil {
		s.setLayout(layout)
	} else if e.rules.Has(rules.Go126Nesting) {
		s.maxDepth = math.MaxInt
	}
	return s
}

// beginCall makes the call one of the json/v2 API.
func (s *State) beginCall(options []stdjson.Option, into *stdjson.TextEncoder) {
	s.call.Options, s.call.Encoder = append(s.call.Options, options...), into // a copy keeps the caller's list off the heap
	s.depth, s.isCall = s.call.Depth(), true
}

func (s *State) has(rule rules.Set) bool { return s.engine.rules.Has(rule) }

// release returns s to the pool. b is the buffer as the call left it. After a user's
// panic it is not called, and s is dropped with whatever it holds.
func (s *State) release(b []byte) {
	if cap(b) > cap(s.buf) {
		s.buf = b[:0]
	}
	if s.dirtyStacks != nil {
		s.clearEntryStacks()
	}
	if stacks := s.entryBytes + cap(s.nameText) + cap(s.scratch) + len(s.watched.buckets)*int(unsafe.Sizeof(reference{})); cap(s.buf)+stacks > smallSize {
		s.dropIdleMemory(s.flushed+int64(len(b)), stacks)
	}
	if s.isCall || s.writer != nil {
		for i := range s.call.Options {
			s.call.Options[i] = nil
		}
		s.call.Options, s.call.Encoder, s.writer, s.path, s.partial = s.call.Options[:0], nil, nil, pathTracker{}, nil
		s.depth, s.sequences, s.isCall = 0, false, false
	}
	s.word, s.padding, s.flushed = nil, 0, 0
	if s.mayHaveNested {
		s.mayHaveNested = false
		s.putFirst()
	} else {
		statePool.Put(s)
	}
}

// putFirst returns s to the pool so that the next Get finds it first. A sync.Pool gives out
// first what was put into it while it was empty, which is the State of a nested call of
// Marshal. The two would thus swap roles from call to call: the outer one would grow a small
// buffer, while the nested ones let the large one go.
func (s *State) putFirst() {
	nested := statePool.Get()
	statePool.Put(s)
	statePool.Put(nested)
}

// dropIdleMemory frees large working memory that recent calls have not needed.
// written is the length of this call's output, and stacks the size of all but the buffer.
func (s *State) dropIdleMemory(written int64, stacks int) {
	s.idle++
	if written >= int64(max(cap(s.buf)/4, stacks/128)) {
		s.idle = 0
	}
	if size := max(cap(s.buf), stacks); size > largeSize || s.idle >= max(minIdle, largeSize/size) {
		s.buf, s.idle = make([]byte, 0, initialSize), 0
		s.entryStacks, s.entryBytes, s.nameText, s.scratch, s.watched = nil, 0, nil, nil, referenceSet{}
	}
}

// stackHeights records the nesting of a State at one moment, so that unwind can go back to
// it.
type stackHeights struct{ depth, refs, watched, pieces, nameText, frames int }

func (s *State) heights() stackHeights {
	return stackHeights{s.depth, s.refs, len(s.watched.stack), s.pieces, len(s.nameText), s.native.height}
}

// fail ends the innermost attempt with err.
func (s *State) fail(err error) {
	s.err = err
	panic(s)
}

// unwind takes the stacks back to h after fail, and returns the error.
func (s *State) unwind(h stackHeights) (err error) {
	for len(s.watched.stack) > h.watched {
		s.watched.pop()
	}
	s.depth, s.refs, s.pieces, s.nameText = h.depth, h.refs, h.pieces, s.nameText[:h.nameText]
	s.native.height, s.site = h.frames, 0
	if s.native.state != nil {
		s.native.state.Release(h.frames)
	}
	err, s.err = s.err, nil
	return err
}

// attempt runs write, and returns the error if it fails. A user's panic passes through.
func (s *State) attempt(write func()) (err error) {
	before, untagged, writers := s.heights(), len(s.untagged), s.writers
	defer func() {
		s.writers = writers
		s.untagged = s.untagged[:untagged] // output that failed is dropped, and so are its cases
		if s.err != nil {
			_ = recover()
		} else if s.heights() == before {
			return
		}
		err = s.unwind(before) // for a user's panic too, which the caller may recover from
	}()
	write()
	untagged = len(s.untagged)
	return nil
}

// document writes the value of a call, whose plan is n, into the empty buffer b. It
// returns nil on an error.
func (s *State) document(b []byte, n *plan.EncodePlan, v any) (_ []byte, err error) {
	out, p := s.after(b), typemap.Split(v).Data
	if n.Kind == plan.AsPointer && p != nil { // as in most calls; this spares them a frame
		n, s.refs = n.Elem, 1
	} else {
		p = s.addressIn(n, v)
	}

	// Most calls are for a compiled type that takes no exit, and so cannot fail. Entering
	// its code from here saves up to a tenth of a short call.
	var exit abi.EncodeExit
	if entry := n.Code(false).Address(); jit.Supported && entry != 0 && s.isReadyForCompactCode() {
		s.native.state.Begin(p, 0, 0, s.refs)
		out, exit = s.enterNative(entry, out)
		if exit.Request() == abi.EncodeDone {
			runtime.KeepAlive(p)
			s.refs = 0
			return s.bytes(out), nil
		}
	}

	defer func() {
		if s.err != nil {
			_ = recover()
			err, s.untagged = s.unwind(stackHeights{}), nil
		}
	}()
	if exit.Request() == abi.EncodeDone {
		out = s.value(n, p, out)
	} else {
		out = s.serve(exit, out)
		runtime.KeepAlive(p)
	}
	s.refs = 0
	return s.bytes(out), nil
}
