// Unescape.
//
//	SI   the block         R8   non-ASCII bytes seen   R11  the end of the escape, in the block
//	DI   the output        R9   backslashes to come    R12  the start of the escape's output
//	R13  the input's end   R10  the block's length     R14  the last place to start a block
//
// The frame holds a copy of the block, so that 64 bytes can be read from
// anywhere in it.

// HEX4 yields the value of four hexadecimal digits. It clobbers CX.
#define HEX4(mem, out) \
	MOVL    mem, out;         \
	BSWAPL  out;              \
	RORXL   $6, out, CX;      \
	ANDL    $0x01010101, CX;  \
	ANDL    $0x0F0F0F0F, out; \
	LEAL    (CX)(CX*8), CX;   \
	ADDL    CX, out;          \
	RORXL   $4, out, CX;      \
	ORL     CX, out;          \
	ANDL    $0x00FF00FF, out; \
	RORXL   $8, out, CX;      \
	ORL     CX, out;          \
	MOVWLZX out, out

// SPREAD moves the bits of DX that the mask selects up by two places, which
// makes room for the marker of a continuation byte. It clobbers CX.
#define SPREAD(mask) \
	MOVL DX, CX;         \
	ANDL $mask, CX;      \
	LEAL (CX)(CX*2), CX; \
	ADDL CX, DX

	BEGIN(src_base+24(FP), src_len+32(FP), i+48(FP), R13)
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R14
	LEAQ -const_UnescapeRoom(DI)(R14*1), R14
	XORL R8, R8

block:
	CMPQ DI, R14
	JGT  finish
	MOVQ R13, R10
	SUBQ SI, R10
	CMPQ R10, $64
	JLT  tail
	MOVL $64, R10
	LOAD(0(SI))

loaded:
	STORE(0(DI))
	NON_ASCII(AX)
	ORQ   AX, R8
	EQUAL(tables_backslash, R9)
	TESTQ R9, R9
	JEQ   advance
	STORE(0(SP))

escape:
	TZCNTQ  R9, AX
	LEAQ    (DI)(AX*1), R12
	LEAQ    2(SI)(AX*1), BX
	CMPQ    BX, R13
	JHI     cutShort
	MOVBLZX -1(BX), CX
	CMPL    CX, $'u'
	JEQ     unicode
	MOVBLZX tables_unescapes(R15)(CX*1), CX
	MOVB    CX, (R12)
	LEAQ    2(AX), R11
	DECQ    DI

decoded:
	// DI has gone back by as much as the escape shrank. Copy the rest again.
	CMPQ  R11, R10
	JCC   overrun
	LOAD(0(SP)(R11*1))
	STORE(0(DI)(R11*1))
	SHRXQ R11, R9, R9
	SHLXQ R11, R9, R9
	TESTQ R9, R9
	JNE   escape
	JMP   advance

overrun:
	MOVQ R11, R10

advance:
	ADDQ R10, SI
	ADDQ R10, DI
	CMPQ SI, R13
	JCS  block
	JMP  finish

cutShort:
	ADDQ AX, SI
	MOVQ R12, DI

finish:
	SUBQ  src_base+24(FP), SI
	MOVQ  SI, next+56(FP)
	SUBQ  dst_base+0(FP), DI
	MOVQ  DI, written+64(FP)
	TESTQ R8, R8
	SETNE nonASCII+72(FP)
	VZEROUPPER
	RET

tail:
	LOAD_TAIL(R13)
	JMP loaded

unicode:
	ADDQ $4, BX
	CMPQ BX, R13
	JHI  cutShort
	HEX4(-4(BX), DX)
	LEAQ 6(AX), R11
	CMPL DX, $0x800
	JCS  narrow
	LEAL -0xD800(DX), CX
	CMPL CX, $0x800
	JCS  surrogate

threeBytes:
	SPREAD(0xFFC0)
	SPREAD(0x3C000)
	ORL    $0xE08080, DX
	BSWAPL DX
	SHRL   $8, DX
	MOVL   DX, (R12)
	SUBQ   $3, DI
	JMP    decoded

narrow:
	CMPL DX, $0x80
	JCC  twoBytes
	MOVB DX, (R12)
	SUBQ $5, DI
	JMP  decoded

twoBytes:
	SPREAD(0x7C0)
	ORL  $0xC080, DX
	ROLW $8, DX
	MOVW DX, (R12)
	SUBQ $4, DI
	JMP  decoded

surrogate:
	CMPL   CX, $0x400
	JCC    lone
	ADDQ   $6, BX
	CMPQ   BX, R13
	JHI    cutShort
	CMPW   -6(BX), $0x755C // \u
	JNE    lone
	HEX4(-4(BX), BX)
	SUBL   $0xDC00, BX
	CMPL   BX, $0x400
	JCC    lone
	SHLL   $10, DX
	LEAL   (0x10000-0xD800*0x400)(DX)(BX*1), DX
	SPREAD(0x1FFFC0)
	SPREAD(0x7FC000)
	SPREAD(0x1C00000)
	ORL    $0xF0808080, DX
	BSWAPL DX
	MOVL   DX, (R12)
	ADDQ   $6, R11
	SUBQ   $8, DI
	JMP    decoded

lone:
	MOVL $0xFFFD, DX
	JMP  threeBytes
