//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// CopyPlain serves both vector levels, since its text is short.

// MARK clears the zero flag unless all of Y0 is plain. The signed comparison
// with a blank finds both controls and what is not ASCII.
#define MARK \
	VPSHUFB   Y0, Y4, Y1;                   \
	VPCMPEQB  Y0, Y1, Y1;                   \
	VPCMPEQB  tables_backslash(AX), Y0, Y2; \
	VPCMPGTB  Y0, Y5, Y3;                   \
	VPOR      Y2, Y1, Y1;                   \
	VPOR      Y3, Y1, Y1;                   \
	VPMOVMSKB Y1, CX;                       \
	TESTL     CX, CX

TEXT ·CopyPlain(SB), NOSPLIT, $0-25
	MOVQ    dst+0(FP), DI
	MOVQ    src_base+8(FP), SI
	MOVQ    src_len+16(FP), DX
	MOVQ    ·constants(SB), AX
	VMOVDQU tables_quoteOrMarkup(AX), Y4
	VMOVDQU tables_blank(AX), Y5
	SUBQ    $32, DX
	JLE     halves
	XORL    BX, BX

vector:
	VMOVDQU (SI)(BX*1), Y0
	VMOVDQU Y0, (DI)(BX*1)
	MARK
	JNE     finish
	ADDQ    $32, BX
	CMPQ    BX, DX
	JLT     vector
	VMOVDQU (SI)(DX*1), Y0
	VMOVDQU Y0, (DI)(DX*1)

last:
	MARK

finish:
	SETEQ ret+24(FP)
	VZEROUPPER
	RET

halves:
	VMOVDQU     (SI), X0
	VMOVDQU     16(SI)(DX*1), X1
	VMOVDQU     X0, (DI)
	VMOVDQU     X1, 16(DI)(DX*1)
	VINSERTI128 $1, X1, Y0, Y0
	JMP         last
