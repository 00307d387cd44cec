//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both kernels follow the method of Muła and Lemire, and serve both levels.
// SI is the input and DI the output; R8 and R9 are the last places at which a
// step fits in them.

#define BEGIN(inputStep, outputStep) \
	MOVQ ·constants(SB), R15;       \
	MOVQ src_base+24(FP), SI;       \
	MOVQ src_len+32(FP), R8;        \
	LEAQ -inputStep(SI)(R8*1), R8;  \
	MOVQ dst_base+0(FP), DI;        \
	MOVQ dst_len+8(FP), R9;         \
	LEAQ -outputStep(DI)(R9*1), R9

#define UNLESS_ROOM(label) CMPQ SI, R8; JGT label; CMPQ DI, R9; JGT label

#define SPLAT(word, x, y) MOVL $word, AX; VMOVD AX, x; VPBROADCASTD x, y

#define TABLE(name, y) VBROADCASTI128 (tables_base64+name)(R15), y

TEXT ·EncodeBase64(SB), NOSPLIT, $0-56
	BEGIN(28, 32)
	TABLE(base64Tables_spread, Y7)
	TABLE(base64Tables_toLetter, Y8)
	SPLAT(0x0FC0FC00, X9, Y9)
	SPLAT(0x04000040, X10, Y10)
	SPLAT(0x003F03F0, X11, Y11)
	SPLAT(0x01000010, X12, Y12)
	SPLAT(0x33333333, X13, Y13) // 51, the last small letter
	SPLAT(0x19191919, X14, Y14) // 25, the last capital

step:
	UNLESS_ROOM(finish)
	VMOVDQU     (SI), X0
	VINSERTI128 $1, 12(SI), Y0, Y0
	VPSHUFB     Y7, Y0, Y0

	// Multiplications shift each group of six bits into a byte of its own.
	VPAND    Y9, Y0, Y1
	VPMULHUW Y10, Y1, Y1
	VPAND    Y11, Y0, Y0
	VPMULLW  Y12, Y0, Y0
	VPOR     Y1, Y0, Y0

	// The range that a value is in selects what to add to it.
	VPSUBUSB Y13, Y0, Y1
	VPCMPGTB Y14, Y0, Y2
	VPSUBB   Y2, Y1, Y1
	VPSHUFB  Y1, Y8, Y1
	VPADDB   Y1, Y0, Y0
	VMOVDQU  Y0, (DI)
	ADDQ     $24, SI
	ADDQ     $32, DI
	JMP      step

finish:
	SUBQ src_base+24(FP), SI
	MOVQ SI, read+48(FP)
	VZEROUPPER
	RET

TEXT ·DecodeBase64(SB), NOSPLIT, $0-56
	BEGIN(32, 28)
	TABLE(base64Tables_letters, Y6)
	TABLE(base64Tables_toValue, Y7)
	TABLE(base64Tables_gather, Y8)
	VMOVDQU tables_setRows(R15), Y9
	VMOVDQU tables_nibble(R15), Y10
	SPLAT(0x2F2F2F2F, X11, Y11) // the slash
	SPLAT(0x01400140, X12, Y12)
	SPLAT(0x00011000, X13, Y13)

step:
	UNLESS_ROOM(finish)
	VMOVDQU (SI), Y0
	VPSRLW  $4, Y0, Y1
	VPAND   Y10, Y1, Y1
	VPSHUFB Y1, Y9, Y2
	VPSHUFB Y0, Y6, Y3
	VPTEST  Y2, Y3 // carries if each byte's row is in its column of the set
	JCC     finish

	// The high nibble selects what to add, except that the slash shares one with the plus.
	VPCMPEQB     Y11, Y0, Y2
	VPADDB       Y2, Y1, Y1
	VPSHUFB      Y1, Y7, Y1
	VPADDB       Y1, Y0, Y0
	VPMADDUBSW   Y12, Y0, Y0
	VPMADDWD     Y13, Y0, Y0
	VPSHUFB      Y8, Y0, Y0
	VMOVDQU      X0, (DI)
	VEXTRACTI128 $1, Y0, 12(DI)
	ADDQ         $32, SI
	ADDQ         $24, DI
	JMP          step

finish:
	SUBQ src_base+24(FP), SI
	MOVQ SI, read+48(FP)
	VZEROUPPER
	RET
