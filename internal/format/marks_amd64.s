//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define text     SI
#define out      DI
#define offset   R8
#define inString R9
#define carry    R10 // the next block starts with an escaped byte
#define escaped  R11
#define inSpace  R12 // the previous block ended in space
#define oddBits  R13

#define quotes      Y8
#define backslashes Y9
#define bit5        Y10
#define spaces      Y11
#define punctuation Y12
#define allOnes     X13

#define SPLAT(c, x, y) MOVL $c, AX; VMOVD AX, x; VPBROADCASTB x, y

// MATCH sets mask to the bytes where the block a0:a1 equals b0:b1.
#define MATCH(a0, a1, b0, b1, mask) \
	VPCMPEQB  a0, b0, Y6; \
	VPCMPEQB  a1, b1, Y7; \
	VPMOVMSKB Y6, mask;   \
	VPMOVMSKB Y7, DX;     \
	SHLQ      $32, DX;    \
	ORQ       DX, mask

// TAKE moves the lowest mark of AX to entry i of the list at CX.
#define TAKE(i) TZCNTQ AX, DX; BLSRQ AX, AX; ADDL offset, DX; MOVW DX, (2*i)(CX)

TEXT ·findMarksInBlocks(SB), NOSPLIT, $0-56
	MOVQ           l+0(FP), AX
	MOVQ           lexer_inString(AX), inString
	MOVQ           lexer_escaped(AX), carry
	MOVQ           list+8(FP), out
	MOVQ           window_base+16(FP), text
	MOVQ           tables+40(FP), AX
	VBROADCASTI128 nibbleTables_space(AX), spaces
	VBROADCASTI128 nibbleTables_punctuation(AX), punctuation
	SPLAT(0x22, X8, quotes)
	SPLAT(0x5C, X9, backslashes)
	SPLAT(0x20, X10, bit5)
	VPCMPEQB       allOnes, allOnes, allOnes
	MOVQ           $0xAAAAAAAAAAAAAAAA, oddBits
	XORL           offset, offset
	XORL           inSpace, inSpace

block:
	VMOVDQU (text)(offset*1), Y0
	VMOVDQU 32(text)(offset*1), Y1

	// A subtraction borrows through each run of backslashes, which makes the
	// odd bits alternate from the start of the run, wherever that is.
	MATCH(Y0, Y1, backslashes, backslashes, AX)
	ANDNQ AX, carry, BX
	LEAQ  (BX)(BX*1), CX
	ORQ   oddBits, CX
	SUBQ  BX, CX
	XORQ  oddBits, CX     // escaping backslashes, and the byte that an odd run escapes
	MOVQ  AX, escaped
	ORQ   carry, escaped
	XORQ  CX, escaped
	ANDQ  AX, CX
	SHRQ  $63, CX
	MOVQ  CX, carry

	// A carry-less product with all ones is the running parity of the quotes.
	MATCH(Y0, Y1, quotes, quotes, AX)
	ANDNQ      AX, escaped, AX
	VMOVQ      AX, X2
	VPCLMULQDQ $0, allOnes, X2, X2
	VMOVQ      X2, BX
	XORQ       inString, BX
	MOVQ       BX, inString
	SARQ       $63, inString

	VPSHUFB Y0, spaces, Y2
	VPSHUFB Y1, spaces, Y3
	MATCH(Y0, Y1, Y2, Y3, AX)
	LEAQ    (inSpace)(AX*2), CX
	MOVQ    AX, inSpace
	SHRQ    $63, inSpace
	ANDNQ   AX, CX, AX

	VPSHUFB Y0, punctuation, Y2
	VPSHUFB Y1, punctuation, Y3
	VPOR    Y0, bit5, Y0
	VPOR    Y1, bit5, Y1
	MATCH(Y0, Y1, Y2, Y3, CX)
	ORQ     CX, AX
	ANDNQ   AX, BX, AX
	JZ      next

	// Storing eight marks whether or not there are that many saves branches.
	MOVQ    out, CX
	POPCNTQ AX, DX
	LEAQ    (out)(DX*2), out

take:
	TAKE(0); TAKE(1); TAKE(2); TAKE(3); TAKE(4); TAKE(5); TAKE(6); TAKE(7)
	ADDQ  $16, CX
	TESTQ AX, AX
	JNZ   take

next:
	ADDQ $const_blockSize, offset
	CMPQ offset, window_len+24(FP)
	JLT  block
	JEQ  done

	// The window ended inside the block, so the carry is that of the padding.
	MOVQ  window_len+24(FP), CX
	SHRXQ CX, escaped, carry
	ANDL  $1, carry

done:
	MOVQ l+0(FP), AX
	MOVQ inString, lexer_inString(AX)
	MOVQ carry, lexer_escaped(AX)
	SUBQ list+8(FP), out
	SHRQ $1, out
	MOVQ out, ret+48(FP)
	VZEROUPPER
	RET
