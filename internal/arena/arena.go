// Package arena holds the memory that a decoder makes its results from. The
// portable engine fills it; that engine and native code both take from it, so
// its layouts are part of the JIT's contract.
//
// The collector keeps a whole allocation alive, with all that it points to. So
// only memory without pointers is shared between values, in a [Chunk]. Anything
// with pointers gets an allocation of its own; a [Stage] and a [FreeList] make that cheap.
package arena

import "unsafe"

// MaxChunk is the most that one kept value can pin beyond itself.
const MaxChunk = 4096

// A Chunk is an allocation without pointers that is given away piece by piece,
// to the results of one call. It counts in bytes rather than holding a cursor,
// since a pointer past its end would not be valid. The zero Chunk is full.
type Chunk struct {
	Base       unsafe.Pointer
	Used, Size uintptr

	spent uintptr // what this call used of earlier allocations
}

// Free returns the unused bytes. Their content is unspecified.
func (c *Chunk) Free() []byte {
	return unsafe.Slice((*byte)(c.Base), c.Size)[c.Used:]
}

// Take returns size bytes at a multiple of align, a power of two up to 8, or nil
// if they do not fit. Size must not be 0.
func (c *Chunk) Take(size, align uintptr) unsafe.Pointer {
	start := (c.Used + align - 1) &^ (align - 1)
	if start+size > c.Size {
		return nil
	}
	c.Used = start + size
	return unsafe.Add(c.Base, start)
}

// Replace abandons what is left for a new allocation of at least size bytes, or of MaxChunk.
func (c *Chunk) Replace(size uintptr) {
	words := make([]uint64, min((size+15)&^15, MaxChunk)/8)
	c.Base, c.Used, c.Size, c.spent = unsafe.Pointer(&words[0]), 0, uintptr(len(words))*8, c.spent+c.Used
}

// Release forgets the allocation, and returns how much the call used in all.
func (c *Chunk) Release() uintptr {
	total := c.spent + c.Used
	c.Base, c.Used, c.Size, c.spent = nil, 0, 0, 0
	return total
}

// Wanted returns the size for the next allocation, given the total of the last
// call on the same type: the rest of that, or else as much again as was used so far.
func (c *Chunk) Wanted(lastTotal uintptr) uintptr {
	used := c.spent + c.Used
	if lastTotal > used {
		return min(lastTotal-used, MaxChunk)
	}
	return min(used, MaxChunk)
}

// A FreeList holds zero values of one type, each an allocation of its own, made
// ahead so that native code need not exit for every pointer. Native code takes
// them from the end, and Go replaces each as it carries out the pointer's store.
type FreeList struct {
	Count  int // Values[:Count] are not taken
	Values []unsafe.Pointer
}

// A TypeAllocator is what native code needs of one slice, map or pointer type.
type TypeAllocator struct {
	// Stages has one entry for each level to which values of the type have nested
	// in one another. The first Open of them belong to unfinished values.
	Stages []*Stage
	Open   int

	FreeList FreeList
}
