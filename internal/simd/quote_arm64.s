//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// These kernels follow escape_amd64.h and unescape_amd64.h.

#define OUT      R4
#define LAST_OUT R5 // the last place in the output to start a block
#define FOUND    R6
#define LENGTH   R7 // of the block
#define HIGH     R8
#define SET      R9
#define COPY     R10 // a copy of the block, with 64 readable bytes after it
#define AFTER    R11 // the end of the escape, in the block
#define TARGET   R12 // the start of the escape's output
#define RUNE     R13

// RECOPY copies the block again from an offset on.
#define RECOPY(offset) ADD offset, COPY, R0; LOAD(R0); ADD offset, OUT, R0; STORE(R0)

TEXT ·Escape(SB), NOSPLIT, $128-65
	BEGIN(src_base+24(FP), src_len+32(FP))
	MOVD  dst_base+0(FP), OUT
	MOVD  dst_len+8(FP), LAST_OUT
	ADD   OUT, LAST_OUT
	SUB   $64, LAST_OUT
	MOVBU html+40(FP), R0
	ADD   R0<<6, TABLES, SET
	MOVD  $copy-128(SP), COPY
	UTF8_START
	MOVD  ZR, HIGH
	MOVD  $64, LENGTH
	MOVB  ZR, done+64(FP)

block:
	CMP LAST_OUT, OUT
	BGT finish
	IF_PARTIAL(tail)
	LOAD(BLOCK)
	IN_SET(tables_mustEscape(SET), FOUND)

loaded:
	CHECK(LANE_VERBATIM, HIGH, finish)
	STORE(OUT)
	CBNZ FOUND, escapes

advance:
	ADD  LENGTH, BLOCK
	ADD  LENGTH, OUT
	CMP  $64, LENGTH
	BEQ  block
	MOVD $1, R0
	MOVB R0, done+64(FP)

finish:
	MOVD src_base+24(FP), R0
	SUB  R0, BLOCK
	MOVD BLOCK, next+48(FP)
	MOVD dst_base+0(FP), R0
	SUB  R0, OUT
	MOVD OUT, written+56(FP)
	RET

tail:
	LOAD_TAIL
	SUB  BLOCK, END, LENGTH
	IN_SET(tables_mustEscape(SET), FOUND)
	MOVD $-1, R0
	LSL  LENGTH, R0
	BIC  R0, FOUND
	B    loaded

escapes:
	FMOVD   FOUND, F8
	VCNT    V8.B8, V8.B8
	VUADDLV V8.B8, V8
	FMOVD   F8, R0
	ADD     R0<<2, R0
	ADD     LENGTH, R0
	ADD     OUT, R0
	CMP     LAST_OUT, R0
	BGT     finish
	STORE(COPY)

escape:
	LOWEST(FOUND, R1)
	MOVBU (BLOCK)(R1), R2
	ADD   R2<<3, TABLES, R2
	MOVD  tables_escapes(R2), R2
	MOVD  R2, (OUT)(R1)
	ADD   R2>>56, OUT
	ADD   $1, R1
	RECOPY(R1)
	CLEAR_LOWEST(FOUND)
	CBNZ  FOUND, escape
	B     advance

// HEX4 yields the value of four hexadecimal digits.
#define HEX4(mem, out) \
	MOVWU mem, out;             \
	REVW  out, out;             \
	LSRW  $6, out, R0;          \
	ANDW  $0x01010101, R0;      \
	ANDW  $0x0F0F0F0F, out;     \
	ADDW  R0<<3, R0;            \
	ADDW  R0, out;              \
	ORRW  out>>4, out;          \
	ANDW  $0x00FF00FF, out;     \
	ORRW  out>>8, out;          \
	ANDW  $0xFFFF, out

#define SPREAD(mask) AND $mask, RUNE, R0; ADD R0<<1, R0; ADD R0, RUNE

// PUT writes the n bytes of RUNE, with their markers, for an escape of that length.
#define PUT(n, markers, length) \
	MOVW $markers, R0;    \
	ORRW R0, RUNE;        \
	LSLW $(32-8*n), RUNE; \
	REVW RUNE, RUNE;      \
	MOVW RUNE, (TARGET);  \
	SUB  $(length-n), OUT; \
	ADD  $length, R1, AFTER

TEXT ·Unescape(SB), NOSPLIT, $128-73
	BEGIN(src_base+24(FP), src_len+32(FP))
	MOVD i+48(FP), R0
	ADD  R0, BLOCK
	MOVD dst_base+0(FP), OUT
	MOVD dst_len+8(FP), LAST_OUT
	ADD  OUT, LAST_OUT
	SUB  $const_UnescapeRoom, LAST_OUT
	MOVD $copy-128(SP), COPY
	MOVD ZR, HIGH

block:
	CMP  LAST_OUT, OUT
	BGT  finish
	IF_PARTIAL(tail)
	MOVD $64, LENGTH
	LOAD(BLOCK)

loaded:
	STORE(OUT)
	ANY_NON_ASCII(R1)
	ORR R1, HIGH
	EQUAL(0x5C, FOUND)
	CBZ FOUND, advance
	STORE(COPY)

escape:
	LOWEST(FOUND, R1)
	ADD   R1, OUT, TARGET
	ADD   R1, BLOCK, R3
	ADD   $2, R3
	CMP   END, R3
	BHI   cutShort
	MOVBU -1(R3), R2
	CMP   $'u', R2
	BEQ   unicode
	ADD   TABLES, R2
	MOVBU tables_unescapes(R2), R2
	MOVB  R2, (TARGET)
	ADD   $2, R1, AFTER
	SUB   $1, OUT

decoded:
	CMP  LENGTH, AFTER
	BHS  overrun
	RECOPY(AFTER)
	LSR  AFTER, FOUND
	LSL  AFTER, FOUND
	CBNZ FOUND, escape
	B    advance

overrun:
	MOVD AFTER, LENGTH

advance:
	ADD LENGTH, BLOCK
	ADD LENGTH, OUT
	CMP END, BLOCK
	BLO block
	B   finish

cutShort:
	ADD  R1, BLOCK
	MOVD TARGET, OUT

finish:
	MOVD src_base+24(FP), R0
	SUB  R0, BLOCK
	MOVD BLOCK, next+56(FP)
	MOVD dst_base+0(FP), R0
	SUB  R0, OUT
	MOVD OUT, written+64(FP)
	CMP  $0, HIGH
	CSET NE, R0
	MOVB R0, nonASCII+72(FP)
	RET

tail:
	LOAD_TAIL
	SUB BLOCK, END, LENGTH
	B   loaded

unicode:
	ADD $4, R3
	CMP END, R3
	BHI cutShort
	HEX4(-4(R3), RUNE)
	CMP $0x800, RUNE
	BLO narrow
	LSR $11, RUNE, R2
	CMP $(0xD800>>11), R2
	BEQ surrogate

threeBytes:
	SPREAD(0xFFC0)
	SPREAD(0x3C000)
	PUT(3, 0xE08080, 6)
	B decoded

narrow:
	CMP $0x80, RUNE
	BHS twoBytes
	PUT(1, 0, 6)
	B   decoded

twoBytes:
	SPREAD(0x7C0)
	PUT(2, 0xC080, 6)
	B decoded

surrogate:
	TBNZ  $10, RUNE, lone
	ADD   $6, R3
	CMP   END, R3
	BHI   cutShort
	MOVHU -6(R3), R2
	MOVD  $0x755C, R0 // \u
	CMP   R0, R2
	BNE   lone
	HEX4(-4(R3), R2)
	LSR   $10, R2, R0
	CMP   $(0xDC00>>10), R0
	BNE   lone
	AND   $0x3FF, RUNE
	AND   $0x3FF, R2
	ADD   RUNE<<10, R2, RUNE
	ADD   $0x10000, RUNE
	SPREAD(0x1FFFC0)
	SPREAD(0x7FC000)
	SPREAD(0x1C00000)
	PUT(4, 0xF0808080, 12)
	B     decoded

lone:
	MOVD $0xFFFD, RUNE
	B    threeBytes
