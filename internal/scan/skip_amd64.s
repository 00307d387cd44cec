//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Four of each, since a doubleword is broadcast by the load alone.
DATA searchBytes<>+0(SB)/4, $0x5C5C5C5C // backslash
DATA searchBytes<>+4(SB)/4, $(const_searchClamp*0x01010101)
DATA searchBytes<>+8(SB)/4, $0x2C2C2C2C // comma
GLOBL searchBytes<>(SB), RODATA|NOPTR, $12

// SEPARATE turns the two masks of searchClasses, in R11 and R13, into one mask
// for each class.
#define SEPARATE \
	ANDNQ R11, R13, R12 \
	ANDQ  R13, R11      \
	XORQ  R11, R13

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
	VPBROADCASTD   0(bytes), Y8     \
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

#define CLASSIFY(p, first, second) \
	VMOVDQU (p), Y0     \
	VMOVDQU 32(p), Y1   \
	VPMINUB Y9, Y0, Y2  \
	VPMINUB Y9, Y1, Y3  \
	LOOK_UP(Y10, first) \
	LOOK_UP(Y11, second)

// STRAYS needs the table indexes that CLASSIFY leaves.
#define STRAYS(r) LOOK_UP(Y14, r)

#define BACKSLASHES(r) \
	VPCMPEQB Y8, Y0, Y4 \
	VPCMPEQB Y8, Y1, Y5 \
	GATHER(r)

#define MARKS(r) \
	VPCMPEQB Y12, Y0, Y4 \
	VPCMPEQB Y12, Y1, Y5 \
	VPCMPEQB Y13, Y0, Y2 \
	VPCMPEQB Y13, Y1, Y3 \
	VPOR     Y2, Y4, Y4  \
	VPOR     Y3, Y5, Y5  \
	GATHER(r)

// PREFIX_XOR sets the bits from each opening quote up to its closing one, by
// multiplying by all ones without carries.
#define PREFIX_XOR(quotes, r) \
	VMOVQ      quotes, X6     \
	VPCLMULQDQ $0, X7, X6, X6 \
	VMOVQ      X6, r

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
#undef STRAYS
#undef BACKSLASHES
#undef MARKS
#undef PREFIX_XOR

#define CONSTANTS(bytes, classes, mark1, mark2) \
	VPBROADCASTD    0(bytes), Z8     \
	VPBROADCASTD    4(bytes), Z9     \
	VBROADCASTI32X4 0(classes), Z10  \
	VBROADCASTI32X4 16(classes), Z11 \
	VBROADCASTI32X4 32(classes), Z14 \
	VPBROADCASTB    (mark1), Z12     \
	VPBROADCASTB    (mark2), Z13

#define CLASSIFY(p, first, second) \
	VMOVDQU64 (p), Z0     \
	VPMINUB   Z9, Z0, Z2  \
	VPSHUFB   Z2, Z10, Z4 \
	VPSHUFB   Z2, Z11, Z5 \
	VPCMPEQB  Z0, Z4, K1  \
	VPCMPEQB  Z0, Z5, K2  \
	KMOVQ     K1, first   \
	KMOVQ     K2, second

#define STRAYS(r) \
	VPSHUFB  Z2, Z14, Z4 \
	VPCMPEQB Z0, Z4, K1  \
	KMOVQ    K1, r

#define BACKSLASHES(r) \
	VPCMPEQB Z8, Z0, K1 \
	KMOVQ    K1, r

#define MARKS(r) \
	VPCMPEQB Z12, Z0, K1 \
	VPCMPEQB Z13, Z0, K2 \
	KORQ     K1, K2, K1  \
	KMOVQ    K1, r

// Here the opening quotes are subtracted from the closing ones. That is quicker,
// but only where PDEP is: on every processor with AVX-512, and not all with AVX2.
#define PREFIX_XOR(quotes, r) \
	MOVQ  $0xAAAAAAAAAAAAAAAA, r \
	PDEPQ quotes, r, r           \
	ADDQ  r, r                   \
	SUBQ  quotes, r

// func searchAVX512(s *search, data []byte, limit int) Stop
TEXT ·searchAVX512(SB), NOSPLIT, $16-48
	MOVQ s+0(FP), R14
	MOVQ data_base+8(FP), SI
	MOVQ data_len+16(FP), BX
	MOVQ limit+32(FP), DI
#include "skip_amd64.h"
	MOVQ AX, ret+40(FP)
	RET
