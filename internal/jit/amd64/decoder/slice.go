package decoder

import (
	"math/bits"

	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// opener is where open leaves the place of the bracket.
const opener = x.R10

// open moves the input past the bracket, to the first item or the closing bracket.
func (p *program) open(v variable, bracket byte) {
	inside := p.NewLabel()
	p.maxDepth = max(p.maxDepth, p.depth+1)
	p.ifByte(in, x.NE, bracket, p.notOpened(v))
	p.Mov(opener, in)
	p.Inc(in)
	p.ifByte(in, x.BE, ' ', p.Cold(func() {
		p.skipGap(in, p.newGap())
		p.ifByte(in, x.A, ' ', inside)
		p.skipSpace(in)
		p.ifByte(in, x.A, ' ', inside)
		p.Jmp(p.back(v.toGo)) // the window may hide the closing bracket
	}))
	p.Bind(inside)
}

// back returns a path that moves the input back to the bracket that was just opened, and jumps.
func (p *program) back(to x.Label) x.Label {
	return p.Cold(func() {
		p.Mov(in, opener)
		p.Jmp(to)
	})
}

// items emits the loop over the items of a slice, array or map. base points to the
// current element, and advances up to the frame's Limit; there the code takes the
// exit full. prepare emits what comes before each value, such as a map's key.
// Afterwards base is past the last element, and the input is past the closing
// bracket.
func (p *program) items(v variable, f x.Mem, closer byte, full abi.DecodeExit, prepare func()) {
	elem, isFull := v.plan.Elem, v.site(full)
	loop, closing, closed := p.Here(), p.NewLabel(), p.NewLabel()
	p.fixups = append(p.fixups, fixup{&isFull.Closed, closed})
	p.Cmp(base, f.Plus(frameLimit))
	p.J(x.AE, p.exit(isFull, loop, loop))
	prepare()
	p.value(elem, 0)
	p.Add(base, x.Imm(elem.Size))

	separator := p.Here()
	p.ifByte(in, x.NE, ',', closing)
	p.Inc(in)
	p.ifByte(in, x.A, ' ', loop)
	p.skipGap(in, p.newGap())
	p.Jmp(loop)

	p.Bind(closing)
	p.ifByte(in, x.NE, closer, p.Cold(func() {
		s := v.site(abi.ExitSeparator)
		p.fixups = append(p.fixups, fixup{&s.Closed, closed})
		p.skipGap(in, p.newGap())
		p.Test(x.ECX, x.ECX)
		p.J(x.NZ, separator)
		p.Jmp(p.exit(s, separator, loop))
	}))
	p.Inc(in)
	p.Bind(closed)
}

func (p *program) array(v variable) {
	t := v.plan
	p.open(v, '[')
	p.ifByte(in, x.E, ']', p.back(v.toGo))
	p.inFrame(func(f x.Mem) {
		p.Add(base, x.Imm(v.offset))
		p.Lea(x.RAX, x.Ptr(base, int(t.Size)))
		p.Mov(f.Plus(frameLimit), x.RAX)
		p.nest(func() {
			p.items(v, f, ']', abi.ExitExcess, func() {
				for done, size := 0, int(t.Elem.Size); p.zeroes() && done < size; {
					piece := min(8, 1<<(bits.Len(uint(size-done))-1))
					p.Mov(x.Ptr(base, done).Sized(piece), x.Imm(0))
					done += piece
				}
			})
		})

		check, filled := p.Here(), p.NewLabel()
		p.Cmp(base, f.Plus(frameLimit))
		p.J(x.B, p.exit(v.site(abi.ExitShort), check, filled))
		p.Bind(filled)
	})
}

// The registers in which a slice or map is opened and closed.
const (
	stage = x.R9
	slot  = x.R8 // the variable's address
	count = x.RCX
)

// slice fills a nil slice in a stage, if its plan allows, and any other in its own memory.
func (p *program) slice(v variable) {
	t, opening := v.plan, p.NewLabel()
	p.Cmp(v.at(headerCap), x.Imm(0))
	p.J(x.NE, p.Cold(func() {
		if p.zeroes() {
			p.Jmp(v.toGo)
			return
		}
		p.ifByte(in, x.NE, '[', opening)
		p.snapshot(v)
		p.Jmp(opening)
	}))
	p.Bind(opening)
	p.open(v, '[')
	p.ifByte(in, x.E, ']', p.Cold(func() { p.emptySlice(v) }))

	p.Mov(x.RDX, v.at(0))
	p.Mov(x.RAX, addressOf(&abi.Pending))
	p.Cmp(x.RDX, x.RAX)
	p.J(x.E, p.back(v.toGo))
	if t.Staged {
		chosen := p.NewLabel()
		p.Xor(stage.Dword(), stage.Dword())
		p.Test(x.RDX, x.RDX)
		p.J(x.NZ, chosen)
		p.takeStage(v)
		p.Bind(chosen)
	}
	p.inFrame(func(f x.Mem) {
		closing, closed := p.NewLabel(), p.NewLabel()
		closeInGo := p.exit(v.site(abi.ExitClose), closing, closed)
		p.Mov(f.Plus(frameSite), x.Imm(len(p.code.Sites)-1))
		p.ifStaged(t, func() { p.enterStage(t, f) }, func() { p.enterInPlace(v, f) })
		p.nest(func() { p.items(v, f, ']', abi.ExitGrow, func() { p.lengthen(v, f) }) })

		p.Bind(closing)
		p.countElements(v, f)
		p.ifStaged(t, func() {
			p.Cmp(x.Ptr(slot, 0).Qword(), x.Imm(0))
			p.J(x.NE, closeInGo)
			p.ifLogFull(closeInGo)
			p.commit(t, f, abi.CommitSlice, closeInGo)
		}, func() {
			p.Mov(x.RAX, f.Plus(frameStart))
			p.Cmp(x.RAX, x.Ptr(slot, 0)) // only a user's method or a target that contains itself can change it
			p.J(x.NE, closeInGo)
			p.Cmp(count, x.Ptr(slot, headerCap))
			p.J(x.A, closeInGo)
			p.Mov(x.Ptr(slot, headerLen), count)
		})
		p.Bind(closed)
	})
}

// ifStaged emits one of two paths, by whether the register stage is 0.
func (p *program) ifStaged(t *plan.DecodePlan, staged, inPlace func()) {
	if !t.Staged {
		inPlace()
		return
	}
	done := p.NewLabel()
	p.Test(stage, stage)
	p.J(x.Z, p.Cold(func() {
		inPlace()
		p.Jmp(done)
	}))
	staged()
	p.Bind(done)
}

// emptySlice stores an empty slice for []. If the variable has a capacity, its
// pointer must be replaced, which needs a write barrier, so that is left to Go.
func (p *program) emptySlice(v variable) {
	isEmpty := p.NewLabel()
	p.Cmp(v.at(headerCap), x.Imm(0))
	p.J(x.NE, p.back(v.toGo))
	p.Mov(x.RAX, addressOf(&abi.Pending))
	p.Cmp(v.at(0), x.RAX)
	p.J(x.E, p.back(v.toGo))
	p.Cmp(v.at(0), x.Imm(0))
	p.J(x.NE, isEmpty)
	p.Mov(x.RAX, addressOf(&abi.Nothing))
	p.Mov(v.at(0), x.RAX)
	p.Bind(isEmpty)
	p.Inc(in)
	p.Jmp(v.done)
}

// takeStage sets stage to the next free one of the variable's type. The input is just inside its bracket.
func (p *program) takeStage(v variable) {
	p.allocator(x.RAX, v.plan)
	p.Mov(x.RCX, x.Ptr(x.RAX, stagesOpen))
	p.Cmp(x.RCX, x.Ptr(x.RAX, stageList+headerLen))
	p.J(x.AE, p.back(p.exit(v.site(abi.ExitStage), v.start, v.start)))
	p.Mov(stage, x.Ptr(x.RAX, stageList))
	p.Mov(stage, x.Indexed(stage, x.RCX, 8, 0))
	p.Inc(x.RCX)
	p.Mov(x.Ptr(x.RAX, stagesOpen), x.RCX)
}

// enterStage points base at the first free element of the stage, and leaves its index in RCX.
func (p *program) enterStage(t *plan.DecodePlan, f x.Mem) {
	p.Mov(f.Plus(frameStage), stage)
	p.Mov(x.RCX, x.Ptr(stage, stageUsed))
	p.Mov(f.Plus(frameFirst), x.RCX)
	p.Imul3(base, x.RCX, x.Imm(t.Elem.Size))
	p.Imul3(x.RAX, x.Ptr(stage, stageCap).Qword(), x.Imm(t.Elem.Size))
	p.Add(base, x.Ptr(stage, stageBase))
	p.Add(x.RAX, x.Ptr(stage, stageBase))
	p.Mov(f.Plus(frameStart), base)
	p.Mov(f.Plus(frameLimit), x.RAX)
}

// enterInPlace points base at the slice's own first element, whose address is in RDX.
func (p *program) enterInPlace(v variable, f x.Mem) {
	p.Mov(x.RAX, v.at(headerCap))
	if v.plan.CallsUser && !p.options.Rules.Has(rules.Go126Slices) {
		p.Mov(v.at(headerLen), x.RAX)
	}
	p.Imul3(x.RAX, x.RAX, x.Imm(v.plan.Elem.Size))
	p.Mov(base, x.RDX)
	p.Add(x.RAX, base)
	p.Mov(f.Plus(frameStage), x.Imm(0))
	p.Mov(f.Plus(frameFirst), x.Imm(0))
	p.Mov(f.Plus(frameStart), base)
	p.Mov(f.Plus(frameLimit), x.RAX)
}

// lengthen extends the slice's length to include the element at base, before that is
// decoded. Go 1.26 does so, and a user's method could observe it. In all other cases
// it emits nothing.
func (p *program) lengthen(v variable, f x.Mem) {
	if !v.plan.CallsUser || !p.options.Rules.Has(rules.Go126Slices) {
		return
	}
	done := p.NewLabel()
	p.Mov(slot, f.Plus(frameBase))
	p.Mov(count, f.Plus(frameFirst))
	p.Inc(count)
	p.Mov(f.Plus(frameFirst), count)
	p.Cmp(count, x.Ptr(slot, v.offset+headerLen))
	p.J(x.BE, done)
	p.Cmp(count, x.Ptr(slot, v.offset+headerCap))
	p.J(x.A, done)
	p.Mov(x.Ptr(slot, v.offset+headerLen), count)
	p.Bind(done)
}

// countElements sets slot, stage and count for a slice or map that ends at base, and RDX to its size.
func (p *program) countElements(v variable, f x.Mem) {
	size := uint64(v.plan.Elem.Size)
	p.Mov(slot, f.Plus(frameBase))
	p.Add(slot, x.Imm(v.offset))
	p.Mov(stage, f.Plus(frameStage))
	p.Mov(x.RDX, base)
	p.Sub(x.RDX, f.Plus(frameStart))
	p.Rorx(count, x.RDX, uint8(bits.TrailingZeros64(size)))
	if odd := size >> bits.TrailingZeros64(size); odd != 1 {
		p.Imul(count, p.Const64(inverse(odd)))
	}
}

// maxCommitted is the size of the largest slice or map that is committed through the
// log. Go may use the stage itself as a larger slice's memory, so native code must
// exit first.
const maxCommitted = 1 << 20

// commit has Go move the staged elements to the variable. The log must not be full.
func (p *program) commit(t *plan.DecodePlan, f x.Mem, kind abi.RecordKind, closeInGo x.Label) {
	p.Cmp(x.RDX, x.Imm(maxCommitted))
	p.J(x.A, closeInGo)
	p.Mov(x.RAX, f.Plus(frameFirst))
	p.Mov(x.Ptr(log, recordFirst), x.EAX)
	p.Mov(x.Ptr(log, recordCount), count.Dword())
	p.Mov(x.Ptr(log, recordPlan).Dword(), x.Imm(t.ID))
	p.Add(x.RAX, count)
	p.Mov(x.Ptr(stage, stageUsed), x.RAX)
	p.record(kind, slot, stage)
	p.releaseStage(t)
}

// releaseStage frees the stage for the next value, and marks the variable at slot.
func (p *program) releaseStage(t *plan.DecodePlan) {
	p.allocator(x.RAX, t)
	p.Dec(x.Ptr(x.RAX, stagesOpen).Qword())
	p.markPending(x.Ptr(slot, 0).Qword())
}

// inverse returns the multiplicative inverse of odd modulo 2^64. Multiplying an exact
// multiple of odd by it divides that by odd.
func inverse(odd uint64) uint64 {
	v := odd // right in 3 bits, and each of Newton's steps doubles that
	for range 5 {
		v *= 2 - odd*v
	}
	return v
}
