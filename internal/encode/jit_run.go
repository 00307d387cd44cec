package encode

import (
	"runtime"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

// maxNativeText is the longest string that the buffer is grown for, so that the
// next one like it needs no exit.
const maxNativeText = 4 << 10

// A nativeState is the part of a State that runs native code.
type nativeState struct {
	state    *abi.EncodeState // made on first use
	height   int              // the frames that paused code holds
	indented bool             // what state is prepared for
	stale    bool             // the State's layout has changed since
}

// enter runs code up to its next exit. It appends to b, which has abi.MinOutputSpace to spare.
func (m *nativeState) enter(code uintptr, b []byte) ([]byte, abi.EncodeExit) {
	state := m.state
	start := state.SetOutput(b)
	exit := abi.EncodeExit(jit.Enter(code, unsafe.Pointer(state)))
	return b[:state.Out-start], exit
}

// runNative runs the code at entry, and serves its exits.
func (s *State) runNative(b []byte, n *plan.EncodePlan, p unsafe.Pointer, entry uintptr) []byte {
	m := &s.native
	if m.state == nil || m.indented || s.indented {
		s.prepareNative()
	}
	if !m.state.Admits(m.height, s.depth, s.refs) {
		return s.parts(b, n, p)
	}
	b = s.reserve(b, abi.MinOutputSpace)
	m.state.Begin(p, m.height, s.depth, s.refs)
	b, exit := m.enter(entry, b)
	if exit.Request() != abi.EncodeDone {
		b = s.serve(b, exit)
	}
	if s.indented {
		s.padding += m.state.TakePadding()
	}
	runtime.KeepAlive(p)
	return b
}

func (s *State) prepareNative() {
	m := &s.native
	if m.state == nil {
		m.state = abi.NewEncodeState()
	}
	if !s.indented {
		m.state.SetCompact()
	} else if m.stale || !m.indented {
		m.state.SetIndent(s.layout.Prefix, s.layout.Indent)
		m.stale = false
	}
	m.indented = s.indented
}

// serve does what native code asks for and resumes it, until it is done.
func (s *State) serve(b []byte, exit abi.EncodeExit) []byte {
	m, state := &s.native, s.native.state
	floor, depth, refs := m.height, s.depth, s.refs
	for exit.Request() != abi.EncodeDone {
		// A time needs none of the state that follows, and runs no user's code.
		if exit.Request() == abi.EncodeValue && state.Plan().Kind == plan.AsTime && cap(b)-len(b) >= abi.MinOutputSpace+timeSpace {
			if size := putTime(endOf(b), state.ValuePointer()); size > 0 {
				b, exit = m.enter(resumeAddress(), b[:len(b)+size])
				continue
			}
		}
		var pause abi.EncodePause
		state.Pause(&pause, exit)
		if s.writer != nil || mayCallUser(exit, state) {
			state.KeepAlive(floor, &pause)
		}
		m.height, s.depth, s.refs = pause.Height, pause.Depth, pause.Refs
		if s.indented {
			s.padding += state.TakePadding()
		}

		space := abi.MinOutputSpace
		switch exit.Request() {
		case abi.EncodeText:
			text := *(*string)(state.ValuePointer())
			b = s.textBody(b, text)
			if cap(b) < minHandedOver {
				space += abi.TextFactor * min(len(text), maxNativeText)
			}
		case abi.EncodeValue:
			b = s.value(b, state.Plan(), state.ValuePointer())
		case abi.EncodeParts:
			b = s.parts(b, state.Plan(), state.ValuePointer())
		case abi.EncodeMembers:
			b = s.members(b, state.Members(exit), state.ValuePointer())
		case abi.EncodeRetract:
			b = s.retractIfEmpty(b, &state.Members(exit)[0])
		}
		if m.indented != s.indented { // a codec has used the state
			s.prepareNative()
		}
		b = s.reserve(b, space)
		state.Unpause(&pause)
		b, exit = m.enter(resumeAddress(), b)
	}
	state.Release(floor)
	m.height, s.depth, s.refs = floor, depth, refs
	return b
}

// mayCallUser reports whether serving an exit could run a user's method.
func mayCallUser(exit abi.EncodeExit, state *abi.EncodeState) bool {
	switch exit.Request() {
	case abi.EncodeGrow, abi.EncodeText, abi.EncodeRetract:
		return false
	case abi.EncodeValue:
		n := state.Plan()
		return n.Kind.Is(plan.WritesByUser|plan.WritesParts) && n.MapType != plan.MapOfString
	}
	return true
}
