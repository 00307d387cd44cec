package number

import (
	"math"
	"math/bits"
	"strconv"
)

// AppendFloat64 appends the finite value v as encoding/json prints it: the
// fewest digits that parse back to v, with an exponent below 1e-6 and from 1e21.
func AppendFloat64(dst []byte, v float64) []byte {
	return appendFloat(dst, math.Float64bits(v), false)
}

// AppendFloat32 is like [AppendFloat64] for a float32.
func AppendFloat32(dst []byte, v float32) []byte {
	return appendFloat(dst, uint64(math.Float32bits(v)), true)
}

// appendFloat appends the float with the given bits.
func appendFloat(dst []byte, raw uint64, single bool) []byte {
	if cap(dst)-len(dst) < Room {
		var text [Room]byte
		return append(dst, text[:putFloat(spare(text[:0]), raw, single)]...)
	}
	return dst[:len(dst)+putFloat(spare(dst), raw, single)]
}

// Constants of the search for the shortest digits, shared with native code.
const (
	// GuardBits keeps the shift that aligns the product from being negative.
	GuardBits = 4
	// RoundDigit is a half, plus what truncation takes on average from ten
	// times the fraction.
	RoundDigit = 1<<63 + 6
)

// Float32TieDigit is the last digit of the float32 2^-12, 0.000244140625, the
// only power of two of that type midway between two shortest forms. Go 1.26
// rounds it up and Go 1.27 to even, so strconv has the say.
var Float32TieDigit = uint64(strconv.FormatFloat(0x1p-12, 'f', -1, 32)[12] - '0')

// putFloat writes the float with the given bits and returns its length.
//
// The method is Schubfach in the one-product form of Żmij and xjb. The value
// c*2^q is scaled by a power of ten that makes the gap between floats at least
// 0.1 and less than 1. At most one integer then rounds to the value. If there
// is one, it is the shortest form; if not, the nearest tenth is. The fraction
// has only 64 bits: TestAppendFloatHardCases finds every value that is close
// enough to a boundary for that to matter.
func putFloat(out outputPointer, raw uint64, single bool) int {
	var (
		c, hidden           uint64
		q, biased, negative int
	)
	if single {
		negative, biased, hidden = int(raw>>31), int(raw>>23&0xFF), 1<<23
		c, q = raw&(1<<23-1)|1<<23, biased-150
	} else {
		negative, biased, hidden = int(raw>>63), int(raw>>52&0x7FF), 1<<52
		c, q = raw&(1<<52-1)|1<<52, biased-1075
	}
	out = out.signed(negative)
	if uint(-q) <= 52 && c&(1<<(-q&63)-1) == 0 && c>>(-q&63) < 1e8 {
		return negative + out.putLeading(splitDigits(c>>(-q&63)))
	}

	// The gap below a power of two is half the gap above it.
	lopsided := c == hidden && biased > 1
	if biased == 0 {
		c, q = c-hidden, q+1
		if c == 0 {
			out.putByte(0, '0')
			return negative + 1
		}
	}
	log := q * Log10Of2
	if lopsided {
		log -= Log10Of4Thirds
	}
	e := ^(log >> Log10Of2Shift)
	pow := &Pow10[e-MinPow10]
	shift := q + Log2Pow10(e)
	aligned := c << ((shift + GuardBits + 1) & 63)
	hi, lo := bits.Mul64(aligned, pow.Hi)
	extra, _ := bits.Mul64(aligned, pow.Lo)
	lo, carry := bits.Add64(lo, extra, 0)
	hi, _ = bits.Add64(hi, 0, carry)
	whole, fraction := hi>>GuardBits, hi<<(64-GuardBits)|lo>>GuardBits

	// A midpoint parses to the float with the even c.
	halfGap := pow.Hi>>(-shift&63) + ^c&1
	last, lo := bits.Mul64(fraction, 10)
	_, carry = bits.Add64(lo, RoundDigit, 0)
	last, _ = bits.Add64(last, 0, carry)
	if fraction == 1<<62 {
		last = 2 // 2.5 rounds to even, as 7.5 does already
	}
	_, up := bits.Add64(fraction, halfGap, 0)
	if lopsided {
		halfGap /= 2
		lowest, _ := bits.Mul64(fraction-halfGap, 10)
		last = max(last, lowest+1)
		if single && fraction == 1<<62 {
			last = max(last, Float32TieDigit)
		}
	}
	_, down := bits.Sub64(fraction, halfGap, 0)
	whole += up
	last &= (up | down) - 1

	// The digits are head, tail and last, with point of them before the point.
	full, point := uint64(1e15), 16-e
	if single {
		full, point = 1e7, 8-e
	}
	for whole*10 < full {
		whole, last, point = whole*10+last, 0, point-1
	}
	short := uint64(int64(whole-full) >> 63)
	whole += (whole*9 + last) & short
	last &^= short
	point += int(int64(short))

	var head, tail uint64
	if single {
		head, tail, last = splitDigits(whole), last, 0
	} else {
		top := whole / 1e8
		head, tail = splitDigits(top), splitDigits(whole-top*1e8)
	}
	final, count := head, 0
	if tail != 0 {
		final, count = tail, 8
	}
	count += (bits.Len64(final|1) + 7) >> 3
	if last != 0 {
		count = 17
	}
	head, tail, last = head|zeros, tail|zeros, last|zeros

	switch {
	case point < -5 || point > 21:
		out.putWord(1, head)
		out.putWord(9, tail)
		out.putByte(17, byte(last))
		out.putByte(0, byte(head))
		out.putByte(1, '.')
		if count > 1 {
			count++
		}
		return negative + out.putExponent(count, point-1)
	case point <= 0:
		out.putWord(0, zeros^('0'^'.')<<8)
		out.putWord(2-point, head)
		out.putWord(10-point, tail)
		out.putByte(18-point, byte(last))
		return negative + 2 - point + count
	case point >= count:
		out.putWord(0, head)
		out.putWord(8, tail)
		out.putWord(16, last)
		return negative + point
	case point < 8:
		out.putWord(0, head)
		out.putWord(point+1, head>>(8*point&63))
		out.putWord(9, tail)
	default:
		out.putWord(0, head)
		out.putWord(8, tail)
		out.putWord(point+1, tail>>(8*point&63))
	}
	out.putByte(17, byte(last))
	out.putByte(point, '.')
	return negative + count + 1
}

// putExponent writes the exponent e, which is not 0, at index i, and returns
// the index past it.
func (c outputPointer) putExponent(i, e int) int {
	sign := byte('+')
	if e < 0 {
		sign, e = '-', -e
	}
	c.putByte(i, 'e')
	c.putByte(i+1, sign)
	w := splitDigits(uint64(e))
	skip := bits.TrailingZeros64(w) & 56
	c.putWord(i+2, (w|zeros)>>skip)
	return i + 10 - skip>>3
}
