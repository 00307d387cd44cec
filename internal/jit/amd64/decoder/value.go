package decoder

import (
	"github.com/saker-go/json/internal/jit/abi"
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

// A variable is the Go variable whose decoding is being compiled: its plan, its
// position and the labels of its code.
type variable struct {
	plan        *plan.DecodePlan
	offset      int // from base
	start, done x.Label
	toGo        x.Label // an exit at which Go decodes the whole value; the code resumes at done
}

// at addresses the word at the given offset of the variable.
func (v variable) at(offset int) x.Mem { return x.Ptr(base, v.offset+offset).Qword() }

// site returns a site for the variable.
func (v variable) site(exit abi.DecodeExit) *abi.DecodeSite {
	return &abi.DecodeSite{Exit: exit, Plan: v.plan, Offset: uintptr(v.offset)}
}

func (p *program) inline(t *plan.DecodePlan, offset int) {
	v := variable{plan: t, offset: offset, start: p.Here(), done: p.NewLabel()}
	exit := abi.ExitValue
	if t.Kind.Is(plan.DecodeLeaf) || t.Base64 && t.Elem.Kind == plan.IntoUint {
		exit = abi.ExitLeaf
	}
	v.toGo = p.exit(v.site(exit), v.start, v.done)
	if p.native(t) {
		p.nativeValue(v)
	} else if t.Kind == plan.IntoPointer || t.Kind == plan.IntoMap || t.Kind == plan.IntoSlice || t.Kind == plan.IntoAny {
		p.maybeSpace(in)
		p.nullIntoNil(v) // at least that needs no exit
	} else {
		p.Jmp(v.toGo)
	}
	p.Bind(v.done)
}

// nativeValue emits the code for a kind that abi.DecodesNatively covers.
func (p *program) nativeValue(v variable) {
	switch t := v.plan; t.Kind { // the others are not covered
	case plan.IntoBool, plan.IntoInt, plan.IntoUint, plan.IntoFloat32, plan.IntoFloat64, plan.IntoString, plan.IntoNumber, plan.IntoTime:
		if t.Wide {
			p.quotedInteger(v, t, p.Cold(func() {
				p.callRoutine(v, p.routineFor(t))
				p.Jmp(v.done)
			}))
		} else {
			p.callRoutine(v, p.routineFor(t))
		}
	case plan.IntoRaw:
		p.Mov(x.R8, depthLeft)
		p.Sub(x.R8, x.Imm(p.depth))
		p.callRoutine(v, p.shared.raw[p.checks()])
	case plan.IntoAny:
		p.ifByte(in, x.NE, 'n', p.Cold(func() {
			p.callRoutine(v, p.shared.any)
			p.Jmp(v.done)
		}))
		p.nullIntoNil(v)
	case plan.IntoStruct:
		p.object(v)
	case plan.IntoSlice:
		p.slice(v)
	case plan.IntoArray:
		p.array(v)
	case plan.IntoMap:
		p.mapValue(v)
	case plan.IntoPointer:
		p.pointer(v)
	case plan.IntoUnion:
		p.union(v)
	case plan.IntoOptional:
		p.optional(v)
	case plan.IntoQuoted:
		p.quotedInteger(v, t.Elem, p.afterSpace(v))
	case plan.IntoRequired:
		p.ifByte(in, x.BE, ' ', p.afterSpace(v))
		p.ifByte(in, x.E, 'n', v.toGo)
		p.value(t.Elem, v.offset)
	case plan.IntoTag:
		p.tag(v)
	default:
		panic("saker: no native decoder for the kind " + t.Kind.String())
	}
}

// routineFor returns the shared routine that decodes the scalar, Number or time t.
func (p *program) routineFor(t *plan.DecodePlan) x.Addr {
	stringRoutine := p.shared.string
	if p.options.Has(plan.AliasInput) {
		stringRoutine = p.shared.aliasString
	}
	switch t.Kind { // the others have none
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
		return stringRoutine
	case plan.IntoNumber:
		return p.shared.numberText
	case plan.IntoTime:
		return p.shared.time
	}
	panic("saker: no routine for the kind " + t.Kind.String())
}

func (p *program) callRoutine(v variable, routine x.Addr) {
	p.Lea(dest, v.at(0))
	p.Call(routine)
	p.J(x.C, v.toGo)
}

// quotedInteger decodes an integer of t's type from inside a string.
func (p *program) quotedInteger(v variable, t *plan.DecodePlan, unquoted x.Label) {
	p.ifByte(in, x.NE, '"', unquoted)
	p.Movzx(x.EAX, byteAt(in, 1)) // the routine would accept space and null
	p.Sub(x.EAX, x.Imm('-'))
	p.Cmp(x.EAX, x.Imm('9'-'-'))
	p.J(x.A, v.toGo)
	p.Push(in)
	p.Inc(in)
	p.Lea(dest, scratch)
	p.Call(p.routineFor(t))
	p.Mov(x.RCX, in)
	p.Pop(in)
	p.J(x.C, v.toGo)
	p.ifByte(x.RCX, x.NE, '"', v.toGo)
	p.Lea(in, x.Ptr(x.RCX, 1))
	p.Mov(x.RAX.Sized(int(t.Size)), scratch.Sized(int(t.Size)))
	p.Mov(v.at(0).Sized(int(t.Size)), x.RAX.Sized(int(t.Size)))
}

// nullIntoNil passes over null if the variable is nil already. Anything else is
// left to Go, since clearing a pointer takes a write barrier.
func (p *program) nullIntoNil(v variable) {
	p.expect(in, "null", v.toGo)
	p.Mov(x.RAX, v.at(0))
	if v.plan.Kind == plan.IntoAny || v.plan.Kind == plan.IntoUnion {
		p.Or(x.RAX, v.at(interfaceData)) // it may be pending
	}
	p.Test(x.RAX, x.RAX)
	p.J(x.NZ, v.toGo)
	p.Add(in, x.Imm(len("null")))
}

// afterSpace returns a path that skips whitespace and restarts the value. If there is
// no whitespace, it leaves the value to Go.
func (p *program) afterSpace(v variable) x.Label {
	return p.Cold(func() {
		p.Call(p.shared.space)
		p.J(x.C, v.start)
		p.Jmp(v.toGo)
	})
}

// notOpened returns the path for a value that does not start with its bracket.
func (p *program) notOpened(v variable) x.Label {
	return p.Cold(func() {
		p.ifByte(in, x.BE, ' ', p.afterSpace(v))
		switch t := v.plan; {
		case t.Kind != plan.IntoStruct && t.Kind != plan.IntoArray:
			p.nullIntoNil(v)
		case t.RefusesNull || p.zeroes():
			p.Jmp(v.toGo)
		default:
			p.expect(in, "null", v.toGo)
			p.Add(in, x.Imm(len("null")))
		}
		p.Jmp(v.done)
	})
}

func (p *program) optional(v variable) {
	presence := v.at(int(v.plan.Presence)).Byte()
	p.ifByte(in, x.BE, ' ', p.afterSpace(v))
	p.ifByte(in, x.E, 'n', p.Cold(func() {
		p.expect(in, "null", v.toGo)
		p.Cmp(presence, x.Imm(plan.Present)) // then the value must be zeroed
		p.J(x.E, v.toGo)
		p.Mov(presence, x.Imm(plan.Null))
		p.Add(in, x.Imm(len("null")))
		p.Jmp(v.done)
	}))
	p.Mov(presence, x.Imm(plan.Present))
	p.value(v.plan.Elem, v.offset)
}
