//go:build !purego

package scan

import "github.com/saker-go/json/internal/simd"

// runKernel is not inlined, so that its stack check lets the scheduler in
// between two windows.
//
//go:noinline
func (s *search) runKernel(data []byte, limit int) Stop {
	if simd.Active == simd.AVX512 {
		return searchAVX512(s, data, limit)
	}
	return searchAVX2(s, data, limit)
}

//go:noescape
func searchAVX2(s *search, data []byte, limit int) Stop

//go:noescape
func searchAVX512(s *search, data []byte, limit int) Stop
