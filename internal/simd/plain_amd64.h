// Plain. SI is the block and DI the end.

	BEGIN(data_base+0(FP), data_len+8(FP), i+24(FP), DI)

block:
	LEAQ 64(SI), AX
	CMPQ AX, DI
	JHI  tail
	LOAD(0(SI))

loaded:
	IN_SET(tables_plain(R15), AX)
	ADDQ   $64, SI
	INCQ   AX
	JEQ    block
	TZCNTQ AX, AX
	LEAQ   -64(SI)(AX*1), SI
	SUBQ   data_base+0(FP), SI
	MOVQ   SI, ret+32(FP)
	VZEROUPPER
	RET

tail:
	// The zeros after the input stop the search.
	LOAD_TAIL(DI)
	JMP loaded
