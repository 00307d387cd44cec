//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The kernels for AVX2. The block is in Y0 and Y1, and Y2 to Y9 are scratch.
// R15 points to the tables. A macro that yields a mask, one bit for each byte of
// the block, clobbers CX and the flags.

#define LOAD(mem)  VMOVDQU mem, Y0; VMOVDQU 32+mem, Y1
#define STORE(mem) VMOVDQU Y0, mem; VMOVDQU Y1, 32+mem

// LOAD_TAIL loads the fewer than 64 bytes from SI to end, and zeros after them.
// Each lane is read from as far back as keeps it inside the input, and then slid
// into place. It clobbers AX, BX and CX.
#define LOAD_TAIL(end) \
	MOVQ        end, CX;                             \
	SUBQ        SI, CX;                              \
	MOVBQSX     tables_tailBack+48(R15)(CX*1), AX;   \
	MOVBQSX     tables_tailBack+32(R15)(CX*1), BX;   \
	VMOVDQU     (SI)(AX*1), X0;                      \
	VINSERTI128 $1, 16(SI)(BX*1), Y0, Y0;            \
	MOVBQSX     tables_tailBack+16(R15)(CX*1), AX;   \
	MOVBQSX     tables_tailBack(R15)(CX*1), BX;      \
	VMOVDQU     32(SI)(AX*1), X1;                    \
	VINSERTI128 $1, 48(SI)(BX*1), Y1, Y1;            \
	SHLL        $5, CX;                              \
	VPSHUFB     tables_tailSlide+1024(R15)(CX*1), Y0, Y0; \
	VPSHUFB     tables_tailSlide(R15)(CX*1), Y1, Y1

#define TOP_BITS(lo, hi, mask) \
	VPMOVMSKB lo, mask; \
	VPMOVMSKB hi, CX;   \
	SHLQ      $32, CX;  \
	ORQ       CX, mask

// APPLY yields the top bits of the results of an instruction.
#define APPLY(op, operand, mask) \
	op operand, Y0, Y2; \
	op operand, Y1, Y3; \
	TOP_BITS(Y2, Y3, mask)

#define EQUAL(vector, mask) APPLY(VPCMPEQB, vector(R15), mask)
#define NOT_CONTROL(mask)   APPLY(VPADDUSB, tables_controlBias(R15), mask)
#define NON_ASCII(mask)     TOP_BITS(Y0, Y1, mask)

// ANY_EQUAL yields a mask that is zero if EQUAL's would be.
#define ANY_EQUAL(vector, mask) \
	VPCMPEQB  vector(R15), Y0, Y2; \
	VPCMPEQB  vector(R15), Y1, Y3; \
	VPOR      Y2, Y3, Y2;          \
	VPMOVMSKB Y2, mask

// Flipping bit 1 puts the quote right after the controls.
#define HALF_STOPS(in, out) \
	VPXOR    tables_secondBit(R15), in, out; \
	VPSUBUSB tables_blank(R15), out, out;    \
	VPCMPEQB Y5, out, out;                   \
	VPCMPEQB tables_backslash(R15), in, Y4;  \
	VPOR     Y4, out, out

// STOPS yields quotes, backslashes and control bytes.
#define STOPS(mask) \
	VPXOR Y5, Y5, Y5;   \
	HALF_STOPS(Y0, Y2); \
	HALF_STOPS(Y1, Y3); \
	TOP_BITS(Y2, Y3, mask)

// CLASSES_START loads the tables for SPACES, OPERATORS, CLASS_A and CLASS_B.
#define CLASSES_START \
	VMOVDQU tables_spaces(R15), Y12;    \
	VMOVDQU tables_operators(R15), Y13; \
	VMOVDQU tables_classA(R15), Y14;    \
	VMOVDQU tables_classB(R15), Y15

// MATCH compares lo and hi with the table's entries for the block's low nibbles.
#define MATCH(table, lo, hi, mask) \
	VPSHUFB  Y0, table, Y2; \
	VPSHUFB  Y1, table, Y3; \
	VPCMPEQB lo, Y2, Y2;    \
	VPCMPEQB hi, Y3, Y3;    \
	TOP_BITS(Y2, Y3, mask)

#define SPACES(mask) MATCH(Y12, Y0, Y1, mask)

// OPERATORS sets the bit that turns square brackets into braces, and must come
// before CLASS_A and CLASS_B. All three therefore take in some control bytes.
#define OPERATORS(mask) \
	VPOR tables_blank(R15), Y0, Y4; \
	VPOR tables_blank(R15), Y1, Y5; \
	MATCH(Y13, Y4, Y5, mask)

#define CLASS_A(mask) MATCH(Y14, Y4, Y5, mask)
#define CLASS_B(mask) MATCH(Y15, Y4, Y5, mask)

#define HIGH_NIBBLES(in, out) VPSRLW $4, in, out; VPAND tables_nibble(R15), out, out

#define HALF_IN_SET(in, out) \
	HIGH_NIBBLES(in, out);  \
	VPSHUFB  out, Y5, out;  \
	VPSHUFB  in, Y4, Y6;    \
	VPAND    out, Y6, Y6;   \
	VPCMPEQB out, Y6, out

// IN_SET yields the members of a set of ASCII bytes.
#define IN_SET(set, mask) \
	VMOVDQU set, Y4;                 \
	VMOVDQU tables_setRows(R15), Y5; \
	HALF_IN_SET(Y0, Y2);             \
	HALF_IN_SET(Y1, Y3);             \
	TOP_BITS(Y2, Y3, mask)

// The UTF-8 macros keep the end of the previous block in Y10.
#define UTF8_START VPXOR Y10, Y10, Y10
#define UTF8_NEXT  VMOVDQA Y1, Y10

#define LOOKUP(table, nibbles) VMOVDQU table(R15), Y7; VPSHUFB nibbles, Y7, nibbles

// HALF_UTF8 leaves out zero if in is valid, and the bytes that come one and two
// before those of in in Y2 and Y3.
#define HALF_UTF8(before, in, out) \
	VPERM2I128 $0x21, in, before, Y4;          \
	VPALIGNR   $15, Y4, in, Y2;                \
	VPALIGNR   $14, Y4, in, Y3;                \
	VPALIGNR   $13, Y4, in, Y4;                \
	HIGH_NIBBLES(Y2, out);                     \
	LOOKUP(tables_firstHigh, out);             \
	VPAND      tables_nibble(R15), Y2, Y5;     \
	LOOKUP(tables_firstLow, Y5);               \
	HIGH_NIBBLES(in, Y6);                      \
	LOOKUP(tables_secondHigh, Y6);             \
	VPAND      Y5, out, out;                   \
	VPAND      Y6, out, out;                   \
	VPSUBUSB   tables_thirdBias(R15), Y3, Y5;  \
	VPSUBUSB   tables_fourthBias(R15), Y4, Y4; \
	VPOR       Y4, Y5, Y5;                     \
	VPAND      tables_topBit(R15), Y5, Y5;     \
	VPXOR      Y5, out, out

#define HALF_SEPARATORS(in, out) \
	VPOR     tables_lowBit(R15), in, Y4;       \
	VPCMPEQB tables_separator+128(R15), Y4, Y4; \
	VPCMPEQB tables_separator+64(R15), Y2, Y2; \
	VPCMPEQB tables_separator(R15), Y3, Y3;    \
	VPAND    Y2, Y3, Y2;                       \
	VPAND    Y2, Y4, Y2;                       \
	VPOR     Y2, out, out

// CHECK_UTF8 sets the zero flag if the block is valid as far as it goes.
#define CHECK_UTF8 \
	HALF_UTF8(Y10, Y0, Y8); \
	HALF_UTF8(Y0, Y1, Y9);  \
	VPOR   Y8, Y9, Y8;      \
	VPTEST Y8, Y8

// CHECK_VERBATIM is CHECK_UTF8 that also refuses U+2028 and U+2029.
#define CHECK_VERBATIM \
	HALF_UTF8(Y10, Y0, Y8);  \
	HALF_SEPARATORS(Y0, Y8); \
	HALF_UTF8(Y0, Y1, Y9);   \
	HALF_SEPARATORS(Y1, Y9); \
	VPOR   Y8, Y9, Y8;       \
	VPTEST Y8, Y8

#include "common_amd64.h"

TEXT ·tokensAVX2(SB), NOSPLIT, $88-72
#include "tokens_amd64.h"

TEXT ·stringBodyAVX2(SB), NOSPLIT, $0-42
#include "string_amd64.h"

TEXT ·isCompactAVX2(SB), NOSPLIT, $8-33
#include "compact_amd64.h"

TEXT ·plainAVX2(SB), NOSPLIT, $0-40
#include "plain_amd64.h"

TEXT ·validUTF8AVX2(SB), NOSPLIT, $0-25
#include "utf8_amd64.h"

TEXT ·escapeAVX2(SB), NOSPLIT, $128-65
#include "escape_amd64.h"

TEXT ·unescapeAVX2(SB), NOSPLIT, $128-73
#include "unescape_amd64.h"
