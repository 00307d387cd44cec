package encoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// A memberCount is what the compiler knows of whether the open object has a member yet,
// and so whether a comma is due.
type memberCount uint8

const (
	noMembers memberCount = iota
	unknown               // the last byte of the output tells
	someMembers
)

// after returns what is known once m has been written or omitted.
func (count memberCount) after(m *plan.EncodedMember) memberCount {
	if count == someMembers || m.IsAlwaysWritten() {
		return someMembers
	}
	return unknown
}

func (c *compiler) object(n *plan.EncodePlan, v x86.Mem) {
	if n.Rest != nil {
		c.delegate(abi.EncodeParts, unsafe.Pointer(n), v)
		return
	}
	c.write("{")
	c.depth++
	before := noMembers
	for left := n.Members; len(left) > 0; {
		run := left[:runLength(left)]
		c.run(run, v, before)
		for i := range run {
			before = before.after(&run[i])
		}
		left = left[len(run):]
	}

	if before == someMembers {
		c.close("}")
		return
	}
	c.depth--
	if before == unknown && c.Indented {
		c.skippable(func(empty x86.Label) {
			c.compareWithBrace()
			c.J(x86.E, empty)
			c.newline(plainLine)
		})
	}
	c.write("}")
}

// compareWithBrace sets the zero flag if the last byte written is {. The object then has
// no member yet, since no value ends in that.
func (c *compiler) compareWithBrace() { c.Cmp(x86.Ptr(out, -1).Byte(), x86.Imm('{')) }

// needsGo reports whether a member always takes an exit, unless it is omitted or null.
// Times do not count: their own exit is cheaper than sharing one.
func needsGo(m *plan.EncodedMember) bool {
	n := m.Value
	if n.Kind == plan.AsPointer {
		n = n.Elem
	}
	return abi.MemberExits(m) || abi.AlwaysExits(m.Value) && n.Kind != plan.AsTime
}

// runLength returns how many of the first members need Go, and so share one exit. It
// returns 1 if the first does not.
func runLength(members []plan.EncodedMember) int {
	n := 0
	for n < min(len(members), abi.MaxExitMembers) && needsGo(&members[n]) {
		n++
	}
	return max(n, 1)
}

// run writes the members that runLength has grouped. The first of them that has
// to exit leaves all the rest to Go as well.
func (c *compiler) run(members []plan.EncodedMember, v x86.Mem, before memberCount) {
	if m := &members[0]; len(members) == 1 && !abi.MemberExits(m) {
		c.unlessOmitted(m, v, func(holder x86.Mem) {
			if m.Via == nil {
				c.member(m, holder, before)
			} else {
				c.within(x86.RAX, func(int) { c.member(m, x86.Ptr(base, 0), before) })
			}
		})
		return
	}
	c.skippable(func(end x86.Label) {
		for i := range members {
			m := &members[i]
			c.unlessOmitted(m, v, func(holder x86.Mem) {
				exit := func() { c.exitMembers(abi.EncodeMembers, members[i:], v, end) }
				null, nullable := nullText(m.Value)
				c.commit()
				if !nullable || m.Probes != nil || m.Checks != 0 || abi.MemberExits(m) {
					exit()
					return
				}
				c.Cmp(holder.Plus(int(m.Offset)).Qword(), x86.Imm(0))
				c.J(x86.NE, c.Cold(exit))
				c.key(m, before)
				c.write(null)
			})
			before = before.after(m)
		}
	})
}

// nullText returns what a value of n is written as if its first word is nil. ok is false
// for a kind whose first word does not tell.
func nullText(n *plan.EncodePlan) (text string, ok bool) {
	switch n.Kind {
	case plan.AsPointer, plan.AsInterface, plan.AsRaw:
		return "null", true
	case plan.AsMap:
		return nilText(n, "{}"), true
	case plan.AsBase64:
		return nilText(n, `""`), true
	}
	return "", false
}

// exitMembers emits an exit about some members of the struct at v. out must be up to date.
func (c *compiler) exitMembers(request abi.EncodeRequest, members []plan.EncodedMember, v x86.Mem, resume x86.Label) {
	c.Lea(valueAddress, v)
	c.Mov(exitSubject, address(unsafe.Pointer(&members[0])))
	c.leave(request, len(members), resume)
}

// unlessOmitted emits code for a member of the struct at v that its embedded
// pointers and its probes do not rule out. holder is the struct that declares the
// field: v, or one at RAX.
func (c *compiler) unlessOmitted(m *plan.EncodedMember, v x86.Mem, emit func(holder x86.Mem)) {
	if m.Via == nil && m.Probes == nil {
		emit(v)
		return
	}
	c.skippable(func(omit x86.Label) {
		holder := v
		for _, hop := range m.Via {
			c.Mov(x86.RAX, holder.Plus(int(hop.Offset)))
			c.Test(x86.RAX, x86.RAX)
			c.J(x86.Z, omit)
			holder = x86.Ptr(x86.RAX, 0)
		}
		c.probe(m.Probes, holder, omit)
		emit(holder)
	})
}

// probe jumps to zero if there are probes and all find zero. It leaves RAX alone.
func (c *compiler) probe(probes []plan.Probe, holder x86.Mem, zero x86.Label) {
	present := c.NewLabel()
	for i, p := range probes {
		word := holder.Plus(int(p.Offset)).Sized(int(p.Size))
		if bits := x86.RCX.Sized(int(p.Size)); p.Float {
			c.Mov(bits, word)
			c.Add(bits, bits) // drops the sign
		} else {
			c.Cmp(word, x86.Imm(0))
		}
		if i < len(probes)-1 {
			c.J(x86.NZ, present)
		} else {
			c.J(x86.Z, zero)
		}
	}
	c.Bind(present)
}

// member writes a member whose field the struct at v declares.
func (c *compiler) member(m *plan.EncodedMember, v x86.Mem, before memberCount) {
	c.key(m, before)
	c.value(m.Value, v.Plus(int(m.Offset)))
	if m.Checks&plan.OmitIfEmptyOutput == 0 {
		return
	}
	c.skippable(func(kept x86.Label) {
		empty := c.Cold(func() { c.exitMembers(abi.EncodeRetract, unsafe.Slice(m, 1), v, kept) })
		c.Movzx(x86.EAX, x86.Ptr(out, -2).Word())
		for _, end := range [...]string{"ll", `""`, "{}", "[]"} {
			c.Cmp(x86.EAX, x86.Imm(int(end[0])|int(end[1])<<8))
			c.J(x86.E, empty)
		}
	})
}

// key writes what precedes the value of a member.
func (c *compiler) key(m *plan.EncodedMember, before memberCount) {
	switch before {
	case someMembers:
		c.write(",")
	case unknown:
		c.spend(len(","))
		c.commit()
		c.Xor(x86.EAX, x86.EAX)
		c.compareWithBrace()
		c.Set(x86.NE, x86.AL)
		c.Mov(x86.Ptr(out, 0).Byte(), x86.Imm(','))
		c.Add(out, x86.RAX)
	}
	c.newline(keyLine)
	if c.Indented {
		c.write(m.Key + " ")
	} else {
		c.write(m.Key)
	}
}
