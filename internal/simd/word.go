package simd

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// The plain Go twins treat a little-endian word as a vector of eight bytes. A
// test marks a byte by setting its top bit, and leaves noise in the other bits.
// Borrows may also mark bytes after a true mark, so only the first is reliable.
const (
	Ones  = 0x0101010101010101 // times a byte, that byte in every lane
	Marks = 0x8080808080808080 // the bits that hold marks
)

// Equal marks the bytes of w that equal the ASCII byte c.
func Equal(w uint64, c byte) uint64 { return ((w ^ Ones*uint64(c)) - Ones) &^ w }

// Less marks the bytes of w that are less than the ASCII byte c.
func Less(w uint64, c byte) uint64 { return (w - Ones*uint64(c)) &^ w }

// MayEscape marks the bytes of w that are not ASCII or that any option escapes in a string.
func MayEscape(w uint64) uint64 {
	// Setting bit 2 turns the quote into &, and setting bit 1 turns < into >.
	return w | (w - Ones*' ') | (w | Ones*4 ^ Ones*'&' - Ones) | (w | Ones*2 ^ Ones*'>' - Ones) | (w ^ Ones*'\\' - Ones)
}

// First returns the index of the first byte of w that is not zero, or 8.
func First(w uint64) int { return bits.TrailingZeros64(w) >> 3 }

// Move8 copies the word at offset i of from to the same offset of to, and returns
// it. Both must have i+8 bytes.
func Move8(to, from unsafe.Pointer, i int) uint64 {
	w := binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(from, i))[:])
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(to, i))[:], w)
	return w
}

// Move4 is like [Move8] for four bytes.
func Move4(to, from unsafe.Pointer, i int) uint64 {
	w := binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(from, i))[:])
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(to, i))[:], w)
	return uint64(w)
}
