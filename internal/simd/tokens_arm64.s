//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// This kernel follows tokens_amd64.h, where the reasons are given.

#define QUOTES    R4
#define OPERATORS R5
#define BRACKETS  R6
#define SCALARS   R7
#define ERRORS    R8
#define TOKENS    R9
#define CLASS_A   R10
#define CLASS_B   R11
#define OBJECTS   R12
#define DUE       R13

#define STACK          R14
#define CEILING        R15
#define IN_STRING      R16
#define ESCAPE_STATE   R17
#define GOOD_BLOCK     R19
#define GOOD_OPERATORS R20
#define GOOD_STACK     R21
#define CARRIES        R22 // a bit for each chain, as the C flag has it
#define OVER           R23 // not zero once the value is over

// The bits of CARRIES. A subtraction's C flag is set if there is no borrow, which
// is also how an Operator has it.
#define ENTRY     0
#define SEPARATOR 8
#define KEY       16
#define SCALAR    32
#define INTEGER   33
#define FRACTION  34
#define SIGN      35
#define ZERO      36

// CARRIED does an ADCS or SBCS as one link of a chain that spans all blocks.
#define CARRIED(op, chain, x, y, out) \
	UBFX $chain, CARRIES, $1, R0; \
	CMP  $1, R0;                  \
	op   x, y, out;               \
	CSET CS, R0;                  \
	BFI  $chain, R0, $1, CARRIES

// SHIFTED yields x moved up a bit, across blocks.
#define SHIFTED(chain, x, out) \
	UBFX $chain, CARRIES, $1, R0; \
	ORR  x<<1, R0, out;           \
	LSR  $63, x, R0;              \
	BFI  $chain, R0, $1, CARRIES

#define FOLLOWERS(x, chain, out) \
	EOR x, TOKENS, out;                \
	CARRIED(SBCS, chain, x, out, out); \
	BIC out, TOKENS, out

// FOLDED matches a table with the block as it is in V20 to V23, with square
// brackets turned into braces.
#define FOLDED(table, mask) LOOKUP(table); COMBINE(VCMEQ, V20, V21, V22, V23); MASK(mask)

// ENDS_SCALAR gives up unless the byte may follow a number or literal.
#define ENDS_SCALAR(c) ADD TABLES, c; MOVBU tables_endsScalar(c), c; CBZ c, finish

TEXT ·Tokens(SB), NOSPLIT, $0-72
	BEGIN(data_base+0(FP), data_len+8(FP))
	MOVD  i+24(FP), R0
	ADD   R0, BLOCK
	MOVD  stack+32(FP), STACK
	MOVD  ceiling+40(FP), CEILING
	MOVD  after+48(FP), CARRIES
	AND   $0xFFFFFF, CARRIES
	MOVD  ZR, IN_STRING
	MOVD  ZR, ESCAPE_STATE
	MOVD  ZR, OVER
	SUB   $1, BLOCK, GOOD_BLOCK
	MOVD  $1, GOOD_OPERATORS
	MOVD  STACK, GOOD_STACK
	FMOVQ tables_spaces(TABLES), F16
	FMOVQ tables_operators(TABLES), F17
	FMOVQ tables_classA(TABLES), F18
	FMOVQ tables_classB(TABLES), F19
	VMOVI $0x20, V24.B16

block:
	IF_PARTIAL(tail)
	LOAD(BLOCK)

loaded:
	EQUAL(0x22, QUOTES)
	NOT_CONTROL(ERRORS)
	ANY_EQUAL(0x5C, R1)
	ORR  ESCAPE_STATE, R1
	CBNZ R1, escapes

strings:
	PARITY(QUOTES, IN_STRING, R3)

	LOW_NIBBLES
	LOOKUP(V16)
	COMBINE(VCMEQ, V0, V1, V2, V3)
	MASK(SCALARS)
	BIC  R3, SCALARS, R0
	ORR  R0, ERRORS
	MVN  ERRORS, ERRORS
	ORR  R3, SCALARS
	ORR  QUOTES, SCALARS
	MVN  SCALARS, SCALARS
	AND  R3, QUOTES
	ORR  QUOTES, SCALARS, TOKENS
	CBZ  TOKENS, noTokens

operators:
	EACH(VORR, V24, V20, V21, V22, V23)
	FOLDED(V17, OPERATORS)
	FOLDED(V18, CLASS_A)
	FOLDED(V19, CLASS_B)
	AND  SCALARS, OPERATORS
	EOR  OPERATORS, SCALARS
	BIC  CLASS_B, OPERATORS, BRACKETS
	MOVD ZR, OBJECTS
	MOVD BRACKETS, R3
	CBZ  R3, grammar

bracket:
	LOWEST(R3, R1)
	MOVBU (BLOCK)(R1), R2
	ADD   R2<<3, TABLES, R0
	MOVD  tables_bracketFlip(R0), R0
	EOR   R0, STACK
	ADD   TABLES, R2
	MOVBU tables_bracketTurn(R2), R2
	NEG   R2, R2
	ROR   R2, STACK
	TST   CEILING, STACK
	BNE   finish
	AND   $1, STACK, R0
	LSL   R1, R0
	ORR   R0, OBJECTS
	CMP   $1, STACK
	BEQ   closed
	CLEAR_LOWEST(R3)
	CBNZ  R3, bracket

grammar:
	AND $1, GOOD_STACK, R0
	ADD OBJECTS<<1, R0
	SUB R0, BRACKETS, R0
	EOR R0, BRACKETS, OBJECTS

	AND OPERATORS, CLASS_A, R1 // opening brackets and commas
	FOLLOWERS(R1, ENTRY, DUE)
	BIC R1, BRACKETS, R2       // closing brackets
	BIC R2, DUE
	AND DUE, OBJECTS           // keys
	EOR BRACKETS, R2           // opening brackets
	EOR OPERATORS, BRACKETS    // commas and colons
	BIC R1, BRACKETS, R1       // colons

	BIC QUOTES, OBJECTS, R0
	ORR R0, ERRORS
	FOLLOWERS(OBJECTS, KEY, R3)
	EOR R1, R3
	ORR R3, ERRORS

	FOLLOWERS(BRACKETS, SEPARATOR, R3)
	ORR R3, DUE
	EOR QUOTES, DUE
	EOR R2, DUE
	SHIFTED(SCALAR, SCALARS, R1)
	BIC R1, SCALARS, TOKENS // the starts of numbers and literals
	EOR TOKENS, DUE
	ORR DUE, ERRORS
	ORR SCALARS, R1
	CBZ R1, noScalars

	BIC OPERATORS, CLASS_A     // digits
	BIC CLASS_A, CLASS_B, R3
	AND TOKENS, R3             // leading minus signs
	ORR R3, CLASS_A, R1
	BIC R1, TOKENS, DUE        // literals
	AND R1, TOKENS
	CARRIED(ADCS, INTEGER, TOKENS, R1, BRACKETS)
	BIC R1, BRACKETS, OBJECTS  // the bytes after integer parts
	EQUAL(0x2E, R2)
	AND OBJECTS, R2
	EOR R2, OBJECTS
	ORR R2, R3
	ORR R2, CLASS_A, R1
	CARRIED(ADCS, FRACTION, R2, R1, R2)
	BIC R1, R2                 // the bytes after fractions
	ORR R2, OBJECTS

	SHIFTED(SIGN, R3, R1)
	BIC  CLASS_A, R1, R0
	ORR  R0, ERRORS
	ORR  R1, TOKENS
	BIC  BRACKETS, TOKENS
	AND  CLASS_B, TOKENS
	AND  CLASS_A, TOKENS       // leading zeros
	SHIFTED(ZERO, TOKENS, R1)
	AND  CLASS_A, R1
	ORR  R1, ERRORS
	CBNZ ERRORS, finish
	AND  SCALARS, OBJECTS
	CBNZ OBJECTS, exponent

literals:
	CBZ   DUE, accept
	LOWEST(DUE, R1)
	ADD   BLOCK, R1
	MOVBU (R1), R2
	ADD   R2, TABLES, R3
	MOVBU tables_literalLength(R3), R3
	ADD   R3, R1
	CMP   END, R1
	BHS   finish
	ADD   R2<<2, TABLES, R2
	MOVWU tables_literalEnd(R2), R2
	MOVWU -4(R1), R3
	CMP   R2, R3
	BNE   finish
	MOVBU (R1), R2
	ENDS_SCALAR(R2)
	CLEAR_LOWEST(DUE)
	B     literals

noScalars:
	CBNZ ERRORS, finish

accept:
	CBZ  OPERATORS, advance
	MOVD BLOCK, GOOD_BLOCK
	MOVD OPERATORS, GOOD_OPERATORS
	MOVD STACK, GOOD_STACK

advance:
	ADD $64, BLOCK
	CBZ OVER, block

finish:
	CLZ  GOOD_OPERATORS, R0
	SUB  R0, GOOD_BLOCK
	MOVD data_base+0(FP), R0
	SUB  R0, GOOD_BLOCK
	ADD  $64, GOOD_BLOCK
	MOVD GOOD_BLOCK, next+56(FP)
	MOVD GOOD_STACK, nextStack+64(FP)
	RET

tail:
	LOAD_TAIL
	B loaded

noTokens:
	TBNZ $SCALAR, CARRIES, operators
	CBZ  ERRORS, advance
	B    finish

closed:
	UP_TO_LOWEST(R3, OVER)
	AND OVER, QUOTES
	AND OVER, OPERATORS
	AND OVER, BRACKETS
	AND OVER, SCALARS
	AND OVER, ERRORS
	AND OVER, TOKENS
	B   grammar

escapes:
	ESCAPES(ESCAPE_STATE, QUOTES, ERRORS, OPERATORS)
	B strings

exponent:
	LOWEST(OBJECTS, R1)
	ADD   BLOCK, R1
	MOVBU (R1), R2
	ORR   $0x20, R2
	CMP   $'e', R2
	BNE   finish
	ADD   $2, R1, R3
	CMP   END, R3
	BHS   finish
	MOVBU.W 1(R1), R2
	SUB   $'+', R2
	TST   $~2, R2 // plus or minus
	CSEL  EQ, R3, R1, R1
	MOVBU (R1), R2
	SUB   $'0', R2
	CMP   $9, R2
	BHI   finish

exponentDigit:
	ADD   $1, R1
	CMP   END, R1
	BHS   finish
	MOVBU (R1), R2
	SUB   $'0', R2, R3
	CMP   $9, R3
	BLS   exponentDigit
	ENDS_SCALAR(R2)
	CLEAR_LOWEST(OBJECTS)
	CBNZ  OBJECTS, exponent
	B     literals
