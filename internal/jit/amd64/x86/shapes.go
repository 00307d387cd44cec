package x86

// This file has one helper for each arrangement of operands. A parameter named
// ext is the opcode extension that the manuals write as /0 to /7.

// inOpcode writes an instruction with a register in its opcode's low bits.
func (a *Assembler) inOpcode(op opcode, r Reg) { a.head(op+opcode(r.number()&7), r.number()>>3) }

// withReg writes an instruction of any size on r and p.
func (a *Assembler) withReg(op opcode, r Reg, p place) {
	a.match(r, p)
	a.legacy(a.anySize(op, r.size())|when(r.needsREX(), rex), r.number(), p, 0)
}

// binary writes an instruction with two operands. op is its form that writes to memory,
// and op+2 the form that reads from it.
func (a *Assembler) binary(op opcode, dst, src place) {
	switch {
	case src.direct:
		a.withReg(op, src.base, dst)
	case dst.direct:
		a.withReg(op+2, dst.base, src)
	default:
		a.fail("two memory operands")
	}
}

// fullImmediate writes op with an immediate as wide as p. If p is RAX or a part of it, it
// writes the shorter opcode onRAX.
func (a *Assembler) fullImmediate(op opcode, ext uint8, onRAX opcode, p place, v int64) {
	if p.direct && p.base.number() == 0 {
		a.head(a.anySize(onRAX, p.size), 0)
		a.immediate(v, min(p.size, 4))
		return
	}
	a.withImmediate(a.anySize(op, p.size), ext, p, v, min(p.size, 4))
}

func (a *Assembler) arithmetic(ext uint8, dst RegMem, src Operand) {
	p := a.locate(dst)
	imm, ok := src.(Imm)
	if !ok {
		a.binary(opcode(ext<<3), p, a.locate(src))
	} else if v := a.narrow(imm, p.size); p.size > 1 && fits8(v) {
		a.withImmediate(0x83|a.sized(p.size), ext, p, v, 1)
	} else {
		a.fullImmediate(0x80, ext, opcode(ext<<3|4), p, v)
	}
}

func (a *Assembler) unary(op opcode, ext uint8, x RegMem) {
	p := a.locate(x)
	a.legacy(a.anySize(op, p.size), ext, p, 0)
}

func (a *Assembler) shift(ext uint8, dst RegMem, count Operand) {
	if r, ok := count.(Reg); ok && r == CL {
		a.unary(0xD2, ext, dst)
		return
	}
	p := a.locate(dst)
	switch n, ok := count.(Imm); {
	case !ok || uint64(n) >= 8*uint64(p.size):
		a.fail("shift count is neither CL nor within the operand")
	case n == 1:
		a.unary(0xD0, ext, dst)
	default:
		a.withImmediate(a.anySize(0xC0, p.size), ext, p, int64(n), 1)
	}
}

func (a *Assembler) doubleShift(op opcode, dst RegMem, fill Reg, count uint8) {
	p := a.locate(dst)
	a.match(fill, p)
	a.withImmediate(op|a.sized(fill.size()), fill.number(), p, int64(count), 1)
}

func (a *Assembler) bitTest(ext uint8, x RegMem, bit Operand) {
	if r, ok := bit.(Reg); ok {
		a.load(m0F|0x83|opcode(ext<<3), r, x)
		return
	}
	p := a.locate(x)
	n, ok := bit.(Imm)
	if !ok || uint64(n) >= 8*uint64(p.size) {
		a.fail("bit is neither a register nor within the operand")
	}
	a.withImmediate(m0F|0xBA|a.sized(p.size), ext, p, int64(n), 1)
}

// load writes an instruction of 2, 4 or 8 bytes on dst and src.
func (a *Assembler) load(op opcode, dst Reg, src RegMem) {
	p := a.locate(src)
	a.match(dst, p)
	a.legacy(op|a.sized(dst.size()), dst.number(), p, 0)
}

func (a *Assembler) widen(op opcode, dst Reg, p place) {
	if p.size != 1 && p.size != 2 || p.size >= dst.size() {
		a.fail("missing or unsupported source size")
	}
	a.legacy(op+opcode(p.size>>1&1)|a.sized(dst.size()), dst.number(), p, 0)
}

func (a *Assembler) indirect(ext uint8, p place) {
	a.match(RAX, p)
	a.legacy(0xFF, ext, p, 0)
}

func (a *Assembler) bmi(op opcode, dst, x Reg, y RegMem) {
	p := a.locate(y)
	a.match(dst, p)
	a.match(dst, x.place())
	a.vex(op|a.wide(dst.size()), dst.number(), x.number(), p, 0)
}

func (a *Assembler) lowestBit(ext uint8, dst Reg, src RegMem) {
	p := a.locate(src)
	a.match(dst, p)
	a.vex(m0F38|0xF3|a.wide(dst.size()), ext, dst.number(), p, 0)
}

// vector3 takes the vector length from dst.
func (a *Assembler) vector3(op opcode, dst, x Vec, y Location) {
	a.vex(op|when(dst.isY(), l256), dst.number(), x.number(), a.locate(y), 0)
}

// vector4 is vector3 with an immediate byte.
func (a *Assembler) vector4(op opcode, dst, x Vec, y Location, imm uint8) {
	a.vex(op|when(dst.isY(), l256), dst.number(), x.number(), a.locate(y), 1)
	a.Bytes(imm)
}

func (a *Assembler) vectorShift(op opcode, ext uint8, dst, src Vec, count uint8) {
	a.vex(p66|m0F|op|when(dst.isY(), l256), ext, dst.number(), a.locate(src), 1)
	a.Bytes(count)
}

func (a *Assembler) vectorMove(op opcode, dst, src VecMem) {
	to, isLoad := dst.(Vec)
	from, isStore := src.(Vec)
	// Between registers, the store form can spare a byte of prefix.
	switch {
	case isStore && (!isLoad || from.number() >= 8 && to.number() < 8):
		a.vector3(op|0x7F, from, 0, dst)
	case isLoad:
		a.vector3(op|0x6F, to, 0, src)
	default:
		a.fail("two memory operands")
	}
}

func (a *Assembler) laneMove(size uint8, dst, src Location) {
	v, isLoad := dst.(Vec)
	other, op, onMemory := src, p66|m0F|0x6E, pF3|m0F|0x7E
	if !isLoad {
		var ok bool
		v, ok = src.(Vec)
		if !ok {
			a.fail("no vector operand")
		}
		other, op, onMemory = dst, p66|m0F|0x7E, p66|m0F|0xD6
	}
	switch p := a.locate(other); {
	case p.direct && p.size != size:
		a.fail("operand sizes differ")
	case !p.direct && size == 8:
		a.vex(onMemory, v.number(), 0, p, 0)
	default:
		a.vex(op|a.wide(size), v.number(), 0, p, 0)
	}
}

func (a *Assembler) fromInteger(op opcode, dst, x Vec, y RegMem) {
	a.vector3(op|a.wide(a.locate(y).size), dst, x, y)
}
