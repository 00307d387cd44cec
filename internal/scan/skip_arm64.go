//go:build !purego

package scan

func (s *search) runKernel(data []byte, limit int) Stop { return searchNEON(s, data, limit) }

//go:noescape
func searchNEON(s *search, data []byte, limit int) Stop
