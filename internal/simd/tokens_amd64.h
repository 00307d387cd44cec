// Tokens checks the grammar of a whole block with arithmetic on masks. Only
// brackets, literals and exponents are visited one by one.
//
//	SI   the block        R8   quotes, then opening quotes     R11  bytes of numbers and literals
//	R14  the stack        R9   operators                       R12  errors
//	R15  the tables       R10  brackets

// Masks are dear, so two classes serve both operators and numbers:
//
//	A  opening brackets, commas, digits
//	B  colons, commas, zeros, minus signs

// A byte for each carry between blocks: 0 for a carry, 1 for none. The first
// two are those that type Operator sets.
#define entryCarry     0(SP)
#define separatorCarry 1(SP)
#define keyCarry       2(SP)
#define scalarCarry    3(SP)
#define integerCarry   4(SP)
#define fractionCarry  5(SP)
#define signCarry      6(SP)
#define zeroCarry      7(SP)

#define inString      8(SP)  // all ones if the last block ended inside a string
#define escapeState   16(SP)
#define inputEnd      24(SP)
#define lastWhole     32(SP) // the last address with a whole block; zero once the value is over
#define goodBlock     40(SP) // the last sound block that had operators
#define goodOperators 48(SP)
#define goodStack     56(SP)
#define detourAfter   64(SP) // lastWhole, or zero to take the detour after every block
#define savedA        72(SP)
#define savedB        80(SP)

// CARRIED does an ADCQ or SBBQ as one link of a chain that spans all blocks.
#define CARRIED(op, carry, x, out) CMPB carry, $1; op x, out; SETCC carry

// FOLLOWERS yields the tokens (DI) that come right after those of x: a borrow
// from each runs across the gap to the next token.
#define FOLLOWERS(x, carry, out) \
	MOVQ  DI, out;                \
	XORQ  x, out;                 \
	CARRIED(SBBQ, carry, x, out); \
	ANDNQ DI, out, out

	BEGIN(data_base+0(FP), data_len+8(FP), i+24(FP), DX)
	MOVQ stack+32(FP), R14
	MOVQ after+48(FP), AX
	MOVQ AX, entryCarry
	MOVQ $0, inString
	MOVQ $0, escapeState
	MOVQ DX, inputEnd
	SUBQ $64, DX
	MOVQ DX, lastWhole
	MOVQ DX, detourAfter
	LEAQ -1(SI), AX
	MOVQ AX, goodBlock
	MOVQ $1, goodOperators
	MOVQ R14, goodStack
	CLASSES_START
	VPCMPEQB X11, X11, X11
	CMPQ SI, DX
	JHI  tail

	PCALIGN $32
block:
	PREFETCHT0 1024(SI) // only a hint, so it may point past the input
	LOAD(0(SI))

loaded:
	EQUAL(tables_quote, R8)
	NOT_CONTROL(R12)
	ANY_EQUAL(tables_backslash, AX)
	ORQ escapeState, AX
	JNE escapes

strings:
	// A carry-less product with all ones is a running parity of the quotes.
	VMOVQ      R8, X2
	VPCLMULQDQ $0, X11, X2, X2
	VMOVQ      X2, DX
	XORQ       inString, DX
	MOVQ       DX, AX
	SARQ       $63, AX
	MOVQ       AX, inString

	// The only control bytes allowed are space outside strings.
	SPACES(R11)
	ANDNQ R11, DX, AX
	ORQ   AX, R12
	NOTQ  R12
	ORQ   DX, R11
	ORQ   R8, R11
	NOTQ  R11         // neither space nor string
	ANDQ  DX, R8
	MOVQ  R8, DI
	ORQ   R11, DI
	JEQ   noTokens

operators:
	OPERATORS(R9)
	ANDQ  R11, R9
	XORQ  R9, R11
	CLASS_B(R13)
	MOVQ  R13, savedB
	XORL  DX, DX // the brackets after which an object is innermost
	ANDNQ R9, R13, R10
	JEQ   grammar
	MOVQ  R10, BX

bracket:
	// Pushing and popping are both an XOR and a rotation. The wrong closing
	// bracket rotates a one into bit 63, which is part of the ceiling.
	TZCNTQ  BX, AX
	MOVBLZX (SI)(AX*1), CX
	XORQ    tables_bracketFlip(R15)(CX*8), R14
	MOVBLZX tables_bracketTurn(R15)(CX*1), CX
	ROLQ    CX, R14
	TESTQ   R14, ceiling+40(FP)
	JNE     finish
	MOVL    R14, CX
	ANDL    $1, CX
	SHLXQ   AX, CX, CX
	ORQ     CX, DX
	CMPQ    R14, $1
	JEQ     closed
	BLSRQ   BX, BX
	JNE     bracket

grammar:
	// Spread each bracket's bit up to the next: CX is where an object is innermost.
	CLASS_A(BX)
	MOVQ BX, savedA
	MOVQ R10, CX
	XORQ DX, CX
	BTQ  $0, goodStack
	SBBQ DX, CX
	XORQ R10, CX

	ANDQ  R9, BX       // opening brackets and commas
	FOLLOWERS(BX, entryCarry, R13)
	ANDNQ R10, BX, DX  // closing brackets
	ANDNQ R13, DX, R13 // the first tokens of elements and members
	XORQ  R10, DX      // opening brackets
	XORQ  R9, R10      // commas and colons
	ANDNQ R10, BX, BX  // colons

	// A member starts with a string, and colons are just what follows those.
	ANDQ  R13, CX
	ANDNQ CX, R8, AX
	ORQ   AX, R12
	FOLLOWERS(CX, keyCarry, AX)
	XORQ  BX, AX
	ORQ   AX, R12

	// Values and keys start where they are due and nowhere else. What is left
	// in R13 must be just the starts of numbers and literals.
	FOLLOWERS(R10, separatorCarry, AX)
	ORQ   AX, R13
	XORQ  R8, R13
	XORQ  DX, R13
	MOVQ  R11, DI
	CARRIED(ADCQ, scalarCarry, DI, DI)
	MOVQ  DI, AX
	ORQ   R11, AX
	JEQ   noScalars
	ANDNQ R11, DI, DI
	XORQ  DI, R13
	ORQ   R13, R12

	// Adding a number's first bit to its digits carries to the byte after them.
	ANDNQ savedA, R9, R8 // digits
	ANDNQ savedB, R8, BX
	ANDQ  DI, BX         // leading minus signs
	MOVQ  R8, AX
	ORQ   BX, AX
	ANDNQ DI, AX, R13 // the starts of what can only be literals
	ANDQ  AX, DI
	MOVQ  AX, R10
	CARRIED(ADCQ, integerCarry, DI, R10)
	ANDNQ R10, AX, DX // the bytes after integer parts
	EQUAL(tables_point, AX)
	ANDQ  DX, AX
	XORQ  AX, DX
	ORQ   AX, BX
	MOVQ  R8, CX
	ORQ   AX, CX
	CARRIED(ADCQ, fractionCarry, CX, AX)
	ANDNQ AX, CX, AX  // the bytes after fractions
	ORQ   AX, DX

	// A digit follows each minus and point, but none follows a leading zero.
	CARRIED(ADCQ, signCarry, BX, BX)
	ANDNQ BX, R8, AX
	ORQ   AX, R12
	ORQ   BX, DI
	ANDNQ DI, R10, DI
	ANDQ  savedB, DI
	ANDQ  R8, DI
	CARRIED(ADCQ, zeroCarry, DI, DI)
	ANDQ  R8, DI
	ORQ   DI, R12
	JNE   finish

	ANDQ R11, DX // numbers that go on can only have exponents
	JNE  exponent

literals:
	TESTQ R13, R13
	JEQ   accept

literal:
	TZCNTQ  R13, AX
	ADDQ    SI, AX
	MOVBLZX (AX), CX
	MOVBLZX tables_literalLength(R15)(CX*1), BX
	ADDQ    BX, AX
	CMPQ    AX, inputEnd
	JCC     finish
	MOVL    -4(AX), BX
	CMPL    BX, tables_literalEnd(R15)(CX*4)
	JNE     finish
	MOVBLZX (AX), CX
	CMPB    tables_endsScalar(R15)(CX*1), $0
	JEQ     finish
	BLSRQ   R13, R13
	JNE     literal
	JMP     accept

noScalars:
	ORQ R13, R12
	JNE finish

accept:
	TESTQ R9, R9
	JEQ   advance
	MOVQ  SI, goodBlock
	MOVQ  R9, goodOperators
	MOVQ  R14, goodStack

advance:
	ADDQ $64, SI
	CMPQ SI, detourAfter
	JLS  block
	CMPQ SI, lastWhole
	JLS  detour
	CMPQ lastWhole, $0
	JEQ  finish

tail:
	// The zeros after the input are errors, unless the value ends before them.
	LOAD_TAIL(inputEnd)
	JMP loaded

noTokens:
	CMPB  scalarCarry, $0
	JEQ   operators
	TESTQ R12, R12
	JNE   finish
	TESTQ DX, DX
	JMI   longString
	JNE   advance

	// A block of nothing but space suggests deep indentation. From now on, start
	// each block after the blanks.
	MOVQ $0, detourAfter
	JMP  advance

detour:
	MOVBLZX scalarCarry, AX
	CMPQ    AX, escapeState
	JLS     block // a number, literal or escape is under way

blanks:
	LOAD(0(SI))
	EQUAL(tables_blank, AX)
	INCQ AX
	JNE  realign
	ADDQ $64, SI
	CMPQ SI, lastWhole
	JLS  blanks
	JMP  tail

longString:
	CMPQ escapeState, $0
	JNE  advance

text:
	ADDQ $64, SI
	CMPQ SI, lastWhole
	JHI  tail
	LOAD(0(SI))
	STOPS(AX)
	TESTQ AX, AX
	JEQ   text

realign:
	TZCNTQ AX, AX
	ADDQ   AX, SI
	CMPQ   SI, lastWhole
	JLS    block
	JMP    tail

finish:
	BSRQ goodOperators, AX
	ADDQ goodBlock, AX
	SUBQ data_base+0(FP), AX
	INCQ AX
	MOVQ AX, next+56(FP)
	MOVQ goodStack, AX
	MOVQ AX, nextStack+64(FP)
	VZEROUPPER
	RET

closed:
	// Forget what lies after the last bracket.
	BLSMSKQ BX, BX
	ANDQ    BX, R8
	ANDQ    BX, R9
	ANDQ    BX, R10
	ANDQ    BX, R11
	ANDQ    BX, R12
	ANDQ    BX, DI
	MOVQ    $0, lastWhole
	MOVQ    $0, detourAfter
	JMP     grammar

escapes:
	ESCAPES(escapeState, R8, R12, R9)
	JMP strings

exponent:
	TZCNTQ  DX, AX
	ADDQ    SI, AX
	MOVBLZX (AX), CX
	ORL     $0x20, CX
	CMPL    CX, $'e'
	JNE     finish
	LEAQ    2(AX), BX
	CMPQ    BX, inputEnd
	JCC     finish
	MOVBLZX 1(AX), CX
	INCQ    AX
	SUBL    $'+', CX
	TESTL   $~2, CX // plus or minus
	CMOVQEQ BX, AX
	MOVBLZX (AX), CX
	SUBL    $'0', CX
	CMPL    CX, $9
	JHI     finish

exponentDigit:
	INCQ    AX
	CMPQ    AX, inputEnd
	JCC     finish
	MOVBLZX (AX), CX
	LEAL    -0x30(CX), BX
	CMPL    BX, $9
	JLS     exponentDigit
	CMPB    tables_endsScalar(R15)(CX*1), $0
	JEQ     finish
	BLSRQ   DX, DX
	JNE     exponent
	JMP     literals
