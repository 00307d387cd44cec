package x86

// Logic. Vpandn is ^x & y.

func (a *Assembler) Vpand(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xDB, dst, x, y) }
func (a *Assembler) Vpandn(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xDF, dst, x, y) }
func (a *Assembler) Vpor(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xEB, dst, x, y) }
func (a *Assembler) Vpxor(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xEF, dst, x, y) }

// Comparisons, which are signed, and extremes.

func (a *Assembler) Vpcmpeqb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x74, dst, x, y) }
func (a *Assembler) Vpcmpeqw(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x75, dst, x, y) }
func (a *Assembler) Vpcmpeqd(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x76, dst, x, y) }
func (a *Assembler) Vpcmpgtb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x64, dst, x, y) }
func (a *Assembler) Vpcmpgtw(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x65, dst, x, y) }
func (a *Assembler) Vpcmpgtd(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x66, dst, x, y) }
func (a *Assembler) Vpminub(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xDA, dst, x, y) }
func (a *Assembler) Vpmaxub(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xDE, dst, x, y) }
func (a *Assembler) Vpcmpeqq(dst, x Vec, y VecMem) { a.vector3(p66|m0F38|0x29, dst, x, y) }
func (a *Assembler) Vpcmpgtq(dst, x Vec, y VecMem) { a.vector3(p66|m0F38|0x37, dst, x, y) }
func (a *Assembler) Vpminsb(dst, x Vec, y VecMem)  { a.vector3(p66|m0F38|0x38, dst, x, y) }
func (a *Assembler) Vpmaxsb(dst, x Vec, y VecMem)  { a.vector3(p66|m0F38|0x3C, dst, x, y) }
func (a *Assembler) Vpminuw(dst, x Vec, y VecMem)  { a.vector3(p66|m0F38|0x3A, dst, x, y) }
func (a *Assembler) Vpmaxuw(dst, x Vec, y VecMem)  { a.vector3(p66|m0F38|0x3E, dst, x, y) }
func (a *Assembler) Vpminud(dst, x Vec, y VecMem)  { a.vector3(p66|m0F38|0x3B, dst, x, y) }
func (a *Assembler) Vpmaxud(dst, x Vec, y VecMem)  { a.vector3(p66|m0F38|0x3F, dst, x, y) }

// Addition and subtraction, wrapping and saturating.

func (a *Assembler) Vpaddb(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFC, dst, x, y) }
func (a *Assembler) Vpaddw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFD, dst, x, y) }
func (a *Assembler) Vpaddd(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFE, dst, x, y) }
func (a *Assembler) Vpaddq(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xD4, dst, x, y) }
func (a *Assembler) Vpsubb(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xF8, dst, x, y) }
func (a *Assembler) Vpsubw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xF9, dst, x, y) }
func (a *Assembler) Vpsubd(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFA, dst, x, y) }
func (a *Assembler) Vpsubq(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xFB, dst, x, y) }
func (a *Assembler) Vpaddsb(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xEC, dst, x, y) }
func (a *Assembler) Vpsubsb(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xE8, dst, x, y) }
func (a *Assembler) Vpaddusb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xDC, dst, x, y) }
func (a *Assembler) Vpaddusw(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xDD, dst, x, y) }
func (a *Assembler) Vpsubusb(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xD8, dst, x, y) }
func (a *Assembler) Vpsubusw(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0xD9, dst, x, y) }
func (a *Assembler) Vpsadbw(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0xF6, dst, x, y) }

// Multiplication.

func (a *Assembler) Vpmullw(dst, x Vec, y VecMem)    { a.vector3(p66|m0F|0xD5, dst, x, y) }
func (a *Assembler) Vpmulhw(dst, x Vec, y VecMem)    { a.vector3(p66|m0F|0xE5, dst, x, y) }
func (a *Assembler) Vpmulhuw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xE4, dst, x, y) }
func (a *Assembler) Vpmuludq(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xF4, dst, x, y) }
func (a *Assembler) Vpmaddwd(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0xF5, dst, x, y) }
func (a *Assembler) Vpmulld(dst, x Vec, y VecMem)    { a.vector3(p66|m0F38|0x40, dst, x, y) }
func (a *Assembler) Vpmaddubsw(dst, x Vec, y VecMem) { a.vector3(p66|m0F38|0x04, dst, x, y) }

// Shuffles, packing and shifts by lane. Only Vpermd crosses 128-bit halves.

func (a *Assembler) Vpacksswb(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0x63, dst, x, y) }
func (a *Assembler) Vpackssdw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0x6B, dst, x, y) }
func (a *Assembler) Vpackuswb(dst, x Vec, y VecMem)   { a.vector3(p66|m0F|0x67, dst, x, y) }
func (a *Assembler) Vpunpcklbw(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0x60, dst, x, y) }
func (a *Assembler) Vpunpcklwd(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0x61, dst, x, y) }
func (a *Assembler) Vpunpckldq(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0x62, dst, x, y) }
func (a *Assembler) Vpunpcklqdq(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x6C, dst, x, y) }
func (a *Assembler) Vpunpckhbw(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0x68, dst, x, y) }
func (a *Assembler) Vpunpckhwd(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0x69, dst, x, y) }
func (a *Assembler) Vpunpckhdq(dst, x Vec, y VecMem)  { a.vector3(p66|m0F|0x6A, dst, x, y) }
func (a *Assembler) Vpunpckhqdq(dst, x Vec, y VecMem) { a.vector3(p66|m0F|0x6D, dst, x, y) }
func (a *Assembler) Vpackusdw(dst, x Vec, y VecMem)   { a.vector3(p66|m0F38|0x2B, dst, x, y) }
func (a *Assembler) Vpshufb(dst, x Vec, y VecMem)     { a.vector3(p66|m0F38, dst, x, y) }
func (a *Assembler) Vpermd(dst, x Vec, y VecMem)      { a.vector3(p66|m0F38|0x36, dst, x, y) }
func (a *Assembler) Vpsrlvd(dst, x Vec, y VecMem)     { a.vector3(p66|m0F38|0x45, dst, x, y) }
func (a *Assembler) Vpsllvd(dst, x Vec, y VecMem)     { a.vector3(p66|m0F38|0x47, dst, x, y) }
func (a *Assembler) Vpsrlvq(dst, x Vec, y VecMem)     { a.vector3(p66|m0F38|0x45|w1, dst, x, y) }
func (a *Assembler) Vpsllvq(dst, x Vec, y VecMem)     { a.vector3(p66|m0F38|0x47|w1, dst, x, y) }

// Scalar floats. The upper lanes of dst come from x.

func (a *Assembler) Vaddsd(dst, x Vec, y VecMem)    { a.vector3(pF2|m0F|0x58, dst, x, y) }
func (a *Assembler) Vmulsd(dst, x Vec, y VecMem)    { a.vector3(pF2|m0F|0x59, dst, x, y) }
func (a *Assembler) Vsubsd(dst, x Vec, y VecMem)    { a.vector3(pF2|m0F|0x5C, dst, x, y) }
func (a *Assembler) Vdivsd(dst, x Vec, y VecMem)    { a.vector3(pF2|m0F|0x5E, dst, x, y) }
func (a *Assembler) Vcvtsd2ss(dst, x Vec, y VecMem) { a.vector3(pF2|m0F|0x5A, dst, x, y) }
func (a *Assembler) Vaddss(dst, x Vec, y VecMem)    { a.vector3(pF3|m0F|0x58, dst, x, y) }
func (a *Assembler) Vmulss(dst, x Vec, y VecMem)    { a.vector3(pF3|m0F|0x59, dst, x, y) }
func (a *Assembler) Vsubss(dst, x Vec, y VecMem)    { a.vector3(pF3|m0F|0x5C, dst, x, y) }
func (a *Assembler) Vdivss(dst, x Vec, y VecMem)    { a.vector3(pF3|m0F|0x5E, dst, x, y) }
func (a *Assembler) Vcvtss2sd(dst, x Vec, y VecMem) { a.vector3(pF3|m0F|0x5A, dst, x, y) }

// One source.

func (a *Assembler) Vptest(dst Vec, src VecMem)       { a.vector3(p66|m0F38|0x17, dst, 0, src) }
func (a *Assembler) Vpbroadcastb(dst Vec, src VecMem) { a.vector3(p66|m0F38|0x78, dst, 0, src) }
func (a *Assembler) Vpbroadcastw(dst Vec, src VecMem) { a.vector3(p66|m0F38|0x79, dst, 0, src) }
func (a *Assembler) Vpbroadcastd(dst Vec, src VecMem) { a.vector3(p66|m0F38|0x58, dst, 0, src) }
func (a *Assembler) Vpbroadcastq(dst Vec, src VecMem) { a.vector3(p66|m0F38|0x59, dst, 0, src) }
func (a *Assembler) Vpmovzxbw(dst Vec, src VecMem)    { a.vector3(p66|m0F38|0x30, dst, 0, src) }
func (a *Assembler) Vpmovzxbd(dst Vec, src VecMem)    { a.vector3(p66|m0F38|0x31, dst, 0, src) }
func (a *Assembler) Vpmovzxwd(dst Vec, src VecMem)    { a.vector3(p66|m0F38|0x33, dst, 0, src) }
func (a *Assembler) Vpmovzxdq(dst Vec, src VecMem)    { a.vector3(p66|m0F38|0x35, dst, 0, src) }
func (a *Assembler) Vucomisd(dst Vec, src VecMem)     { a.vector3(p66|m0F|0x2E, dst, 0, src) }
func (a *Assembler) Vucomiss(dst Vec, src VecMem)     { a.vector3(m0F|0x2E, dst, 0, src) }

// Vbroadcasti128 loads 16 bytes into both halves of dst.
func (a *Assembler) Vbroadcasti128(dst Vec, src Mem) { a.vector3(p66|m0F38|0x5A, dst, 0, src) }

// Two sources and a control byte.

func (a *Assembler) Vpalignr(dst, x Vec, y VecMem, c uint8) { a.vector4(p66|m0F3A|0x0F, dst, x, y, c) }
func (a *Assembler) Vpblendw(dst, x Vec, y VecMem, c uint8) { a.vector4(p66|m0F3A|0x0E, dst, x, y, c) }
func (a *Assembler) Vpblendd(dst, x Vec, y VecMem, c uint8) { a.vector4(p66|m0F3A|0x02, dst, x, y, c) }
func (a *Assembler) Vperm2i128(dst, x Vec, y VecMem, c uint8) {
	a.vector4(p66|m0F3A|0x46, dst, x, y, c)
}
func (a *Assembler) Vinserti128(dst, x Vec, y VecMem, c uint8) {
	a.vector4(p66|m0F3A|0x38, dst, x, y, c)
}
func (a *Assembler) Vpclmulqdq(dst, x Vec, y VecMem, c uint8) {
	a.vector4(p66|m0F3A|0x44, dst, x, y, c)
}

// One source and a control byte.

func (a *Assembler) Vpshufd(dst Vec, src VecMem, c uint8)  { a.vector4(p66|m0F|0x70, dst, 0, src, c) }
func (a *Assembler) Vpshuflw(dst Vec, src VecMem, c uint8) { a.vector4(pF2|m0F|0x70, dst, 0, src, c) }
func (a *Assembler) Vpermq(dst Vec, src VecMem, c uint8) {
	a.vector4(p66|m0F3A|w1, dst, 0, src, c)
}

// Shifts by a constant: in bits, or for the dq forms in bytes.

func (a *Assembler) Vpsrlw(dst, src Vec, n uint8)  { a.vectorShift(0x71, 2, dst, src, n) }
func (a *Assembler) Vpsraw(dst, src Vec, n uint8)  { a.vectorShift(0x71, 4, dst, src, n) }
func (a *Assembler) Vpsllw(dst, src Vec, n uint8)  { a.vectorShift(0x71, 6, dst, src, n) }
func (a *Assembler) Vpsrld(dst, src Vec, n uint8)  { a.vectorShift(0x72, 2, dst, src, n) }
func (a *Assembler) Vpsrad(dst, src Vec, n uint8)  { a.vectorShift(0x72, 4, dst, src, n) }
func (a *Assembler) Vpslld(dst, src Vec, n uint8)  { a.vectorShift(0x72, 6, dst, src, n) }
func (a *Assembler) Vpsrlq(dst, src Vec, n uint8)  { a.vectorShift(0x73, 2, dst, src, n) }
func (a *Assembler) Vpsrldq(dst, src Vec, n uint8) { a.vectorShift(0x73, 3, dst, src, n) }
func (a *Assembler) Vpsllq(dst, src Vec, n uint8)  { a.vectorShift(0x73, 6, dst, src, n) }
func (a *Assembler) Vpslldq(dst, src Vec, n uint8) { a.vectorShift(0x73, 7, dst, src, n) }

// Whole-register moves, to or from memory.

func (a *Assembler) Vmovdqu(dst, src VecMem) { a.vectorMove(pF3|m0F, dst, src) }
func (a *Assembler) Vmovdqa(dst, src VecMem) { a.vectorMove(p66|m0F, dst, src) }

// Moves of the low lane between a Vec and a Reg or Mem, in either direction.

func (a *Assembler) Vmovd(dst, src Location) { a.laneMove(4, dst, src) }
func (a *Assembler) Vmovq(dst, src Location) { a.laneMove(8, dst, src) }

// One lane into a copy of x. A Reg has 32 bits, or 64 for the q form.

func (a *Assembler) Vpinsrb(dst, x Vec, y RegMem, i uint8) { a.vector4(p66|m0F3A|0x20, dst, x, y, i) }
func (a *Assembler) Vpinsrw(dst, x Vec, y RegMem, i uint8) { a.vector4(p66|m0F|0xC4, dst, x, y, i) }
func (a *Assembler) Vpinsrd(dst, x Vec, y RegMem, i uint8) { a.vector4(p66|m0F3A|0x22, dst, x, y, i) }
func (a *Assembler) Vpinsrq(dst, x Vec, y RegMem, i uint8) {
	a.vector4(p66|m0F3A|0x22|w1, dst, x, y, i)
}

// One lane out.

func (a *Assembler) Vpextrb(dst RegMem, src Vec, i uint8) { a.vector4(p66|m0F3A|0x14, src, 0, dst, i) }
func (a *Assembler) Vpextrw(dst RegMem, src Vec, i uint8) { a.vector4(p66|m0F3A|0x15, src, 0, dst, i) }
func (a *Assembler) Vpextrd(dst RegMem, src Vec, i uint8) { a.vector4(p66|m0F3A|0x16, src, 0, dst, i) }
func (a *Assembler) Vpextrq(dst RegMem, src Vec, i uint8) {
	a.vector4(p66|m0F3A|0x16|w1, src, 0, dst, i)
}

// A signed integer, whose size must be known, to a float.

func (a *Assembler) Vcvtsi2sd(dst, x Vec, y RegMem) { a.fromInteger(pF2|m0F|0x2A, dst, x, y) }
func (a *Assembler) Vcvtsi2ss(dst, x Vec, y RegMem) { a.fromInteger(pF3|m0F|0x2A, dst, x, y) }

// A float to a signed integer, truncating.

func (a *Assembler) Vcvttsd2si(dst Reg, src VecMem) { a.toInteger(pF2|m0F|0x2C, dst, src) }
func (a *Assembler) Vcvttss2si(dst Reg, src VecMem) { a.toInteger(pF3|m0F|0x2C, dst, src) }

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

// Vzeroupper clears the upper half of every vector register.
func (a *Assembler) Vzeroupper() { a.Bytes(0xC5, 0xF8, 0x77) }
