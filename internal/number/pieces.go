package number

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// These are pieces of the Parse and Append functions, for callers that have
// checked their bounds already.

// ShortNatural returns the number that the digits at the start of the
// little-endian text w spell, and their count. If there are none, v means nothing.
func ShortNatural(w uint64) (v uint64, n int) {
	w ^= zeros
	n = bits.TrailingZeros64(nonDigits(w)) >> 3
	return joinDigits(w << (-(8 * n) & 63)), n
}

// MoreDigits continues ShortNatural after eight digits that spelled high. If the
// count reaches 16, v means nothing.
func MoreDigits(high, w uint64) (v uint64, n int) {
	w ^= zeros
	n = bits.TrailingZeros64(nonDigits(w)) >> 3
	return high*scale[n&15] + joinDigits(w<<8<<((56-8*n)&63)), n + 8
}

// ShortDecimal parses the number at p, which has 16 bytes, if it has no sign or
// exponent and under eight digits on each side of its point. Otherwise n is 0.
func ShortDecimal(p unsafe.Pointer) (v float64, n int) {
	text := (*[16]byte)(p)
	mant, n := ShortNatural(binary.LittleEndian.Uint64(text[:]))
	if uint(n-1) >= 7 || text[0] == '0' && n > 1 {
		return 0, 0
	}
	places := 0
	if text[n] == '.' {
		var count int
		mant, count = MoreDigits(mant, binary.LittleEndian.Uint64(text[n+1:]))
		places = count - 8
		if uint(places-1) >= 7 {
			return 0, 0
		}
		n += 1 + places
	}
	if text[n&15]|0x20 == 'e' {
		return 0, 0
	}
	return float64(int64(mant)) / exactPow10[places], n // both are exact, so this rounds correctly
}

// PutInt writes v at p, which has Room bytes, and returns where it ends.
func PutInt(p unsafe.Pointer, v int64) unsafe.Pointer {
	out := outputPointer{p}
	switch u := uint64(v); {
	case u < 10:
		out.putByte(0, '0'+byte(u))
		return unsafe.Add(p, 1)
	case u < 1e8:
		return unsafe.Add(p, out.putLeading(splitDigits(u)))
	case u < 1e16:
		top, n := u/1e8, 1
		if top < 10 {
			out.putByte(0, '0'+byte(top))
		} else {
			n = out.putLeading(splitDigits(top))
		}
		out.putWord(n, splitDigits(u-top*1e8)|zeros)
		return unsafe.Add(p, n+8)
	}
	return unsafe.Add(p, len(AppendInt((*[Room]byte)(p)[:0], v)))
}

// PutFloat64 writes the finite float64 with the given bits at p, which has Room
// bytes, and returns its length.
func PutFloat64(p unsafe.Pointer, raw uint64) int { return putFloat(outputPointer{p}, raw, false) }
