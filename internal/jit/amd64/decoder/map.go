package decoder

import (
	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// mapValue stages a map's keys and values like a slice's elements, and has Go add them all at once.
func (p *program) mapValue(v variable) {
	t, checksNames := v.plan, p.options.Has(plan.RejectDuplicates)
	p.open(v, '{')
	if p.zeroes() { // json/v2 decodes into the values that are there
		p.Cmp(v.at(0), x.Imm(0))
		p.J(x.NE, p.back(v.toGo))
	}
	p.takeStage(v)
	p.inFrame(func(f x.Mem) {
		closing, closed := p.NewLabel(), p.NewLabel()
		closeInGo := p.exit(v.site(abi.ExitClose), closing, closed)
		p.Mov(f.Plus(frameSite), x.Imm(len(p.code.Sites)-1))
		p.enterStage(t, f)
		p.Imul3(x.RCX, x.RCX, keySize)
		p.Add(x.RCX, x.Ptr(stage, stageKeys))
		p.Mov(f.Plus(frameKey), x.RCX)
		if checksNames {
			p.openNames(f)
		}
		p.ifByte(in, x.E, '}', p.Cold(func() {
			p.Inc(in)
			p.Jmp(closing)
		}))
		p.nest(func() { p.items(v, f, '}', abi.ExitGrow, func() { p.mapKey(v, f, checksNames) }) })

		p.Bind(closing)
		if checksNames {
			p.closeNames(f)
		}
		p.ifLogFull(closeInGo)
		p.countElements(v, f)
		p.commit(t, f, abi.CommitMap, closeInGo)
		p.Bind(closed)
	})
}

// mapKey stages a key, and moves the input to its value.
func (p *program) mapKey(v variable, f x.Mem, checksNames bool) {
	start, done := p.Here(), p.NewLabel()
	toGo := p.exit(v.site(abi.ExitKey), start, done)
	p.ifByte(in, x.NE, '"', p.Cold(func() {
		p.Call(p.shared.space)
		p.J(x.C, start)
		p.Jmp(toGo)
	}))
	if checksNames {
		p.Mov(x.R8, f.Plus(frameNames))
		p.Call(p.shared.noteKey)
		p.J(x.C, toGo)
	}
	p.Mov(scratch, in)
	p.Mov(dest, f.Plus(frameKey))
	p.Call(p.routineFor(v.plan.Key))
	p.J(x.C, toGo)
	p.colon(p.Cold(func() {
		p.Mov(in, scratch)
		p.Jmp(toGo)
	}))
	p.Bind(done)
	p.Add(f.Plus(frameKey), keySize)
}
