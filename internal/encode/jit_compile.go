package encode

import (
	"errors"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

// A type is compiled once the portable engine has spent about as long on it as compiling
// takes. That work is its heat: the bytes written, plus visitHeat for each value. The heat
// must reach both hotHeat, and memberHeat times the number of members that would be
// compiled.
const (
	hotHeat    = 512 << 10
	memberHeat = 4 << 10
	visitHeat  = 64
)

// composite writes a struct, array or slice, natively if it has code.
func (s *State) composite(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if !isShortSlice(n, p) {
		code := n.Code(s.indented)
		if entry := code.Address(); entry != 0 {
			return s.runNative(n, p, out, entry)
		}
		if code.Heat.Load() >= 0 && s.refs|s.depth < watchAfter {
			return s.warmUp(n, p, out)
		}
	}
	return s.portably(n, p, out)
}

// portably writes a composite without its own native code. Its parts may still use theirs.
func (s *State) portably(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return portableWriters[n.Kind](s, n, p, out)
}

// isShortSlice reports whether a value is written faster than native code is entered.
func isShortSlice(n *plan.EncodePlan, p unsafe.Pointer) bool {
	return n.Kind == plan.AsSlice && (*sliceHeader)(p).len <= 2 && !n.Elem.Kind.Is(plan.WritesParts)
}

// warmUp writes a composite that has no code yet, and compiles it if that makes it hot.
func (s *State) warmUp(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if !jit.Enabled() || !s.engine.owner.HasSpace() {
		return s.portably(n, p, out)
	}
	code := n.Code(s.indented)
	if jit.CurrentMode() == jit.Always {
		s.engine.compile(n, s.indented)
		if entry := code.Address(); entry != 0 {
			return s.runNative(n, p, out, entry)
		}
		return s.portably(n, p, out)
	}

	start := s.offset(out)
	out = s.portably(n, p, out)
	work := int32(min(s.offset(out)-start, memberHeat*abi.MaxProgramMembers)) + visitHeat
	if code.Heat.Load() >= 0 {
		// The members are counted anew after each hotHeat, since some may have got code of their own.
		heat := code.Heat.Add(work)
		if heat/hotHeat > (heat-work)/hotHeat && int(heat) >= memberHeat*abi.ProgramMembers(n, s.indented) {
			s.engine.compile(n, s.indented)
		}
	}
	return out
}

// compile tries to make code for n. One goroutine does it, and the others go on without
// waiting. It is tried again only if there was no space for the code, and once n has got
// hot again.
func (e *Engine) compile(n *plan.EncodePlan, indented bool) {
	const settled = -1 << 30 // stays negative, whatever other goroutines still add to it
	code := n.Code(indented)
	if code.Heat.Swap(settled) < 0 || code.Address() != 0 {
		return
	}
	if abi.WorthCompiling(n) || jit.CurrentMode() == jit.Always {
		options := abi.EncodeOptions{EscapeHTML: e.flags.Has(plan.EscapeHTML), Indented: indented, PlainAny: e.plainAny}
		if errors.Is(compileNative(e.owner, n, options), jit.ErrFull) {
			code.Heat.Store(0)
		}
	}
}

// precompile compiles each struct, array and slice in n's graph at which Go would enter
// native code. covered means that the code of an enclosing type already writes n.
func (e *Engine) precompile(n *plan.EncodePlan, indented, covered bool, seen map[visit]bool) {
	if n == nil || n.Elem == nil && !n.Kind.Is(plan.WritesParts) || seen[visit{n, covered}] {
		return
	}
	seen[visit{n, covered}] = true
	if !n.Kind.Is(plan.WritesComposite) {
		covered = covered && !abi.AlwaysExits(n)
	} else if !covered || len(n.Members) > abi.MaxInlineWeight {
		e.compile(n, indented)
		covered = n.Code(indented).Address() != 0
	}
	e.precompile(n.Elem, indented, covered, seen)
	for i := range n.Members {
		e.precompile(n.Members[i].Value, indented, covered, seen)
	}
	for _, c := range n.Cases {
		e.precompile(c.Value, indented, covered, seen)
	}
}

type visit struct {
	n       *plan.EncodePlan
	covered bool
}
