package number

import (
	"bytes"
	"cmp"
)

// Compare orders two well-formed JSON numbers by their exact values, however many
// digits they have: 1.0 equals 1e0 and -0 equals 0, but 9007199254740993 is
// greater than 9007199254740992.
func Compare(a, b []byte) int {
	// Most numbers have no sign or exponent, and differ before the point.
	if m, n := plainWholeDigits(a), plainWholeDigits(b); m > 0 && n > 0 {
		if m != n {
			return cmp.Compare(m, n)
		}
		if order := bytes.Compare(a[:m], b[:n]); order != 0 || len(a)+len(b) == m+n {
			return order
		}
	}
	x, y := splitDecimal(a), splitDecimal(b)
	if x.sign != y.sign || x.sign == 0 {
		return cmp.Compare(x.sign, y.sign)
	}
	if scale := exponentDifference(x.exponent, y.exponent) + int64(x.point) - int64(y.point); scale != 0 {
		return x.sign * cmp.Compare(scale, 0)
	}
	for i := range max(len(x.whole)+len(x.fraction), len(y.whole)+len(y.fraction)) {
		if order := cmp.Compare(x.digit(i), y.digit(i)); order != 0 {
			return x.sign * order
		}
	}
	return 0
}

// plainWholeDigits counts the digits before the point. It returns 0 for a number
// with a sign or an exponent.
func plainWholeDigits(text []byte) int {
	whole := len(text)
	for i, c := range text {
		switch {
		case c-'0' <= 9:
		case c == '.':
			whole = i
		default:
			return 0
		}
	}
	return whole
}

// A splitNumber is sign × 0.DIGITS × 10^(point + exponent), where the digits are
// whole and then fraction, and the first is not zero.
type splitNumber struct {
	sign, point               int
	whole, fraction, exponent []byte
}

func splitDecimal(text []byte) (d splitNumber) {
	d.sign = 1
	if text[0] == '-' {
		d.sign, text = -1, text[1:]
	}
	d.whole, text = cutDigits(text)
	if len(text) > 0 && text[0] == '.' {
		d.fraction, text = cutDigits(text[1:])
	}
	if len(text) > 0 {
		d.exponent = text[1:]
	}
	d.point = len(d.whole)
	if d.whole[0] == '0' {
		significant := bytes.TrimLeft(d.fraction, "0")
		d.whole, d.fraction, d.point = nil, significant, len(significant)-len(d.fraction)
		if len(significant) == 0 {
			d.sign = 0
		}
	}
	return d
}

func cutDigits(text []byte) (digits, rest []byte) {
	i := 0
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return text[:i], text[i:]
}

func (d *splitNumber) digit(i int) byte {
	switch {
	case i < len(d.whole):
		return d.whole[i]
	case i-len(d.whole) < len(d.fraction):
		return d.fraction[i-len(d.whole)]
	}
	return '0'
}

// exponentDifference returns a - b. It stops at a difference so great that no
// number of digits could make up for it, and further ones could only widen it.
func exponentDifference(a, b []byte) (difference int64) {
	const decisive = 1e17
	signedDigit := func(exponent []byte, fromEnd int) int64 {
		i := len(exponent) - fromEnd
		switch {
		case i < 0 || exponent[i] < '0':
			return 0
		case exponent[0] == '-':
			return -int64(exponent[i] - '0')
		}
		return int64(exponent[i] - '0')
	}
	for n := max(len(a), len(b)); n > 0 && -decisive < difference && difference < decisive; n-- {
		difference = 10*difference + signedDigit(a, n) - signedDigit(b, n)
	}
	return difference
}
