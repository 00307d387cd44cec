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
	// The first step of ParseUint is repeated to save most integers a call.
	if i >= 0 && i < len(data)-8 {
		w := loadDigits(data, i)
		if stop := nonDigits(w); stop != 0 {
			n := uint(bits.TrailingZeros64(stop)) / 8
			if !isShortInteger(w, n) {
				return 0, -1
			}
			return int64(joinDigits(w << (-(8 * n) & 63))), i + int(n)
		}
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
	end = i
	if i < len(data)-8 {
		w := loadDigits(data, i)
		if stop := nonDigits(w); stop != 0 {
			n := uint(bits.TrailingZeros64(stop)) / 8
			if !isShortInteger(w, n) {
				return 0, -1
			}
			return joinDigits(w << (-(8 * n) & 63)), i + int(n)
		}
		if byte(w) == 0 {
			return 0, -1
		}
		v, end = joinDigits(w), i+8
		if end < len(data)-8 {
			w = loadDigits(data, end)
			if stop := nonDigits(w); stop != 0 {
				n := uint(bits.TrailingZeros64(stop)) / 8
				if continuesNumber(byte(w>>(8*n&63)) ^ '0') {
					return 0, -1
				}
				return v*scale[n&15] + joinDigits(firstDigits(w, n)), end + int(n)
			}
			v, end = v*1e8+joinDigits(w), end+8
		}
	}
	for ; uint(end) < uint(len(data)); end++ {
		c := data[end]
		if !isDigit(c) {
			if continuesNumber(c) {
				return 0, -1
			}
			break
		}
		d := uint64(c - '0')
		if v >= math.MaxUint64/10 && (v > math.MaxUint64/10 || d > math.MaxUint64%10) {
			return 0, -1
		}
		v = v*10 + d
	}
	if end == i || data[i] == '0' && end > i+1 {
		return 0, -1
	}
	return v, end
}

// isShortInteger reports whether the n < 8 digits that start w are a whole
// JSON integer.
func isShortInteger(w uint64, n uint) bool {
	// Zero may lead one digit and anything else up to seven. Folding both
	// limits into one comparison avoids a branch on the value.
	limit := uint(7)
	if byte(w) == 0 {
		limit = 1
	}
	return n-1 < limit && !continuesNumber(byte(w>>(8*n&63))^'0')
}

func continuesNumber(c byte) bool { return c == '.' || c|0x20 == 'e' }
