// StringBody.
//
//	SI   the block       R8   quotes                 R11  backslashes passed
//	DI   the end         R9   starts of escapes      R12  bytes that are not errors
//	R13  escape state    R10  non-ASCII bytes passed R14  where the pending escape starts

	BEGIN(data_base+0(FP), data_len+8(FP), i+24(FP), DI)
	XORL R10, R10
	XORL R11, R11
	XORL R13, R13

block:
	LEAQ 64(SI), AX
	CMPQ AX, DI
	JHI  tail
	LOAD(0(SI))

loaded:
	NON_ASCII(DX)
	STOPS(R8)
	ORQ R13, R8
	JEQ advance
	TESTQ  R13, R13
	JNE    escapes
	TZCNTQ R8, AX
	ADDQ   SI, AX
	CMPQ   AX, DI
	JCC    stop
	CMPB   (AX), $0x5C // backslash
	JEQ    escapes

stop:
	TZCNTQ R8, AX
	BZHIQ  AX, DX, DX
	ORQ    DX, R10
	ADDQ   AX, SI

finish:
	SUBQ  data_base+0(FP), SI
	MOVQ  SI, next+32(FP)
	TESTQ R11, R11
	SETNE escaped+40(FP)
	TESTQ R10, R10
	SETNE nonASCII+41(FP)
	VZEROUPPER
	RET

advance:
	ORQ  DX, R10
	ADDQ $64, SI
	JMP  block

tail:
	// The zeros after the input stop the search.
	LOAD_TAIL(DI)
	JMP loaded

escapes:
	TESTQ   R13, R13
	CMOVQEQ SI, R14
	MOVQ    $-1, R12
	EQUAL(tables_quote, R8)
	ESCAPES(R13, R8, R12, R9)
	NON_ASCII(DX)
	NOT_CONTROL(AX)
	NOTQ    AX
	ORQ     AX, R8
	BLSMSKQ R8, BX
	ANDNQ   BX, R12, AX
	JNE     badEscape
	ANDQ    R9, BX
	ORQ     BX, R11
	TESTQ   R8, R8
	JNE     stop
	TESTQ   R13, R13
	JEQ     advance
	BSRQ    R9, R14
	ADDQ    SI, R14
	JMP     advance

badEscape:
	MOVQ R14, SI
	JMP  finish
