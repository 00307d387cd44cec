//go:build linux || darwin

package execmem

import (
	"errors"

	"golang.org/x/sys/unix"
)

func reserve(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

func makeWritable(pages []byte) error {
	return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE)
}

func makeExecutable(pages []byte) error {
	return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC)
}

// release gives the memory back to the system, and keeps the addresses reserved.
func release(pages []byte) error {
	return errors.Join(unix.Mprotect(pages, unix.PROT_NONE), unix.Madvise(pages, unix.MADV_DONTNEED))
}
