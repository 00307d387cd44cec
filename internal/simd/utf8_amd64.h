// ValidUTF8. SI is the block, DI the end, and R8 whether the previous block
// ended in a non-ASCII byte.

	BEGIN(data_base+0(FP), data_len+8(FP), $0, DI)
	UTF8_START
	XORL R8, R8

block:
	LEAQ 64(SI), AX
	CMPQ AX, DI
	JHI  tail
	LOAD(0(SI))

loaded:
	NON_ASCII(DX)
	ORQ DX, R8
	JEQ advance
	CHECK_UTF8
	JNE finish
	MOVQ DX, R8
	SHRQ $63, R8

advance:
	UTF8_NEXT
	ADDQ $64, SI
	CMPQ SI, DI
	JLS  block

finish:
	CMPQ  SI, DI
	SETHI ret+24(FP)
	VZEROUPPER
	RET

tail:
	// There is always a tail, whose zeros expose an unfinished character.
	LOAD_TAIL(DI)
	JMP loaded
