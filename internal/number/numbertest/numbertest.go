// Package numbertest supplies the values on which number printers are tested.
package numbertest

import (
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
)

// Integers yields the neighbours of each power of two and ten, all small
// values, and n random values of every length.
func Integers(n int) iter.Seq[uint64] {
	values := []uint64{math.MaxUint64}
	for v := range uint64(11_000) {
		values = append(values, v)
	}
	for i, p := 0, uint64(1); i < 64; i, p = i+1, p*10 {
		values = append(values, p-1, p, p+1, 1<<i-1, 1<<i, 1<<i+1)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range n {
		values = append(values, r.Uint64()>>r.IntN(64))
	}
	return func(yield func(uint64) bool) {
		for _, v := range values {
			if !yield(v) || !yield(-v) {
				return
			}
		}
	}
}

// Floats yields finite floats of the given size in bits: the neighbours of each
// power of two and ten, then n each of random bit patterns, short decimals,
// integers, binary fractions and values of everyday magnitude.
func Floats(size, n int) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		more := true
		emit := func(f float64) {
			if size == 32 {
				f = float64(float32(f))
			}
			more = more && (math.IsInf(f, 0) || math.IsNaN(f) || yield(f))
		}
		around := func(f float64) {
			for d := -2; d <= 2; d++ {
				if size == 32 {
					emit(float64(math.Float32frombits(math.Float32bits(float32(f)) + uint32(d))))
				} else {
					emit(math.Float64frombits(math.Float64bits(f) + uint64(d)))
				}
			}
			emit(-f)
		}
		for e := -1075; e <= 1024; e++ {
			around(math.Ldexp(1, e))
		}
		for e := -324; e <= 308; e++ {
			around(decimal(1, e))
		}
		for c := range 2000 {
			emit(float64(c) * math.SmallestNonzeroFloat64)
			emit(float64(c) * math.SmallestNonzeroFloat32)
		}
		r := rand.New(rand.NewPCG(3, 4))
		for i := 0; i < n && more; i++ {
			if size == 32 {
				emit(float64(math.Float32frombits(r.Uint32())))
			} else {
				emit(math.Float64frombits(r.Uint64()))
			}
			emit(decimal(r.Uint64()>>r.IntN(64), r.IntN(50)-30))
			emit(float64(int64(r.Uint64()) >> r.IntN(64)))
			emit(math.Ldexp(float64(r.Uint64()>>r.IntN(64)), -r.IntN(40)))
			emit(r.NormFloat64() * math.Pow10(r.IntN(30)-8))
		}
	}
}

func decimal(digits uint64, exp int) float64 {
	f, _ := strconv.ParseFloat(strconv.FormatUint(digits, 10)+"e"+strconv.Itoa(exp), 64)
	return f
}

// HardFloats returns the floats of the given size whose shortest form hangs on
// a comparison that is decided only after 56 fractional bits: an end of the
// rounding interval is almost a shorter decimal, or the value is almost midway
// between two decimals. Where ties are exact they abound, and only the first
// few of each exponent are returned.
func HardFloats(size int) []float64 {
	const precision, closeness, perExponent = 128, 56, 24
	hidden, minQ, maxQ := int64(1)<<52, -1074, 971
	if size == 32 {
		hidden, minQ, maxQ = 1<<23, -149, 104
	}
	one := new(big.Int).Lsh(big.NewInt(1), precision)
	margin := new(big.Int).Rsh(one, closeness)
	var found []float64
	for q := minQ; q <= maxQ; q++ {
		// search finds each c for which c*step+offset is almost whole.
		search := func(step, offset *big.Int) {
			c := hidden
			if q == minQ {
				c = 1
			}
			for range perExponent {
				at := new(big.Int).Mul(step, big.NewInt(c))
				at.Add(at, offset).Add(at, margin).Mod(at, one)
				skip := firstBelow(new(big.Int).Mod(step, one), at, one, new(big.Int).Lsh(margin, 1))
				if skip == nil || skip.Cmp(big.NewInt(2*hidden-1-c)) >= 0 {
					return
				}
				c += skip.Int64() + 1
				found = append(found, math.Ldexp(float64(c-1), q), math.Ldexp(float64(c), q))
			}
		}
		gap := scaled(q+precision, -1-int(math.Floor(float64(q)*math.Log10(2))))
		search(gap, new(big.Int).Rsh(gap, 1))
		search(new(big.Int).Mul(gap, big.NewInt(10)), new(big.Int).Rsh(one, 1))
	}
	return found
}

// scaled returns floor(2^twos * 10^tens).
func scaled(twos, tens int) *big.Int {
	power := func(base int64, n int) *big.Int {
		return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(max(n, 0))), nil)
	}
	x := new(big.Int).Mul(power(2, twos), power(10, tens))
	return x.Quo(x, power(2, -twos)).Quo(x, power(10, -tens))
}

// firstBelow returns the least x >= 0 with (a*x+b) mod m <= limit, or nil.
// Both a and b are below m.
func firstBelow(a, b, m, limit *big.Int) *big.Int {
	if b.Cmp(limit) <= 0 {
		return new(big.Int)
	}
	lo := new(big.Int).Sub(m, b)
	return firstWithin(a, m, lo, new(big.Int).Add(lo, limit))
}

// firstWithin returns the least x with lo <= a*x mod m <= hi, or nil, for
// 0 < lo <= hi < m. If no multiple of a lies in the range, it finds how often
// the product must wrap, which is the same problem modulo a.
func firstWithin(a, m, lo, hi *big.Int) *big.Int {
	if a.Sign() == 0 {
		return nil
	}
	reach := func(n *big.Int) *big.Int {
		x := new(big.Int).Add(n, a)
		return x.Sub(x, big.NewInt(1)).Quo(x, a)
	}
	if x := reach(lo); new(big.Int).Mul(x, a).Cmp(hi) <= 0 {
		return x
	}
	mirror := func(n *big.Int) *big.Int {
		r := new(big.Int).Mod(n, a)
		return r.Sub(a, r)
	}
	wraps := firstWithin(new(big.Int).Mod(m, a), a, mirror(hi), mirror(lo))
	if wraps == nil {
		return nil
	}
	return reach(wraps.Mul(wraps, m).Add(wraps, lo))
}
