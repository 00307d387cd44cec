//go:build !purego

package simd

// Available lists the levels that this machine and build can run, from Off to
// the widest. Go requires NEON on arm64, and the kernels use no extension of it.
func Available() []Level { return []Level{Off, NEON} }

func slowAVX512() bool { return false }
