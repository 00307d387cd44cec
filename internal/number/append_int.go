package number

import "math/bits"

// AppendInt appends v in decimal.
func AppendInt(dst []byte, v int64) []byte {
	mask := v >> 63
	return appendInteger(dst, uint64(v^mask-mask), int(-mask))
}

// AppendUint appends v in decimal.
func AppendUint(dst []byte, v uint64) []byte { return appendInteger(dst, v, 0) }

// appendInteger appends v, after a minus sign if negative is 1 and not 0.
func appendInteger(dst []byte, v uint64, negative int) []byte {
	if cap(dst)-len(dst) < Room {
		return appendIntegerTightly(dst, v, negative)
	}
	out := spare(dst).signed(negative)
	n := len(dst) + negative
	switch {
	case v < 100:
		tens := v * 103 >> 10
		single := (v - 10) >> 63
		out.putWord(0, (v<<8-tens*(10<<8-1)|0x3030)>>(8*single))
		n += 2 - int(single)
	case v < 1e8:
		n += out.putLeading(splitDigits(v))
	case v < 1e16:
		top := v / 1e8
		k := out.putLeading(splitDigits(top))
		out.putWord(k, splitDigits(v-top*1e8)|zeros)
		n += k + 8
	default:
		top, upper := v/1e16, v/1e8
		k := out.putLeading(splitDigits(top))
		out.putWord(k, splitDigits(upper-top*1e8)|zeros)
		out.putWord(k+8, splitDigits(v-upper*1e8)|zeros)
		n += k + 16
	}
	return dst[:n]
}

// putLeading writes the digit values in w, not all zero, without their leading
// zeros, and returns how many that leaves.
func (c outputPointer) putLeading(w uint64) int {
	skip := bits.TrailingZeros64(w) & 56
	c.putWord(0, (w|zeros)>>skip)
	return 8 - skip>>3
}

// appendIntegerTightly serves a dst with too little room for whole words.
//
//go:noinline
func appendIntegerTightly(dst []byte, v uint64, negative int) []byte {
	var text [Room]byte
	i := len(text)
	for more := true; more; more = v != 0 {
		i--
		text[i] = '0' + byte(v%10)
		v /= 10
	}
	text[i-1] = '-'
	return append(dst, text[i-negative:]...)
}
