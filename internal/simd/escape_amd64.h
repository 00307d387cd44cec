// Escape.
//
//	SI   the block         R8   whether the last block ended in a non-ASCII byte
//	DI   the output        R9   bytes to escape      R12  the set to escape
//	R13  the input's end   R10  the block's length   R14  the last place for a block of output
//
// The frame holds a copy of the block, so that 64 bytes can be read from
// anywhere in it.

	BEGIN(src_base+24(FP), src_len+32(FP), $0, R13)
	MOVQ    dst_base+0(FP), DI
	MOVQ    dst_len+8(FP), R14
	LEAQ    -64(DI)(R14*1), R14
	MOVBLZX html+40(FP), AX
	SHLL    $6, AX
	LEAQ    tables_mustEscape(R15)(AX*1), R12
	UTF8_START
	XORL    R8, R8
	MOVL    $64, R10
	MOVB    $0, done+64(FP)

block:
	CMPQ DI, R14
	JGT  finish
	LEAQ 64(SI), AX
	CMPQ AX, R13
	JHI  tail
	LOAD(0(SI))
	IN_SET((R12), R9)

loaded:
	NON_ASCII(DX)
	ORQ DX, R8
	JEQ valid
	CHECK_VERBATIM
	JNE finish
	MOVQ DX, R8
	SHRQ $63, R8

valid:
	UTF8_NEXT
	STORE(0(DI))
	TESTQ R9, R9
	JNE   escapes

advance:
	ADDQ R10, SI
	ADDQ R10, DI
	CMPL R10, $64
	JEQ  block
	MOVB $1, done+64(FP)

finish:
	SUBQ src_base+24(FP), SI
	MOVQ SI, next+48(FP)
	SUBQ dst_base+0(FP), DI
	MOVQ DI, written+56(FP)
	VZEROUPPER
	RET

tail:
	// There is always a tail, whose zeros expose an unfinished character.
	LOAD_TAIL(R13)
	MOVQ  R13, R10
	SUBQ  SI, R10
	IN_SET((R12), R9)
	BZHIQ R10, R9, R9
	JMP   loaded

escapes:
	POPCNTQ R9, AX
	LEAQ    (AX)(AX*4), AX
	ADDQ    R10, AX
	ADDQ    DI, AX
	CMPQ    AX, R14
	JGT     finish
	STORE(0(SP))

escape:
	// Write the escape, and then the rest of the block again, further along.
	TZCNTQ  R9, AX
	MOVBLZX (SI)(AX*1), CX
	MOVQ    tables_escapes(R15)(CX*8), BX
	MOVQ    BX, (DI)(AX*1)
	SHRQ    $56, BX
	ADDQ    BX, DI
	LOAD(1(SP)(AX*1))
	STORE(1(DI)(AX*1))
	BLSRQ   R9, R9
	JNE     escape
	JMP     advance
