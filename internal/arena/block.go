// Package arena holds the memory that a decoder makes its results from. Native
// code reads [TypeAllocator], [Stage] and [FreeList] too, so their layouts are
// part of the JIT's contract.
//
// The collector keeps a whole allocation alive, with all that it points to. So
// only memory without pointers is shared between values, in a [Block]. Anything
// with pointers gets an allocation of its own; a Stage and a FreeList make that cheap.
package arena

import "unsafe"

// The sizes of blocks. A value that a user keeps holds on to its whole block.
const (
	TinyBlock  = 16   // for pointers' targets
	SmallBlock = 64   // by default
	LargeBlock = 4096 // under ShareMemory(true)
)

// A Block is an allocation without pointers that is given away piece by piece,
// to the results of one call. The first Used of its Size bytes are taken. The
// zero Block is full.
type Block struct {
	Base       unsafe.Pointer
	Used, Size uintptr
}

// Take returns size bytes of unspecified content at a multiple of align, or nil
// if they do not fit. Size must not be 0, and align is a power of two up to 8.
func (b *Block) Take(size, align uintptr) unsafe.Pointer {
	start := (b.Used + align - 1) &^ (align - 1)
	if start+size > b.Size {
		return nil
	}
	b.Used = start + size
	return unsafe.Add(b.Base, start)
}

// Replace abandons what is left of b for a new allocation of size bytes, rounded
// up to a multiple of 16. The runtime aligns such an allocation to 8 bytes.
func (b *Block) Replace(size uintptr) {
	b.Used, b.Size = 0, (size+15)&^15
	if b.Size == SmallBlock { // a constant size is quicker to allocate
		b.Base = unsafe.Pointer(new([SmallBlock]byte))
	} else {
		b.Base = unsafe.Pointer(unsafe.SliceData(make([]byte, b.Size)))
	}
}
