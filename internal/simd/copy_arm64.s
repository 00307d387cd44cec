//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

#define OUT     R4
#define OUT_END R5

// COPY gathers in V1 the bytes to escape, and in V2 all top bits.
#define COPY \
	VLD1.P 16(BLOCK), [V0.B16];          \
	VST1.P [V0.B16], 16(OUT);            \
	VAND   V_NIBBLE.B16, V0.B16, V4.B16; \
	VTBL   V4.B16, [V12.B16], V4.B16;    \
	ROW(V0, V5);                         \
	VAND   V4.B16, V5.B16, V5.B16;       \
	VORR   V5.B16, V1.B16, V1.B16;       \
	VORR   V0.B16, V2.B16, V2.B16

TEXT ·CopyPlain(SB), NOSPLIT, $0-25
	BEGIN(src_base+8(FP), src_len+16(FP))
	MOVD  dst+0(FP), OUT
	FMOVQ (tables_mustEscape+64)(TABLES), F12
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	SUB   $16, END
	SUB   BLOCK, END, R0
	ADD   R0, OUT, OUT_END

vector:
	COPY
	CMP END, BLOCK
	BLO vector

	// The last vector overlaps the one before.
	MOVD  END, BLOCK
	MOVD  OUT_END, OUT
	COPY
	VUSHR $7, V2.B16, V2.B16
	VORR  V2.B16, V1.B16, V1.B16
	VMOV  V1.D[0], R0
	VMOV  V1.D[1], R1
	ORR   R0, R1
	CMP   $0, R1
	CSET  EQ, R0
	MOVB  R0, ret+24(FP)
	RET
