package decoder

import (
	"sync"
	"sync/atomic"

	"github.com/saker-go/json/internal/jit"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// A Compiler compiles the targets of one set of options.
type Compiler struct {
	Owner *jit.Owner // of the code

	mu        sync.Mutex
	published atomic.Pointer[Code]
}

// Code describes all that a Compiler has compiled so far.
type Code struct {
	Enter    uintptr // the address to give to jit.Enter
	Finished uintptr // the return address for the outermost function
	Sites    []*Site // by number
	Rooms    int     // the length that State.Rooms must have
}

// Code returns a description that covers every target whose code has been set.
func (c *Compiler) Code() *Code { return c.published.Load() }

// Native reports whether the JIT has code of its own for t, rather than only an exit.
func Native(t *plan.DecodePlan) bool {
	for range 8 { // deeper chains without a struct are recursive, or rare
		switch {
		case t.Size == 0:
			return false
		case t.Kind == plan.IntoStruct:
			return t.Object.Refusal == nil && (!t.Object.TracksSeen || len(t.Object.Slots) <= 64)
		case t.Kind != plan.IntoSlice && t.Kind != plan.IntoArray && t.Kind != plan.IntoPointer:
			return plan.IntoBool <= t.Kind && t.Kind <= plan.IntoString
		case t.Base64 || t.Size >= maxSize:
			return false
		}
		t = t.Elem
	}
	return true
}

// maxSize keeps every offset and stride within a 32-bit displacement.
const maxSize = 1 << 30

var assemblers = sync.Pool{New: func() any { return new(x.Assembler) }}

// Compile sets t.Code, and that of the types which its code calls as functions.
func (c *Compiler) Compile(t *plan.DecodePlan, flags plan.Flags) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if t.Code.Load() != 0 {
		return nil
	}
	routines, err := shared()
	if err != nil {
		return err
	}
	code := Code{Enter: uintptr(routines.enter), Finished: uintptr(routines.finished), Sites: []*Site{Finished: nil}}
	if old := c.Code(); old != nil {
		code = *old
	}

	a := assemblers.Get().(*x.Assembler)
	defer assemblers.Put(a)
	a.Reset()
	p := &program{emitter: emitter{a}, shared: routines, flags: flags, code: &code, uses: map[*plan.DecodePlan]*use{}}
	p.count(t)
	p.uses[t].shared = true
	p.function(t)
	for i := 0; i < len(p.functions); i++ {
		p.emitFunction(p.functions[i])
	}
	start, err := jit.Install(c.Owner, "decode "+t.Type.String(), a)
	if err != nil {
		return err
	}

	for _, f := range p.fixups {
		*f.address = start + uintptr(a.Offset(f.label))
	}
	c.published.Store(&code)
	for _, f := range p.functions {
		f.Code.Store(start + uintptr(a.Offset(p.uses[f].entry)))
	}
	return nil
}

// A program is the code for one target and what it reaches. A type that it meets
// once is inlined; the others are functions.
type program struct {
	emitter
	shared *routines
	flags  plan.Flags
	code   *Code

	uses      map[*plan.DecodePlan]*use
	functions []*plan.DecodePlan
	fixups    []fixup
	gaps      int

	// Within the current function: the levels of nesting and the frames in use, and the most of each.
	depth, frames       int
	maxDepth, maxFrames int
}

type use struct {
	open   bool // being counted
	shared bool
	entry  x.Label
}

// A fixup is a field of a Site that gets a label's address.
type fixup struct {
	address *uintptr
	label   x.Label
}

// count decides which of the targets that t reaches are functions: structs that
// are used twice, and whatever contains itself.
func (p *program) count(t *plan.DecodePlan) {
	u, known := p.uses[t]
	if !known {
		u = new(use)
		p.uses[t] = u
	}
	switch {
	case u.shared || t.Kind < plan.IntoStruct || !Native(t):
	case u.open || known && t.Kind == plan.IntoStruct || t.Code.Load() != 0:
		u.shared = true
	case t.Kind == plan.IntoStruct:
		for i := range t.Object.Slots {
			p.count(t.Object.Slots[i].Plan)
		}
	default:
		u.open = true
		p.count(t.Elem)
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

// emitFunction emits code that fills the value at base, and returns to the
// address in the frame before its own.
func (p *program) emitFunction(t *plan.DecodePlan) {
	p.maxDepth, p.maxFrames = 0, 0
	entry, done, needs := p.uses[t].entry, p.NewLabel(), p.NewLabel()
	tooDeep := p.exit(&Site{Exit: ExitValue, Plan: t}, entry, done)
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

// exit completes a site for the current place, and returns the label of the code that exits there.
func (p *program) exit(s *Site, retry, next x.Label) x.Label {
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

// inFrame emits code that has a frame, in which base is saved. It is given the frame's address.
func (p *program) inFrame(emit func(f x.Mem)) {
	f := x.Ptr(frame, p.frames*frameSize).Qword()
	p.frames++
	p.maxFrames = max(p.maxFrames, p.frames)
	p.Mov(f.Plus(frameBase), base)
	p.Mov(f.Plus(frameSlice), x.Imm(0))
	emit(f)
	p.Mov(base, f.Plus(frameBase))
	p.frames--
}

// supply loads the address of t's arena.Supply.
func (p *program) supply(r x.Reg, t *plan.DecodePlan) {
	p.code.Rooms = max(p.code.Rooms, t.ID+1)
	p.Mov(r, x.Ptr(rooms, 8*t.ID))
}

// A gap is a kind of place at which a document tends to have the same amount of space.
type gap struct{ length x.Mem }

func (p *program) newGap() gap {
	p.gaps++
	return gap{gaps.Plus((len(p.code.Sites) + p.gaps) % len(State{}.gaps)).Byte()}
}

// skipGap moves r past space, or at least most of it. Adding the length that the
// gap had last time, and only checking it, lets the processor run ahead instead
// of waiting for the vector unit. It clobbers RAX and RCX.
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
