//go:build !purego

package scan

import "github.com/saker-go/json/internal/simd"

// runKernel is not inlined, so that its stack check lets the scheduler in
// between two windows.
//
//go:noinline
func (s *search) runKernel(data []byte, limit int) Stop {
	switch {
	case simd.Active == simd.AVX512:
		return searchAVX512(s, data, limit)
	case slowPDEP:
		return searchAVX2WithoutPDEP(s, data, limit)
	}
	return searchAVX2(s, data, limit)
}

// slowPDEP is set where that instruction takes a cycle or more for each bit: on
// AMD's designs before Zen 3, which is family 0x19.
var slowPDEP = func() bool {
	const intel = 0x756E6547 // "Genu"
	_, vendor := cpuid(0)
	signature, _ := cpuid(1)
	return vendor != intel && signature>>8&0xF+signature>>20&0xFF < 0x19
}()

func cpuid(leaf uint32) (eax, ebx uint32)

//go:noescape
func searchAVX2WithoutPDEP(s *search, data []byte, limit int) Stop

//go:noescape
func searchAVX2(s *search, data []byte, limit int) Stop

//go:noescape
func searchAVX512(s *search, data []byte, limit int) Stop

// searchClasses gives the masks of opening brackets, closing brackets and quotes.
// skip_amd64.h says what else is in them.
//
//nolint:unused // only assembly reads it
var searchClasses = [...][16]byte{classTable(`[{\` + strayBytes), classTable(`]}` + strayBytes), classTable(`"\`)}
