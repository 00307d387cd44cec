package x86

import "math/bits"

// An opcode is an instruction's last opcode byte, with flags for the rest, in
// the order of the manuals: p66|m0F38|0x00 is 66 0F 38 00.
type opcode uint16

const (
	m0F   opcode = 1 << 8 // opcode maps, numbered as in VEX
	m0F38 opcode = 2 << 8
	m0F3A opcode = 3 << 8

	p66 opcode = 1 << 10 // mandatory prefixes, numbered as in VEX
	pF3 opcode = 2 << 10
	pF2 opcode = 3 << 10

	w1   opcode = 1 << 12 // REX.W or VEX.W
	l256 opcode = 1 << 13 // VEX.L
	o16  opcode = 1 << 14 // the operand size prefix
	rex  opcode = 1 << 15 // a REX prefix even if it is empty
)

func (op opcode) space() uint8  { return uint8(op >> 8 & 3) }
func (op opcode) prefix() uint8 { return uint8(op >> 10 & 3) }

func when(condition bool, flag opcode) opcode {
	if condition {
		return flag
	}
	return 0
}

func fits8(v int64) bool  { return v == int64(int8(v)) }
func fits32(v int64) bool { return v == int64(int32(v)) }

// A place is the operand in the r/m field: memory, or the register in base.
type place struct {
	Mem
	direct bool
}

func (r Reg) place() place { return place{Mem{base: r, size: r.size()}, true} }

func (a *Assembler) locate(operand any) place {
	switch v := operand.(type) {
	case Reg:
		return v.place()
	case Vec:
		return place{Mem{base: Reg(v.number())}, true}
	case Mem:
		return place{Mem: v}
	}
	a.fail("operand is not a register or memory")
	return RAX.place()
}

// sized returns the flags that select an operand size of 2, 4 or 8 bytes.
func (a *Assembler) sized(size uint8) opcode {
	switch size {
	case 2:
		return o16
	case 4:
		return 0
	case 8:
		return w1
	}
	a.fail("missing or unsupported operand size")
	return 0
}

// anySize adapts op, the 8-bit form of an instruction whose wider forms have
// the next opcode.
func (a *Assembler) anySize(op opcode, size uint8) opcode {
	if size == 1 {
		return op
	}
	return op + 1 | a.sized(size)
}

// wide returns the flag that selects an operand size of 4 or 8 bytes.
func (a *Assembler) wide(size uint8) opcode {
	if size == 2 {
		a.fail("unsupported operand size")
	}
	return a.sized(size)
}

// match checks that p has the size of r, or none.
func (a *Assembler) match(r Reg, p place) {
	if p.size != r.size() && p.size != 0 {
		a.fail("operand sizes differ")
	}
}

// extension returns the R, X and B bits of a REX prefix.
func extension(reg uint8, p place) uint8 {
	return reg>>3<<2 | p.index.number()>>3<<1 | p.base.number()>>3
}

// head writes the prefixes and opcode of an instruction without VEX.
func (a *Assembler) head(op opcode, rxb uint8) {
	b := a.bytes
	if op&o16 != 0 {
		b = append(b, 0x66)
	}
	if p := op.prefix(); p != 0 {
		b = append(b, "\x00\x66\xF3\xF2"[p])
	}
	if op&w1 != 0 {
		b = append(b, 0x48|rxb)
	} else if rxb != 0 || op&rex != 0 {
		b = append(b, 0x40|rxb)
	}
	if space := op.space(); space != 0 {
		b = append(b, 0x0F)
		if space > 1 {
			b = append(b, 0x34+2*space)
		}
	}
	a.bytes = append(b, byte(op))
}

// legacy writes an instruction without VEX, up to its immediate. The reg field
// is a register's number or an opcode extension.
func (a *Assembler) legacy(op opcode, reg uint8, p place, immSize uint8) {
	a.head(op|when(p.direct && p.base.needsREX(), rex), extension(reg, p))
	a.modRM(reg, p, immSize)
}

// vex writes a VEX instruction up to its immediate. An unused vvvv is 0.
func (a *Assembler) vex(op opcode, reg, vvvv uint8, p place, immSize uint8) {
	rxb := extension(reg, p)
	last := ^vvvv&15<<3 | uint8(op&l256/l256)<<2 | op.prefix()
	if rxb&3 == 0 && op&w1 == 0 && op.space() == 1 {
		a.bytes = append(a.bytes, 0xC5, ^rxb&4<<5|last, byte(op))
	} else {
		a.bytes = append(a.bytes, 0xC4, ^rxb<<5|op.space(), uint8(op&w1/w1)<<7|last, byte(op))
	}
	a.modRM(reg, p, immSize)
}

// modRM writes the ModRM byte and the address after it. An address relative to
// RIP counts from the end of the instruction, hence immSize.
func (a *Assembler) modRM(reg uint8, p place, immSize uint8) {
	const (
		disp8, disp32, register = 0x40, 0x80, 0xC0 // the mod field
		useSIB, noIndex, noBase = 4, 4, 5
	)
	field, base := reg&7<<3, p.base.number()&7
	if p.direct {
		a.bytes = append(a.bytes, register|field|base)
		return
	}
	if p.base == 0 && p.index == 0 {
		a.bytes = append(a.bytes, field|noBase)
		if p.label == 0 && p.disp == 0 {
			a.fail("empty memory operand")
		}
		a.relative(p.label, p.disp-int64(immSize))
		return
	}
	if p.base != 0 && p.base.size() != 8 || !fits32(p.disp) {
		a.fail("bad base or displacement")
	}
	var mod uint8
	switch {
	case p.base == 0:
		base = noBase
	case p.disp == 0 && base != noBase:
	case fits8(p.disp):
		mod = disp8
	default:
		mod = disp32
	}
	switch {
	case p.index != 0:
		if p.index.size() != 8 || p.index == RSP || p.scale > 8 || bits.OnesCount8(p.scale) != 1 {
			a.fail("bad index or scale")
		}
		a.bytes = append(a.bytes, mod|field|useSIB, uint8(bits.TrailingZeros8(p.scale))<<6|p.index.number()&7<<3|base)
	case base == useSIB:
		a.bytes = append(a.bytes, mod|field|useSIB, noIndex<<3|base)
	default:
		a.bytes = append(a.bytes, mod|field|base)
	}
	if mod == disp8 {
		a.bytes = append(a.bytes, byte(p.disp))
	} else if mod == disp32 || p.base == 0 {
		a.Uint32(uint32(p.disp))
	}
}

// relative writes the 32-bit distance from its own end to l+offset.
func (a *Assembler) relative(l Label, offset int64) {
	a.mark(mark{kind: relative, label: l, value: offset})
	a.Uint32(0)
}

// narrow returns v as the signed value that an operand of the given size sees.
func (a *Assembler) narrow(v Imm, size uint8) int64 {
	unused := 64 - 8*min(size, 4)
	signed := int64(v) << unused >> unused
	if signed != int64(v) && (size == 8 || uint64(v)<<unused>>unused != uint64(v)) {
		a.fail("immediate out of range")
	}
	return signed
}

// immediate writes the low 1, 2 or 4 bytes of v.
func (a *Assembler) immediate(v int64, size uint8) {
	a.Uint32(uint32(v))
	a.bytes = a.bytes[:len(a.bytes)-4+int(size)]
}

// withImmediate writes a whole instruction whose immediate has size bytes.
func (a *Assembler) withImmediate(op opcode, reg uint8, p place, v int64, size uint8) {
	a.legacy(op, reg, p, size)
	a.immediate(v, size)
}
