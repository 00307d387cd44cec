package encoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// maxKey is the length of the longest key that is written natively.
const maxKey = slack / 4

// A history says whether an object has members so far.
type history uint8

const (
	noMembers history = iota
	unknown           // the last byte of the output tells
	someMembers
)

func (c *compiler) object(n *plan.EncodePlan, v x86.Mem) {
	if n.Rest != nil {
		c.delegate(Walk, unsafe.Pointer(n), v)
		return
	}
	c.write("{")
	c.depth++
	before := noMembers
	for i := range n.Members {
		if m := &n.Members[i]; m.Plain {
			c.member(m, v, before)
			before = someMembers
		} else {
			c.optionalMember(m, v, before)
			before = max(before, unknown)
		}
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

// compareWithBrace finds an object without members, since no value ends in an opening brace.
func (c *compiler) compareWithBrace() { c.Cmp(x86.Ptr(out, -1).Byte(), x86.Imm('{')) }

// isForGo reports whether a member that its probes have not ruled out needs an exit.
func isForGo(m *plan.EncodedMember) bool { return m.Ask != plan.AskNothing || len(m.Key) > maxKey }

// optionalMember writes or omits a member of the struct at v.
func (c *compiler) optionalMember(m *plan.EncodedMember, v x86.Mem, before history) {
	c.skippable(func(omit x86.Label) {
		holder := v
		for _, hop := range m.Via {
			c.Mov(x86.RAX, holder.Plus(int(hop.Offset)))
			c.Test(x86.RAX, x86.RAX)
			c.J(x86.Z, omit)
			holder = x86.Ptr(x86.RAX, 0)
		}
		c.probe(m.Probes, holder, omit)
		if m.Via == nil || isForGo(m) {
			c.member(m, v, before)
		} else {
			c.within(x86.RAX, func(int) { c.member(m, x86.Ptr(base, 0), before) })
		}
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

// member writes a member. v is the struct that declares its field, or the
// outermost one if the member is for Go.
func (c *compiler) member(m *plan.EncodedMember, v x86.Mem, before history) {
	if isForGo(m) {
		c.delegate(Member, unsafe.Pointer(m), v)
		return
	}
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
	c.value(m.Value, v.Plus(int(m.Offset)))
}
