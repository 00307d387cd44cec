//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Four of each, since a doubleword is broadcast by the load alone. Setting the
// bit 0x20 turns square brackets, and nothing else, into braces.
DATA searchBytes<>+0(SB)/4, $0x22222222  // "
DATA searchBytes<>+4(SB)/4, $0x5C5C5C5C  // backslash
DATA searchBytes<>+8(SB)/4, $0x7B7B7B7B  // {
DATA searchBytes<>+12(SB)/4, $0x7D7D7D7D // }
DATA searchBytes<>+16(SB)/4, $0x20202020
DATA searchBytes<>+20(SB)/4, $0x2C2C2C2C // ,
GLOBL searchBytes<>(SB), RODATA|NOPTR, $24

#define CONSTANTS(table, mark1, mark2) \
	VPBROADCASTD 0(table), Y8   \
	VPBROADCASTD 4(table), Y9   \
	VPBROADCASTD 8(table), Y10  \
	VPBROADCASTD 12(table), Y11 \
	VPBROADCASTD 16(table), Y12 \
	VPBROADCASTB (mark1), Y13   \
	VPBROADCASTB (mark2), Y14

#define LOAD(p) \
	VMOVDQU (p), Y0     \
	VMOVDQU 32(p), Y1   \
	VPOR    Y12, Y0, Y2 \
	VPOR    Y12, Y1, Y3

// GATHER joins the sign bits of Y4 and Y5. It overwrites CX.
#define GATHER(r) \
	VPMOVMSKB Y4, r   \
	VPMOVMSKB Y5, CX  \
	SHLQ      $32, CX \
	ORQ       CX, r

#define COMPARE(c, low, high) \
	VPCMPEQB c, low, Y4 \
	VPCMPEQB c, high, Y5

#define QUOTES(r) COMPARE(Y8, Y0, Y1); GATHER(r)
#define BACKSLASHES(r) COMPARE(Y9, Y0, Y1); GATHER(r)
#define OPENS(r) COMPARE(Y10, Y2, Y3); GATHER(r)
#define CLOSES(r) COMPARE(Y11, Y2, Y3); GATHER(r)

#define ANY_BACKSLASH(r) \
	COMPARE(Y9, Y0, Y1)  \
	VPOR      Y4, Y5, Y4 \
	VPMOVMSKB Y4, r

#define MARKS(r) \
	COMPARE(Y13, Y0, Y1) \
	VPCMPEQB Y14, Y0, Y2 \
	VPCMPEQB Y14, Y1, Y3 \
	VPOR     Y2, Y4, Y4  \
	VPOR     Y3, Y5, Y5  \
	GATHER(r)

// func searchAVX2(s *search, data []byte, limit int) Stop
TEXT ·searchAVX2(SB), NOSPLIT, $16-48
	MOVQ s+0(FP), R14
	MOVQ data_base+8(FP), SI
	MOVQ data_len+16(FP), BX
	MOVQ limit+32(FP), DI
#include "skip_amd64.h"
	MOVQ AX, ret+40(FP)
	RET

#undef CONSTANTS
#undef LOAD
#undef QUOTES
#undef BACKSLASHES
#undef OPENS
#undef CLOSES
#undef ANY_BACKSLASH
#undef MARKS

#define CONSTANTS(table, mark1, mark2) \
	VPBROADCASTD 0(table), Z8   \
	VPBROADCASTD 4(table), Z9   \
	VPBROADCASTD 8(table), Z10  \
	VPBROADCASTD 12(table), Z11 \
	VPBROADCASTD 16(table), Z12 \
	VPBROADCASTB (mark1), Z13   \
	VPBROADCASTB (mark2), Z14

#define LOAD(p) \
	VMOVDQU64 (p), Z0 \
	VPORQ     Z12, Z0, Z2

#define QUOTES(r) VPCMPEQB Z8, Z0, K1; KMOVQ K1, r
#define BACKSLASHES(r) VPCMPEQB Z9, Z0, K2; KMOVQ K2, r
#define OPENS(r) VPCMPEQB Z10, Z2, K3; KMOVQ K3, r
#define CLOSES(r) VPCMPEQB Z11, Z2, K4; KMOVQ K4, r
#define ANY_BACKSLASH(r) BACKSLASHES(r)

#define MARKS(r) \
	VPCMPEQB Z13, Z0, K1 \
	VPCMPEQB Z14, Z0, K2 \
	KORQ     K1, K2, K1  \
	KMOVQ    K1, r

// func searchAVX512(s *search, data []byte, limit int) Stop
TEXT ·searchAVX512(SB), NOSPLIT, $16-48
	MOVQ s+0(FP), R14
	MOVQ data_base+8(FP), SI
	MOVQ data_len+16(FP), BX
	MOVQ limit+32(FP), DI
#include "skip_amd64.h"
	MOVQ AX, ret+40(FP)
	RET
