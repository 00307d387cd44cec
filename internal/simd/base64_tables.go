//go:build !purego && (amd64 || arm64)

package simd

// base64Tables holds the constants of the base64 kernels.
type base64Tables struct {
	// For amd64.
	spread, gather [16]byte // shuffles between groups of three bytes and of four
	toLetter       [16]int8 // what to add to a value, by its range
	toValue        [16]int8 // what to add to a letter, by its high nibble; the slash's is at 1
	letters        [16]byte // as a set

	// For arm64.
	alphabet [64]byte
	values   [128]byte // by the letter, with the top bit set
}

func (t *base64Tables) fill() {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for group := range byte(4) {
		at := 3 * group
		copy(t.spread[4*group:], []byte{at + 1, at, at + 2, at + 1})
		copy(t.gather[at:], []byte{4*group + 2, 4*group + 1, 4 * group})
	}
	for value, c := range []byte(alphabet) {
		valueRange, nibble := max(value-51, 0)+min(value/26, 1), c>>4
		if c == '/' {
			nibble--
		}
		t.toLetter[valueRange], t.toValue[nibble] = int8(int(c)-value), int8(value-int(c))
		t.alphabet[value], t.values[c] = c, byte(value)|0x80
	}
	letters := set(alphabet)
	t.letters = [16]byte(letters[:])
}
