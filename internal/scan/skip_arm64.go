//go:build !purego

package scan

// runKernel is not inlined, so that its stack check lets the scheduler in
// between two windows.
//
//go:noinline
func (s *search) runKernel(data []byte, limit int) Stop { return searchNEON(s, data, limit) }

//go:noescape
func searchNEON(s *search, data []byte, limit int) Stop

// searchClasses gives three masks. The first two make four classes: a quote is in
// both, an opening bracket or backslash in the first, and a closing bracket in the
// second. The third has what the kernel leaves to its twin outside strings.
//
//nolint:unused // only assembly reads it
var searchClasses = [...][16]byte{classTable(`"[{\`), classTable(`"]}`), classTable(`\` + strayBytes)}
