//go:build !purego && (amd64 || arm64)

package scan

import "github.com/saker-go/json/internal/simd"

// run carries out the search.
//
// A kernel works on the 64-byte blocks from s.pos up to limit, and returns
// AtEnd if it gets there. It takes a last, partial block from the final 64
// bytes of data, so data must be at least that long.
func (s *search) run(data []byte) Stop {
	if simd.Active == simd.Off || len(data) < 64 {
		return s.runShort(data)
	}
	for {
		limit := min(s.pos+simd.Window, len(data))
		if stop := s.runKernel(data, limit); stop != AtEnd || limit == len(data) {
			return stop
		}
		preemptionPoint()
	}
}

// runShort handles data that a kernel cannot be given as it is.
func (s *search) runShort(data []byte) Stop {
	if simd.Active == simd.Off || len(data)-s.pos < 16 {
		return s.runPlain(data)
	}
	var block [64]byte
	padding := len(block) - len(data)
	copy(block[padding:], data)
	s.pos += padding
	stop := s.runKernel(block[:], len(block))
	s.pos -= padding
	return stop
}

// preemptionPoint lets the scheduler in. A signal almost never lands in the few
// instructions of Go between two kernel calls, but the stack check on entry to
// a function that calls another sees the request.
//
//go:noinline
func preemptionPoint() { notInlined() }

//go:noinline
func notInlined() {}
