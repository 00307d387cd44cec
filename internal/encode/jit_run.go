package encode

import (
	"runtime"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

// When native code exits for lack of space for a string, a small buffer is grown so that
// the next such string needs no exit. maxNativeText is the longest string for which that
// is done.
const maxNativeText = 4 << 10

// A nativeState is the part of a State that runs native code.
type nativeState struct {
	state    *abi.EncodeState // made on first use
	height   int              // the number of frames that paused code holds
	indented bool             // whether state is prepared for indented output
	stale    bool             // the State's layout has changed since it was prepared
}

// enterNative runs code up to its next exit. out has abi.MinOutputSpace before the limit.
func (s *State) enterNative(code uintptr, out OutputPtr) (OutputPtr, abi.EncodeExit) {
	state := s.native.state
	state.SetOutput(uintptr(out.p), s.limit)
	exit := abi.EncodeExit(jit.Enter(code, unsafe.Pointer(state)))
	return out.plus(int(state.Out - uintptr(out.p))), exit
}

// runNative writes a value by the code at entry, and serves its exits.
func (s *State) runNative(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr, entry uintptr) OutputPtr {
	m := &s.native
	if m.state == nil || m.indented || s.indented {
		s.prepareNative()
	}
	if !m.state.Admits(m.height, s.depth, s.refs) { // nor would it admit any part of the value
		s.writers = &portableWriters
		out = s.value(n, p, out)
		s.writers = &nativeWriters
		return out
	}
	out = s.ensure(out, abi.MinOutputSpace)
	m.state.Begin(p, m.height, s.depth, s.refs)
	out, exit := s.enterNative(entry, out)
	if exit.Request() != abi.EncodeDone {
		out = s.serve(exit, out)
	}
	if s.indented {
		s.padding += m.state.TakePadding()
	}
	runtime.KeepAlive(p)
	return out
}

// isReadyForCompactCode reports whether a call can start in such code without prepareNative.
func (s *State) isReadyForCompactCode() bool {
	return s.native.state != nil && !s.native.indented && !s.indented && s.depth == 0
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

// serve carries out the request of each exit and resumes the native code, until that is
// done. Serving a request may enter other native code, in the frames above those of the
// paused code.
func (s *State) serve(exit abi.EncodeExit, out OutputPtr) OutputPtr {
	m, state := &s.native, s.native.state
	floor, depth, refs := m.height, s.depth, s.refs
	for exit.Request() != abi.EncodeDone {
		// A usual time cannot fail and runs no user's code, so it needs none of the bookkeeping below.
		if exit.Request() == abi.EncodeValue && state.Plan().Kind == plan.AsTime && uintptr(out.p)+abi.MinOutputSpace+valueSpace <= s.limit {
			if size := putUsualTime(state.ValuePointer(), out); size > 0 {
				out, exit = s.enterNative(resumeAddress(), out.plus(size))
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
			out = s.after(s.textBody(s.bytes(out), text))
			if s.limit-s.start < minHandedOver {
				space += abi.TextFactor * min(len(text), maxNativeText)
			}
		case abi.EncodeValue:
			out = s.value(state.Plan(), state.ValuePointer(), out)
		case abi.EncodeParts:
			out = s.portably(state.Plan(), state.ValuePointer(), out)
		case abi.EncodeMembers:
			out = s.members(state.Members(exit), state.ValuePointer(), out)
		case abi.EncodeRetract:
			out = s.retractIfEmpty(&state.Members(exit)[0], out)
		}
		if m.indented != s.indented { // a codec has run compact code on the same state
			s.prepareNative()
		}
		out = s.ensure(out, space)
		state.Unpause(&pause)
		out, exit = s.enterNative(resumeAddress(), out)
	}
	state.Release(floor)
	m.height, s.depth, s.refs = floor, depth, refs
	return out
}

// mayCallUser reports whether serving an exit could run a user's method.
func mayCallUser(exit abi.EncodeExit, state *abi.EncodeState) bool {
	switch exit.Request() {
	case abi.EncodeGrow, abi.EncodeText, abi.EncodeRetract:
		return false
	case abi.EncodeValue:
		n := state.Plan()
		return n.Kind.Is(plan.WritesByUser|plan.WritesParts) && (n.Kind != plan.AsMap || !n.Key.IsPlainString() || n.Elem.Kind != plan.AsString)
	}
	return true
}
