package encode

import (
	"io"
	"math"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/amd64/encoder"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

const (
	initialSize = 2 * encoder.MinRoom
	streamSize  = 64 << 10 // the buffer of Write

	// The pool always keeps a buffer of up to smallSize. It keeps one of up to
	// largeSize until maxIdle calls in a row have used less than a quarter of it.
	smallSize = 128 << 10
	largeSize = 64 << 20
	maxIdle   = 16

	maxKeptEntries = 1 << 14

	// itemRoom holds a comma, a short key stored in whole words, and any number.
	itemRoom = 128
)

// A State is the working memory of one call.
//
// Its methods take the output so far and return it extended. They report an
// error through fail, which unwinds to the nearest attempt.
type State struct {
	engine     *Engine
	escapeHTML bool
	indented   bool
	sequences  bool // iter.Seq values are accepted
	err        error

	buf  []byte // empty; kept between calls
	idle int

	sink    io.Writer // takes the output when the buffer is full; nil lets the buffer grow
	flushed int64

	forecasts [8]forecast
	foreseen  bool   // the output is in the result's own memory
	head      []byte // the part of the result that is, once the output has left it

	depth    int // open objects and arrays
	maxDepth int
	refs     int // open pointers, slices and maps
	codecs   int // open calls of codecs
	visiting map[reference]struct{}

	layout  Layout
	line    []byte // a newline, the prefix, and some repeats of the indent
	padding int64  // white space written so far

	words   []unsafe.Pointer // a stack that gives addresses to the values held directly in interfaces
	entries []entry          // a stack of the entries of open maps
	order   []uint64         // the order of each open map
	values  []any            // a stack of the values of open maps that have a shape
	scratch []byte
	touched byte // keeps the loads of touch from being optimised away

	shapes *[1 << shapeSetBits]shapeSet // made on first use
	site   uint32                       // of the value being written

	handBack func([]byte, any) ([]byte, error)
	machine  machine
	window   window
}

var statePool = sync.Pool{New: func() any { return &State{buf: make([]byte, 0, initialSize)} }}

func (e *Engine) acquire(layout *Layout) *State {
	s := statePool.Get().(*State)
	if s.engine != e {
		s.engine, s.escapeHTML = e, e.flags.Has(plan.EscapeHTML)
	}
	s.indented, s.maxDepth = layout != nil, scan.MaxDepth
	if layout != nil {
		s.setLayout(layout)
	} else if !stdjson.V2 {
		s.maxDepth = math.MaxInt
	}
	return s
}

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
	needed := max(maxKeptEntries, int(min(s.flushed+int64(len(b)), largeSize)/4))
	if cap(s.entries)+cap(s.values) > needed || cap(s.scratch) > smallSize {
		s.entries, s.order, s.values, s.scratch = nil, nil, nil, nil
	}
	s.padding, s.flushed = 0, 0
	statePool.Put(s)
}

// A mark records how far the stacks of a State reach.
type mark struct{ depth, refs, codecs, words, entries, order, values, frames int }

func (s *State) mark() mark {
	return mark{s.depth, s.refs, s.codecs, len(s.words), len(s.entries), len(s.order), len(s.values), s.machine.height}
}

// fail ends the innermost attempt with err.
func (s *State) fail(err error) {
	s.err = err
	panic(s)
}

// unwind takes the stacks back to m after fail, and returns the error.
func (s *State) unwind(m mark) (err error) {
	clear(s.words[m.words:])
	clear(s.entries[m.entries:])
	clear(s.values[m.values:])
	s.words, s.entries, s.order, s.values = s.words[:m.words], s.entries[:m.entries], s.order[:m.order], s.values[:m.values]
	s.depth, s.refs, s.codecs, s.visiting = m.depth, m.refs, m.codecs, nil
	s.machine.height, s.site = m.frames, 0
	err, s.err = s.err, nil
	return err
}

// attempt runs write, and returns the error if it fails. A user's panic passes through.
func (s *State) attempt(write func()) (err error) {
	m := s.mark()
	defer func() {
		if s.err != nil {
			_ = recover()
		} else if s.mark() == m {
			return
		}
		err = s.unwind(m) // for a user's panic too, which the caller may recover from
	}()
	write()
	return nil
}

// document writes the value of a call into b, which is empty and has at least
// initialSize. It returns nil on an error.
func (s *State) document(b []byte, v any) ([]byte, error) {
	if v == nil {
		return append(b, "null"...), nil
	}
	// Most calls are for a compiled type that needs no exit, and so cannot fail.
	var exit encoder.Exit
	n, p, refs := s.engine.planner.Boxed(v), typemap.Split(v).Data, 0
	if n.Kind == plan.AsPointer {
		n, refs = n.Elem, 1
	} else if n.Direct {
		p = nil
	}
	if m := &s.machine; jit.Supported && p != nil && m.context != nil && !m.indented && !s.indented {
		if entry := encoder.Code(n, false).Entry.Load(); entry != 0 {
			b, exit = m.context.Start(entry, b, p, 0, 0, refs)
			if runtime.KeepAlive(p); exit.Kind() == encoder.Done {
				return b, nil
			}
		}
	}
	return s.finish(b, v, exit)
}

// finish is attempt for a whole call, without the closure. It goes on from an
// exit of native code, or starts on v if there is none.
func (s *State) finish(b []byte, v any, exit encoder.Exit) (out []byte, err error) {
	defer func() {
		if s.err != nil {
			_ = recover()
			err = s.unwind(mark{})
		}
	}()
	if exit.Kind() == encoder.Done {
		return s.boxed(b, v), nil
	}
	b = s.serve(b, exit)
	runtime.KeepAlive(v)
	return b, nil
}

// reserve returns b with room for n more bytes. Earlier output may have been
// flushed from it, all but the last byte.
func (s *State) reserve(b []byte, n int) []byte {
	if cap(b)-len(b) < n {
		return s.makeRoom(b, n)
	}
	return b
}

func (s *State) makeRoom(b []byte, n int) []byte {
	if s.sink != nil && len(b) > 1 {
		if b = s.flush(b); cap(b)-len(b) >= n {
			return b
		}
	}
	if s.foreseen && s.codecs == 0 && len(b) > 1 { // a codec's value stays in one piece
		if b = s.leaveResult(b); cap(b)-len(b) >= n {
			return b
		}
	}
	return appendGently(make([]byte, 0, max(2*cap(b), len(b)+n)), b)
}

// longCopy is the most that is copied at once, since a copy cannot be preempted.
const longCopy = 1 << 20

func appendGently(dst, src []byte) []byte {
	for piece := range slices.Chunk(src, longCopy) {
		dst = append(dst, piece...)
		simd.Yield()
	}
	return dst
}

// flush holds the last byte back, since it tells whether a comma is due.
func (s *State) flush(b []byte) []byte {
	last := len(b) - 1
	if err := writeAll(s.sink, b[:last]); err != nil {
		s.fail(err)
	}
	s.flushed += int64(last)
	return append(s.streamBuffer(), b[last])
}

// settle follows a value whose size was not reserved, and keeps Write's buffer bounded.
func (s *State) settle(b []byte) []byte {
	if s.sink != nil && cap(b) > streamSize {
		return s.flush(b)
	}
	return b
}

func (s *State) streamBuffer() []byte { return s.buf[:0:streamSize] }

func writeAll(w io.Writer, b []byte) error {
	n, err := w.Write(b)
	if err == nil && n < len(b) {
		return io.ErrShortWrite
	}
	return err
}

// offset returns the length that the output would have without white space.
func (s *State) offset(b []byte) int64 { return s.flushed + int64(len(b)) - s.padding }
