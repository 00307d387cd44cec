//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Interleaving loads and stores part the groups, and tables of 64 bytes translate them.

#define IN       R4
#define IN_LEFT  R5
#define OUT      R6
#define OUT_LEFT R7

#define BEGIN(table) \
	MOVD ·constants(SB), R0;          \
	ADD  $(tables_base64+table), R0;  \
	MOVD src_base+24(FP), IN;         \
	MOVD src_len+32(FP), IN_LEFT;     \
	MOVD dst_base+0(FP), OUT;         \
	MOVD dst_len+8(FP), OUT_LEFT

#define TAKE(in, out, otherwise) SUBS $in, IN_LEFT; BLT otherwise; SUBS $out, OUT_LEFT; BLT otherwise

#define LETTER(v) VAND V20.B16, v.B16, v.B16; VTBL v.B16, [V16.B16, V17.B16, V18.B16, V19.B16], v.B16

TEXT ·EncodeBase64(SB), NOSPLIT, $0-56
	BEGIN(base64Tables_alphabet)
	VLD1  (R0), [V16.B16, V17.B16, V18.B16, V19.B16]
	VMOVI $63, V20.B16

step:
	TAKE(48, 64, finish)
	VLD3.P 48(IN), [V0.B16, V1.B16, V2.B16]
	VUSHR  $2, V0.B16, V4.B16
	VUSHR  $4, V1.B16, V5.B16
	VSLI   $4, V0.B16, V5.B16
	VUSHR  $6, V2.B16, V6.B16
	VSLI   $2, V1.B16, V6.B16
	VMOV   V2.B16, V7.B16
	LETTER(V4)
	LETTER(V5)
	LETTER(V6)
	LETTER(V7)
	VST4.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(OUT)
	B      step

finish:
	MOVD src_base+24(FP), R0
	SUB  R0, IN
	MOVD IN, read+48(FP)
	RET

// VALUE looks a byte up in both halves of the table. An index out of range yields
// zero, so only a letter gets the top bit, which V9 collects.
#define VALUE(v) \
	VEOR V24.B16, v.B16, V8.B16;                               \
	VTBL v.B16, [V16.B16, V17.B16, V18.B16, V19.B16], v.B16;   \
	VTBL V8.B16, [V20.B16, V21.B16, V22.B16, V23.B16], V8.B16; \
	VORR V8.B16, v.B16, v.B16;                                 \
	VAND v.B16, V9.B16, V9.B16

TEXT ·DecodeBase64(SB), NOSPLIT, $0-56
	BEGIN(base64Tables_values)
	VLD1.P 64(R0), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1   (R0), [V20.B16, V21.B16, V22.B16, V23.B16]
	VMOVI  $64, V24.B16
	VMOVI  $0x80, V9.B16

step:
	TAKE(64, 48, finish)
	VLD4 (IN), [V0.B16, V1.B16, V2.B16, V3.B16]
	VALUE(V0)
	VALUE(V1)
	VALUE(V2)
	VALUE(V3)
	VMOV V9.D[0], R0
	VMOV V9.D[1], R1
	AND  R1, R0
	EOR  $0x8080808080808080, R0
	CBNZ R0, finish

	// Each insertion overwrites the top bit of the value before it.
	VUSHR  $4, V1.B16, V4.B16
	VSLI   $2, V0.B16, V4.B16
	VUSHR  $2, V2.B16, V5.B16
	VSLI   $4, V1.B16, V5.B16
	VMOV   V3.B16, V6.B16
	VSLI   $6, V2.B16, V6.B16
	VST3.P [V4.B16, V5.B16, V6.B16], 48(OUT)
	ADD    $64, IN
	B      step

finish:
	MOVD src_base+24(FP), R0
	SUB  R0, IN
	MOVD IN, read+48(FP)
	RET
