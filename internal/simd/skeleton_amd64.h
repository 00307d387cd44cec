// Skeleton keeps the quotes, and outside strings all but repeated space.
//
//	SI   the block     R8   quotes    R11  spaces             R13  inside a string
//	DI   the output    R10  errors    R12  sound bytes        R14  what is outside strings and no space

#undef escapeState
#define escapeState 0(SP)
#define lastInput   8(SP)
#define lastOutput  16(SP)

	BEGIN(src_base+24(FP), src_len+32(FP), $0, DX)
	SUBQ $64, DX
	MOVQ DX, lastInput
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), DX
	LEAQ -64(DI)(DX*1), DX
	MOVQ DX, lastOutput
	MOVQ s+48(FP), AX
	MOVQ SkeletonState_inString(AX), R13
	MOVQ SkeletonState_solid(AX), R14
	MOVQ SkeletonState_errors(AX), R10
	MOVQ SkeletonState_escapes(AX), AX
	MOVQ AX, escapeState
	VMOVDQU64 tables_spaces(R15), Z12
	VMOVDQU64 tables_quote(R15), Z13
	VMOVDQU64 tables_blank(R15), Z14
	VMOVDQU64 tables_backslash(R15), Z15
	VPCMPEQB X11, X11, X11

	PCALIGN $32
block:
	LOAD(0(SI))
	VPCMPEQB Z13, Z0, K1
	VPCMPUB  $5, Z14, Z0, K2 // not below
	VPCMPEQB Z15, Z0, K3
	KMOVQ    K1, R8
	KMOVQ    K2, R12
	KMOVQ    K3, AX
	ORQ      escapeState, AX
	JNE      escapes

strings:
	VMOVQ      R8, X2
	VPCLMULQDQ $0, X11, X2, X2
	VMOVQ      X2, DX
	XORQ       R13, DX
	MOVQ       DX, R13
	SARQ       $63, R13
	ORQ        R8, DX // strings with both their quotes
	ANDNQ      DX, R12, R12
	ORQ        R12, R10

	// The first space of a run may be all that parts two numbers.
	SPACES(R11)
	ORQ   DX, R11
	NOTQ  R11
	SHRQ  $63, R14
	LEAQ  (R14)(R11*2), BX
	MOVQ  R11, R14
	ANDNQ BX, DX, BX
	ORQ   R11, R8
	ORQ   R8, BX

	KMOVQ         BX, K1
	VPCOMPRESSB.Z Z0, K1, Z3
	VMOVDQU64     Z3, (DI)
	POPCNTQ       BX, BX
	ADDQ          BX, DI

	ADDQ $64, SI
	CMPQ DI, lastOutput
	JHI  finish
	CMPQ SI, lastInput
	JLS  block

finish:
	MOVQ s+48(FP), AX
	MOVQ R13, SkeletonState_inString(AX)
	MOVQ R14, SkeletonState_solid(AX)
	MOVQ R10, SkeletonState_errors(AX)
	MOVQ escapeState, BX
	MOVQ BX, SkeletonState_escapes(AX)
	SUBQ src_base+24(FP), SI
	MOVQ SI, read+56(FP)
	SUBQ dst_base+0(FP), DI
	MOVQ DI, written+64(FP)
	VZEROUPPER
	RET

escapes:
	ESCAPES(escapeState, R8, R12, R9)
	JMP strings

#undef escapeState
