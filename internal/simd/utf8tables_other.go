//go:build purego || !(amd64 || arm64)

package simd

// UTF8Tables serves only the JIT, which this build does not have.
func UTF8Tables() (firstHigh, firstLow, secondHigh [16]byte) { return }
