//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The kernels for AVX-512. The block is in Z0; Z2 to Z8, K1 and K2 are scratch.
// The macros mean what they do in avx2_amd64.s.

#define LOAD(mem)  VMOVDQU64 mem, Z0
#define STORE(mem) VMOVDQU64 Z0, mem

#define LOAD_TAIL(end) \
	MOVQ       end, CX;    \
	SUBQ       SI, CX;     \
	MOVQ       $-1, AX;    \
	BZHIQ      CX, AX, AX; \
	KMOVQ      AX, K1;     \
	VMOVDQU8.Z (SI), K1, Z0

#define EQUAL(vector, mask)     VPCMPEQB vector(R15), Z0, K1; KMOVQ K1, mask
#define ANY_EQUAL(vector, mask) EQUAL(vector, mask)
#define NOT_CONTROL(mask)       VPCMPUB $5, tables_blank(R15), Z0, K1; KMOVQ K1, mask
#define NON_ASCII(mask)         VPMOVB2M Z0, K1; KMOVQ K1, mask

#define STOPS(mask) \
	VPXORQ   tables_secondBit(R15), Z0, Z2; \
	VPCMPUB  $2, tables_blank(R15), Z2, K1; \
	VPCMPEQB tables_backslash(R15), Z0, K2; \
	KORQ     K1, K2, K1;                    \
	KMOVQ    K1, mask

#define LOOKUP(table, nibbles, out) VMOVDQU64 table, Z7; VPSHUFB nibbles, Z7, out

#define CLASSES_START \
	VMOVDQU64 tables_spaces(R15), Z12;    \
	VMOVDQU64 tables_operators(R15), Z13; \
	VMOVDQU64 tables_classA(R15), Z14;    \
	VMOVDQU64 tables_classB(R15), Z15

#define MATCH(table, in, mask) VPSHUFB Z0, table, Z2; VPCMPEQB in, Z2, K1; KMOVQ K1, mask

#define SPACES(mask)    MATCH(Z12, Z0, mask)
#define OPERATORS(mask) VPORQ tables_blank(R15), Z0, Z4; MATCH(Z13, Z4, mask)
#define CLASS_A(mask)   MATCH(Z14, Z4, mask)
#define CLASS_B(mask)   MATCH(Z15, Z4, mask)

#define HIGH_NIBBLES(in, out) VPSRLW $4, in, out; VPANDQ tables_nibble(R15), out, out

#define IN_SET(set, mask) \
	HIGH_NIBBLES(Z0, Z2);                \
	LOOKUP(tables_setRows(R15), Z2, Z2); \
	LOOKUP(set, Z0, Z3);                 \
	VPTESTMB Z2, Z3, K1;                 \
	KMOVQ    K1, mask

#define UTF8_START VPXOR X10, X10, X10
#define UTF8_NEXT  VMOVDQA64 Z0, Z10

// UTF8_ERRORS marks errors in K1, and leaves the bytes that come one and two
// before those of the block in Z2 and Z3.
#define UTF8_ERRORS \
	VALIGNQ    $6, Z10, Z0, Z4;                   \
	VPALIGNR   $15, Z4, Z0, Z2;                   \
	VPALIGNR   $14, Z4, Z0, Z3;                   \
	VPALIGNR   $13, Z4, Z0, Z4;                   \
	HIGH_NIBBLES(Z2, Z8);                         \
	LOOKUP(tables_firstHigh(R15), Z8, Z8);        \
	VPANDQ     tables_nibble(R15), Z2, Z5;        \
	LOOKUP(tables_firstLow(R15), Z5, Z5);         \
	HIGH_NIBBLES(Z0, Z6);                         \
	LOOKUP(tables_secondHigh(R15), Z6, Z6);       \
	VPTERNLOGD $0x80, Z5, Z6, Z8;                 \
	VPSUBUSB   tables_thirdBias(R15), Z3, Z5;     \
	VPSUBUSB   tables_fourthBias(R15), Z4, Z4;    \
	VPTERNLOGD $0xA8, tables_topBit(R15), Z4, Z5; \
	VPCMPUB    $4, Z5, Z8, K1

#define CHECK_UTF8 UTF8_ERRORS; KORTESTQ K1, K1

#define CHECK_VERBATIM \
	UTF8_ERRORS;                                    \
	VPORQ    tables_lowBit(R15), Z0, Z4;            \
	VPCMPEQB tables_separator(R15), Z3, K2;         \
	VPCMPEQB tables_separator+64(R15), Z2, K2, K2;  \
	VPCMPEQB tables_separator+128(R15), Z4, K2, K2; \
	KORTESTQ K1, K2

#include "common_amd64.h"

TEXT ·tokensAVX512(SB), NOSPLIT, $88-72
#include "tokens_amd64.h"

TEXT ·Skeleton(SB), NOSPLIT, $24-72
#include "skeleton_amd64.h"

TEXT ·stringBodyAVX512(SB), NOSPLIT, $0-42
#include "string_amd64.h"

TEXT ·isCompactAVX512(SB), NOSPLIT, $8-33
#include "compact_amd64.h"

TEXT ·plainAVX512(SB), NOSPLIT, $0-40
#include "plain_amd64.h"

TEXT ·validUTF8AVX512(SB), NOSPLIT, $0-25
#include "utf8_amd64.h"

TEXT ·escapeAVX512(SB), NOSPLIT, $128-65
#include "escape_amd64.h"

TEXT ·unescapeAVX512(SB), NOSPLIT, $128-73
#include "unescape_amd64.h"
