package encoder

import (
	"strings"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/utf8check"
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/quote"
)

// A textEmitter emits the routine that writes the string at valueAddress, which
// it preserves, without quotes. The routine refuses a string that might pass the
// limit by more than a block, is not UTF-8, or may hold U+2028 or U+2029.
//
// It copies a block first and looks at it afterwards; out then advances only
// over the bytes that needed no change.
type textEmitter struct {
	*x86.Assembler
	escapeHTML bool
}

const (
	source     = x86.RSI
	left       = x86.RDX // bytes from source on
	marks      = x86.EAX // a bit for each byte of block that needs a closer look
	nonASCII   = x86.R10D
	laterMarks = x86.R9D // those from source on, while an escape is written
	textOut    = x86.R8  // out as it was on entry

	block    = x86.Y0
	previous = x86.Y5 // the block before, while validating
)

const (
	pageSize  = 4096 // or a multiple of it
	cacheLine = 64
)

func (t textEmitter) emit() {
	other, ascii, last, special, unicode, done, refuse := t.NewLabel(), t.NewLabel(), t.NewLabel(), t.NewLabel(), t.NewLabel(), t.NewLabel(), t.NewLabel()
	t.Mov(source, x86.Ptr(valueAddress, 0))
	t.Mov(left, x86.Ptr(valueAddress, secondWord))
	t.Mov(x86.RAX, prefetch) // strings are frequent enough to cover most of the output
	t.Prefetcht0(x86.Indexed(out, x86.RAX, 1, 0))
	t.Prefetcht0(x86.Indexed(out, x86.RAX, 1, cacheLine))

	// One block without escapes, for which the caller has made room.
	t.Lea(x86.RAX, x86.Ptr(left, -1))
	t.Cmp(x86.RAX, x86.Imm(vectorSize))
	t.J(x86.AE, other)
	t.loadLast()
	t.copyAndMark()
	t.Bzhi(marks, marks, left.Dword())
	t.J(x86.NZ, t.Cold(func() {
		t.checkRoom(refuse)
		t.Jmp(special)
	}))
	t.Add(out, left)
	t.Bind(done) // with the carry flag clear
	t.Ret()

	// Several blocks without escapes. The last overlaps the one before.
	t.Align(vectorSize)
	t.Bind(other)
	t.Test(left, left)
	t.J(x86.Z, done)
	t.checkRoom(refuse)
	t.wholeBlocks(special)
	t.Vmovdqu(block, x86.Indexed(source, left, 1, -vectorSize))
	t.Vmovdqu(x86.Indexed(out, left, 1, -vectorSize), block)
	t.mark()
	t.Test(marks, marks)
	t.J(x86.NZ, last)
	t.Add(out, left)
	t.Ret()

	// What follows an escape, or text that was not ASCII.
	t.Bind(ascii)
	t.Cmp(left, x86.Imm(vectorSize))
	t.J(x86.BE, last)
	t.wholeBlocks(special)
	t.Bind(last)
	t.Test(left, left)
	t.J(x86.Z, done)
	t.loadLast()
	t.copyAndMark()
	t.Bzhi(marks, marks, left.Dword())
	t.J(x86.NZ, special)
	t.Add(out, left)
	t.Ret()

	t.Bind(special)
	t.Tzcnt(x86.ECX, marks)
	t.advance(x86.RCX)
	t.Shrx(laterMarks, marks, x86.ECX)
	t.Movzx(x86.EAX, x86.Ptr(source, 0).Byte())
	t.Test(x86.AL, x86.AL)
	t.J(x86.S, unicode)
	t.escape()
	t.Shr(laterMarks, x86.Imm(1))
	t.J(x86.Z, ascii)

	// The block has another mark. Copying the text before it need not wait for a new search.
	loaded := t.NewLabel()
	t.Cmp(left, x86.Imm(vectorSize))
	t.J(x86.A, t.Cold(func() {
		t.Vmovdqu(block, x86.Ptr(source, 0))
		t.Jmp(loaded)
	}))
	t.loadLast()
	t.Bind(loaded)
	t.Vmovdqu(x86.Ptr(out, 0), block)
	t.Mov(marks, laterMarks)
	t.Jmp(special)

	t.Bind(unicode)
	t.validating(ascii, special, refuse)

	t.Bind(refuse)
	t.Mov(out, textOut)
	t.Stc()
	t.Ret()
}

// checkRoom jumps to refuse if the whole string, fully escaped, might pass the limit. It
// comes before any of the string is written.
func (t textEmitter) checkRoom(refuse x86.Label) {
	t.Mov(textOut, out)
	t.Lea(x86.RCX, x86.Indexed(out, left, abi.TextFactor, 0))
	t.Cmp(x86.RCX, limit)
	t.J(x86.A, refuse)
}

// wholeBlocks emits the loop that copies blocks of 32 bytes until 1 to 32 bytes are left.
// It jumps to special at a block that has a marked byte.
func (t textEmitter) wholeBlocks(special x86.Label) {
	next := t.Here()
	t.Vmovdqu(block, x86.Ptr(source, 0))
	t.copyAndMark()
	t.Test(marks, marks)
	t.J(x86.NZ, special)
	t.advance(x86.Imm(vectorSize))
	t.Cmp(left, x86.Imm(vectorSize))
	t.J(x86.A, next)
}

// validating emits the loop for text that is not ASCII, which starts at a character.
func (t textEmitter) validating(ascii, special, refuse x86.Label) {
	last, loaded := t.NewLabel(), t.NewLabel()
	inspect := func() {
		t.checkUTF8(refuse)
		t.copyAndMark()
		t.Vpmovmskb(nonASCII, block)
		t.Andn(marks, nonASCII, marks)
	}
	t.Vpxor(previous, previous, previous)

	next := t.Here()
	t.Cmp(left, x86.Imm(vectorSize))
	t.J(x86.B, last)
	t.Vmovdqu(block, x86.Ptr(source, 0))
	inspect()
	t.J(x86.NZ, special)
	t.Vmovdqa(previous, block)
	t.advance(x86.Imm(vectorSize))
	t.Test(nonASCII, nonASCII)
	t.J(x86.NZ, next)
	t.Jmp(ascii)

	// At least one zero follows the text here, which exposes a character cut short.
	t.Bind(last)
	t.Vpxor(block, block, block)
	t.Test(left, left)
	t.J(x86.Z, loaded)
	t.loadLast()
	t.Lea(x86.RAX, t.Const(strings.Repeat("\xff", vectorSize)+strings.Repeat("\x00", vectorSize)))
	t.Sub(x86.RAX, left)
	t.Vpand(block, block, x86.Ptr(x86.RAX, vectorSize))
	t.Bind(loaded)
	inspect()
	t.Bzhi(marks, marks, left.Dword())
	t.J(x86.NZ, special)
	t.Add(out, left)
	t.Ret()
}

func (t textEmitter) advance(n x86.Operand) {
	t.Add(source, n)
	t.Add(out, n)
	t.Sub(left, n)
}

// loadLast loads the last 1 to 32 bytes of the string, followed by whatever comes after
// them. Near the end of a page that could fault. There it copies the 32 bytes that end
// with the string to scratch, and points source into the copy.
func (t textEmitter) loadLast() {
	safe := t.NewLabel()
	t.Lea(x86.EAX, x86.Ptr(source, vectorSize))
	t.Test(x86.EAX, x86.Imm(pageSize-vectorSize))
	t.J(x86.Z, t.Cold(func() {
		t.Vmovdqu(block, x86.Indexed(source, left, 1, -vectorSize))
		t.Vmovdqu(scratch, block)
		t.Lea(source, scratch.Plus(vectorSize))
		t.Sub(source, left)
		t.Jmp(safe)
	}))
	t.Bind(safe)
	t.Vmovdqu(block, x86.Ptr(source, 0))
}

func (t textEmitter) copyAndMark() {
	t.Vmovdqu(x86.Ptr(out, 0), block)
	t.mark()
}

// loadTextConstants fills the registers that mark needs.
func loadTextConstants(a *x86.Assembler) {
	// No two bytes of a set share their low nibble, so one look-up finds them all.
	table := func(set string) x86.Mem {
		table := []byte(strings.Repeat("\xff", 16))
		for _, c := range []byte(set) {
			table[c&15] = c
		}
		return a.Const(string(table) + string(table))
	}
	a.Vmovdqu(escapeTable, table(`"\`))
	a.Vmovdqu(htmlTable, table(`"&<>`))
	a.Vmovdqu(blanks, a.Splat(1, ' '))
}

// mark marks the bytes of the block that need an escape or are not ASCII.
func (t textEmitter) mark() {
	const found, test = x86.Y1, x86.Y2
	table := escapeTable
	if t.escapeHTML {
		table = htmlTable
	}
	t.Vpshufb(found, table, block)
	t.Vpcmpeqb(found, found, block)
	if t.escapeHTML {
		t.Vpcmpeqb(test, block, t.Splat(1, '\\'))
		t.Vpor(found, found, test)
	}
	t.Vpcmpgtb(test, blanks, block) // signed, so it takes in what is not ASCII
	t.Vpor(found, found, test)
	t.Vpmovmskb(marks, found)
}

// escape writes the escape for the ASCII byte in RAX, and steps over that byte.
func (t textEmitter) escape() {
	var table []byte
	for _, word := range quote.EscapeWords(true) {
		table = append(table, word[:]...)
	}
	t.Lea(x86.RCX, t.Const(string(table)))
	t.Mov(x86.RAX, x86.Indexed(x86.RCX, x86.RAX, 8, 0))
	t.Mov(x86.Ptr(out, 0), x86.RAX)
	t.Shr(x86.RAX, x86.Imm(56))
	t.Add(out, x86.RAX)
	t.Inc(source)
	t.Dec(left)
}

// checkUTF8 jumps to refuse if block, following previous, holds a fault or a line separator.
func (t textEmitter) checkUTF8(refuse x86.Label) {
	const back1, back2, back3, faults, x, y = x86.Y1, x86.Y2, x86.Y3, x86.Y4, x86.Y6, x86.Y7

	t.Vperm2i128(back3, previous, block, 0x21)
	t.Vpalignr(back1, block, back3, 15)
	t.Vpalignr(back2, block, back3, 14)
	t.Vpalignr(back3, block, back3, 13)
	utf8check.Emit(t.Assembler, block, back1, back2, back3, faults, [3]x86.Vec{x, y, x86.Y8})

	// U+2028 and U+2029 end in 80 A8 and 80 A9, as a few rare letters do.
	t.Vpor(x, block, t.Splat(1, 1))
	t.Vpcmpeqb(x, x, t.Splat(1, 0xA9))
	t.Vpcmpeqb(y, back1, t.Splat(1, 0x80))
	t.Vpand(x, x, y)
	t.Vpor(faults, faults, x)

	t.Vptest(faults, faults)
	t.J(x86.NZ, refuse)
}
