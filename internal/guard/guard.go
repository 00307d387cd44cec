// Package guard helps tests to catch reads and writes outside a slice, by
// placing it next to memory that faults when touched.
package guard

import "testing"

// A Region is writable memory with a forbidden page on either side. On systems
// without mprotect it is ordinary memory.
type Region struct{ mem []byte }

// New returns a region of at least size bytes, which lasts until the test ends.
func New(tb testing.TB, size int) Region {
	tb.Helper()
	return Region{allocate(tb, size)}
}

// AtStart copies data to just after the first forbidden page, and returns the copy.
func (r Region) AtStart(data []byte) []byte { return r.place(0, data) }

// AtEnd copies data to just before the second forbidden page, and returns the copy.
func (r Region) AtEnd(data []byte) []byte { return r.place(len(r.mem)-len(data), data) }

func (r Region) place(at int, data []byte) []byte {
	end := at + len(data)
	copy(r.mem[at:end], data)
	return r.mem[at:end:end]
}
