package simd

import (
	"encoding/binary"
	"unsafe"
)

// Load returns the eight bytes at p, which must all exist, the first in the lowest bits.
func Load(p unsafe.Pointer) uint64 { return binary.LittleEndian.Uint64((*[8]byte)(p)[:]) }
