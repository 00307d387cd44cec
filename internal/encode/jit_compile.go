package encode

import (
	"errors"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

// A type is compiled once the portable engine has spent about as long on it as
// compiling takes. Work counts in bytes of output, and visitHeat more for each value.
// It must reach hotHeat, and memberHeat for each member that would be compiled.
const (
	hotHeat    = 512 << 10
	memberHeat = 4 << 10
	visitHeat  = 64
)

// mayRunNatively reports whether n has code for compact output, or may yet get some.
func (s *State) mayRunNatively(n *plan.EncodePlan) bool {
	code := n.Code(false)
	return jit.Supported && (code.Address() != 0 || code.Heat.Load() >= 0 && jit.Enabled())
}

// composite writes a struct, array, slice or list of entries, natively if it has code.
func (s *State) composite(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if !jit.Supported || s.indented && s.layout.Spacing != 0 {
		return s.parts(b, n, p)
	}
	code := n.Code(s.indented)
	if entry := code.Address(); entry != 0 {
		return s.runNative(b, n, p, entry)
	}
	if !jit.Enabled() || code.Heat.Load() < 0 || !s.engine.owner.HasSpace() {
		return s.parts(b, n, p)
	}
	if jit.CurrentMode() == jit.Always {
		if s.engine.compile(n, s.indented); code.Address() != 0 {
			return s.composite(b, n, p)
		}
		return s.parts(b, n, p)
	}

	start := s.flushed + int64(len(b))
	b = s.parts(b, n, p)
	work := int32(min(s.flushed+int64(len(b))-start, memberHeat*abi.MaxProgramMembers)) + visitHeat
	if code.Heat.Load() >= 0 {
		// The members are counted anew after each hotHeat, since some may have got code of their own.
		heat := code.Heat.Add(work)
		if heat/hotHeat > (heat-work)/hotHeat && int(heat) >= memberHeat*abi.ProgramMembers(n, s.indented) {
			s.engine.compile(n, s.indented)
		}
	}
	return b
}

// compile makes one attempt at code for n, for which other goroutines do not
// wait. Only a lack of space leads to another, once n has got hot again.
func (e *Engine) compile(n *plan.EncodePlan, indented bool) {
	const settled = -1 << 30 // far enough from zero for the additions that race with this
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

// precompile compiles each struct, array and slice in n's graph that the
// portable engine would enter. covered means that native code leads to n.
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
	if !indented {
		e.precompile(n.Entries, false, false, seen)
	}
	for _, c := range n.Cases {
		e.precompile(c.Value, indented, covered, seen)
	}
}

type visit struct {
	n       *plan.EncodePlan
	covered bool
}
