//go:build !purego && (amd64 || arm64)

package scan

import "github.com/saker-go/json/internal/simd"

// run carries out the search.
//
// A kernel works on the 64-byte blocks from s.pos up to limit, and returns
// AtEnd if it gets there. It takes a last, partial block from the final 64
// bytes of data, so data must be at least that long.
func (s *search) run(data []byte) Stop {
	if !simd.Enabled() || len(data) < simd.Block {
		return s.runShort(data)
	}
	for {
		limit := min(s.pos+simd.Window, len(data))
		stop := s.runKernel(data, limit)
		if stop == AtStray {
			return s.runPlain(data)
		}
		if stop != AtEnd || limit == len(data) {
			return stop
		}
	}
}

// runShort handles data that a kernel cannot be given as it is.
func (s *search) runShort(data []byte) Stop {
	if !simd.Enabled() || len(data)-s.pos < simd.MinInput {
		return s.runPlain(data)
	}
	var block [simd.Block]byte
	padding := len(block) - len(data)
	copy(block[padding:], data)
	s.pos += padding
	stop := s.run(block[:])
	s.pos -= padding
	return stop
}

// classTable returns the table with which a kernel makes a mask of some bytes. A byte
// is in the mask if it equals the entry for its low four bits. Bytes above searchClamp
// use that one's entry, which keeps the braces apart from the square brackets.
//
//nolint:unused // only assembly reads its results
func classTable(members string) (table [16]byte) {
	table[0] = 0xFF // zero would match a zero byte
	for _, c := range []byte(members) {
		table[min(c, searchClamp)%16] = c
	}
	return table
}

const searchClamp = 0x76 //nolint:unused // as above
