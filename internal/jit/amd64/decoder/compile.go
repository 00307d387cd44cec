// Package decoder compiles decoding plans to amd64 code. Package abi defines the
// contract between that code and Go: the window, the log, frames, exits and sites.
//
// The functions here emit code, and their comments describe what the emitted code
// does. Methods of program emit the code for one type. Methods of emitter emit the
// shared routines and common instruction sequences. Cold(f) emits f out of line and
// returns its label, which keeps rare paths out of the main one. registers.go names
// the registers.
package decoder

import (
	"sync"
	"sync/atomic"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

var assemblers = sync.Pool{New: func() any { return new(x.Assembler) }}

// Compile compiles t. It publishes the new sites in published, and then sets the Code
// of t and of each plan that was compiled as a function. Calls for one engine must
// not run concurrently.
func Compile(owner *jit.Owner, published *atomic.Pointer[abi.DecodeCode], t *plan.DecodePlan, options *plan.Options) error {
	routines, err := shared()
	if err != nil {
		return err
	}
	code := abi.DecodeCode{Enter: uintptr(routines.enter), Finished: uintptr(routines.finished), Sites: []*abi.DecodeSite{abi.Decoded: nil}}
	if old := published.Load(); old != nil {
		code = *old
	}

	a := assemblers.Get().(*x.Assembler)
	defer assemblers.Put(a)
	a.Reset()
	p := &program{emitter: emitter{a}, shared: routines, options: options, code: &code, uses: map[*plan.DecodePlan]*use{}}
	p.count(t)
	p.uses[t].shared = true
	p.function(t)
	for i := 0; i < len(p.functions); i++ {
		p.emitFunction(p.functions[i])
	}
	start, err := jit.Install(owner, "decode "+t.Type.String(), a)
	if err != nil {
		return err
	}

	for _, f := range p.fixups {
		*f.address = start + uintptr(a.Offset(f.label))
	}
	published.Store(&code)
	for _, f := range p.functions {
		f.Code.Store(start + uintptr(a.Offset(p.uses[f].entry)))
	}
	return nil
}

// A program is the state of compiling one plan and the plans that it leads to. Most
// plans are inlined; count chooses those that become functions.
type program struct {
	emitter
	shared  *routines
	options *plan.Options
	code    *abi.DecodeCode

	uses      map[*plan.DecodePlan]*use
	functions []*plan.DecodePlan
	fixups    []fixup
	gaps      int

	// Within the current function: the levels of nesting and the frames in use, and the most of each.
	depth, frames       int
	maxDepth, maxFrames int
}

// A use is what a program knows of one plan that it reaches.
type use struct {
	open   bool // count is inside this plan, so meeting it again means recursion
	shared bool // compiled as a function
	entry  x.Label
}

// A fixup is a field of a site that must be set to a label's address, once the code
// is installed.
type fixup struct {
	address *uintptr
	label   x.Label
}

func (p *program) native(t *plan.DecodePlan) bool { return abi.DecodesNatively(t, p.options.Rules) }

// zeroes reports whether json/v2's merge rules apply. They zero a struct for null,
// and each old element of a slice or array before decoding into it. encoding/json
// leaves both as they are.
func (p *program) zeroes() bool { return !p.options.Rules.Has(rules.MergeWithLegacySemantics) }

// checks returns what the options ask of a value that is only passed over.
func (p *program) checks() skipChecks {
	switch checks := p.options.SkipChecks(); {
	case checks.Has(plan.RejectDuplicates):
		return checkNamesAndText
	case checks.Has(plan.RejectInvalidUTF8):
		return checkText
	}
	return checkSyntax
}

// count decides which of the plans that t reaches are functions: structs that
// are used twice, and whatever contains itself.
func (p *program) count(t *plan.DecodePlan) {
	u, known := p.uses[t]
	if !known {
		u = new(use)
		p.uses[t] = u
	}
	switch {
	case u.shared || t.Kind.Is(plan.DecodeLeaf) || !p.native(t):
	case u.open || known && (t.Kind == plan.IntoStruct || t.Kind == plan.IntoUnion) || t.Code.Load() != 0:
		u.shared = true
	default:
		u.open = true
		for part := range t.Parts() {
			if t.Object == nil || t.Object.Rest == nil || part != t.Object.Rest.Plan {
				p.count(part)
			}
		}
		u.open = false
	}
}

// function returns the entry of the function for t.
func (p *program) function(t *plan.DecodePlan) x.Target {
	u := p.uses[t]
	if address := t.Code.Load(); address != 0 {
		return x.Addr(address)
	}
	if u.entry == 0 {
		u.entry, p.functions = p.NewLabel(), append(p.functions, t)
	}
	return u.entry
}

// emitFunction emits the function that fills the value at base. Its return address is
// in the frame before its first. It starts with one check for its deepest path: if
// that would exceed the nesting limit or run out of frames, it leaves the whole value
// to Go.
func (p *program) emitFunction(t *plan.DecodePlan) {
	p.maxDepth, p.maxFrames = 0, 0
	entry, done, needs := p.uses[t].entry, p.NewLabel(), p.NewLabel()
	tooDeep := p.exit(&abi.DecodeSite{Exit: abi.ExitValue, Plan: t}, entry, done)
	p.Align(16)
	p.Bind(entry)
	p.Mov(x.RAX, depthLeft)
	p.Cmp(x.RAX, needs.Mem())
	p.J(x.L, tooDeep)
	p.Lea(x.RAX, framesEnd)
	p.Sub(x.RAX, needs.Mem().Plus(8))
	p.Cmp(frame, x.RAX)
	p.J(x.A, tooDeep)
	p.inline(t, 0)
	p.Bind(done)
	p.Jmp(x.Ptr(frame, frameReturn-frameSize))

	p.Data(8, func() { // known only now
		p.Bind(needs)
		p.Uint64(uint64(p.maxDepth))
		p.Uint64(uint64(p.maxFrames * frameSize))
	})
}

// exit registers s as a site at the current nesting, and returns the label of a stub
// that exits to Go with its number. retry and next become the site's Retry and Next.
func (p *program) exit(s *abi.DecodeSite, retry, next x.Label) x.Label {
	s.Depth, s.Frames = p.depth, p.frames
	p.fixups = append(p.fixups, fixup{&s.Retry, retry}, fixup{&s.Next, next})
	p.code.Sites = append(p.code.Sites, s)
	return p.Cold(func() {
		p.Mov(x.EAX, x.Imm(len(p.code.Sites)-1))
		p.Jmp(p.shared.exit)
	})
}

// nest emits the inside of an array or object.
func (p *program) nest(emit func()) {
	p.depth++
	p.maxDepth = max(p.maxDepth, p.depth)
	emit()
	p.depth--
}

// inFrame takes the next frame, saves base in it, calls emit with the frame's
// address, and restores base.
func (p *program) inFrame(emit func(f x.Mem)) {
	f := x.Ptr(frame, p.frames*frameSize).Qword()
	p.frames++
	p.maxFrames = max(p.maxFrames, p.frames)
	p.Mov(f.Plus(frameBase), base)
	p.Mov(f.Plus(frameSite), x.Imm(0))
	emit(f)
	p.Mov(base, f.Plus(frameBase))
	p.frames--
}

// allocator loads the address of t's arena.TypeAllocator.
func (p *program) allocator(r x.Reg, t *plan.DecodePlan) {
	p.code.Plans = max(p.code.Plans, t.ID+1)
	p.Mov(r, x.Ptr(allocators, 8*t.ID))
}

// A gap is a place in the code at which a document tends to have the same amount of
// whitespace each time, such as the indentation before a struct's keys. length is its
// byte in abi.DecodeState.Gaps. Two gaps may share a byte, which only costs speed.
type gap struct{ length x.Mem }

func (p *program) newGap() gap {
	p.gaps++
	return gap{gaps.Plus((len(p.code.Sites) + p.gaps) % len(abi.DecodeState{}.Gaps)).Byte()}
}

// skipGap moves r past up to 32 bytes of whitespace, and sets RCX to their number. It
// adds the length that the gap had last time, and uses the real count only to check
// that in a branch. The processor can then run ahead without waiting for the vector
// instructions. It clobbers RAX.
func (p *program) skipGap(r x.Reg, g gap) {
	same := p.NewLabel()
	p.countSpace(r)
	p.Movzx(x.ECX, g.length)
	p.Cmp(x.EAX, x.ECX)
	p.J(x.NE, p.Cold(func() {
		p.Mov(g.length, x.AL)
		p.Mov(x.ECX, x.EAX)
		p.Jmp(same)
	}))
	p.Bind(same)
	p.Add(r, x.RCX)
}
