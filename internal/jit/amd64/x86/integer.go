package x86

// Arithmetic and logic on two operands.

func (a *Assembler) Add(dst RegMem, src Operand) { a.arithmetic(0, dst, src) }
func (a *Assembler) Or(dst RegMem, src Operand)  { a.arithmetic(1, dst, src) }
func (a *Assembler) Adc(dst RegMem, src Operand) { a.arithmetic(2, dst, src) }
func (a *Assembler) Sbb(dst RegMem, src Operand) { a.arithmetic(3, dst, src) }
func (a *Assembler) And(dst RegMem, src Operand) { a.arithmetic(4, dst, src) }
func (a *Assembler) Sub(dst RegMem, src Operand) { a.arithmetic(5, dst, src) }
func (a *Assembler) Xor(dst RegMem, src Operand) { a.arithmetic(6, dst, src) }
func (a *Assembler) Cmp(dst RegMem, src Operand) { a.arithmetic(7, dst, src) }

// One operand. Mul works on RDX:RAX.

func (a *Assembler) Inc(x RegMem) { a.unary(0xFE, 0, x) }
func (a *Assembler) Dec(x RegMem) { a.unary(0xFE, 1, x) }
func (a *Assembler) Not(x RegMem) { a.unary(0xF6, 2, x) }
func (a *Assembler) Neg(x RegMem) { a.unary(0xF6, 3, x) }
func (a *Assembler) Mul(x RegMem) { a.unary(0xF6, 4, x) }

// Shifts by an Imm or CL.

func (a *Assembler) Shl(dst RegMem, count Operand) { a.shift(4, dst, count) }
func (a *Assembler) Shr(dst RegMem, count Operand) { a.shift(5, dst, count) }
func (a *Assembler) Sar(dst RegMem, count Operand) { a.shift(7, dst, count) }

// Shrd shifts dst right, and fills it from another register.
func (a *Assembler) Shrd(dst RegMem, fill Reg, count uint8) {
	a.doubleShift(m0F|0xAC, dst, fill, count)
}

// Bit tests, by an Imm or a Reg. The old bit goes to the carry flag.

func (a *Assembler) Bt(x RegMem, bit Operand)  { a.bitTest(4, x, bit) }
func (a *Assembler) Bts(x RegMem, bit Operand) { a.bitTest(5, x, bit) }
func (a *Assembler) Btr(x RegMem, bit Operand) { a.bitTest(6, x, bit) }

// A register from a register or memory.

func (a *Assembler) Imul(dst Reg, src RegMem)  { a.load(m0F|0xAF, dst, src) }
func (a *Assembler) Tzcnt(dst Reg, src RegMem) { a.load(pF3|m0F|0xBC, dst, src) }
func (a *Assembler) Lzcnt(dst Reg, src RegMem) { a.load(pF3|m0F|0xBD, dst, src) }

// BMI with the memory operand last. Andn is ^x & y; Mulx sets dst:x to RDX*y.

func (a *Assembler) Andn(dst, x Reg, y RegMem) { a.bmi(m0F38|0xF2, dst, x, y) }
func (a *Assembler) Mulx(dst, x Reg, y RegMem) { a.bmi(pF2|m0F38|0xF6, dst, x, y) }
func (a *Assembler) Pdep(dst, x Reg, y RegMem) { a.bmi(pF2|m0F38|0xF5, dst, x, y) }

// BMI with a count or control last. The shifts leave the flags alone.

func (a *Assembler) Bzhi(dst Reg, src RegMem, n Reg) { a.bmi(m0F38|0xF5, dst, n, src) }
func (a *Assembler) Shlx(dst Reg, src RegMem, n Reg) { a.bmi(p66|m0F38|0xF7, dst, n, src) }
func (a *Assembler) Shrx(dst Reg, src RegMem, n Reg) { a.bmi(pF2|m0F38|0xF7, dst, n, src) }

// BMI on the lowest set bit: clear it, or mask up to it.

func (a *Assembler) Blsr(dst Reg, src RegMem)   { a.lowestBit(1, dst, src) }
func (a *Assembler) Blsmsk(dst Reg, src RegMem) { a.lowestBit(2, dst, src) }

// No operands.

func (a *Assembler) Ret() { a.Bytes(0xC3) }
func (a *Assembler) Stc() { a.Bytes(0xF9) }
func (a *Assembler) Clc() { a.Bytes(0xF8) }
func (a *Assembler) Cqo() { a.Bytes(0x48, 0x99) }

// Mov copies src to dst and leaves the flags alone. A Reg takes any 64-bit Imm.
func (a *Assembler) Mov(dst RegMem, src Operand) {
	p := a.locate(dst)
	v, ok := src.(Imm)
	if !ok {
		a.binary(0x88, p, a.locate(src))
		return
	}
	size := p.size
	if p.direct && size == 8 && uint64(v)>>32 == 0 {
		size = 4
	}
	if !p.direct || size == 8 && fits32(int64(v)) {
		a.withImmediate(a.anySize(0xC6, size), 0, p, a.narrow(v, size), min(size, 4))
		return
	}
	if size == 1 {
		a.inOpcode(0xB0|when(p.base.needsREX(), rex), p.base)
	} else {
		a.inOpcode(0xB8|a.sized(size), p.base)
	}
	if size == 8 {
		a.Uint64(uint64(v))
	} else {
		a.immediate(a.narrow(v, size), size)
	}
}

// Movzx widens src, of 1 or 2 bytes, with zeros. For 4 bytes, use Mov.
func (a *Assembler) Movzx(dst Reg, src RegMem) { a.widen(m0F|0xB6, dst, a.locate(src)) }

// Movsx widens src, of 1, 2 or 4 bytes, with its sign.
func (a *Assembler) Movsx(dst Reg, src RegMem) {
	if p := a.locate(src); p.size == 4 && dst.size() == 8 {
		a.legacy(w1|0x63, dst.number(), p, 0)
	} else {
		a.widen(m0F|0xBE, dst, p)
	}
}

// Lea sets dst to the address of src.
func (a *Assembler) Lea(dst Reg, src Mem) { a.load(0x8D, dst, src.Sized(0)) }

// Test sets the flags by x & y, where y is a Reg or an Imm.
func (a *Assembler) Test(x RegMem, y Operand) {
	p := a.locate(x)
	switch y := y.(type) {
	case Imm:
		a.fullImmediate(0xF6, 0, 0xA8, p, a.narrow(y, p.size))
	case Reg:
		a.withReg(0x84, y, p)
	default:
		a.fail("memory must be the first operand of Test")
	}
}

// Imul3 sets dst to src * factor.
func (a *Assembler) Imul3(dst Reg, src RegMem, factor Imm) {
	p, size := a.locate(src), dst.size()
	a.match(dst, p)
	if v := a.narrow(factor, size); fits8(v) {
		a.withImmediate(0x6B|a.sized(size), dst.number(), p, v, 1)
	} else {
		a.withImmediate(0x69|a.sized(size), dst.number(), p, v, min(size, 4))
	}
}

// Rorx sets dst to src rotated right, and leaves the flags alone.
func (a *Assembler) Rorx(dst Reg, src RegMem, count uint8) {
	p := a.locate(src)
	a.match(dst, p)
	a.vex(pF2|m0F3A|0xF0|a.wide(dst.size()), dst.number(), 0, p, 1)
	a.Bytes(count)
}

// Bswap reverses the bytes of r.
func (a *Assembler) Bswap(r Reg) { a.inOpcode(m0F|0xC8|a.wide(r.size()), r) }

// Cmov copies src to dst if c holds. Memory is read either way.
func (a *Assembler) Cmov(c Cond, dst Reg, src RegMem) { a.load(m0F|0x40|opcode(c), dst, src) }

// Set sets the byte dst to 1 if c holds, and to 0 if not.
func (a *Assembler) Set(c Cond, dst RegMem) {
	p := a.locate(dst)
	a.match(AL, p)
	a.legacy(m0F|0x90|opcode(c), 0, p, 0)
}

// Prefetcht0 starts to fetch the cache line at m.
func (a *Assembler) Prefetcht0(m Mem) { a.legacy(m0F|0x18, 1, a.locate(m), 0) }

// Push pushes a 64-bit register.
func (a *Assembler) Push(r Reg) { a.match(RAX, r.place()); a.inOpcode(0x50, r) }

// Pop pops a 64-bit register.
func (a *Assembler) Pop(r Reg) { a.match(RAX, r.place()); a.inOpcode(0x58, r) }

// J jumps to a Label or an Addr if c holds.
func (a *Assembler) J(c Cond, to Target) {
	switch to := to.(type) {
	case Label:
		a.mark(mark{kind: jump, cond: c, label: to, size: shortJump})
	case Addr:
		a.mark(mark{kind: jump, cond: c, value: int64(to), size: nearJump(c)})
	default:
		if c != always {
			a.fail("conditional jump through a register or memory")
		}
		a.indirect(4, a.locate(to))
	}
}

// Jmp jumps to a Label or an Addr, or to the address in a Reg or Mem.
func (a *Assembler) Jmp(to Target) { a.J(always, to) }

// Call is like Jmp, and pushes the return address.
func (a *Assembler) Call(to Target) {
	switch to := to.(type) {
	case Label:
		a.Bytes(0xE8)
		a.relative(to, 0)
	case Addr:
		a.Bytes(0xE8)
		a.relative(0, int64(to))
	default:
		a.indirect(2, a.locate(to))
	}
}
