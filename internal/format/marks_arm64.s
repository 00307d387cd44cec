//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "../simd/neon_arm64.h"

// This kernel follows marks_amd64.s, where the reasons are given.

#define OUT       R4
#define OFFSET    R5
#define LENGTH    R6
#define IN_STRING R7
#define CARRY     R8
#define ESCAPED   R9
#define IN_SPACE  R10
#define MARKS     R11
#define LEXER     R12

TEXT ·findMarksInBlocks(SB), NOSPLIT, $0-56
	MOVD  l+0(FP), LEXER
	MOVD  lexer_inString(LEXER), IN_STRING
	MOVD  lexer_escaped(LEXER), CARRY
	MOVD  list+8(FP), OUT
	MOVD  window_base+16(FP), BLOCK
	MOVD  window_len+24(FP), LENGTH
	MOVD  tables+40(FP), R0
	FMOVQ nibbleTables_space(R0), F16
	FMOVQ nibbleTables_punctuation(R0), F17
	VMOVI $0x20, V18.B16
	VMOVI $15, V_NIBBLE.B16
	MOVD  $0x8040201008040201, R0
	VDUP  R0, V_WEIGHTS.D2
	MOVD  ZR, OFFSET
	MOVD  ZR, IN_SPACE

block:
	LOAD(BLOCK)
	EQUAL(0x5C, R2)
	BIC CARRY, R2, R0
	LSL $1, R0, R1
	ORR $0xAAAAAAAAAAAAAAAA, R1
	SUB R0, R1
	EOR $0xAAAAAAAAAAAAAAAA, R1
	ORR CARRY, R2, ESCAPED
	EOR R1, ESCAPED
	AND R2, R1
	LSR $63, R1, CARRY

	EQUAL(0x22, R2)
	BIC ESCAPED, R2
	PARITY(R2, IN_STRING, R3)

	LOW_NIBBLES
	LOOKUP(V16)
	COMBINE(VCMEQ, V0, V1, V2, V3)
	MASK(R2)
	ORR R2<<1, IN_SPACE, R0
	LSR $63, R2, IN_SPACE
	BIC R0, R2, MARKS

	LOOKUP(V17)
	EACH(VORR, V18, V0, V1, V2, V3)
	COMBINE(VCMEQ, V0, V1, V2, V3)
	MASK(R2)
	ORR R2, MARKS
	BIC R3, MARKS
	CBZ MARKS, next

take:
	LOWEST(MARKS, R1)
	ADD    OFFSET, R1
	MOVH.P R1, 2(OUT)
	CLEAR_LOWEST(MARKS)
	CBNZ   MARKS, take

next:
	ADD $const_blockSize, BLOCK
	ADD $const_blockSize, OFFSET
	CMP LENGTH, OFFSET
	BLT block
	BEQ done
	LSR LENGTH, ESCAPED, CARRY
	AND $1, CARRY

done:
	MOVD IN_STRING, lexer_inString(LEXER)
	MOVD CARRY, lexer_escaped(LEXER)
	MOVD list+8(FP), R0
	SUB  R0, OUT
	LSR  $1, OUT
	MOVD OUT, ret+48(FP)
	RET
