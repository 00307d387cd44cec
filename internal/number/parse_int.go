package number

import (
	"math"
	"math/bits"
)

// ParseInt parses the integer at data[i]. It fails unless that is a well-formed
// JSON number without fraction or exponent that fits an int64.
func ParseInt(data []byte, i int) (v int64, end int) {
	if uint(i) < uint(len(data)) && data[i] == '-' {
		u, end := ParseUint(data, i+1)
		if u > -math.MinInt64 {
			return 0, -1
		}
		return -int64(u), end
	}
	u, end := ParseUint(data, i)
	if u > math.MaxInt64 {
		return 0, -1
	}
	return int64(u), end
}

// ParseUint is like [ParseInt] for a uint64. It accepts no sign, not even "-0".
func ParseUint(data []byte, i int) (v uint64, end int) {
	if i < 0 {
		return 0, -1
	}
	if i >= len(data)-16 {
		return parseLastDigits(data, i, i, 0)
	}
	w := loadDigits(data, i)
	if stop := nonDigits(w); stop != 0 {
		n := bits.TrailingZeros64(stop) >> 3
		if n == 0 || byte(w) == 0 && n > 1 || continuesNumber(byte(w>>(8*n&63))^'0') {
			return 0, -1
		}
		return joinDigits(w << (-(8 * n) & 63)), i + n
	}
	if byte(w) == 0 {
		return 0, -1
	}
	v, w = joinDigits(w), loadDigits(data, i+8)
	if stop := nonDigits(w); stop != 0 {
		n := uint(bits.TrailingZeros64(stop)) / 8
		if continuesNumber(byte(w>>(8*n&63)) ^ '0') {
			return 0, -1
		}
		return v*scale[n&15] + joinDigits(firstDigits(w, n)), i + 8 + int(n)
	}
	return parseLastDigits(data, i, i+16, v*1e8+joinDigits(w))
}

// ShortNatural returns the number that the digits at the start of the little-endian
// text w spell, and their count. If there are none, v means nothing. Like
// MoreDigits, it is small enough to be inlined by a caller that has checked its bounds.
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

// parseLastDigits goes on byte by byte, where the digits data[i:end] have spelled v.
func parseLastDigits(data []byte, i, end int, v uint64) (uint64, int) {
	for ; uint(end) < uint(len(data)); end++ {
		c := data[end]
		if !isDigit(c) {
			if continuesNumber(c) {
				return 0, -1
			}
			break
		}
		d := uint64(c - '0')
		if end-i >= 19 && v >= math.MaxUint64/10 && (v > math.MaxUint64/10 || d > math.MaxUint64%10) {
			return 0, -1
		}
		v = v*10 + d
	}
	if end == i || data[i] == '0' && end > i+1 {
		return 0, -1
	}
	return v, end
}

func continuesNumber(c byte) bool { return c == '.' || c|0x20 == 'e' }
