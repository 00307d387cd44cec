//go:build !purego

#include "textflag.h"

TEXT ·tallyVectors(SB), NOSPLIT, $0-40
	MOVD  text_base+0(FP), R0
	MOVD  text_len+8(FP), R1
	VMOVI $0x0A, V16.B16
	VMOVI $0x0D, V17.B16
	VMOVI $0xC0, V18.B16
	VMOVI $0x80, V19.B16
	VMOVI $0, V20.B16
	VMOVI $0, V21.B16 // the lines
	VMOVI $0, V22.B16 // the unseen bytes

// COUNT adds to sum the bytes of a and b that are all ones.
#define COUNT(a, b, sum) \
	VADD    a.B16, b.B16, a.B16;   \
	VSUB    a.B16, V20.B16, a.B16; \
	VUADDLV a.B16, a;              \
	VADD    a.D2, sum.D2, sum.D2

#define UNSEEN(v) \
	VAND  V18.B16, v.B16, V4.B16;  \
	VCMEQ V19.B16, V4.B16, V4.B16; \
	VCMEQ V17.B16, v.B16, v.B16;   \
	VORR  V4.B16, v.B16, v.B16

vector:
	VLD1.P 32(R0), [V0.B16, V1.B16]
	VCMEQ  V16.B16, V0.B16, V2.B16
	VCMEQ  V16.B16, V1.B16, V3.B16
	COUNT(V2, V3, V21)
	UNSEEN(V0)
	UNSEEN(V1)
	COUNT(V0, V1, V22)
	SUBS   $32, R1
	BGT    vector

	FMOVD F21, lines+24(FP)
	FMOVD F22, unseen+32(FP)
	RET
