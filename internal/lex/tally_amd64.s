//go:build !purego

#include "textflag.h"

#define SPLAT(c, x, y) \
	MOVL         $c, AX; \
	VMOVD        AX, x;  \
	VPBROADCASTB x, y

// func tallyVectors(text []byte) (lines, unseen int)
TEXT ·tallyVectors(SB), NOSPLIT, $0-40
	MOVQ text_base+0(FP), SI
	MOVQ text_len+8(FP), DI
	ADDQ SI, DI
	SPLAT(0x0A, X0, Y0)
	SPLAT(0x0D, X1, Y1)
	SPLAT(0xC0, X2, Y2) // as signed bytes, exactly the continuation bytes are below this
	XORL CX, CX
	XORL DX, DX

vector:
	VMOVDQU   (SI), Y3
	VPCMPEQB  Y3, Y0, Y4
	VPCMPEQB  Y3, Y1, Y5
	VPCMPGTB  Y3, Y2, Y3
	VPOR      Y3, Y5, Y5
	VPMOVMSKB Y4, AX
	VPMOVMSKB Y5, BX
	POPCNTL   AX, AX
	POPCNTL   BX, BX
	ADDQ      AX, CX
	ADDQ      BX, DX
	ADDQ      $32, SI
	CMPQ      SI, DI
	JB        vector

	VZEROUPPER
	MOVQ CX, lines+24(FP)
	MOVQ DX, unseen+32(FP)
	RET
