// The body of the search kernels, included once for each vector width. The
// includer defines the macros that turn a block into masks of 64 bits, and
// loads R14, SI and DI with the search, the data and the limit, and BX with the
// data's length. The body falls off its end with the Stop in AX.
//
//	SI   the block            R11  its unescaped quotes
//	DI   the last whole block R12  its opening brackets
//	R8   search.depth         R13  its closing brackets
//	R9   search.inString      R14  the search
//	R10  1 to skip a byte     R15  bytes loaded before the block: 0 until the last
//
// CLASSIFY puts a backslash in both R11 and R12, and a stray byte in both R12 and
// R13, which spares them masks of their own.

	MOVQ SI, base-8(SP)
	ADDQ SI, BX
	MOVQ BX, end-16(SP)
	LEAQ -64(SI)(DI*1), DI
	ADDQ search_pos(R14), SI
	MOVQ search_depth(R14), R8
	MOVQ search_inString(R14), R9

	// A mark is a byte that matters on the level being searched: a comma, or
	// what may follow the key's opening quote.
	LEAQ searchBytes<>(SB), DX
	LEAQ 8(DX), AX
	MOVQ AX, BX
	CMPQ (search_key+8)(R14), $0
	CMOVQNE search_key(R14), AX
	CMOVQNE DX, BX
	LEAQ ·searchClasses(SB), CX
	CONSTANTS(DX, CX, AX, BX)
	XORL R10, R10
	XORL R15, R15
	CMPQ SI, DI
	JHI  tail

	// The common block has no backslash, and no stray byte outside a string.
	MOVQ $0xAAAAAAAAAAAAAAAA, BX
	PCALIGN $64

block:
	PREFETCHT0 1024(SI) // only a hint, so it may point past the input
	CLASSIFY(SI, R11, R12, R13)
	TESTQ R11, R12
	JNZ   escapes
	PREFIX_XOR(R11, BX, DX)
	XORQ  DX, R9
	ANDNQ R12, R9, R12
	ANDNQ R13, R9, R13
	TESTQ R12, R13
	JNZ   strayInBlock

	// With fewer closing brackets than levels, their order cannot matter.
	POPCNTQ R13, AX
	SUBQ    AX, R8
	JLS     manyClosing
	POPCNTQ R12, R12
	ADDQ    R12, R8
	SARQ    $63, R9
	ADDQ    $64, SI
	CMPQ    SI, DI
	JLS     block

tail:
	LEAQ 64(DI), AX
	CMPQ AX, end-16(SP)
	JNE  pause
	CMPQ SI, AX
	JCC  exhausted
	MOVQ SI, R15
	SUBQ DI, R15
	CLASSIFY(DI, R11, R12, R13)
	SHRXQ R15, R11, R11
	SHRXQ R15, R12, R12
	SHRXQ R15, R13, R13

escapes:
	// Subtracting each run of backslashes from an alternating pattern leaves
	// the parity of its length in the bit after it.
	MOVQ  R11, BX
	ANDQ  R12, BX                 // the backslashes
	XORQ  BX, R11
	MOVQ  $0xAAAAAAAAAAAAAAAA, CX
	LEAQ  (BX)(BX*1), R10
	ORQ   CX, R10
	SUBQ  BX, R10
	XORQ  CX, R10                 // the backslashes that escape, and what they escape
	ANDNQ R11, R10, R11
	ANDQ  BX, R10
	SHRQ  $63, R10                // an escape reaches into the next block
	PREFIX_XOR(R11, CX, DX)
	XORQ  R9, DX
	MOVQ  R12, AX
	ANDQ  R13, AX
	ORQ   BX, AX
	ANDNQ AX, DX, AX
	JNZ   stray
	ANDNQ R12, DX, R12
	ANDNQ R13, DX, R13
	MOVQ  DX, R9
	XORL  AX, AX

manyClosing:
	ADDQ AX, R8
	STAY_DEEP

next:
	LEAQ 64(SI)(R10*1), SI
	XORL R10, R10
	MOVQ $0xAAAAAAAAAAAAAAAA, BX
	CMPQ SI, DI
	JLS  block
	JMP  tail

shallow:
	MOVQ  R9, DX
	SARQ  $63, R9
	MARKS(BX)
	SHRXQ R15, BX, BX
	ANDNQ BX, DX, CX              // commas outside strings
	SHRQ  $1, BX
	BTSQ  $63, BX                 // what follows the last byte is not known
	ANDQ  DX, R11
	ANDQ  R11, BX                 // opening quotes before a mark
	CMPQ  (search_key+8)(R14), $0
	CMOVQEQ CX, BX

	// Walk the brackets to make CX the mask of the level being searched.
	MOVQ search_anyBracket(R14), AX
	ANDQ R12, AX
	ORQ  AX, R13
	CMPQ R8, $1
	SBBQ CX, CX
	ORQ  R13, R12
	JZ   marks

bracket:
	BLSIQ R12, AX
	MOVQ  R8, DX
	ANDNQ AX, R13, R11
	NEGQ  R11
	SBBQ  R11, R11
	ORQ   $1, R11                 // -1 opens, 1 closes
	SUBQ  R11, R8
	JMI   closing
	ADDQ  R8, DX                  // 1 on the way from or to depth 0
	NEGQ  AX
	XORQ  CX, AX
	CMPQ  DX, $1
	CMOVQEQ AX, CX
	BLSRQ R12, R12
	JNZ   bracket

marks:
	// R12 is zero, or its lowest bit is the bracket that closes the level.
	ANDQ CX, BX
	JZ   marked
	MOVQ (search_key+8)(R14), R13
	TESTQ R13, R13
	JNZ  candidate
	POPCNTQ BX, AX
	MOVQ search_commas(R14), CX
	CMPQ AX, CX
	JGE  comma
	SUBQ AX, CX
	MOVQ CX, search_commas(R14)

marked:
	TESTQ R12, R12
	JZ    next
	MOVQ  R12, BX
	MOVL  $const_AtClose, AX
	JMP   found

closing:
	DECQ AX
	ANDQ AX, CX
	JMP  marks

earlierComma:
	BLSRQ BX, BX

comma:
	DECQ CX
	JNZ  earlierComma
	MOVL $const_AtComma, AX
	JMP  found

candidate:
	TZCNTQ BX, AX
	LEAQ 1(SI)(AX*1), AX          // the string's first byte
	LEAQ (AX)(R13*1), DX
	CMPQ DX, end-16(SP)
	JCC  miss
	MOVQ search_key(R14), R11
	XORL CX, CX

compareWord:
	LEAQ 8(CX), DX
	CMPQ DX, R13
	JHI  compareByte
	MOVQ (AX)(CX*1), DX
	XORQ (R11)(CX*1), DX
	JNZ  wordDiffers
	ADDQ $8, CX
	JMP  compareWord

nextByte:
	MOVBLZX (R11)(CX*1), DX
	CMPB DX, (AX)(CX*1)
	JNE  differs
	INCQ CX

compareByte:
	CMPQ CX, R13
	JNE  nextByte
	CMPB (AX)(CX*1), $0x22
	JNE  miss
	MOVL $const_AtKey, AX
	JMP  found

wordDiffers:
	TZCNTQ DX, DX
	SHRL $3, DX
	ADDQ DX, CX

differs:
	CMPB (AX)(CX*1), $0x5C
	JEQ  escape

miss:
	BLSRQ BX, BX
	JNZ   candidate
	JMP   marked

strayInBlock:
	XORQ DX, R9

stray:
	MOVL $const_AtStray, AX
	JMP  save

exhausted:
	MOVQ AX, SI

pause:
	MOVL $const_AtEnd, AX

save:
	MOVQ R8, search_depth(R14)
	MOVQ R9, search_inString(R14)
	JMP  position

escape:
	MOVL $const_AtEscape, AX

found:
	TZCNTQ BX, BX
	ADDQ BX, SI

position:
	SUBQ base-8(SP), SI
	MOVQ SI, search_pos(R14)
	VZEROUPPER
