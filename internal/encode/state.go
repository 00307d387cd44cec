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

	// The pool always keeps a buffer of up to smallSize. It keeps one of up to
	// largeSize until maxIdle calls in a row have used less than a quarter of it.
	smallSize = 128 << 10
	largeSize = 64 << 20
	maxIdle   = 16

	maxKeptEntries = 1 << 14
)

// A State is the working memory of one call.
//
// Its methods take the output so far, b, and return it extended. In all of them p
// is the address of a value that the plan n describes. An error unwinds as a
// panic to the nearest attempt.
type State struct {
	engine    *Engine
	style     quote.Style // the engine's
	indented  bool        // there is white space, as layout says
	sequences bool        // iter.Seq values are accepted
	isCall    bool        // the call is one of the json/v2 API
	special   bool        // the call has set fields that release must clear
	bounds    bufferBounds

	depth    int // open objects and arrays
	maxDepth int
	refs     int // open pointers, slices and maps
	pieces   int // open values that must stay in one piece, such as a codec's
	visiting map[reference]struct{}

	err     error
	partial []byte // what precedes err, for json/v2

	buf  []byte // empty; kept between calls
	idle int

	writer  io.Writer // takes the output when the buffer is full; nil lets the buffer grow
	flushed int64     // the length of the output that has left the buffer
	path    pathTracker

	lastSize   int    // of the latest result that had at least minPredicted bytes
	nextResult []byte // empty; memory for a result of about that size, or nil

	layout  Layout
	line    []byte // a newline, the prefix, and some repeats of the indent
	padding int64  // white space written so far

	words     []unsafe.Pointer // a stack that gives addresses to the values held directly in interfaces
	entries   []entry          // a stack of the entries of open maps
	order     []uint64         // the order of each open map
	listed    []plan.MapEntry  // a stack of the entries that native code is to write
	values    []any            // a stack of the values of open untyped maps that have a shape
	untagged  []untaggedCase   // the union cases that still need their tags, outermost first
	mapValues mapValues
	scratch   []byte // never shown to a user's method
	lendable  []byte // the unused rest of a block for AppendText methods
	touched   byte   // keeps the loads of touch from being optimised away

	shapes *[1 << shapeSetBits]shapeSet // made on first use
	site   uint32                       // of the value being written

	call        stdjson.MarshalCall // if isCall
	defaultCall stdjson.MarshalCall // what stands for it otherwise; made on first use
	handBack    func([]byte, any) ([]byte, error)
	native      nativeState
}

var statePool = sync.Pool{New: func() any { return &State{buf: make([]byte, 0, initialSize)} }}

func (e *Engine) acquire(layout *Layout) *State {
	s := statePool.Get().(*State)
	if s.engine != e {
		s.engine, s.style, s.defaultCall = e, e.style, stdjson.MarshalCall{}
	}
	s.indented, s.maxDepth = layout != nil, scan.MaxDepth
	if layout != nil {
		s.setLayout(layout)
	} else if e.rules.Has(rules.Go126Nesting) {
		s.maxDepth = math.MaxInt
	}
	return s
}

func (e *Engine) acquireForCall(layout *Layout, options []stdjson.Option, into *stdjson.TextEncoder) *State {
	s := e.acquire(layout)
	s.call.Options, s.call.Encoder = append(s.call.Options, options...), into // a copy keeps the caller's list off the heap
	s.depth, s.isCall, s.special = s.call.Depth(), true, true
	return s
}

func (s *State) has(rule rules.Set) bool { return s.engine.rules.Has(rule) }

// release returns s to the pool. b is the buffer as the call left it. After a
// panic it is not called, and s is dropped with whatever it holds.
func (s *State) release(b []byte) {
	if cap(b) > cap(s.buf) {
		s.buf = b[:0]
	}
	if cap(s.buf) > smallSize {
		s.idle++
		if len(b) >= cap(s.buf)/4 {
			s.idle = 0
		}
		if s.idle >= maxIdle || cap(s.buf) > largeSize {
			s.buf, s.idle = make([]byte, 0, initialSize), 0
		}
	}
	// Long stacks stay while the calls are long enough to need them.
	if kept := cap(s.entries) + cap(s.values) + cap(s.listed); kept > maxKeptEntries && kept > int(min(s.flushed+int64(len(b)), largeSize)/4) || cap(s.scratch) > smallSize {
		s.entries, s.order, s.values, s.listed, s.scratch = nil, nil, nil, nil, nil
	}
	if s.special {
		for i := range s.call.Options {
			s.call.Options[i] = nil
		}
		s.call.Options, s.call.Encoder, s.writer, s.path, s.partial = s.call.Options[:0], nil, nil, pathTracker{}, nil
		s.depth, s.sequences, s.isCall, s.special = 0, false, false, false
	}
	s.padding, s.flushed = 0, 0
	statePool.Put(s)
}

// stackHeights records how far the stacks of a State reach.
type stackHeights struct{ depth, refs, pieces, words, entries, order, values, listed, frames int }

func (s *State) heights() stackHeights {
	return stackHeights{s.depth, s.refs, s.pieces, len(s.words), len(s.entries), len(s.order), len(s.values), len(s.listed), s.native.height}
}

// fail ends the innermost attempt with err.
func (s *State) fail(err error) {
	s.err = err
	panic(s)
}

// unwind takes the stacks back to h after fail, and returns the error.
func (s *State) unwind(h stackHeights) (err error) {
	clear(s.words[h.words:])
	clear(s.entries[h.entries:])
	clear(s.values[h.values:])
	clear(s.listed[h.listed:])
	s.listed = s.listed[:h.listed]
	s.words, s.entries, s.order, s.values = s.words[:h.words], s.entries[:h.entries], s.order[:h.order], s.values[:h.values]
	s.depth, s.refs, s.pieces, s.visiting = h.depth, h.refs, h.pieces, nil
	if s.native.height, s.site = h.frames, 0; s.native.state != nil {
		s.native.state.Release(h.frames)
	}
	err, s.err = s.err, nil
	return err
}

// attempt runs write, and returns the error if it fails. A user's panic passes through.
func (s *State) attempt(write func()) (err error) {
	before, untagged := s.heights(), len(s.untagged)
	defer func() {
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

// document writes the value of a call into b, which is empty and has at least
// initialSize. It returns nil on an error.
func (s *State) document(b []byte, v any) ([]byte, error) {
	if v == nil {
		return append(b, "null"...), nil
	}
	// Most calls are for a compiled type that needs no exit, and so cannot fail.
	var exit abi.EncodeExit
	root := s.engine.planner.Boxed(v)
	n, p, refs := root, typemap.Split(v).Data, 0
	if n.Kind == plan.AsPointer {
		n, refs = n.Elem, 1
	} else if n.Direct {
		p = nil
	}
	if m := &s.native; jit.Supported && p != nil && m.state != nil && !m.indented && !s.indented && s.depth == 0 {
		if entry := n.Code(false).Address(); entry != 0 {
			m.state.Begin(p, 0, 0, refs)
			b, exit = m.enter(entry, b)
			if runtime.KeepAlive(p); exit.Request() == abi.EncodeDone {
				return b, nil
			}
		}
	}
	return s.finish(b, root, v, exit)
}

// finish is attempt for a whole call, without the closure. It goes on from an
// exit of native code, or starts on v if there is none.
func (s *State) finish(b []byte, n *plan.EncodePlan, v any, exit abi.EncodeExit) (out []byte, err error) {
	defer func() {
		if s.err != nil {
			_ = recover()
			err, s.untagged = s.unwind(stackHeights{}), nil
		}
	}()
	if exit.Request() == abi.EncodeDone {
		return s.boxed(b, n, v), nil
	}
	b = s.serve(b, exit)
	runtime.KeepAlive(v)
	return b, nil
}
