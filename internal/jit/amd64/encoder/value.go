package encoder

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/printer"
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/plan"
)

// maxUnrolled is the length of the longest array of scalars that needs no loop.
const maxUnrolled = 4

// value emits the writing of the value at v, which is addressed from base.
// Scratch registers do not survive a write, since any may exit for room.
func (c *compiler) value(n *plan.EncodePlan, v x86.Mem) {
	switch {
	case !n.Kind.Is(plan.WritesParts) || n.Kind == plan.AsQuoted || abi.AlwaysExits(n):
		c.inline(n, v)
	case c.level >= abi.MaxInlineLevel, (n.Kind == plan.AsStruct || n.Kind == plan.AsUnion) && weigh(n, abi.MaxInlineWeight) < 0:
		c.call(n, v)
	default:
		c.inline(n, v)
	}
}

func (c *compiler) inline(n *plan.EncodePlan, v x86.Mem) {
	c.level++
	defer func() { c.level-- }()

	switch n.Kind {
	case plan.AsString:
		c.text(v)
	case plan.AsQuoted:
		if abi.AlwaysExits(n) {
			c.delegate(abi.EncodeValue, unsafe.Pointer(n), v)
		} else {
			c.scalar(n, n.Elem.Kind, v, `"`)
		}
	case plan.AsStruct:
		c.object(n, v)
	case plan.AsArray:
		c.array(n, v)
	case plan.AsSlice:
		c.slice(n, v)
	case plan.AsPointer:
		c.pointer(n, v)
	case plan.AsAny, plan.AsInterface:
		c.dynamic(n, v)
	case plan.AsUnion:
		c.union(n, v)
	case plan.AsMap:
		c.unlessNil(v, nilText(n, "{}"), func(x86.Label) { c.delegate(abi.EncodeValue, unsafe.Pointer(n), v) })
	case plan.AsBase64:
		c.unlessNil(v, nilText(n, `""`), func(x86.Label) { c.delegate(abi.EncodeValue, unsafe.Pointer(n), v) })
	default:
		switch {
		case abi.AlwaysExits(n):
			c.delegate(abi.EncodeValue, unsafe.Pointer(n), v)
		case n.Kind == plan.AsNumber:
			c.number(n, v)
		case n.Kind == plan.AsOptional:
			c.optional(n, v)
		case n.Kind == plan.AsConstant:
			c.write(n.Literal)
		default:
			c.scalar(n, n.Kind, v, "")
		}
	}
}

func nilText(n *plan.EncodePlan, empty string) string {
	if n.NilAsNull {
		return "null"
	}
	return empty
}

// unlessNil writes text, such as null, if the first word at v is nil, and otherwise runs
// the code of emit. The text is stored in both cases, since it shares a store with the key
// before it, and that code overwrites it.
func (c *compiler) unlessNil(v x86.Mem, text string, emit func(end x86.Label)) {
	c.write(text)
	c.skippable(func(end x86.Label) {
		c.Cmp(v.Qword(), x86.Imm(0))
		c.J(x86.E, end)
		c.retract(len(text))
		c.spent -= len(text)
		emit(end)
	})
}

// scalar writes a bool or a number between two quotes, which may be empty.
func (c *compiler) scalar(n *plan.EncodePlan, kind plan.EncodeKind, v x86.Mem, quote string) {
	c.spend(printer.Room + 2*len(quote))
	size := int(n.Size)
	if kind.Is(plan.WritesFloat) {
		c.skippable(func(end x86.Label) {
			loadFloat(c.Assembler, v, size, c.Cold(func() { c.exit(abi.EncodeValue, unsafe.Pointer(n), v, end) }))
			c.pending += quote
			c.commit()
			if kind == plan.AsFloat32 {
				c.Call(shared.Float32)
			} else {
				c.Call(shared.Float64)
			}
			c.pending += quote
		})
		return
	}

	c.pending += quote
	if kind == plan.AsBool {
		c.store()
		emitBool(c.Assembler, v, c.ahead)
		c.ahead = 0
	} else {
		c.commit()
		c.integer(v.Sized(size), size, kind.Is(plan.WritesSigned))
	}
	c.pending += quote
}

func (c *compiler) integer(v x86.Mem, size int, signed bool) {
	switch {
	case size == 8 || size == 4 && !signed:
		c.Mov(printer.Value.Sized(size), v)
	case signed:
		c.Movsx(printer.Value, v)
	default:
		c.Movzx(printer.Value.Dword(), v)
	}
	if signed {
		c.Call(shared.Int64)
	} else {
		c.Call(shared.Uint64)
	}
}

func (c *compiler) escaping() int {
	if c.EscapeHTML {
		return 1
	}
	return 0
}

func (c *compiler) text(v x86.Mem) {
	c.write(`"`)
	c.spend(vectorSize)
	c.commit()
	written := c.NewLabel()
	c.Lea(valueAddress, v)
	c.Call(shared.text[c.escaping()])
	c.J(x86.C, c.Cold(func() { c.leave(abi.EncodeText, 0, written) }))
	c.Bind(written)
	c.write(`"`)
}

// dynamic writes an interface.
func (c *compiler) dynamic(n *plan.EncodePlan, v x86.Mem) {
	c.spend(max(printer.Room, vectorSize) + len("null"))
	c.pending += "null"
	c.commit()
	end := c.NewLabel()
	c.Cmp(v.Qword(), x86.Imm(0))
	c.J(x86.NE, c.Cold(func() {
		c.Sub(out, x86.Imm(len("null")))
		if n.Kind == plan.AsAny && c.PlainAny {
			c.Lea(valueAddress, v)
			c.Call(shared.scalarInAny[c.escaping()])
			c.J(x86.NC, end)
		}
		c.exit(abi.EncodeValue, unsafe.Pointer(n), v, end)
	}))
	c.Bind(end)
}

// union tries the declared cases in turn, and leaves any other type to Go.
func (c *compiler) union(n *plan.EncodePlan, v x86.Mem) {
	c.unlessNil(v, "null", func(end x86.Label) {
		c.commit()
		before, most := c.spent, c.spent
		for _, held := range n.Cases {
			other := c.NewLabel()
			c.Mov(x86.RAX, address(held.Word))
			c.Cmp(v.Qword(), x86.RAX)
			c.J(x86.NE, other)
			if held.Value.Direct {
				c.value(held.Value, v.Plus(secondWord))
			} else {
				c.Mov(x86.RAX, v.Plus(secondWord))
				c.within(x86.RAX, func(int) { c.value(held.Value, x86.Ptr(base, 0)) })
			}
			c.commit()
			c.Jmp(end)
			c.Bind(other)
			c.spent, most = before, max(most, c.spent)
		}
		c.delegate(abi.EncodeValue, unsafe.Pointer(n), v)
		c.spent = most
	})
}

func (c *compiler) pointer(n *plan.EncodePlan, v x86.Mem) {
	c.unlessNil(v, "null", func(x86.Label) {
		c.Mov(x86.RAX, v)
		c.refs++
		c.within(x86.RAX, func(int) { c.value(n.Elem, x86.Ptr(base, 0)) })
		c.refs--
	})
}

// optional writes a json.Optional. It leaves an absent one to Go, which makes the error.
func (c *compiler) optional(n *plan.EncodePlan, v x86.Mem) {
	presence := v.Plus(int(n.PresenceOffset)).Byte()
	c.spend(len("null"))
	c.skippable(func(end x86.Label) {
		c.Cmp(presence, x86.Imm(plan.Present))
		c.J(x86.NE, c.Cold(func() {
			c.Cmp(presence, x86.Imm(plan.Null))
			c.J(x86.NE, c.Cold(func() { c.exit(abi.EncodeValue, unsafe.Pointer(n), v, end) }))
			c.pending = "null"
			c.commit()
			c.Jmp(end)
		}))
		c.value(n.Elem, v)
	})
}

func (c *compiler) slice(n *plan.EncodePlan, v x86.Mem) {
	c.unlessNil(v, nilText(n, "[]"), func(end x86.Label) {
		c.write("[]") // in the room of the text that it replaces
		c.commit()
		c.Mov(x86.RCX, v.Plus(secondWord))
		c.Test(x86.RCX, x86.RCX)
		c.J(x86.Z, end)
		if abi.AlwaysExits(n.Elem) {
			c.retract(len("[]"))
			c.delegate(abi.EncodeParts, unsafe.Pointer(n), v)
			return
		}
		c.retract(len("]"))
		c.Mov(x86.RAX, v)
		c.refs++
		c.loop(n.Elem, x86.RAX, x86.RCX)
		c.refs--
	})
}

func (c *compiler) array(n *plan.EncodePlan, v x86.Mem) {
	switch {
	case n.Len == 0:
		c.write("[]")
	case abi.AlwaysExits(n.Elem):
		c.delegate(abi.EncodeParts, unsafe.Pointer(n), v)
	case n.Len <= maxUnrolled && (n.Elem.Kind.Is(plan.WritesScalar) || n.Elem.Kind == plan.AsQuoted):
		separator := "["
		c.depth++
		for i := range n.Len {
			c.write(separator)
			c.newline(plainLine)
			c.value(n.Elem, v.Plus(i*int(n.Elem.Size)))
			separator = ","
		}
		c.close("]")
	default:
		c.write("[")
		c.Lea(x86.RAX, v)
		c.Mov(x86.RCX, x86.Imm(n.Len))
		c.loop(n.Elem, x86.RAX, x86.RCX)
	}
}

// loop writes one or more elements and the closing bracket.
func (c *compiler) loop(elem *plan.EncodePlan, first, count x86.Reg) {
	c.depth++
	c.within(first, func(frame int) {
		c.Mov(frameLink(frame), count)
		c.commit()
		next := c.Here()
		c.checkLimit()
		c.newline(plainLine)
		c.value(elem, x86.Ptr(base, 0))
		c.write(",")
		c.commit()
		c.Add(base, x86.Imm(elem.Size)) // ends up past the last element, but no exit happens while it is
		c.Dec(frameLink(frame))
		c.J(x86.NZ, next)
	})
	c.retract(len(","))
	c.close("]")
}

// close ends an object or array that is not empty.
func (c *compiler) close(bracket string) {
	c.depth--
	c.newline(plainLine)
	c.write(bracket)
}
