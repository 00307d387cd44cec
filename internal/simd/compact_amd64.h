// IsCompact. SI is the block, DI the end, and R13 all ones inside a string.

#define pending 0(SP)

	BEGIN(data_base+0(FP), data_len+8(FP), $0, DI)
	MOVBLZX html+24(FP), R14
	SHLL    $6, R14
	ADDQ    R15, R14
	XORL    R13, R13
	MOVQ    R13, pending
	MOVB    $0, ret+32(FP)
	CLASSES_START
	VPCMPEQB X11, X11, X11

block:
	LEAQ 64(SI), AX
	CMPQ AX, DI
	JHI  tail
	LOAD(0(SI))

loaded:
	EQUAL(tables_quote, R8)
	ANY_EQUAL(tables_backslash, AX)
	ORQ pending, AX
	JNE escapes

strings:
	VMOVQ      R8, X2
	VPCLMULQDQ $0, X11, X2, X2
	VMOVQ      X2, DX
	XORQ       R13, DX
	MOVQ       DX, R13
	SARQ       $63, R13
	SPACES(R8)
	ANDNQ      R8, DX, R8
	IN_SET(tables_markup(R14), AX)
	ORQ        AX, R8
	JNE        finish
	EQUAL(tables_separator, AX)
	TESTQ      AX, AX
	JNE        lead

advance:
	ADDQ       $64, SI
	CMPQ       SI, DI
	JCS        block
	MOVB       $1, ret+32(FP)

finish:
	VZEROUPPER
	RET

lead:
	// Dashes and typographic quotes start with the same byte.
	TZCNTQ  AX, BX
	LEAQ    2(SI)(BX*1), BX
	CMPQ    BX, DI
	JCC     finish
	MOVWLZX -1(BX), BX
	ORL     $0x0100, BX
	CMPL    BX, $0xA980
	JEQ     finish
	BLSRQ   AX, AX
	JNE     lead
	JMP     advance

tail:
	LOAD_TAIL(DI)
	JMP loaded

escapes:
	ESCAPES(pending, R8, R12, R9)
	JMP strings

#undef pending
