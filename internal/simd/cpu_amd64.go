//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Available lists the levels that this machine and build can run, from Off to
// the best. AVX2 implies BMI1, BMI2, POPCNT and PCLMULQDQ; AVX512 adds F, BW and VL.
func Available() []Level {
	x := &cpu.X86
	switch {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT || !x.HasPCLMULQDQ:
		return []Level{Off}
	case !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512VL:
		return []Level{Off, AVX2}
	}
	return []Level{Off, AVX2, AVX512}
}
