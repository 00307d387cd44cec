// Package number converts between JSON number text and Go's integers and
// floats, with the same results as strconv and encoding/json.
//
// The parsers take an index into data and return the index past the number, or
// a negative index on failure. They never read outside data.
//
// The Append functions store whole words: they may overwrite spare capacity of
// dst, at most [Room] bytes from len(dst) on. They allocate only if the result
// does not fit.
package number

import "math/bits"

// The range of exponents in [Pow10].
const (
	MinPow10 = -342
	MaxPow10 = 324
)

// A Power is the leading 128 bits of a power of ten, rounded down, so the top
// bit of Hi is set. Native code relies on the layout: Hi at offset 0, Lo at 8.
type Power struct{ Hi, Lo uint64 }

// Pow10 holds floor(10^e / 2^(Log2Pow10(e)-127)) at index e-MinPow10.
// Entries for 0 <= e <= 55 are exact. It must not be modified.
var Pow10 [MaxPow10 - MinPow10 + 1]Power

// Fixed-point logarithms, exact under floor for every exponent of a float64.
const (
	Log2Of10       = 217706 // times 2^-Log2Of10Shift
	Log2Of10Shift  = 16
	Log10Of2       = 315653 // times 2^-Log10Of2Shift
	Log10Of4Thirds = 131072 // times 2^-Log10Of2Shift
	Log10Of2Shift  = 20
)

// Log2Pow10 returns floor(log2(10^e)).
func Log2Pow10(e int) int { return e * Log2Of10 >> Log2Of10Shift }

// wide is a big-endian integer with room for 5^MaxPow10, or for 128 bits of
// 5^MinPow10, above two words of padding.
type wide [16]uint64

// Powers of five have the same leading bits as powers of ten. Dividing
// repeatedly is exact, because floor(floor(x/a)/b) is floor(x/(a*b)).
func init() {
	x := wide{len(wide{}) - 3: 1}
	for e := 0; e <= MaxPow10; e++ {
		Pow10[e-MinPow10] = x.leading()
		var carry uint64
		for i := len(x) - 1; i >= 0; i-- {
			hi, lo := bits.Mul64(x[i], 5)
			x[i], carry = bits.Add64(lo, carry, 0)
			carry += hi
		}
	}
	x = wide{0: 1 << 63}
	for e := -1; e >= MinPow10; e-- {
		var rem uint64
		for i := range x {
			x[i], rem = bits.Div64(rem, x[i], 5)
		}
		Pow10[e-MinPow10] = x.leading()
	}
}

func (x *wide) leading() Power {
	i := 0
	for x[i] == 0 {
		i++
	}
	n := bits.LeadingZeros64(x[i])
	return Power{x[i]<<n | x[i+1]>>(64-n), x[i+1]<<n | x[i+2]>>(64-n)}
}
