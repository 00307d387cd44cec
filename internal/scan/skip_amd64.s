//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Four of each, since a doubleword is broadcast by the load alone.
DATA searchBytes<>+0(SB)/4, $0x5C5C5C5C // backslash
DATA searchBytes<>+4(SB)/4, $(const_searchClamp*0x01010101)
DATA searchBytes<>+8(SB)/4, $0x2C2C2C2C // comma
GLOBL searchBytes<>(SB), RODATA|NOPTR, $12

// STAY_DEEP finishes a block whose strings are in R9, unless it may come up to
// the level being searched. In the subtraction each opening bracket's borrow
// clears the next closing one; the depth can fall by no more than those left.
#define STAY_DEEP \
	MOVQ    R13, AX  \
	SUBQ    R12, AX  \
	ANDQ    R13, AX  \
	POPCNTQ AX, AX   \
	CMPQ    AX, R8   \
	JCC     shallow  \
	POPCNTQ R12, R12 \
	POPCNTQ R13, R13 \
	ADDQ    R12, R8  \
	SUBQ    R13, R8  \
	SARQ    $63, R9

#define CONSTANTS(bytes, classes, mark1, mark2) \
	VPCMPEQB       X7, X7, X7       \
	VPBROADCASTD   4(bytes), Y9     \
	VBROADCASTI128 0(classes), Y10  \
	VBROADCASTI128 16(classes), Y11 \
	VBROADCASTI128 32(classes), Y14 \
	VPBROADCASTB   (mark1), Y12     \
	VPBROADCASTB   (mark2), Y13

// GATHER joins the sign bits of Y4 and Y5. It overwrites CX.
#define GATHER(r) \
	VPMOVMSKB Y4, r   \
	VPMOVMSKB Y5, CX  \
	SHLQ      $32, CX \
	ORQ       CX, r

#define LOOK_UP(table, r) \
	VPSHUFB  Y2, table, Y4 \
	VPSHUFB  Y3, table, Y5 \
	VPCMPEQB Y0, Y4, Y4    \
	VPCMPEQB Y1, Y5, Y5    \
	GATHER(r)

#define CLASSIFY(p, quotes, opens, closes) \
	VMOVDQU  (p), Y0     \
	VMOVDQU  32(p), Y1   \
	VPMINUB  Y9, Y0, Y2  \
	VPMINUB  Y9, Y1, Y3  \
	LOOK_UP(Y14, quotes) \
	LOOK_UP(Y10, opens)  \
	LOOK_UP(Y11, closes)

#define MARKS(r) \
	VPCMPEQB Y12, Y0, Y4 \
	VPCMPEQB Y12, Y1, Y5 \
	VPCMPEQB Y13, Y0, Y2 \
	VPCMPEQB Y13, Y1, Y3 \
	VPOR     Y2, Y4, Y4  \
	VPOR     Y3, Y5, Y5  \
	GATHER(r)

// PREFIX_XOR sets the bits from each opening quote up to its closing one, by
// multiplying by all ones without carries. oddBits holds 0xAAAAAAAAAAAAAAAA.
#define PREFIX_XOR(quotes, oddBits, r) \
	VMOVQ      quotes, X6     \
	VPCLMULQDQ $0, X7, X6, X6 \
	VMOVQ      X6, r

// func searchAVX2WithoutPDEP(s *search, data []byte, limit int) Stop
TEXT ·searchAVX2WithoutPDEP(SB), NOSPLIT, $16-48
	MOVQ s+0(FP), R14
	MOVQ data_base+8(FP), SI
	MOVQ data_len+16(FP), BX
	MOVQ limit+32(FP), DI
#include "skip_amd64.h"
	MOVQ AX, ret+40(FP)
	RET

// Here the opening quotes are subtracted from the closing ones, which is quicker
// wherever PDEP is not microcode.
#undef PREFIX_XOR
#define PREFIX_XOR(quotes, oddBits, r) \
	PDEPQ quotes, oddBits, r \
	ADDQ  r, r               \
	SUBQ  quotes, r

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
#undef CLASSIFY
#undef MARKS

#define CONSTANTS(bytes, classes, mark1, mark2) \
	VPBROADCASTD    4(bytes), Z9     \
	VBROADCASTI32X4 0(classes), Z10  \
	VBROADCASTI32X4 16(classes), Z11 \
	VBROADCASTI32X4 32(classes), Z14 \
	VPBROADCASTB    (mark1), Z12     \
	VPBROADCASTB    (mark2), Z13

#define CLASSIFY(p, quotes, opens, closes) \
	VMOVDQU64 (p), Z0     \
	VPMINUB   Z9, Z0, Z2  \
	VPSHUFB   Z2, Z10, Z4 \
	VPSHUFB   Z2, Z11, Z5 \
	VPSHUFB   Z2, Z14, Z6 \
	VPCMPEQB  Z0, Z4, K1  \
	VPCMPEQB  Z0, Z5, K2  \
	VPCMPEQB  Z0, Z6, K3  \
	KMOVQ     K3, quotes  \
	KMOVQ     K1, opens   \
	KMOVQ     K2, closes

#define MARKS(r) \
	VPCMPEQB Z12, Z0, K1 \
	VPCMPEQB Z13, Z0, K2 \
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

// func cpuid(leaf uint32) (eax, ebx uint32)
TEXT ·cpuid(SB), NOSPLIT, $0-16
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL AX, eax+8(FP)
	MOVL BX, ebx+12(FP)
	RET
