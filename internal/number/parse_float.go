package number

import (
	"math"
	"math/bits"
	"strconv"
	"unsafe"
)

// ParseFloat64 parses the JSON number at data[i], rounding as strconv does. It
// fails if the number is malformed or too large. A digit after a leading zero
// counts as malformed.
func ParseFloat64(data []byte, i int) (v float64, end int) {
	return parseFloat(data, i, 64)
}

// ParseFloat32 is like [ParseFloat64] for a float32. It rounds only once.
func ParseFloat32(data []byte, i int) (v float32, end int) {
	f, end := parseFloat(data, i, 32)
	return float32(f), end
}

// exactPow10 holds the powers of ten that a float64 represents exactly.
var exactPow10 = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

const (
	maxDigits   = 19     // always fit a uint64
	maxExponent = 10_000 // far outside every float's range

	// Clinger's path is exact up to 2^53. Stopping well short of that sends
	// all full-precision numbers the same way, which the CPU can predict.
	clingerLimit = 1 << 44
)

// parseFloat returns a value that converts to the nearest float of the given size.
func parseFloat(data []byte, start, size int) (float64, int) {
	if uint(start) >= uint(len(data)) {
		return 0, -1
	}
	var sign uint64
	if data[start] == '-' {
		sign = 1
	}
	first := start + int(sign)

	// The number is mant * 10^exp, unless it has too many digits.
	var mant uint64
	i := first
	if i <= len(data)-8 {
		if w := loadDigits(data, i); nonDigits(w) == 0 { // identifiers and timestamps
			mant, i = joinDigits(w), i+8
		}
	}
	for ; uint(i) < uint(len(data)) && isDigit(data[i]); i++ {
		mant = mant*10 + uint64(data[i]-'0')
	}
	digits, exp := i-first, 0
	if digits != 1 && (digits == 0 || data[first] == '0') {
		return 0, -1
	}
	if uint(i) < uint(len(data)) && data[i] == '.' {
		i++
		fraction := i
		for {
			if i > len(data)-8 {
				for ; uint(i) < uint(len(data)) && isDigit(data[i]); i++ {
					mant = mant*10 + uint64(data[i]-'0')
				}
				break
			}
			w := loadDigits(data, i)
			if stop := nonDigits(w); stop != 0 {
				n := uint(bits.TrailingZeros64(stop)) / 8
				mant = mant*scale[n&15] + joinDigits(firstDigits(w, n))
				i += int(n)
				break
			}
			mant = mant*1e8 + joinDigits(w)
			i += 8
		}
		exp = fraction - i
		if exp == 0 {
			return 0, -1
		}
		digits -= exp
	}
	if uint(i) < uint(len(data)) && data[i]|0x20 == 'e' {
		i++
		direction := 1
		if uint(i) < uint(len(data)) && (data[i] == '-' || data[i] == '+') {
			direction = ',' - int(data[i]) // the comma lies between the signs
			i++
		}
		e, from := 0, i
		for ; uint(i) < uint(len(data)) && isDigit(data[i]); i++ {
			e = min(e*10+int(data[i]-'0'), maxExponent)
		}
		if i == from {
			return 0, -1
		}
		exp += direction * e
	}
	if digits > maxDigits && !fitsWithoutZeros(data[first:i], digits) {
		return parseSlowly(data, start, i, size)
	}

	// Clinger: one operation on exact operands rounds correctly. Rounding that
	// again to a float32 is right too, unless it lies midway between two of them.
	if mant < clingerLimit && uint(-exp) < uint(len(exactPow10)) {
		f := float64(int64(mant))
		if exp != 0 {
			f /= exactPow10[-exp]
		}
		const extraBits = 52 - 23
		if raw := math.Float64bits(f); size == 64 || raw%(1<<extraBits) != 1<<(extraBits-1) {
			return math.Float64frombits(raw | sign<<63), i
		}
	}
	if mant == 0 {
		return math.Float64frombits(sign << 63), i
	}
	if exp < MinPow10 || exp > MaxPow10 {
		return parseSlowly(data, start, i, size)
	}

	// Eisel-Lemire: the true product lies in [top, top+4), which decides the
	// rounding unless that range holds a midpoint between two floats.
	shift := bits.LeadingZeros64(mant)
	mant <<= shift & 63
	pow := &Pow10[exp-MinPow10]
	top, low := bits.Mul64(mant, pow.Hi)
	short := ^top >> 63
	exp2 := Log2Pow10(exp) + 64 - shift - int(short)
	if size == 32 {
		const half = 1 << 39
		top <<= short
		if (half-top)%(2*half) < 4 || exp2 < -126 || exp2 >= 127 {
			return parseSlowly(data, start, i, size)
		}
		rounded := (top/half + 1) / 2 << (52 - 23)
		return math.Float64frombits(uint64(exp2+1022)<<52 + rounded | sign<<63), i
	}
	const half = 1 << 10
	if (half-top<<short)%(2*half) < 4 {
		// The low word of the power narrows the range to two units of low.
		extra, _ := bits.Mul64(mant, pow.Lo)
		low, carry := bits.Add64(low, extra, 0)
		top += carry
		if low+1 <= 1 {
			return parseSlowly(data, start, i, size)
		}
	}
	if exp2 < -1022 || exp2 >= 1023 {
		return parseSlowly(data, start, i, size)
	}
	// The leading bit, and a carry out of the rounding, add to the exponent.
	rounded := (top<<short/half + 1) / 2
	return math.Float64frombits(uint64(exp2+1022)<<52 + rounded | sign<<63), i
}

// fitsWithoutZeros reports whether text, which has the given number of digits
// before its exponent, is over maxDigits only by a few leading zeros.
func fitsWithoutZeros(text []byte, digits int) bool {
	if digits > 2*maxDigits {
		return false
	}
	for _, c := range text {
		if c == '0' {
			digits--
		} else if c != '.' {
			break
		}
	}
	return digits <= maxDigits
}

// parseSlowly converts the well-formed number data[start:end] when it is very
// long, a midpoint, or at the edge of the range. strconv takes linear time.
func parseSlowly(data []byte, start, end, size int) (float64, int) {
	// ParseFloat does not keep its argument, not even in an error.
	f, err := strconv.ParseFloat(unsafe.String(&data[start], end-start), size)
	if err != nil {
		return 0, -1
	}
	return f, end
}
