package number

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// zeros is "00000000". XOR with it turns digits into their values and back.
const zeros = 0x3030303030303030

// scale holds 10^n for a count n of digits in a word.
var scale = [16]uint64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

func isDigit(c byte) bool { return c-'0' <= 9 }

// loadDigits returns data[i:i+8] as digit values, the first in the low byte.
// The caller has checked that 0 <= i and i+8 <= len(data).
func loadDigits(data []byte, i int) uint64 {
	p := (*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), i))
	return binary.LittleEndian.Uint64(p[:]) ^ zeros
}

// nonDigits sets the top bit of the first byte of w that exceeds 9, and of no
// byte before it.
func nonDigits(w uint64) uint64 {
	return (w + 0x7676767676767676 | w) & 0x8080808080808080
}

// joinDigits returns the number that the eight digit values in w spell.
func joinDigits(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF
	w = w * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF
	return w * (10000<<32 + 1) >> 32
}

// firstDigits keeps the first n < 8 digits of w, behind leading zeros.
func firstDigits(w uint64, n uint) uint64 { return w << 8 << ((56 - 8*n) & 63) }

// splitDigits returns the eight digit values of v < 10^8, the first in the low
// byte. Each step halves all lanes at once: adding q*(2^k - d) to a lane moves
// its quotient q by d up k bits and leaves the remainder below.
func splitDigits(v uint64) uint64 {
	v += (v * 109951163 >> 40) * (1<<32 - 10000)
	v += (v * 5243 >> 19 & 0x0000007F0000007F) * (1<<16 - 100)
	v += (v * 103 >> 10 & 0x000F000F000F000F) * (1<<8 - 10)
	return bits.ReverseBytes64(v)
}

// Room is the number of bytes past len(dst) that an Append function may touch.
const Room = 32

// An outputPointer points into a buffer, at most one byte (a sign) past a place that
// has Room bytes left.
type outputPointer struct{ p unsafe.Pointer }

// spare returns an outputPointer at the end of dst, which has Room bytes to spare.
func spare(dst []byte) outputPointer {
	return outputPointer{unsafe.Add(unsafe.Pointer(unsafe.SliceData(dst)), len(dst))}
}

// signed writes a minus sign, and steps over it if negative is 1 and not 0.
func (c outputPointer) signed(negative int) outputPointer {
	c.putByte(0, '-')
	return outputPointer{unsafe.Add(c.p, negative)}
}

func (c outputPointer) putByte(i int, b byte) { *(*byte)(unsafe.Add(c.p, i)) = b }

func (c outputPointer) putWord(i int, w uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(c.p, i))[:], w)
}
