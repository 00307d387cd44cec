// Macros for the NEON kernels, which follow those for amd64: the reasons are
// given there. The block is in V0 to V3, comparisons go to V8 to V11, and V4 to
// V15 are scratch. R0 to R3 are scratch too.

#define TABLES R26
#define BLOCK  R25
#define END    R24

#define V_WEIGHTS V31 // each byte's bit in a mask
#define V_NIBBLE  V30
#define V_ROWS    V29 // setRows, with zeros for bytes above ASCII
#define V_BEFORE  V28 // the end of the previous block, for UTF-8

#define BEGIN(base, length) \
	MOVD  ·constants(SB), TABLES;      \
	MOVD  base, BLOCK;                 \
	MOVD  length, END;                 \
	ADD   BLOCK, END;                  \
	FMOVQ tables_setRows(TABLES), F31; \
	FMOVD tables_setRows(TABLES), F29; \
	VMOVI $15, V_NIBBLE.B16

#define LOAD(p)  VLD1 (p), [V0.B16, V1.B16, V2.B16, V3.B16]
#define STORE(p) VST1 [V0.B16, V1.B16, V2.B16, V3.B16], (p)

// IF_PARTIAL jumps if less than a block is left.
#define IF_PARTIAL(label) SUB BLOCK, END, R0; CMP $64, R0; BLT label

#define LANE(offset, f) \
	MOVB  (tables_tailBack+48-offset)(R1), R2; \
	ADD   BLOCK, R2;                           \
	FMOVQ offset(R2), f

// LOAD_TAIL loads the fewer than 64 bytes that are left, and zeros after them.
#define LOAD_TAIL \
	SUB   BLOCK, END, R0;                  \
	ADD   R0, TABLES, R1;                  \
	LANE(0, F0);                           \
	LANE(16, F1);                          \
	LANE(32, F2);                          \
	LANE(48, F3);                          \
	ADD   R0<<5, TABLES, R1;               \
	FMOVQ (tables_tailSlide+1024)(R1), F8; \
	FMOVQ (tables_tailSlide+1040)(R1), F9; \
	FMOVQ tables_tailSlide(R1), F10;       \
	FMOVQ (tables_tailSlide+16)(R1), F11;  \
	VTBL  V8.B16, [V0.B16], V0.B16;        \
	VTBL  V9.B16, [V1.B16], V1.B16;        \
	VTBL  V10.B16, [V2.B16], V2.B16;       \
	VTBL  V11.B16, [V3.B16], V3.B16

// EACH applies an instruction to the block and one more vector.
#define EACH(op, v, a, b, c, d) \
	op v.B16, V0.B16, a.B16; \
	op v.B16, V1.B16, b.B16; \
	op v.B16, V2.B16, c.B16; \
	op v.B16, V3.B16, d.B16

#define COMPARE(op, v) EACH(op, v, V8, V9, V10, V11)

// COMBINE applies an instruction to the comparison and four more vectors.
#define COMBINE(op, a, b, c, d) \
	op a.B16, V8.B16, V8.B16;   \
	op b.B16, V9.B16, V9.B16;   \
	op c.B16, V10.B16, V10.B16; \
	op d.B16, V11.B16, V11.B16

// MASK turns the comparison into a bit for each byte.
#define MASK(mask) \
	COMBINE(VAND, V_WEIGHTS, V_WEIGHTS, V_WEIGHTS, V_WEIGHTS); \
	VADDP V9.B16, V8.B16, V8.B16;    \
	VADDP V11.B16, V10.B16, V10.B16; \
	VADDP V10.B16, V8.B16, V8.B16;   \
	VADDP V8.B16, V8.B16, V8.B16;    \
	VMOV  V8.D[0], mask

// ANY_BITS yields the OR of the eight words of four vectors. It clobbers R0.
#define ANY_BITS(a, b, c, d, out) \
	VORR a.B16, b.B16, V8.B16;    \
	VORR c.B16, d.B16, V10.B16;   \
	VORR V10.B16, V8.B16, V8.B16; \
	VMOV V8.D[0], R0;             \
	VMOV V8.D[1], out;            \
	ORR  R0, out

#define EQUAL(c, mask)    VMOVI $c, V12.B16; COMPARE(VCMEQ, V12); MASK(mask)
#define ANY_EQUAL(c, out) VMOVI $c, V12.B16; COMPARE(VCMEQ, V12); ANY_BITS(V8, V9, V10, V11, out)
#define NOT_CONTROL(mask) VMOVI $0xE0, V12.B16; COMPARE(VCMTST, V12); MASK(mask)
#define NON_ASCII(mask)   VMOVI $0x80, V12.B16; COMPARE(VCMTST, V12); MASK(mask)
#define ANY_NON_ASCII(out) ANY_BITS(V0, V1, V2, V3, out); AND $0x8080808080808080, out

#define LOW_NIBBLES EACH(VAND, V_NIBBLE, V4, V5, V6, V7)

// LOOKUP puts the table's entries for LOW_NIBBLES in the comparison.
#define LOOKUP(table) \
	VTBL V4.B16, [table.B16], V8.B16;  \
	VTBL V5.B16, [table.B16], V9.B16;  \
	VTBL V6.B16, [table.B16], V10.B16; \
	VTBL V7.B16, [table.B16], V11.B16

#define ROW(in, out) VUSHR $4, in.B16, out.B16; VTBL out.B16, [V_ROWS.B16], out.B16

// IN_SET yields the members of a set of ASCII bytes.
#define IN_SET(set, mask) \
	FMOVQ set, F12;                      \
	LOW_NIBBLES;                         \
	LOOKUP(V12);                         \
	ROW(V0, V12);                        \
	ROW(V1, V13);                        \
	ROW(V2, V14);                        \
	ROW(V3, V15);                        \
	COMBINE(VCMTST, V12, V13, V14, V15); \
	MASK(mask)

// STOPS yields quotes, backslashes and control bytes.
#define STOPS(mask) IN_SET(tables_mustEscape(TABLES), mask)

#define LOWEST(mask, index) RBIT mask, index; CLZ index, index

// CLEAR_LOWEST clobbers R0.
#define CLEAR_LOWEST(mask) SUB $1, mask, R0; AND R0, mask

// UP_TO_LOWEST yields the lowest bit of mask and all below it.
#define UP_TO_LOWEST(mask, out) SUB $1, mask, out; EOR mask, out

// PARITY yields the bytes from each opening quote up to the closing one. inString
// carries that between blocks. It uses shifts, since not every processor has PMULL.
#define PARITY(quotes, inString, out) \
	EOR quotes<<1, quotes, out; \
	EOR out<<2, out;            \
	EOR out<<4, out;            \
	EOR out<<8, out;            \
	EOR out<<16, out;           \
	EOR out<<32, out;           \
	EOR inString, out;          \
	ASR $63, out, inString

// ESCAPES is as in common_amd64.h.
#define ESCAPES(pending, quotes, good, starts) \
	EQUAL(0x5C, starts);                       \
	BIC  pending>>4, starts, R0;               \
	LSL  $1, R0, R1;                           \
	ORR  $0xAAAAAAAAAAAAAAAA, R1;              \
	SUB  R0, R1;                               \
	EOR  $0xAAAAAAAAAAAAAAAA, R1;              \
	ORR  pending>>4, starts, R3;               \
	EOR  R1, R3;                               \
	AND  R1, starts;                           \
	BIC  R3, quotes;                           \
	IN_SET(tables_escapeLetters(TABLES), R0);  \
	BIC  R0, R3, R0;                           \
	BIC  R0, good;                             \
	EQUAL(0x75, R0);                           \
	AND  R0, R3;                               \
	AND  $15, pending, R1;                     \
	LSR  $63, starts, pending;                 \
	LSL  $4, pending;                          \
	ORR  R1, R3, R0;                           \
	CBZ  R0, escapesChecked;                   \
	ORR  R3<<1, R3, R0;                        \
	ORR  R0<<1, R1;                            \
	ORR  R0<<3, R1;                            \
	LSR  $60, R3;                              \
	ORR  R3<<1, R3;                            \
	ORR  R3<<2, R3;                            \
	ORR  R3>>3, pending;                       \
	IN_SET(tables_hexDigits(TABLES), R0);      \
	BIC  R0, R1, R0;                           \
	BIC  R0, good;                             \
escapesChecked:

// UTF8_START takes V16 to V24 for constants.
#define UTF8_START \
	VMOVI $0, V_BEFORE.B16;               \
	FMOVQ tables_firstHigh(TABLES), F16;  \
	FMOVQ tables_firstLow(TABLES), F17;   \
	FMOVQ tables_secondHigh(TABLES), F18; \
	VMOVI $0xE0, V19.B16;                 \
	VMOVI $0xF0, V20.B16;                 \
	VMOVI $0x80, V21.B16;                 \
	VMOVI $0xE2, V22.B16;                 \
	VMOVI $0xA9, V23.B16;                 \
	VMOVI $1, V24.B16

#define UTF8_NEXT VMOV V3.B16, V_BEFORE.B16

// LANE_UTF8 leaves out zero if in is valid, and the bytes that come one and two
// before those of in in V4 and V5.
#define LANE_UTF8(before, in, out) \
	VEXT  $15, in.B16, before.B16, V4.B16; \
	VEXT  $14, in.B16, before.B16, V5.B16; \
	VEXT  $13, in.B16, before.B16, V6.B16; \
	VUSHR $4, V4.B16, out.B16;             \
	VTBL  out.B16, [V16.B16], out.B16;     \
	VAND  V_NIBBLE.B16, V4.B16, V7.B16;    \
	VTBL  V7.B16, [V17.B16], V7.B16;       \
	VAND  V7.B16, out.B16, out.B16;        \
	VUSHR $4, in.B16, V7.B16;              \
	VTBL  V7.B16, [V18.B16], V7.B16;       \
	VAND  V7.B16, out.B16, out.B16;        \
	VUMIN V19.B16, V5.B16, V7.B16;         \
	VCMEQ V19.B16, V7.B16, V7.B16;         \
	VUMIN V20.B16, V6.B16, V6.B16;         \
	VCMEQ V20.B16, V6.B16, V6.B16;         \
	VORR  V6.B16, V7.B16, V7.B16;          \
	VAND  V21.B16, V7.B16, V7.B16;         \
	VEOR  V7.B16, out.B16, out.B16

// LANE_VERBATIM is LANE_UTF8 that also refuses U+2028 and U+2029.
#define LANE_VERBATIM(before, in, out) \
	LANE_UTF8(before, in, out);    \
	VORR  V24.B16, in.B16, V6.B16; \
	VCMEQ V23.B16, V6.B16, V6.B16; \
	VCMEQ V21.B16, V4.B16, V4.B16; \
	VCMEQ V22.B16, V5.B16, V5.B16; \
	VAND  V4.B16, V5.B16, V4.B16;  \
	VAND  V4.B16, V6.B16, V4.B16;  \
	VORR  V4.B16, out.B16, out.B16

// CHECK applies one of those two to the block, and jumps to invalid on an
// error. unfinished says whether the last block ended in a non-ASCII byte.
#define CHECK(lane, unfinished, invalid) \
	ANY_NON_ASCII(R1);              \
	ORR  unfinished, R1;            \
	CBZ  R1, checked;               \
	lane(V_BEFORE, V0, V8);         \
	lane(V0, V1, V9);               \
	lane(V1, V2, V10);              \
	lane(V2, V3, V11);              \
	ANY_BITS(V8, V9, V10, V11, R1); \
	CBNZ R1, invalid;               \
	VMOV V3.D[1], unfinished;       \
	LSR  $63, unfinished;           \
checked:                            \
	UTF8_NEXT
