//go:build !purego && (amd64 || arm64)

package simd

// UTF8Tables returns the kernels' tables for validating UTF-8, for the JIT: by
// the two nibbles of a byte, and by the high nibble of the byte after it.
func UTF8Tables() (firstHigh, firstLow, secondHigh [16]byte) {
	return [16]byte(constants.firstHigh[:]), [16]byte(constants.firstLow[:]), [16]byte(constants.secondHigh[:])
}
