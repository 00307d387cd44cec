package decoder

import (
	"strings"

	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// target is where the code in this file leaves the address of the value that it goes on to fill.
const target = x.RDX

func (p *program) pointer(v variable) {
	elem, follow := v.plan.Elem, p.NewLabel()

	// Look for null before allocating. Whitespace, or the zero at the window's end, could
	// hide it, so those are handled first.
	p.ifByte(in, x.BE, ' ', p.afterSpace(v))
	p.ifByte(in, x.E, 'n', p.Cold(func() {
		p.nullIntoNil(v)
		p.Jmp(v.done)
	}))

	p.Mov(x.R8, addressOf(&abi.Pending))
	p.Mov(target, v.at(0))
	p.Test(target, target)
	p.J(x.NZ, p.Cold(func() {
		p.Cmp(target, x.R8)
		p.J(x.E, v.toGo)
		p.snapshot(v)
		p.Mov(target, v.at(0))
		p.Jmp(follow)
	}))

	if elem.Tiny() && elem.Kind.Is(plan.DecodeScalar) && !elem.Wide {
		p.newScalar(v)
	} else {
		p.takeFree(v, v.plan, abi.TakePointer, x.RAX)
		p.Mov(v.at(0), x.R8)
	}

	p.Bind(follow)
	p.valueAt(elem, target)
}

// newScalar decodes the boolean or number for the nil pointer v into a record, for Go to allocate.
func (p *program) newScalar(v variable) {
	p.ifLogFull(v.toGo)
	p.Lea(dest, x.Ptr(log, recordValue))
	p.Call(p.routineFor(v.plan.Elem))
	p.J(x.C, v.toGo)
	p.Mov(x.Ptr(log, recordCount).Dword(), x.Imm(v.plan.Elem.Size))
	p.Mov(x.RCX, x.Ptr(log, recordValue))
	p.Lea(dest, v.at(0))
	p.record(abi.NewScalar, dest, x.RCX)
	p.markPending(v.at(0))
	p.Jmp(v.done)
}

// snapshot exits so that Go can save the memory which the pointer or slice v refers
// to, if the state's Saving flag is set. The input must be at the value's first byte.
// It clobbers all scratch registers.
func (p *program) snapshot(v variable) {
	done := p.NewLabel()
	p.Mov(x.RAX, saving)
	p.Cmp(x.Ptr(x.RAX, 0).Byte(), x.Imm(0))
	p.J(x.NE, p.exit(v.site(abi.ExitSnapshot), done, done))
	p.Bind(done)
}

// takeFree sets target to a value from the free list of the pointer plan, and
// logs a record of the given kind and Value for the variable. It keeps R8 and R9.
func (p *program) takeFree(v variable, pointer *plan.DecodePlan, kind abi.RecordKind, value x.Reg) {
	needMemory := p.exit(&abi.DecodeSite{Exit: abi.ExitPointer, Plan: pointer}, v.start, v.start)
	p.ifLogFull(needMemory)
	p.allocator(x.RCX, pointer)
	p.Mov(x.RAX, x.Ptr(x.RCX, freeCount))
	p.Dec(x.RAX)
	p.J(x.S, needMemory)
	p.Mov(x.Ptr(x.RCX, freeCount), x.RAX)
	p.Mov(target, x.Ptr(x.RCX, freeValues))
	p.Mov(target, x.Indexed(target, x.RAX, 8, 0))
	p.Mov(x.Ptr(log, recordFirst), x.EAX)
	p.Mov(x.Ptr(log, recordPlan).Dword(), x.Imm(pointer.ID))
	p.Lea(x.RCX, v.at(0))
	p.record(kind, x.RCX, value)
}

// union emits the code for a union whose tag is the object's first member, as in
// {"type":"circle","radius":2}. It compares the tag with each case in turn. A tag in
// any other position is left to Go.
func (p *program) union(v variable) {
	const tag = x.R10
	u := v.plan.Union
	p.ifByte(in, x.NE, '{', p.notOpened(v))
	if !isVerbatim(u.Member) {
		p.Jmp(v.toGo)
		return
	}
	p.Lea(tag, x.Ptr(in, 1))
	p.maybeSpace(tag)
	p.expect(tag, `"`+u.Member+`":`, v.toGo)
	p.Add(tag, x.Imm(len(u.Member)+len(`"":`)))
	p.maybeSpace(tag)
	for i := range u.Cases {
		c := &u.Cases[i]
		elem := c.Pointer.Elem
		// Only a struct's own code finds a second tag.
		if c.Other || c.MethodTable == nil || elem.Kind != plan.IntoStruct || !p.native(c.Pointer) || !isVerbatim(c.Tag) {
			continue
		}
		otherCase := p.NewLabel()
		p.expect(tag, `"`+c.Tag+`"`, otherCase)
		p.Mov(x.R9, x.Imm(uintptr(c.MethodTable)))
		p.takeFree(v, c.Pointer, abi.TakeCase, x.R9)
		p.markPending(v.at(interfaceData))
		p.valueAt(elem, target)
		p.Jmp(v.done)
		p.Bind(otherCase)
	}
	p.Jmp(v.toGo)
}

// tag emits the value of a union's member, which must be the struct's own tag.
func (p *program) tag(v variable) {
	t := v.plan
	if !isVerbatim(t.Tag.Value) {
		p.Jmp(v.toGo)
		return
	}
	p.expect(in, `"`+t.Tag.Value+`"`, p.afterSpace(v))
	if t.Elem != nil {
		p.value(t.Elem, v.offset)
	} else {
		p.Add(in, x.Imm(len(t.Tag.Value)+len(`""`)))
	}
}

// isVerbatim reports whether valid text is written in a string without escapes.
func isVerbatim(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' })
}
