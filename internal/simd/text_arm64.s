//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// These kernels follow string_amd64.h, plain_amd64.h and utf8_amd64.h.

#define FOUND        R4
#define HIGH         R5
#define HIGH_SEEN    R6
#define ESCAPES_SEEN R7
#define ESCAPE_STATE R8
#define STARTS       R9
#define GOOD         R10
#define SAFE         R11 // where the pending escape starts

TEXT ·StringBody(SB), NOSPLIT, $0-42
	BEGIN(data_base+0(FP), data_len+8(FP))
	MOVD i+24(FP), R0
	ADD  R0, BLOCK
	MOVD ZR, HIGH_SEEN
	MOVD ZR, ESCAPES_SEEN
	MOVD ZR, ESCAPE_STATE

block:
	IF_PARTIAL(tail)
	LOAD(BLOCK)

loaded:
	NON_ASCII(HIGH)
	CBNZ  ESCAPE_STATE, escapes
	STOPS(FOUND)
	CBZ   FOUND, advance
	LOWEST(FOUND, R0)
	ADD   BLOCK, R0
	CMP   END, R0
	BHS   stop
	MOVBU (R0), R0
	CMP   $0x5C, R0
	BEQ   escapes

stop:
	UP_TO_LOWEST(FOUND, R0)
	AND R0, HIGH
	ORR HIGH, HIGH_SEEN
	LOWEST(FOUND, R0)
	ADD R0, BLOCK

finish:
	MOVD data_base+0(FP), R0
	SUB  R0, BLOCK
	MOVD BLOCK, next+32(FP)
	CMP  $0, ESCAPES_SEEN
	CSET NE, R0
	MOVB R0, escaped+40(FP)
	CMP  $0, HIGH_SEEN
	CSET NE, R0
	MOVB R0, nonASCII+41(FP)
	RET

tail:
	LOAD_TAIL
	B loaded

escapes:
	CMP  $0, ESCAPE_STATE
	CSEL EQ, BLOCK, SAFE, SAFE
	MOVD $-1, GOOD
	EQUAL(0x22, FOUND)
	ESCAPES(ESCAPE_STATE, FOUND, GOOD, STARTS)
	NOT_CONTROL(R0)
	ORN  R0, FOUND
	UP_TO_LOWEST(FOUND, R1)
	BIC  GOOD, R1, R0
	CBNZ R0, badEscape
	AND  STARTS, R1
	ORR  R1, ESCAPES_SEEN
	CBNZ FOUND, stop
	CLZ  STARTS, R0
	ADD  $63, BLOCK, SAFE
	SUB  R0, SAFE

advance:
	ORR HIGH, HIGH_SEEN
	ADD $64, BLOCK
	B   block

badEscape:
	MOVD SAFE, BLOCK
	B    finish

TEXT ·Plain(SB), NOSPLIT, $0-40
	BEGIN(data_base+0(FP), data_len+8(FP))
	MOVD i+24(FP), R0
	ADD  R0, BLOCK

block:
	IF_PARTIAL(tail)
	LOAD(BLOCK)

loaded:
	IN_SET(tables_plain(TABLES), R1)
	MVN  R1, R1
	LOWEST(R1, R0)
	CBNZ R1, finish
	ADD  $64, BLOCK
	B    block

finish:
	ADD  R0, BLOCK
	MOVD data_base+0(FP), R0
	SUB  R0, BLOCK
	MOVD BLOCK, ret+32(FP)
	RET

tail:
	LOAD_TAIL
	B loaded

TEXT ·ValidUTF8(SB), NOSPLIT, $0-25
	BEGIN(data_base+0(FP), data_len+8(FP))
	UTF8_START
	MOVD ZR, HIGH

block:
	IF_PARTIAL(tail)
	LOAD(BLOCK)

loaded:
	CHECK(LANE_UTF8, HIGH, finish)
	ADD $64, BLOCK
	CMP END, BLOCK
	BLS block

finish:
	CMP  END, BLOCK
	CSET HI, R0
	MOVB R0, ret+24(FP)
	RET

tail:
	LOAD_TAIL
	B loaded
