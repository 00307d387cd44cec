package decoder

import (
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// value fills the variable at base+offset from the input, which may start with space.
func (p *program) value(t *plan.DecodePlan, offset int) {
	if u := p.uses[t]; u != nil && u.shared {
		p.Lea(x.RDX, x.Ptr(base, offset))
		p.valueAt(t, x.RDX)
	} else {
		p.inline(t, offset)
	}
}

// valueAt is value for a variable whose address is in r.
func (p *program) valueAt(t *plan.DecodePlan, r x.Reg) {
	p.inFrame(func(f x.Mem) {
		p.Mov(base, r)
		if u := p.uses[t]; u == nil || !u.shared {
			p.inline(t, 0)
			return
		}
		back := p.NewLabel()
		p.Lea(x.RAX, back.Mem())
		p.Mov(f.Plus(frameReturn), x.RAX)
		p.Add(frame, x.Imm(p.frames*frameSize))
		p.Sub(depthLeft, x.Imm(p.depth))
		p.Jmp(p.function(t))
		p.Bind(back)
		p.Add(depthLeft, x.Imm(p.depth))
		p.Sub(frame, x.Imm(p.frames*frameSize))
	})
}

// A place is the code for one value.
type place struct {
	target      *plan.DecodePlan
	offset      int
	start, done x.Label
	toGo        x.Label // has Go decode the value, and goes on at done
}

func (v place) at(offset int) x.Mem { return x.Ptr(base, v.offset+offset).Qword() }

func (p *program) inline(t *plan.DecodePlan, offset int) {
	v := place{target: t, offset: offset, start: p.Here(), done: p.NewLabel()}
	exit := ExitValue
	if t.Kind < plan.IntoStruct || t.Base64 && t.Elem.Kind == plan.IntoUint {
		exit = ExitLeaf
	}
	v.toGo = p.exit(&Site{Exit: exit, Plan: t, Offset: uintptr(offset)}, v.start, v.done)

	switch routine := p.routineFor(t); {
	case t.Wide:
		p.quotedInteger(v, t, p.Cold(func() {
			p.callRoutine(v, routine)
			p.Jmp(v.done)
		}))
	case routine != 0:
		p.callRoutine(v, routine)
	case t.Kind == plan.IntoQuoted && (t.Elem.Kind == plan.IntoInt || t.Elem.Kind == plan.IntoUint):
		p.quotedInteger(v, t.Elem, v.toGo)
	case t.Kind == plan.IntoSlice:
		p.slice(v)
	case t.Kind == plan.IntoAny || t.Kind == plan.IntoMap || t.Kind == plan.IntoPointer && !Native(t):
		p.expect(in, "null", v.toGo)
		p.nullIntoNil(v)
	case !Native(t):
		p.Jmp(v.toGo)
	case t.Kind == plan.IntoStruct:
		p.object(v)
	case t.Kind == plan.IntoArray:
		p.array(v)
	default:
		p.pointer(v)
	}
	p.Bind(v.done)
}

// routineFor returns the shared routine that decodes t, or 0.
func (p *program) routineFor(t *plan.DecodePlan) x.Addr {
	switch t.Kind {
	case plan.IntoBool:
		return p.shared.bool
	case plan.IntoInt:
		return p.shared.int[t.Size]
	case plan.IntoUint:
		return p.shared.uint[t.Size]
	case plan.IntoFloat32:
		return p.shared.float32
	case plan.IntoFloat64:
		return p.shared.float64
	case plan.IntoString:
		if p.flags.Has(plan.AliasInput) {
			return p.shared.aliasString
		}
		return p.shared.string
	}
	return 0
}

func (p *program) callRoutine(v place, routine x.Addr) {
	p.Lea(dest, v.at(0))
	p.Call(routine)
	p.J(x.C, v.toGo)
}

// quotedInteger decodes an integer of t's type from inside a string.
func (p *program) quotedInteger(v place, t *plan.DecodePlan, unquoted x.Label) {
	p.ifByte(in, x.NE, '"', unquoted)
	p.Movzx(x.EAX, byteAt(in, 1)) // the routine would accept space and null
	p.Sub(x.EAX, x.Imm('-'))
	p.Cmp(x.EAX, x.Imm('9'-'-'))
	p.J(x.A, v.toGo)
	p.Push(in)
	p.Inc(in)
	p.Lea(dest, quotedValue)
	p.Call(p.routineFor(t))
	p.Mov(x.RCX, in)
	p.Pop(in)
	p.J(x.C, v.toGo)
	p.ifByte(x.RCX, x.NE, '"', v.toGo)
	p.Lea(in, x.Ptr(x.RCX, 1))
	p.Mov(x.RAX.Sized(int(t.Size)), quotedValue.Sized(int(t.Size)))
	p.Mov(v.at(0).Sized(int(t.Size)), x.RAX.Sized(int(t.Size)))
}

// nullIntoNil passes over null. Clearing a pointer takes a write barrier, so that is left to Go.
func (p *program) nullIntoNil(v place) {
	p.Cmp(v.at(0), x.Imm(0))
	p.J(x.NE, v.toGo)
	p.Add(in, x.Imm(len("null")))
}

// unusual returns the path for a value that does not start with its bracket.
func (p *program) unusual(v place) x.Label {
	return p.Cold(func() {
		p.Call(p.shared.unusual)
		p.J(x.C, v.start)
		p.J(x.NZ, v.toGo)
		if v.target.Kind == plan.IntoSlice {
			p.nullIntoNil(v)
		} else {
			p.Add(in, x.Imm(len("null")))
		}
		p.Jmp(v.done)
	})
}

func (p *program) pointer(v place) {
	const target = x.RDX
	elem, follow := v.target.Elem, p.NewLabel()

	// Null must not allocate, and must be told from other values that the window cuts short.
	p.ifByte(in, x.BE, ' ', p.Cold(func() {
		p.Call(p.shared.unusual)
		p.J(x.C, v.start)
		p.Jmp(v.toGo)
	}))
	p.ifByte(in, x.E, 'n', p.Cold(func() {
		p.expect(in, "null", v.toGo)
		p.nullIntoNil(v)
		p.Jmp(v.done)
	}))

	p.Mov(x.R8, addressOf(&Pending))
	p.Mov(target, v.at(0))
	p.Test(target, target)
	p.J(x.NZ, p.Cold(func() {
		p.Cmp(target, x.R8)
		p.J(x.NE, follow)
		p.Jmp(v.toGo)
	}))

	needMemory := p.exit(&Site{Exit: ExitPointer, Plan: v.target, Offset: uintptr(v.offset)}, v.start, v.start)
	p.ifLogFull(needMemory)
	if elem.Tiny() {
		p.Lea(target, x.Ptr(text, 7))
		p.And(target, x.Imm(-8))
		p.Lea(x.RAX, x.Ptr(target, int(elem.Size)-vectorSize)) // the chunk ends on a word
		p.Cmp(x.RAX, textLimit)
		p.J(x.G, needMemory)
		p.Lea(text, x.Ptr(target, int(elem.Size)))
		for offset := 0; offset < int(elem.Size); offset += 8 {
			p.Mov(x.Ptr(target, offset).Qword(), x.Imm(0))
		}
	} else {
		p.supply(x.RCX, v.target)
		p.Mov(x.RAX, x.Ptr(x.RCX, stockCount))
		p.Dec(x.RAX)
		p.J(x.S, needMemory)
		p.Mov(x.Ptr(x.RCX, stockCount), x.RAX)
		p.Mov(target, x.Indexed(x.RCX, x.RAX, 8, stockValues))
	}
	p.Mov(v.at(0), x.R8)
	p.Lea(x.RAX, v.at(0))
	p.logStore(x.RAX, target)

	p.Bind(follow)
	p.valueAt(elem, target)
}
