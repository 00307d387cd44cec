//go:build linux || darwin

package execmem

import "golang.org/x/sys/unix"

func reserve(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

func makeWritable(pages []byte) error {
	return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE)
}

func makeExecutable(pages []byte) error {
	return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC)
}
