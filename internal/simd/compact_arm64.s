//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// This kernel follows compact_amd64.h.

#define QUOTES    R4
#define FOUND     R5
#define IN_STRING R6
#define PENDING   R7
#define MARKUP    R8
#define UNUSED    R9

TEXT ·IsCompact(SB), NOSPLIT, $0-33
	BEGIN(data_base+0(FP), data_len+8(FP))
	MOVBU html+24(FP), R0
	ADD   R0<<6, TABLES, MARKUP
	MOVD  ZR, IN_STRING
	MOVD  ZR, PENDING
	MOVB  ZR, ret+32(FP)
	FMOVQ tables_spaces(TABLES), F16

block:
	IF_PARTIAL(tail)
	LOAD(BLOCK)

loaded:
	EQUAL(0x22, QUOTES)
	ANY_EQUAL(0x5C, R1)
	ORR  PENDING, R1
	CBNZ R1, escapes

strings:
	PARITY(QUOTES, IN_STRING, R3)
	LOW_NIBBLES
	LOOKUP(V16)
	COMBINE(VCMEQ, V0, V1, V2, V3)
	MASK(FOUND)
	BIC  R3, FOUND
	IN_SET(tables_markup(MARKUP), R1)
	ORR  R1, FOUND
	CBNZ FOUND, finish
	ANY_EQUAL(0xE2, R1)
	CBNZ R1, leads

advance:
	ADD  $64, BLOCK
	CMP  END, BLOCK
	BLO  block
	MOVD $1, R0
	MOVB R0, ret+32(FP)

finish:
	RET

leads:
	EQUAL(0xE2, FOUND)

lead:
	LOWEST(FOUND, R1)
	ADD   BLOCK, R1
	ADD   $2, R1
	CMP   END, R1
	BHS   finish
	MOVHU -1(R1), R2
	ORR   $0x0100, R2
	MOVD  $0xA980, R1
	CMP   R1, R2
	BEQ   finish
	CLEAR_LOWEST(FOUND)
	CBNZ FOUND, lead
	B    advance

tail:
	LOAD_TAIL
	B loaded

escapes:
	ESCAPES(PENDING, QUOTES, UNUSED, FOUND)
	B strings
