package decoder

import (
	"github.com/saker-go/json/internal/jit/abi"
	x "github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// object emits a struct. Its code expects the members in their plan.KeyOrder, and
// compares each key with the input before it scans anything. It tries, in turn:
//
//  1. the next key, in compact text;
//  2. the next key after space, and with a blank after its colon;
//  3. a few of the later keys, if those before them are often absent;
//  4. the key table, which also skips unknown members;
//  5. Go.
//
// The code for step 1 is one straight sequence: a key, its value, the next key, and
// so on. Steps 2 to 5 jump back into that sequence at the value of the member that
// they find.
func (p *program) object(v variable) {
	o := v.plan.Object
	notObject := p.notOpened(v)
	if !o.TracksSeen && !o.TracksNames {
		p.nest(func() { p.members(v, notObject, x.Mem{}) })
		return
	}

	p.ifByte(in, x.NE, '{', notObject)
	p.inFrame(func(f x.Mem) {
		for word := 0; o.TracksSeen && 64*word < len(o.Slots); word++ {
			p.Mov(f.Plus(frameSeen+8*word), x.Imm(0))
		}
		if o.TracksNames {
			p.openNames(f)
		}
		p.nest(func() { p.members(v, notObject, f) })
		if o.TracksNames {
			p.closeNames(f)
		}
		if o.Required != nil {
			check, complete := p.Here(), p.NewLabel()
			missing := p.exit(v.site(abi.ExitMissing), check, complete)
			for word, required := range o.Required {
				p.Mov(x.RAX, f.Plus(frameSeen+8*word))
				p.Andn(x.RAX, x.RAX, p.Const64(required))
				p.J(x.NZ, missing)
			}
			p.Bind(complete)
		}
	})
}

// objectLabels are the places in an object's code that several of its parts jump to.
type objectLabels struct {
	values              []x.Label // before the value of each slot
	closed              x.Label   // after '}'
	firstExit, nextExit x.Label   // where Go reads the first key, or a later one
}

// members emits the inside of a struct, whose frame is f if it has one.
func (p *program) members(v variable, notObject x.Label, f x.Mem) {
	var (
		o                      = v.plan.Object
		keys, count            = o.KeyOrder().Keys, len(o.Slots)
		table, findFirst, find = p.NewLabel(), p.NewLabel(), p.NewLabel()
		labels                 = objectLabels{closed: p.NewLabel(), values: p.newLabels(count)}
		spaced                 = p.newLabels(count + 1) // before each of keys, and before '}'
		later, noLater         = p.newLabels(count), p.NewLabel()
		memberGap, closingGap  = p.newGap(), p.newGap()
	)
	separator := func(i int) string {
		if i == 0 {
			return "{"
		}
		return ","
	}

	for i, s := range keys {
		if key := s.Prefix.Text; key != "" {
			p.expect(in, separator(i)+key, spaced[i])
			p.Add(in, x.Imm(1+len(key)))
		} else {
			p.Jmp(spaced[i])
		}
		p.Bind(labels.values[s.Index])
		p.slot(v, int(s.Index), f)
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
		for i, s := range keys {
			noSeparator, otherKey := closing, noLater
			if i == 0 {
				noSeparator = notObject
			}
			if s.Lookahead > 0 {
				otherKey = p.Cold(func() {
					p.Mov(triesLeft, x.Imm(s.Lookahead))
					p.Jmp(later[i+1])
				})
			}
			p.Bind(spaced[i])
			p.ifByte(in, x.NE, separator(i)[0], noSeparator)
			p.Lea(key, x.Ptr(in, 1))
			p.skipGap(key, memberGap)
			if s.Prefix.Text == "" {
				p.Jmp(otherKey)
				continue
			}
			p.expect(key, s.Prefix.Text+" ", otherKey)
			p.Lea(in, x.Ptr(key, len(s.Prefix.Text)+1))
			if s.Slot.Via == nil && (s.Plan.Kind.Is(plan.DecodeScalar) || s.Plan.Kind == plan.IntoAny) {
				p.slot(v, int(s.Index), f) // short enough to have twice
			} else {
				p.Jmp(labels.values[s.Index])
			}
		}
		p.Bind(spaced[count])
		p.ifByte(in, x.E, ',', find)
		p.skipGap(in, closingGap)
		p.ifByte(in, x.E, '}', closing)

		lookUp := func(exit abi.DecodeExit, routine x.Addr) x.Label {
			retry := p.Here()
			p.Lea(x.R8, table.Mem())
			p.Call(routine)
			p.Jmp(x.RAX)

			s := v.site(exit)
			s.Slots = make([]uintptr, count)
			p.fixups = append(p.fixups, fixup{&s.Closed, labels.closed})
			for i, value := range labels.values {
				p.fixups = append(p.fixups, fixup{&s.Slots[i], value})
			}
			return p.exit(s, retry, find)
		}
		p.Bind(find)
		labels.nextExit = lookUp(abi.ExitMember, p.shared.member[p.checks()])

		p.laterKeys(keys, later, labels.values, noLater)
		p.Bind(noLater)
		p.ifByte(in, x.E, ',', find)
		p.Bind(findFirst)
		p.Inc(in)
		labels.firstExit = lookUp(abi.ExitFirstMember, p.shared.firstMember[p.checks()])
	})
	p.keyTable(table, o, labels)
}

// The registers for comparing keys after whitespace. `in` stays at the brace or comma
// until a key matches.
const (
	key       = x.RDX // the opening quote
	triesLeft = x.R9
)

// laterKeys emits, for each slot that follows one that is often absent, the test for its key.
func (p *program) laterKeys(keys []plan.ExpectedKey, later, values []x.Label, none x.Label) {
	for i := 1; i < len(keys); i++ {
		if keys[i-1].Lookahead == 0 {
			continue
		}
		other, text := p.NewLabel(), keys[i].Prefix.Text
		p.Bind(later[i])
		if text != "" {
			p.expect(key, text, other)
			p.Lea(in, x.Ptr(key, len(text)))
			p.ifByte(in, x.NE, ' ', values[keys[i].Index])
			p.Inc(in)
			p.Jmp(values[keys[i].Index])
		}
		p.Bind(other)
		if keys[i].Lookahead == 0 {
			p.Jmp(none)
		} else {
			p.Dec(triesLeft)
			p.J(x.Z, none) // else on to the next slot's test
		}
	}
}

func (p *program) newLabels(count int) []x.Label {
	labels := make([]x.Label, count)
	for i := range labels {
		labels[i] = p.NewLabel()
	}
	return labels
}

// slot emits the value of member i.
func (p *program) slot(v variable, i int, f x.Mem) {
	s := &v.plan.Object.Slots[i]
	if s.Unique || s.Required {
		seen, bit := f.Plus(frameSeen+i/64*8), uint8(i%64)
		noted := p.NewLabel()
		p.Mov(x.RAX, seen)
		p.Bts(x.RAX, x.Imm(bit))
		p.Mov(seen, x.RAX)
		if s.Unique {
			p.J(x.C, p.exit(v.site(abi.ExitRepeated), noted, noted))
		}
		p.Bind(noted)
	}
	if s.Via == nil {
		p.value(s.Plan, v.offset+int(s.Offset))
		return
	}

	start, done, site := p.Here(), p.NewLabel(), v.site(abi.ExitSlot)
	site.Slot = s
	absent := p.exit(site, start, done)
	p.Lea(x.RDX, v.at(0))
	for _, hop := range s.Via {
		p.Mov(x.RDX, x.Ptr(x.RDX, int(hop.Offset)))
		p.Test(x.RDX, x.RDX)
		p.J(x.Z, absent)
		p.Mov(x.RAX, addressOf(&abi.Pending)) // through another view of the same memory
		p.Cmp(x.RDX, x.RAX)
		p.J(x.E, absent)
	}
	p.Add(x.RDX, x.Imm(s.Offset))
	p.valueAt(s.Plan, x.RDX)
	p.Bind(done)
}
