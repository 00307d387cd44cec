//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Available lists the levels that this machine and build can run, from Off to
// the widest. AVX2 implies BMI1, BMI2, POPCNT and PCLMULQDQ; AVX512 adds F, BW and VL.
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

// slowAVX512 reports whether the processor is one of those, Skylake to Cooper Lake,
// that lower their clock for 512-bit vectors and so slow down the whole program.
// All later ones have VBMI2.
func slowAVX512() bool { return !cpu.X86.HasAVX512VBMI2 }
