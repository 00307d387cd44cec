//go:build linux || darwin

package guard

import (
	"os"
	"syscall"
	"testing"
)

func allocate(tb testing.TB, size int) []byte {
	tb.Helper()
	page := os.Getpagesize()
	size = (size/page + 1) * page
	all, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		tb.Fatalf("guard: mmap: %v", err)
	}
	tb.Cleanup(func() {
		if err := syscall.Munmap(all); err != nil {
			tb.Errorf("guard: munmap: %v", err)
		}
	})
	mem := all[page : page+size]
	if err := syscall.Mprotect(mem, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		tb.Fatalf("guard: mprotect: %v", err)
	}
	return mem
}
