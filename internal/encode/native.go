package encode

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/amd64/encoder"
	"github.com/saker-go/json/internal/plan"
)

const (
	// A type is compiled once the portable engine has spent about as long on it
	// as compiling takes. Work counts in bytes of output, and visitHeat a value.
	hotHeat   = 512 << 10
	visitHeat = 64

	// maxNativeText is the longest string that the buffer is grown for, so that
	// the next one like it needs no exit.
	maxNativeText = 4 << 10
)

// A machine is the part of a State that runs native code.
type machine struct {
	context  *encoder.Context // made on first use
	height   int              // the frames that paused code holds
	indented bool             // what the context is prepared for
	stale    bool             // the State's layout has changed since
}

// composite writes a struct, array or slice, natively if it has code.
func (s *State) composite(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if !jit.Supported {
		return s.walk(b, n, p)
	}
	code := encoder.Code(n, s.indented)
	if entry := code.Entry.Load(); entry != 0 {
		return s.native(b, n, p, entry)
	}
	if !jit.Enabled() || code.Heat.Load() < 0 || !s.engine.owner.HasSpace() {
		return s.walk(b, n, p)
	}
	if jit.CurrentMode() == jit.Always {
		if s.engine.compile(n, s.indented); code.Entry.Load() != 0 {
			return s.composite(b, n, p)
		}
		return s.walk(b, n, p)
	}

	start := s.flushed + int64(len(b))
	b = s.walk(b, n, p)
	heat := min(s.flushed+int64(len(b))-start, hotHeat) + visitHeat
	if code.Heat.Load() >= 0 && code.Heat.Add(int32(heat)) >= hotHeat {
		s.engine.compile(n, s.indented)
	}
	return b
}

// compile makes one attempt at code for n, for which other goroutines do not
// wait. Only a lack of space leads to another, once n has got hot again.
func (e *Engine) compile(n *plan.EncodePlan, indented bool) {
	const settled = -1 << 30 // far enough from zero for the additions that race with this
	code := encoder.Code(n, indented)
	if code.Heat.Swap(settled) < 0 || code.Entry.Load() != 0 {
		return
	}
	if encoder.Worthwhile(n) || jit.CurrentMode() == jit.Always {
		err := encoder.Compile(e.owner, n, encoder.Options{Flags: e.flags, Indented: indented, PlainAny: e.plainAny})
		if errors.Is(err, jit.ErrFull) {
			code.Heat.Store(0)
		}
	}
}

// precompile compiles each struct, array and slice in n's graph that the
// portable engine would enter. covered means that native code leads to n.
func (e *Engine) precompile(n *plan.EncodePlan, indented, covered bool, seen map[visit]bool) {
	if n == nil || n.Elem == nil && n.Kind != plan.AsStruct || seen[visit{n, covered}] {
		return
	}
	seen[visit{n, covered}] = true
	switch n.Kind {
	case plan.AsStruct, plan.AsArray, plan.AsSlice:
		if !covered || len(n.Members) > encoder.MaxInlineWeight {
			e.compile(n, indented)
			covered = encoder.Code(n, indented).Entry.Load() != 0
		}
	case plan.AsPointer:
	default:
		covered = false
	}
	e.precompile(n.Elem, indented, covered, seen)
	for i := range n.Members {
		e.precompile(n.Members[i].Value, indented, covered, seen)
	}
}

type visit struct {
	n       *plan.EncodePlan
	covered bool
}

// native runs the code at entry, and serves its exits.
func (s *State) native(b []byte, n *plan.EncodePlan, p unsafe.Pointer, entry uintptr) []byte {
	m := &s.machine
	if m.context == nil || m.indented || s.indented {
		s.prepareContext()
	}
	if !m.context.Admits(m.height, s.depth, s.refs) {
		return s.walk(b, n, p)
	}
	b, exit := m.context.Start(entry, s.reserve(b, encoder.MinRoom), p, m.height, s.depth, s.refs)
	if exit.Kind() != encoder.Done {
		b = s.serve(b, exit)
	}
	if s.indented {
		s.padding += m.context.TakePadding()
	}
	runtime.KeepAlive(p)
	return b
}

func (s *State) prepareContext() {
	m := &s.machine
	if m.context == nil {
		m.context = encoder.NewContext()
	}
	if !s.indented {
		m.context.SetCompact()
	} else if m.stale || !m.indented {
		m.context.SetIndent(s.layout.Prefix, s.layout.Indent)
		m.stale = false
	}
	m.indented = s.indented
}

// serve does what native code asks for and resumes it, until it is done.
func (s *State) serve(b []byte, exit encoder.Exit) []byte {
	m, context := &s.machine, s.machine.context
	floor, depth, refs, roots := m.height, s.depth, s.refs, len(s.words)
	for exit.Kind() != encoder.Done {
		var pause encoder.Pause
		context.Pause(&pause, exit)
		if s.sink != nil || mayCallUser(exit, context) {
			s.words = context.ReplaceRoots(s.words, roots, floor, &pause)
		}
		m.height, s.depth, s.refs = pause.Height, pause.Depth, pause.Refs
		s.padding += context.TakePadding()

		room := encoder.MinRoom
		switch exit.Kind() {
		case encoder.Text:
			text := *(*string)(context.Value())
			b = s.textBody(b, text)
			room += encoder.TextFactor * min(len(text), maxNativeText)
		case encoder.Value:
			b = s.value(b, context.Encoding(), context.Value())
		case encoder.Walk:
			b = s.walk(b, context.Encoding(), context.Value())
		case encoder.Member:
			b = s.members(b, context.Member(), context.Value())
		}
		if m.indented != s.indented { // a codec has used the context
			s.prepareContext()
		}
		b, exit = context.Resume(&pause, s.reserve(b, room))
	}
	clear(s.words[roots:])
	s.words = s.words[:roots]
	m.height, s.depth, s.refs = floor, depth, refs
	return b
}

// mayCallUser reports whether serving an exit could run a user's method.
func mayCallUser(exit encoder.Exit, context *encoder.Context) bool {
	if exit.Kind() != encoder.Value {
		return exit.Kind() != encoder.Room && exit.Kind() != encoder.Text
	}
	switch n := context.Encoding(); n.Kind {
	case plan.AsBase64, plan.AsTime, plan.AsRaw, plan.AsNumber:
		return false
	case plan.AsMap:
		return n.Key.Type != stringType || n.Elem.Kind != plan.AsString
	}
	return true
}
