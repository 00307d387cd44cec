//go:build purego || !(amd64 || arm64)

package simd

// Available lists the levels that this machine and build can run.
func Available() []Level { return []Level{Off} }

func slowAVX512() bool { return false }
