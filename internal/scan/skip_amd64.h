// The body of the search kernels, included once for each vector width. The
// includer defines the macros that turn a block into masks of 64 bits, and
// loads R14, SI and DI with the search, the data and the limit, and BX with the
// data's length. The body falls off its end with the Stop in AX.
//
//	SI   the block            R11  its unescaped quotes
//	DI   the last whole block R12  its opening brackets
//	R8   search.depth         R13  its closing brackets
//	R9   search.inString      R14  the search
//	R10  search.escaped       R15  bytes loaded before the block: 0 until the last
//	X7   all ones

	MOVQ SI, base-8(SP)
	ADDQ SI, BX
	MOVQ BX, end-16(SP)
	LEAQ -64(SI)(DI*1), DI
	ADDQ search_pos(R14), SI
	MOVQ search_depth(R14), R8
	MOVQ search_inString(R14), R9
	MOVQ search_escaped(R14), R10

	// A mark is a byte that matters on the level being searched: a comma, or
	// what may follow the key's opening quote.
	LEAQ searchBytes<>(SB), DX
	LEAQ 20(DX), AX
	MOVQ AX, BX
	LEAQ 4(DX), CX
	CMPQ (search_key+8)(R14), $0
	CMOVQNE search_key(R14), AX
	CMOVQNE CX, BX
	CONSTANTS(DX, AX, BX)
	VPCMPEQB X7, X7, X7
	XORL R15, R15
	CMPQ SI, DI
	JHI  tail

	PCALIGN $32
block:
	LOAD(SI)
	QUOTES(R11)
	OPENS(R12)
	CLOSES(R13)
	ANY_BACKSLASH(AX)
	ORQ R10, AX
	JNZ backslashes

strings:
	// Multiplying by all ones without carries sets the bits from each opening
	// quote up to its closing one.
	VMOVQ R11, X6
	VPCLMULQDQ $0, X7, X6, X6
	VMOVQ X6, DX
	XORQ  R9, DX
	MOVQ  DX, R9
	SARQ  $63, R9
	ANDNQ R12, DX, R12
	ANDNQ R13, DX, R13

	// In the subtraction each opening bracket's borrow clears the next closing
	// one. If fewer are left than the depth, the block never comes up to the
	// level being searched, and only its totals matter.
	MOVQ    R13, AX
	SUBQ    R12, AX
	ANDQ    R13, AX
	POPCNTQ AX, AX
	CMPQ    AX, R8
	JCC     shallow
	POPCNTQ R12, R12
	POPCNTQ R13, R13
	ADDQ    R12, R8
	SUBQ    R13, R8

next:
	ADDQ $64, SI
	CMPQ SI, DI
	JLS  block

tail:
	LEAQ 64(DI), AX
	CMPQ SI, AX
	JCC  pause
	MOVQ SI, R15
	SUBQ DI, R15
	LOAD(DI)
	QUOTES(R11)
	OPENS(R12)
	CLOSES(R13)
	SHRXQ R15, R11, R11
	SHRXQ R15, R12, R12
	SHRXQ R15, R13, R13

backslashes:
	// Subtracting each run of backslashes from an alternating pattern leaves
	// the parity of its length in the bit after it.
	BACKSLASHES(BX)
	SHRXQ R15, BX, BX
	MOVQ  $0xAAAAAAAAAAAAAAAA, CX
	ANDNQ BX, R10, DX
	LEAQ  (DX)(DX*1), AX
	ORQ   CX, AX
	SUBQ  DX, AX
	XORQ  CX, AX                  // the backslashes that escape, and what they escape
	ORQ   BX, R10
	XORQ  AX, R10
	ANDNQ R11, R10, R11
	ANDQ  BX, AX
	SHRQ  $63, AX
	MOVQ  AX, R10
	JMP   strings

shallow:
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

pause:
	MOVQ AX, SI
	MOVQ R8, search_depth(R14)
	MOVQ R9, search_inString(R14)
	MOVQ R10, search_escaped(R14)
	MOVL $const_AtEnd, AX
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
