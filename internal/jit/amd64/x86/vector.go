package x86

// Logic. Vpandn is ^x & y.

func (a *Assembler) Vpand(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xDB, dst, x, y) }
func (a *Assembler) Vpandn(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xDF, dst, x, y) }
func (a *Assembler) Vpor(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xEB, dst, x, y) }
func (a *Assembler) Vpxor(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xEF, dst, x, y) }

// Comparisons, which are signed.

func (a *Assembler) Vpcmpeqb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x74, dst, x, y) }
func (a *Assembler) Vpcmpeqd(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x76, dst, x, y) }
func (a *Assembler) Vpcmpgtb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x64, dst, x, y) }

// Addition and subtraction, wrapping and saturating.

func (a *Assembler) Vpaddb(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFC, dst, x, y) }
func (a *Assembler) Vpaddw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFD, dst, x, y) }
func (a *Assembler) Vpaddd(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFE, dst, x, y) }
func (a *Assembler) Vpaddq(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xD4, dst, x, y) }
func (a *Assembler) Vpsubb(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xF8, dst, x, y) }
func (a *Assembler) Vpaddusb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xDC, dst, x, y) }
func (a *Assembler) Vpsubusb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xD8, dst, x, y) }

// Multiplication.

func (a *Assembler) Vpmullw(dst, x Vec, y VecMem)    { a.vector3(p66|m0F|0xD5, dst, x, y) }
func (a *Assembler) Vpmulhuw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xE4, dst, x, y) }
func (a *Assembler) Vpmuludq(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xF4, dst, x, y) }
func (a *Assembler) Vpmaddwd(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xF5, dst, x, y) }
func (a *Assembler) Vpmulld(dst, x Vec, y VecMem)    { a.vector3(p66|m0F38|0x40, dst, x, y) }
func (a *Assembler) Vpmaddubsw(dst, x Vec, y VecMem) { a.vector3(p66|m0F38|0x04, dst, x, y) }

// Shuffles and packing, within 128-bit halves.

func (a *Assembler) Vpunpcklqdq(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x6C, dst, x, y) }
func (a *Assembler) Vpackusdw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F38|0x2B, dst, x, y) }
func (a *Assembler) Vpshufb(dst, x Vec, y VecMem)     { a.vector3(p66|m0F38, dst, x, y) }

// Vdivsd divides one float64. The upper lane of dst comes from x.
func (a *Assembler) Vdivsd(dst, x Vec, y VecMem) { a.vector3(pF2|m0F|0x5E, dst, x, y) }

// One source.

func (a *Assembler) Vptest(dst Vec, src VecMem)       { a.vector3(p66|m0F38|0x17, dst, 0, src) }
func (a *Assembler) Vpbroadcastb(dst Vec, src VecMem) { a.vector3(p66|m0F38|0x78, dst, 0, src) }
func (a *Assembler) Vpbroadcastd(dst Vec, src VecMem) { a.vector3(p66|m0F38|0x58, dst, 0, src) }

// Vbroadcasti128 loads 16 bytes into both halves of dst.
func (a *Assembler) Vbroadcasti128(dst Vec, src Mem) { a.vector3(p66|m0F38|0x5A, dst, 0, src) }

// Two sources and a control byte.

func (a *Assembler) Vpalignr(dst, x Vec, y VecMem, c uint8) { a.vector4(p66|m0F3A|0x0F, dst, x, y, c) }
func (a *Assembler) Vperm2i128(dst, x Vec, y VecMem, c uint8) {
	a.vector4(p66|m0F3A|0x46, dst, x, y, c)
}
func (a *Assembler) Vinserti128(dst, x Vec, y VecMem, c uint8) {
	a.vector4(p66|m0F3A|0x38, dst, x, y, c)
}

// Shifts by a constant.

func (a *Assembler) Vpsrlw(dst, src Vec, n uint8) { a.vectorShift(0x71, 2, dst, src, n) }
func (a *Assembler) Vpsrlq(dst, src Vec, n uint8) { a.vectorShift(0x73, 2, dst, src, n) }

// Whole-register moves, to or from memory.

func (a *Assembler) Vmovdqu(dst, src VecMem) { a.vectorMove(pF3|m0F, dst, src) }
func (a *Assembler) Vmovdqa(dst, src VecMem) { a.vectorMove(p66|m0F, dst, src) }

// Moves of the low lane between a Vec and a Reg or Mem, in either direction.

func (a *Assembler) Vmovd(dst, src Location) { a.laneMove(4, dst, src) }
func (a *Assembler) Vmovq(dst, src Location) { a.laneMove(8, dst, src) }

// Vcvtsi2sd converts a signed integer, whose size must be known.
func (a *Assembler) Vcvtsi2sd(dst, x Vec, y RegMem) { a.fromInteger(pF2|m0F|0x2A, dst, x, y) }

// Vextracti128 copies one half of src.
func (a *Assembler) Vextracti128(dst VecMem, src Vec, half uint8) {
	a.vector4(p66|m0F3A|0x39, src, 0, dst, half)
}

// Vpblendvb takes each byte from y where mask has its top bit set, else from x.
func (a *Assembler) Vpblendvb(dst, x Vec, y VecMem, mask Vec) {
	a.vector4(p66|m0F3A|0x4C, dst, x, y, mask.number()<<4)
}

// Vpmovmskb gathers the top bit of each byte of src, and clears the rest of dst.
func (a *Assembler) Vpmovmskb(dst Reg, src Vec) {
	a.vex(p66|m0F|0xD7|when(src.isY(), l256), dst.number(), 0, a.locate(src), 0)
}
