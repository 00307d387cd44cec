//go:build !purego && (amd64 || arm64)

package simd

import "encoding/binary"

// A vector is a constant as wide as a block. It repeats every 16 bytes, the
// reach of a byte shuffle.
type vector [Block]byte

// tables holds the kernels' constants, so that one register reaches them all.
type tables struct {
	// One byte, repeated.
	quote, backslash, point, letterU, blank vector
	topBit, lowBit, secondBit, nibble       vector
	controlBias                             vector    // added, it sets the top bit of all but controls
	separator                               [3]vector // the bytes of U+2029

	// The member of a class, by its low nibble.
	spaces, operators, classA, classB, quoteOrMarkup vector

	// Sets of ASCII bytes: by the low nibble, a bit for each high nibble.
	plain, escapeLetters, hexDigits vector
	mustEscape, markup              [2]vector // without and with HTML
	setRows                         vector    // by the high nibble, its bit

	// UTF-8: see fillUTF8.
	firstHigh, firstLow, secondHigh vector
	thirdBias, fourthBias           vector

	base64 base64Tables

	// For a last, partial block: see fillTail.
	tailSlide [32 + Block][2][16]byte
	tailBack  [48 + Block]int8

	// By a byte of the input.
	bracketFlip   [128]uint64
	bracketTurn   [128]uint8
	literalLength [256]uint8
	literalEnd    [256]uint32 // the last four bytes
	endsScalar    [256]bool
	escapes       [128]uint64 // the escape; in the top byte, its length less one
	unescapes     [256]byte
}

// constants is on the heap, where an object of its size starts on a cache line.
var constants = newTables()

func newTables() *tables {
	t := &tables{
		quote: repeat('"'), backslash: repeat('\\'), point: repeat('.'),
		letterU: repeat('u'), blank: repeat(' '),
		topBit: repeat(0x80), lowBit: repeat(1), secondBit: repeat(2), nibble: repeat(0x0F),
		controlBias: repeat(0x80 - ' '),
		separator:   [3]vector{repeat(0xE2), repeat(0x80), repeat(0xA9)},
		spaces:      byLowNibble(" \t\n\r"), operators: byLowNibble("{}:,"),
		classA: byLowNibble("{,0123456789"), classB: byLowNibble(":,0-"), quoteOrMarkup: byLowNibble(`"&<>`),
		escapeLetters: set(`"\/bfnrtu`), hexDigits: set("0123456789abcdefABCDEF"),
		setRows: repeat(1, 2, 4, 8, 16, 32, 64, 128),
	}
	t.fillTail()
	t.fillGrammar()
	t.fillEscapes()
	t.fillUTF8()
	t.base64.fill()
	return t
}

// repeat repeats a pattern whose length divides 16.
func repeat(pattern ...byte) (v vector) {
	for n := copy(v[:], pattern); n < len(v); n *= 2 {
		copy(v[n:], v[:n])
	}
	return v
}

func byLowNibble(members string) vector {
	var v [16]byte
	for i := range v {
		v[i] = ^byte(i) // equal to no byte with this low nibble
	}
	for _, c := range []byte(members) {
		v[c&15] = c
	}
	return repeat(v[:]...)
}

func set(members string) vector {
	var columns [16]byte
	for _, c := range []byte(members) {
		columns[c&15] |= 1 << (c >> 4)
	}
	return repeat(columns[:]...)
}

// fillTail serves a lane of 16 bytes with n bytes of input left at its start, n
// being negative past the end. tailBack[48+n] moves its load back into the
// input, and tailSlide[32+n] holds the shuffles that undo that for it and the
// next lane. An index with the top bit set yields zero.
func (t *tables) fillTail() {
	var slide [16 + Block]byte
	for i := range slide {
		slide[i] = byte(i)
		if i >= 16 {
			slide[i] = 0x80
		}
	}
	overhang := func(n int) int { return max(0, 16-n) }
	for i := range t.tailBack {
		t.tailBack[i] = int8(-overhang(i - 48))
	}
	for i := range t.tailSlide {
		t.tailSlide[i] = [2][16]byte{[16]byte(slide[overhang(i-32):]), [16]byte(slide[overhang(i-48):])}
	}
}

func (t *tables) fillGrammar() {
	t.bracketFlip['{'], t.bracketFlip['}'] = 1<<63, 1
	t.bracketTurn['{'], t.bracketTurn['['] = 1, 1
	t.bracketTurn['}'], t.bracketTurn[']'] = 63, 63
	for c := range t.literalLength {
		t.literalLength[c] = 4 // so that a byte which starts no literal is compared with zero
	}
	for _, s := range []string{"true", "false", "null"} {
		t.literalLength[s[0]] = uint8(len(s))
		t.literalEnd[s[0]] = binary.LittleEndian.Uint32([]byte(s[len(s)-4:]))
	}
	for _, c := range " \t\n\r,]}" {
		t.endsScalar[c] = true
	}
}

func (t *tables) fillEscapes() {
	const hex = "0123456789abcdef"
	for c := range t.escapes {
		t.escapes[c] = binary.LittleEndian.Uint64([]byte{'\\', 'u', '0', '0', hex[c>>4], hex[c&15], 0, 5})
	}
	for i, c := range []byte("\"\\/\b\f\n\r\t") {
		letter := `"\/bfnrt`[i]
		t.escapes[c] = '\\' | uint64(letter)<<8 | 1<<56
		t.unescapes[letter] = c
	}
	const controlRows = 0b11
	delimiters, html := set(`"\`), set("<>&")
	t.markup[1] = html
	for i := range Block {
		t.mustEscape[0][i] = controlRows | delimiters[i]
		t.mustEscape[1][i] = t.mustEscape[0][i] | html[i]
		t.plain[i] = ^t.mustEscape[0][i]
	}
}

// fillUTF8 makes the tables of Keiser and Lemire's method. Every error shows in
// the first three nibbles of some pair of bytes, so each kind gets a bit, and
// the pair is bad if three look-ups agree on one. The last kind is inverted
// where a lead two or three bytes back calls for it, which the biases detect.
func (t *tables) fillUTF8() {
	span := func(from, to int) uint16 { return uint16(1<<(to+1) - 1<<from) }
	all, ascii, continuation, lead := span(0, 15), span(0, 7), span(8, 11), span(12, 15)
	for bit, kind := range [8]struct{ firstHigh, firstLow, secondHigh uint16 }{
		{lead, all, ascii | lead},              // too short
		{ascii, all, continuation},             // a stray continuation
		{1 << 0xC, span(0, 1), continuation},   // overlong in two bytes
		{1 << 0xE, 1 << 0, span(8, 9)},         // overlong in three
		{1 << 0xE, 1 << 0xD, span(0xA, 0xB)},   // a surrogate
		{1 << 0xF, 1<<0 | span(5, 15), 1 << 8}, // overlong in four, or too large
		{1 << 0xF, span(4, 15), span(9, 0xB)},  // too large
		{continuation, all, continuation},      // two continuations
	} {
		for i := range 16 {
			t.firstHigh[i] |= byte(kind.firstHigh>>i&1) << bit
			t.firstLow[i] |= byte(kind.firstLow>>i&1) << bit
			t.secondHigh[i] |= byte(kind.secondHigh>>i&1) << bit
		}
	}
	for _, v := range []*vector{&t.firstHigh, &t.firstLow, &t.secondHigh} {
		*v = repeat(v[:16]...)
	}
	t.thirdBias, t.fourthBias = repeat(0xE0-0x80), repeat(0xF0-0x80)
}
