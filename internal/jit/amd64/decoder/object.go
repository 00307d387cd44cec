package decoder

import (
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// object emits a struct. Its code expects the members in the struct's order, and
// compares each key with the input before it scans anything. There are two chains
// of such comparisons, one for compact text and one for text with space. When a
// chain's guess fails, the key table finds the member, and the chain goes on from there.
func (p *program) object(v place) {
	o := v.target.Object
	notObject := p.unusual(v)
	if !o.TracksSeen {
		p.nest(func() { p.members(v, notObject, x.Mem{}) })
		return
	}

	p.ifByte(in, x.NE, '{', notObject)
	p.inFrame(func(f x.Mem) {
		seen, complete := f.Plus(frameSeen), p.NewLabel()
		p.Mov(seen, x.Imm(0))
		p.nest(func() { p.members(v, notObject, seen) })

		var required uint64
		for i := range o.Slots {
			if o.Slots[i].Required {
				required |= 1 << i
			}
		}
		if required != 0 {
			check := p.Here()
			p.Mov(x.RAX, seen)
			p.Andn(x.RAX, x.RAX, p.Const64(required))
			p.J(x.NZ, p.exit(&Site{Exit: ExitMissing, Plan: v.target}, check, complete))
		}
		p.Bind(complete)
	})
}

func (p *program) members(v place, notObject x.Label, seen x.Mem) {
	var (
		o                      = v.target.Object
		count                  = len(o.Slots)
		table, findFirst, find = p.NewLabel(), p.NewLabel(), p.NewLabel()
		labels                 = objectLabels{closed: p.NewLabel(), values: p.newLabels(count)}
		spaced                 = p.newLabels(count + 1) // before each member, and before '}'
		memberGap, closingGap  = p.newGap(), p.newGap()
	)
	separator := func(i int) string {
		if i == 0 {
			return "{"
		}
		return ","
	}

	for i := range o.Slots {
		if key := o.Slots[i].Prefix.Text; key != "" {
			p.expect(in, separator(i)+key, spaced[i])
			p.Add(in, x.Imm(1+len(key)))
		} else {
			p.Jmp(spaced[i])
		}
		p.Bind(labels.values[i])
		p.slot(v, i, seen)
	}
	if count == 0 {
		p.ifByte(in, x.NE, '{', notObject)
		p.Jmp(findFirst)
	}
	closing := p.Here()
	p.ifByte(in, x.NE, '}', spaced[count])
	p.Inc(in)
	p.Bind(labels.closed)

	p.Cold(func() {
		const key = x.RDX
		for i := range o.Slots {
			s, noSeparator, otherKey := &o.Slots[i], find, find
			if i == 0 {
				noSeparator, otherKey = notObject, findFirst
			}
			p.Bind(spaced[i])
			p.ifByte(in, x.NE, separator(i)[0], noSeparator)
			if s.Prefix.Text == "" {
				p.Jmp(otherKey)
				continue
			}
			p.Lea(key, x.Ptr(in, 1))
			p.skipGap(key, memberGap)
			p.expect(key, s.Prefix.Text+" ", otherKey)
			p.Lea(in, x.Ptr(key, len(s.Prefix.Text)+1))
			if s.Via == nil && (s.Plan.Kind < plan.IntoStruct || s.Plan.Kind == plan.IntoAny) {
				p.slot(v, i, seen) // short enough to have twice
			} else {
				p.Jmp(labels.values[i])
			}
		}
		p.Bind(spaced[count])
		p.ifByte(in, x.E, ',', find)
		p.skipGap(in, closingGap)
		p.ifByte(in, x.E, '}', closing)

		lookUp := func(exit Exit, routine x.Addr) x.Label {
			retry := p.Here()
			p.Lea(x.R8, table.Mem())
			p.Call(routine)
			p.Jmp(x.RAX)

			s := &Site{Exit: exit, Plan: v.target, Offset: uintptr(v.offset), Slots: make([]uintptr, count)}
			p.fixups = append(p.fixups, fixup{&s.Closed, labels.closed})
			for i, value := range labels.values {
				p.fixups = append(p.fixups, fixup{&s.Slots[i], value})
			}
			return p.exit(s, retry, find)
		}
		p.Bind(find)
		labels.nextExit = lookUp(ExitMember, p.shared.member)
		p.Bind(findFirst)
		p.Inc(in)
		labels.firstExit = lookUp(ExitFirstMember, p.shared.firstMember)
	})
	p.keyTable(table, o, labels)
}

func (p *program) newLabels(count int) []x.Label {
	labels := make([]x.Label, count)
	for i := range labels {
		labels[i] = p.NewLabel()
	}
	return labels
}

// slot emits the value of member i.
func (p *program) slot(v place, i int, seen x.Mem) {
	o := v.target.Object
	s := &o.Slots[i]
	if o.TracksSeen {
		noted := p.NewLabel()
		p.Bts(seen, x.Imm(i))
		if p.flags.Has(plan.RejectDuplicates) {
			p.J(x.C, p.exit(&Site{Exit: ExitRepeated}, noted, noted))
		}
		p.Bind(noted)
	}
	if s.Via == nil {
		p.value(s.Plan, v.offset+int(s.Offset))
		return
	}

	start, done := p.Here(), p.NewLabel()
	absent := p.exit(&Site{Exit: ExitSlot, Plan: v.target, Slot: s, Offset: uintptr(v.offset)}, start, done)
	p.Lea(x.RDX, v.at(0))
	for _, hop := range s.Via {
		p.Mov(x.RDX, x.Ptr(x.RDX, int(hop.Offset)))
		p.Test(x.RDX, x.RDX)
		p.J(x.Z, absent)
		p.Mov(x.RAX, addressOf(&Pending)) // through another view of the same memory
		p.Cmp(x.RDX, x.RAX)
		p.J(x.E, absent)
	}
	p.Add(x.RDX, x.Imm(s.Offset))
	p.valueAt(s.Plan, x.RDX)
	p.Bind(done)
}
