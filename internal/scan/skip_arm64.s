//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This kernel follows the one for amd64, where the reasons are given.

#define SEARCH R0
#define BASE R1
#define END R2
#define LAST R3 // the last whole block
#define BLOCK R4
#define DEPTH R5
#define IN_STRING R6
#define STRIDE R7 // 64, or 65 if an escape reaches into the next block
#define QUOTES R8
#define OPENS R9
#define CLOSES R10
#define SHIFT R11 // bytes loaded before the block: 0 until the last
#define KEY R12
#define KEY_LEN R13
#define STRINGS R14
#define MARKS R15
#define LEVEL R16
#define COMMAS R17

// The block is in V0 to V3, its table indexes in V4 to V7, and comparisons go to
// V8 to V11.
#define INDEX(bytes, index) \
	VUMIN V20.B16, bytes.B16, index.B16 \
	VAND  V16.B16, index.B16, index.B16

#define COMPARE(p, q, r, s) \
	VCMEQ p.B16, V0.B16, V8.B16  \
	VCMEQ q.B16, V1.B16, V9.B16  \
	VCMEQ r.B16, V2.B16, V10.B16 \
	VCMEQ s.B16, V3.B16, V11.B16

// GATHER weighs each byte of a comparison by its place, and adds neighbours
// until eight bytes are left.
#define GATHER(r) \
	VAND  V23.B16, V8.B16, V8.B16   \
	VAND  V23.B16, V9.B16, V9.B16   \
	VAND  V23.B16, V10.B16, V10.B16 \
	VAND  V23.B16, V11.B16, V11.B16 \
	VADDP V9.B16, V8.B16, V8.B16    \
	VADDP V11.B16, V10.B16, V10.B16 \
	VADDP V10.B16, V8.B16, V8.B16   \
	VADDP V8.B16, V8.B16, V8.B16    \
	FMOVD F8, r

#define LOOK_UP(table, r) \
	VTBL V4.B16, [table.B16], V8.B16  \
	VTBL V5.B16, [table.B16], V9.B16  \
	VTBL V6.B16, [table.B16], V10.B16 \
	VTBL V7.B16, [table.B16], V11.B16 \
	COMPARE(V8, V9, V10, V11)         \
	GATHER(r)

#define CLASSIFY(p) \
	VLD1 (p), [V0.B16, V1.B16, V2.B16, V3.B16] \
	INDEX(V0, V4)                              \
	INDEX(V1, V5)                              \
	INDEX(V2, V6)                              \
	INDEX(V3, V7)                              \
	LOOK_UP(V18, OPENS)                        \
	LOOK_UP(V19, CLOSES)                       \
	AND OPENS, CLOSES, QUOTES                  \
	EOR QUOTES, OPENS                          \
	EOR QUOTES, CLOSES

#define FIND_STRINGS \
	EOR QUOTES<<1, QUOTES, STRINGS    \
	EOR STRINGS<<2, STRINGS, STRINGS  \
	EOR STRINGS<<4, STRINGS, STRINGS  \
	EOR STRINGS<<8, STRINGS, STRINGS  \
	EOR STRINGS<<16, STRINGS, STRINGS \
	EOR STRINGS<<32, STRINGS, STRINGS \
	EOR IN_STRING, STRINGS

#define COUNT(mask, r) \
	FMOVD   mask, F12      \
	VCNT    V12.B8, V12.B8 \
	VUADDLV V12.B8, V12    \
	FMOVD   F12, r

#define LOWEST(mask, r) RBIT mask, r; CLZ r, r
#define DROP_LOWEST(mask) SUB $1, mask, R19; AND R19, mask, mask

// func searchNEON(s *search, data []byte, limit int) Stop
TEXT ·searchNEON(SB), NOSPLIT, $0-48
	MOVD s+0(FP), SEARCH
	MOVD data_base+8(FP), BASE
	MOVD data_len+16(FP), END
	MOVD limit+32(FP), LAST
	ADD  BASE, END
	ADD  BASE, LAST
	SUB  $64, LAST
	MOVD search_pos(SEARCH), BLOCK
	ADD  BASE, BLOCK
	MOVD search_depth(SEARCH), DEPTH
	MOVD search_commas(SEARCH), COMMAS
	MOVD search_inString(SEARCH), IN_STRING
	MOVD $64, STRIDE
	MOVD search_key(SEARCH), KEY
	MOVD (search_key+8)(SEARCH), KEY_LEN
	MOVD ZR, SHIFT

	MOVD  $·searchClasses(SB), R19
	VLD1.P 32(R19), [V18.B16, V19.B16]
	VLD1  (R19), [V24.B16]
	VMOVI $0x0F, V16.B16
	VMOVI $0x5C, V17.B16
	VMOVI $const_searchClamp, V20.B16
	VMOVI $0x2C, V21.B16
	VMOVI $0x2C, V22.B16
	MOVD  $0x8040201008040201, R19
	VDUP  R19, V23.D2
	CBZ   KEY_LEN, start
	VLD1R (KEY), [V21.B16]
	VMOVI $0x5C, V22.B16

start:
	CMP LAST, BLOCK
	BHI tail

block:
	CLASSIFY(BLOCK)
	FIND_STRINGS
	ORR OPENS, CLOSES, R19
	TST STRINGS, R19
	BNE unusual
	LOOK_UP(V24, R19)
	BIC  STRINGS, R19
	CBNZ R19, stray

count:
	ASR $63, STRINGS, IN_STRING
	SUB OPENS, CLOSES, R19
	AND CLOSES, R19
	COUNT(R19, R19)
	CMP DEPTH, R19
	BHS shallow
	COUNT(OPENS, R19)
	COUNT(CLOSES, R20)
	ADD R19, DEPTH
	SUB R20, DEPTH

next:
	ADD  STRIDE, BLOCK
	MOVD $64, STRIDE
	CMP  LAST, BLOCK
	BLS  block

tail:
	ADD $64, LAST, R19
	CMP END, R19
	BNE pause
	CMP END, BLOCK
	BHS exhausted
	SUB LAST, BLOCK, SHIFT
	CLASSIFY(LAST)
	LSR SHIFT, QUOTES
	LSR SHIFT, OPENS
	LSR SHIFT, CLOSES

unusual:
	COMPARE(V17, V17, V17, V17)
	GATHER(R19)
	LSR  SHIFT, R19
	LSL  $1, R19, R20
	ORR  $0xAAAAAAAAAAAAAAAA, R20
	SUB  R19, R20
	EOR  $0xAAAAAAAAAAAAAAAA, R20
	BIC  R20, QUOTES
	AND  R19, R20
	LSR  $63, R20
	ADD  R20, STRIDE
	FIND_STRINGS
	LOOK_UP(V24, R19)
	LSR  SHIFT, R19
	BIC  STRINGS, R19
	CBNZ R19, stray
	BIC  STRINGS, OPENS
	BIC  STRINGS, CLOSES
	B    count

shallow:
	COMPARE(V21, V21, V21, V21)
	VCMEQ V22.B16, V0.B16, V4.B16
	VCMEQ V22.B16, V1.B16, V5.B16
	VCMEQ V22.B16, V2.B16, V6.B16
	VCMEQ V22.B16, V3.B16, V7.B16
	VORR  V4.B16, V8.B16, V8.B16
	VORR  V5.B16, V9.B16, V9.B16
	VORR  V6.B16, V10.B16, V10.B16
	VORR  V7.B16, V11.B16, V11.B16
	GATHER(MARKS)
	LSR   SHIFT, MARKS
	BIC   STRINGS, MARKS, R19
	LSR   $1, MARKS
	ORR   $0x8000000000000000, MARKS
	AND   STRINGS, QUOTES
	AND   QUOTES, MARKS
	CMP   $0, KEY_LEN
	CSEL  EQ, R19, MARKS, MARKS

	MOVD  search_anyBracket(SEARCH), R19
	AND   OPENS, R19
	ORR   R19, CLOSES
	CMP   $0, DEPTH
	CSETM EQ, LEVEL
	ORR   CLOSES, OPENS
	CBZ   OPENS, marks

bracket:
	NEG  OPENS, R19
	AND  OPENS, R19
	MOVD DEPTH, R20
	SUB  $1, DEPTH, R21
	TST  R19, CLOSES
	CSINC NE, R21, DEPTH, DEPTH
	TBNZ $63, DEPTH, closing
	ADD  DEPTH, R20
	NEG  R19, R21
	EOR  LEVEL, R21
	CMP  $1, R20
	CSEL EQ, R21, LEVEL, LEVEL
	EOR  R19, OPENS
	CBNZ OPENS, bracket

marks:
	AND  LEVEL, MARKS
	CBZ  MARKS, marked
	CBNZ KEY_LEN, candidate
	COUNT(MARKS, R19)
	CMP  COMMAS, R19
	BGE  comma
	SUB  R19, COMMAS

marked:
	CBZ  OPENS, next
	MOVD OPENS, MARKS
	MOVD $const_AtClose, R20
	B    found

closing:
	SUB $1, R19
	AND R19, LEVEL
	B   marks

earlierComma:
	DROP_LOWEST(MARKS)

comma:
	SUB  $1, COMMAS
	CBNZ COMMAS, earlierComma
	MOVD $const_AtComma, R20
	B    found

candidate:
	LOWEST(MARKS, R21)
	ADD  BLOCK, R21
	ADD  $1, R21
	ADD  KEY_LEN, R21, R19
	CMP  END, R19
	BHS  miss
	MOVD ZR, R22

compareWord:
	ADD  $8, R22, R19
	CMP  KEY_LEN, R19
	BHI  compareByte
	MOVD (R21)(R22), R19
	MOVD (KEY)(R22), R20
	EOR  R20, R19
	CBNZ R19, wordDiffers
	ADD  $8, R22
	B    compareWord

nextByte:
	MOVBU (R21)(R22), R19
	MOVBU (KEY)(R22), R20
	CMP   R20, R19
	BNE   differs
	ADD   $1, R22

compareByte:
	CMP   KEY_LEN, R22
	BNE   nextByte
	MOVBU (R21)(R22), R19
	CMP   $0x22, R19
	BNE   miss
	MOVD  $const_AtKey, R20
	B     found

wordDiffers:
	LOWEST(R19, R19)
	ADD R19>>3, R22

differs:
	MOVBU (R21)(R22), R19
	CMP   $0x5C, R19
	BEQ   escape

miss:
	DROP_LOWEST(MARKS)
	CBNZ MARKS, candidate
	B    marked

stray:
	MOVD $const_AtStray, R20
	B    save

exhausted:
	MOVD END, BLOCK

pause:
	MOVD $const_AtEnd, R20

save:
	MOVD DEPTH, search_depth(SEARCH)
	MOVD IN_STRING, search_inString(SEARCH)
	B    position

escape:
	MOVD $const_AtEscape, R20

found:
	LOWEST(MARKS, R19)
	ADD R19, BLOCK

position:
	SUB  BASE, BLOCK
	MOVD BLOCK, search_pos(SEARCH)
	MOVD COMMAS, search_commas(SEARCH)
	MOVD R20, ret+40(FP)
	RET
