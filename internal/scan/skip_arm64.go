//go:build !purego

package scan

// runKernel is not inlined, so that its stack check lets the scheduler in
// between two windows.
//
//go:noinline
func (s *search) runKernel(data []byte, limit int) Stop { return searchNEON(s, data, limit) }

//go:noescape
func searchNEON(s *search, data []byte, limit int) Stop
