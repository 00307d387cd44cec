package decoder

import (
	"math/bits"

	"github.com/saker-go/json/internal/arena"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
)

// opener is where openArray leaves the place of the bracket.
const opener = x.R10

// openArray moves the input to the first element, or jumps to empty with it at ']'.
func (p *program) openArray(v place, empty x.Label) {
	inside := p.NewLabel()
	p.ifByte(in, x.NE, '[', p.unusual(v))
	p.Mov(opener, in)
	p.Inc(in)
	p.ifByte(in, x.BE, ' ', p.Cold(func() {
		p.skipGap(in, p.newGap())
		p.ifByte(in, x.A, ' ', inside)
		p.skipSpace(in)
		p.ifByte(in, x.A, ' ', inside)
		p.Jmp(p.backToGo(v)) // the window may hide a ']'
	}))
	p.Bind(inside)
	p.ifByte(in, x.E, ']', empty)
}

// backToGo returns a path that has Go decode the array that was just opened.
func (p *program) backToGo(v place) x.Label {
	return p.Cold(func() {
		p.Mov(in, opener)
		p.Jmp(v.toGo)
	})
}

// elements emits the loop that fills the memory from base to the frame's limit.
// It leaves base after the last element, and the input after ']'.
func (p *program) elements(v place, f x.Mem, full *Site) {
	elem := v.target.Elem
	loop, closing, closed := p.Here(), p.NewLabel(), p.NewLabel()
	p.fixups = append(p.fixups, fixup{&full.Closed, closed})
	p.Cmp(base, f.Plus(frameLimit))
	p.J(x.AE, p.exit(full, loop, loop))
	p.value(elem, 0)
	p.Add(base, x.Imm(elem.Size))

	separator := p.Here()
	p.ifByte(in, x.NE, ',', closing)
	p.Inc(in)
	p.ifByte(in, x.A, ' ', loop)
	p.skipGap(in, p.newGap())
	p.Jmp(loop)

	p.Bind(closing)
	p.ifByte(in, x.NE, ']', p.Cold(func() {
		s := &Site{Exit: ExitElement, Plan: v.target}
		p.fixups = append(p.fixups, fixup{&s.Closed, closed})
		p.skipGap(in, p.newGap())
		p.Test(x.ECX, x.ECX)
		p.J(x.NZ, separator)
		p.Jmp(p.exit(s, separator, loop))
	}))
	p.Inc(in)
	p.Bind(closed)
}

func (p *program) array(v place) {
	t := v.target
	p.openArray(v, p.backToGo(v))
	p.inFrame(func(f x.Mem) {
		p.Add(base, x.Imm(v.offset))
		p.Lea(x.RAX, x.Ptr(base, int(t.Size)))
		p.Mov(f.Plus(frameLimit), x.RAX)
		p.nest(func() { p.elements(v, f, &Site{Exit: ExitExcess, Plan: t}) })

		check, filled := p.Here(), p.NewLabel()
		p.Cmp(base, f.Plus(frameLimit))
		p.J(x.B, p.exit(&Site{Exit: ExitShort, Plan: t, Offset: uintptr(v.offset)}, check, filled))
		p.Bind(filled)
	})
}

func (p *program) slice(v place) {
	t := v.target
	p.maxDepth = max(p.maxDepth, p.depth+1)
	p.openArray(v, p.Cold(func() {
		isEmpty := p.NewLabel()
		p.Cmp(v.at(headerCap), x.Imm(0))
		p.J(x.NE, p.backToGo(v))
		p.Cmp(v.at(0), x.Imm(0))
		p.J(x.NE, isEmpty)
		p.Mov(x.RAX, addressOf(&Nothing))
		p.Mov(v.at(0), x.RAX)
		p.Bind(isEmpty)
		p.Inc(in)
		p.Jmp(v.done)
	}))
	if !Native(t) {
		p.Jmp(p.backToGo(v))
		return
	}

	p.Mov(x.RDX, v.at(0))
	p.Mov(x.RAX, addressOf(&Pending))
	p.Cmp(x.RDX, x.RAX)
	p.J(x.E, p.backToGo(v))
	p.inFrame(func(f x.Mem) {
		closing, closed := p.NewLabel(), p.NewLabel()
		closeInGo := p.exit(&Site{Exit: ExitClose, Plan: t, Offset: uintptr(v.offset)}, closing, closed)
		p.Mov(f.Plus(frameSlice), x.Imm(len(p.code.Sites)-1))
		p.openSlice(v, f)
		p.nest(func() { p.elements(v, f, &Site{Exit: ExitGrow, Plan: t, Offset: uintptr(v.offset)}) })
		p.Bind(closing)
		p.closeSlice(v, f, closeInGo, closed)
		p.Bind(closed)
	})
}

// openSlice chooses the memory for the elements as the portable engine does. RDX
// holds the slice's pointer.
func (p *program) openSlice(v place, f x.Mem) {
	const limit = x.RCX
	t, chosen := v.target, p.NewLabel()
	inTarget := func() {
		p.Imul3(limit, v.at(headerCap), x.Imm(t.Elem.Size))
		p.Mov(base, x.RDX)
		p.Add(limit, base)
		p.Mov(f.Plus(frameHome), x.Imm(arena.InTarget))
	}
	if t.GrowsInPlace() {
		inTarget()
	} else {
		p.Test(x.RDX, x.RDX)
		p.J(x.NZ, p.Cold(func() {
			inTarget()
			p.Jmp(chosen)
		}))
		p.Mov(f.Plus(frameHome), x.Imm(arena.InSlab))
		p.supply(x.RAX, t)
		p.Mov(base, x.Ptr(x.RAX, supplySlab+blockBase))
		p.Mov(limit, base)
		if !t.Recursive {
			p.Add(base, x.Ptr(x.RAX, supplySlab+blockUsed))
			p.Add(limit, x.Ptr(x.RAX, supplySlab+blockSize))
		}
	}
	p.Bind(chosen)
	p.Mov(f.Plus(frameStart), base)
	p.Mov(f.Plus(frameLimit), limit)
}

func (p *program) closeSlice(v place, f x.Mem, closeInGo, closed x.Label) {
	const header, start, count = x.R8, x.R9, x.RCX
	size := uint64(v.target.Elem.Size)
	p.Mov(header, f.Plus(frameBase))
	p.Add(header, x.Imm(v.offset))
	p.Mov(start, f.Plus(frameStart))
	p.Mov(x.RDX, base)
	p.Sub(x.RDX, start)
	p.Rorx(count, x.RDX, uint8(bits.TrailingZeros64(size)))
	if odd := size >> bits.TrailingZeros64(size); odd != 1 {
		p.Imul(count, p.Const64(inverse(odd)))
	}

	p.Cmp(f.Plus(frameHome), x.Imm(arena.InSlab))
	p.J(x.NE, p.Cold(func() {
		p.Cmp(f.Plus(frameHome), x.Imm(arena.InTarget))
		p.J(x.NE, closeInGo)
		p.Cmp(start, x.Ptr(header, 0)) // only a target that contains itself can differ
		p.J(x.NE, closeInGo)
		p.Cmp(count, x.Ptr(header, headerCap))
		p.J(x.A, closeInGo)
		p.Mov(x.Ptr(header, headerLen), count)
		p.Jmp(closed)
	}))
	p.ifLogFull(closeInGo)
	p.Cmp(x.Ptr(header, 0).Qword(), x.Imm(0))
	p.J(x.NE, closeInGo)
	p.supply(x.RAX, v.target)
	p.Add(x.Ptr(x.RAX, supplySlab+blockUsed), x.RDX)
	p.Mov(x.RAX, addressOf(&Pending))
	p.Mov(x.Ptr(header, 0), x.RAX)
	p.Mov(x.Ptr(header, headerLen), count)
	p.Mov(x.Ptr(header, headerCap), count)
	p.logStore(header, start)
}

// inverse returns the number that divides an exact multiple of odd by it, when multiplied modulo 2^64.
func inverse(odd uint64) uint64 {
	v := odd // right in 3 bits, and each of Newton's steps doubles that
	for range 5 {
		v *= 2 - odd*v
	}
	return v
}
