package execmem

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func reserve(size int) ([]byte, error) {
	base, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	// The range is outside Go's heap and never freed, so its address is a valid pointer.
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&base)), size), nil
}

func makeWritable(pages []byte) error {
	_, err := windows.VirtualAlloc(Address(pages), uintptr(len(pages)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func makeExecutable(pages []byte) error {
	var old uint32
	return windows.VirtualProtect(Address(pages), uintptr(len(pages)), windows.PAGE_EXECUTE_READ, &old)
}

// release gives the memory back to the system, and keeps the addresses reserved.
func release(pages []byte) error {
	return windows.VirtualFree(Address(pages), uintptr(len(pages)), windows.MEM_DECOMMIT)
}
