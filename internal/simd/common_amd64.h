// Macros that several kernels share, at every level.

// BEGIN points SI at the starting position and end at the end of the input.
#define BEGIN(base, length, start, end) \
	MOVQ ·constants(SB), R15; \
	MOVQ base, SI;            \
	MOVQ length, end;         \
	ADDQ SI, end;             \
	ADDQ start, SI

// ESCAPES finds and checks the escapes of the block.
//
// pending carries over between blocks: bits 0 to 3 are bytes that must be
// hexadecimal digits, and bit 4 says that the first byte is escaped. Escaped
// quotes are cleared from quotes, and bytes that spoil an escape from good.
// starts gets the backslashes that begin escapes. It clobbers AX, BX, CX and DX.
//
// Subtracting a run of backslashes from alternating bits flips the pattern
// along the run if it starts on an even bit, which tells escaping from escaped.
#define ESCAPES(pending, quotes, good, starts) \
	EQUAL(tables_backslash, starts);        \
	MOVQ  pending, DX;                      \
	SHRQ  $4, DX;                           \
	ANDNQ starts, DX, AX;                   \
	LEAQ  (AX)(AX*1), BX;                   \
	MOVQ  $0xAAAAAAAAAAAAAAAA, CX;          \
	ORQ   CX, BX;                           \
	SUBQ  AX, BX;                           \
	XORQ  CX, BX;                           \
	ORQ   starts, DX;                       \
	XORQ  BX, DX;                           \
	ANDQ  BX, starts;                       \
	ANDNQ quotes, DX, quotes;               \
	IN_SET(tables_escapeLetters(R15), AX);  \
	ANDNQ DX, AX, AX;                       \
	ANDNQ good, AX, good;                   \
	EQUAL(tables_letterU, AX);              \
	ANDQ  AX, DX;                           \
	MOVQ  pending, BX;                      \
	ANDL  $15, BX;                          \
	MOVQ  starts, AX;                       \
	SHRQ  $63, AX;                          \
	SHLL  $4, AX;                           \
	MOVQ  AX, pending;                      \
	MOVQ  DX, AX;                           \
	ORQ   BX, AX;                           \
	JEQ   escapesChecked;                   \
	IMUL3Q $30, DX, AX;                     \
	ORQ   AX, BX;                           \
	SHRQ  $60, DX;                          \
	IMUL3L $30, DX, DX;                     \
	SHRL  $4, DX;                           \
	ANDL  $15, DX;                          \
	ORQ   DX, pending;                      \
	IN_SET(tables_hexDigits(R15), AX);      \
	ANDNQ BX, AX, AX;                       \
	ANDNQ good, AX, good;                   \
escapesChecked:
