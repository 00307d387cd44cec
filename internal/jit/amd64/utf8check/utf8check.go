// Package utf8check emits the vector code with which the native decoder and encoder
// validate UTF-8. The method is Keiser and Lemire's, and the tables are package simd's.
package utf8check

import (
	"github.com/saker-go/json/internal/jit/amd64/x86"
	"github.com/saker-go/json/internal/simd"
)

// Emit emits the check of the 32 bytes in block. back1, back2 and back3 are the 32
// bytes that start one, two and three bytes earlier in the text. Afterwards faults
// has a byte other than zero wherever invalid UTF-8 shows. A character that is cut
// short shows at the byte after it, which may be in the next block.
//
// The code changes only faults and the scratch registers, none of which may be an input.
func Emit(a *x86.Assembler, block x86.Vec, back1, back2, back3 x86.VecMem, faults x86.Vec, scratch [3]x86.Vec) {
	x, y, table := scratch[0], scratch[1], scratch[2]
	lookUp := func(nibbles x86.Vec, entries [16]byte) {
		a.Vpand(nibbles, nibbles, a.Splat(1, 0x0F))
		a.Vbroadcasti128(table, a.Const(string(entries[:])))
		a.Vpshufb(nibbles, table, nibbles)
	}

	// Each bit of an entry stands for one kind of suspect pair of bytes, such as
	// C0 80. A pair is of that kind if three of its nibbles all have the bit.
	firstHigh, firstLow, secondHigh := simd.UTF8Tables()
	a.Vmovdqu(faults, back1)
	a.Vpsrlw(x, faults, 4)
	a.Vpsrlw(y, block, 4)
	lookUp(faults, firstLow)
	lookUp(x, firstHigh)
	lookUp(y, secondHigh)
	a.Vpand(faults, faults, x)
	a.Vpand(faults, faults, y)

	// The top bit stands for two continuation bytes in a row. It must be set exactly
	// at the third and fourth bytes of a character.
	a.Vmovdqu(x, back2)
	a.Vmovdqu(y, back3)
	a.Vpsubusb(x, x, a.Splat(1, 0xE0-0x80)) // leaves the top bit for a lead of three or four bytes
	a.Vpsubusb(y, y, a.Splat(1, 0xF0-0x80)) // and for a lead of four
	a.Vpor(x, x, y)
	a.Vpand(x, x, a.Splat(1, 0x80))
	a.Vpxor(faults, faults, x)
}
