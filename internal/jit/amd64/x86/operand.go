package x86

// The operand interfaces are closed sets that let the compiler check an
// instruction's shape. The encoder only switches on their types, so operands
// never escape to the heap.
type (
	// An Operand is a Reg, a Mem or an Imm.
	Operand interface{ operand() }
	// A RegMem is a Reg or a Mem.
	RegMem interface {
		Operand
		Location
		regMem()
	}
	// A VecMem is a Vec or a Mem.
	VecMem interface {
		Location
		vecMem()
	}
	// A Location is a Reg, a Vec or a Mem.
	Location interface{ location() }
	// A Target is a Label, an Addr, a Reg or a Mem.
	Target interface{ target() }
)

func (Imm) operand()  {}
func (Reg) operand()  {}
func (Mem) operand()  {}
func (Reg) regMem()   {}
func (Mem) regMem()   {}
func (Vec) vecMem()   {}
func (Mem) vecMem()   {}
func (Reg) location() {}
func (Vec) location() {}
func (Mem) location() {}
func (Label) target() {}
func (Addr) target()  {}
func (Reg) target()   {}
func (Mem) target()   {}

// An Imm is an immediate. For operands under 64 bits it may be given signed or
// unsigned. For 64-bit operands it must fit an int32, except in Mov to a Reg.
type Imm int64

// An Addr is an absolute address within 2 GB of the program, such as that of
// code installed earlier.
type Addr uintptr

// A Label names a position in a program. The zero Label is invalid.
type Label int32

// A Reg is a general register: its size in bytes times 16, plus its number.
type Reg uint8

// Sized returns the part of r's register that has 1, 2, 4 or 8 bytes.
func (r Reg) Sized(bytes int) Reg { return Reg(bytes<<4) | r&15 }

// Byte returns the low 8 bits of r's register.
func (r Reg) Byte() Reg { return r.Sized(1) }

// Word returns the low 16 bits of r's register.
func (r Reg) Word() Reg { return r.Sized(2) }

// Dword returns the low 32 bits of r's register.
func (r Reg) Dword() Reg { return r.Sized(4) }

// Qword returns all of r's register.
func (r Reg) Qword() Reg { return r.Sized(8) }

func (r Reg) size() uint8   { return uint8(r >> 4) }
func (r Reg) number() uint8 { return uint8(r & 15) }

// needsREX reports whether r would mean AH, CH, DH or BH without a REX prefix.
func (r Reg) needsREX() bool { return SPL <= r && r <= DIL }

// A Vec is a vector register.
type Vec uint8

// X returns the low 128 bits of v's register.
func (v Vec) X() Vec { return v & 15 }

// Y returns all 256 bits of v's register.
func (v Vec) Y() Vec { return v | 16 }

func (v Vec) number() uint8 { return uint8(v & 15) }
func (v Vec) isY() bool     { return v >= Y0 }

// A Mem is a memory operand. It needs a size only where no register implies one.
type Mem struct {
	disp        int64 // with neither base nor label, an Addr
	label       Label
	base, index Reg
	scale, size uint8
}

// Ptr returns [base + disp].
func Ptr(base Reg, disp int) Mem { return Mem{base: base, disp: int64(disp)} }

// Indexed returns [base + index*scale + disp]. The scale is 1, 2, 4 or 8.
func Indexed(base, index Reg, scale, disp int) Mem {
	return Mem{base: base, index: index, scale: uint8(scale), disp: int64(disp)}
}

// Scaled returns [index*scale + disp], which has no base.
func Scaled(index Reg, scale, disp int) Mem { return Indexed(0, index, scale, disp) }

// Mem returns the memory at l, addressed relative to RIP.
func (l Label) Mem() Mem { return Mem{label: l} }

// Mem returns the memory at p, addressed relative to RIP.
func (p Addr) Mem() Mem { return Mem{disp: int64(p)} }

// Plus returns m moved by n bytes.
func (m Mem) Plus(n int) Mem { m.disp += int64(n); return m }

// Sized returns m as an operand of 1, 2, 4 or 8 bytes.
func (m Mem) Sized(bytes int) Mem { m.size = uint8(bytes); return m }

// Byte returns m as an 8-bit operand.
func (m Mem) Byte() Mem { return m.Sized(1) }

// Word returns m as a 16-bit operand.
func (m Mem) Word() Mem { return m.Sized(2) }

// Dword returns m as a 32-bit operand.
func (m Mem) Dword() Mem { return m.Sized(4) }

// Qword returns m as a 64-bit operand.
func (m Mem) Qword() Mem { return m.Sized(8) }

// A Cond is a condition on the flags.
type Cond uint8

// The conditions. Below and above are unsigned; less and greater are signed.
const (
	O  Cond = iota // overflow
	NO             // no overflow
	B              // below
	AE             // above or equal
	E              // equal
	NE             // not equal
	BE             // below or equal
	A              // above
	S              // sign
	NS             // no sign
	P              // parity, or unordered floats
	NP             // no parity
	L              // less
	GE             // greater or equal
	LE             // less or equal
	G              // greater

	C  = B  // carry
	NC = AE // no carry
	Z  = E  // zero
	NZ = NE // not zero
)

// Not returns the opposite condition.
func (c Cond) Not() Cond { return c ^ 1 }
