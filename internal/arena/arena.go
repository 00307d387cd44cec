// Package arena holds the memory from which one decoding call cuts its results.
// The portable engine fills it; that engine and native code both take from it,
// so its layout is part of the JIT's contract.
package arena

import "unsafe"

// MaxBlock is the most that one kept value can pin beyond itself.
const MaxBlock = 4096

// A Block is an allocation that is given away piece by piece. It counts in bytes
// rather than holding a cursor, since a pointer past its end would not be valid.
type Block struct {
	Base       unsafe.Pointer
	Used, Size uintptr

	Spent uintptr // what this call used of earlier blocks
}

// Free returns the unused bytes of a block that holds no pointers.
func (b *Block) Free() []byte {
	return unsafe.Slice((*byte)(b.Base), b.Size)[b.Used:]
}

// Replace abandons what is left of the block for size bytes at base.
func (b *Block) Replace(base unsafe.Pointer, size uintptr) {
	b.Base, b.Used, b.Size, b.Spent = base, 0, size, b.Spent+b.Used
}

// Release forgets the block, and returns how much the call used in all.
func (b *Block) Release() uintptr {
	total := b.Spent + b.Used
	b.Base, b.Used, b.Size, b.Spent = nil, 0, 0, 0
	return total
}

// Wanted returns the size for the next block, given the total of the last call
// on the same type: the rest of that, or else as much again as was used so far.
func (b *Block) Wanted(lastTotal uintptr) uintptr {
	used := b.Spent + b.Used
	if lastTotal > used {
		return min(lastTotal-used, MaxBlock)
	}
	return min(used, MaxBlock)
}

// StockSize is the most values that a Stock holds.
const StockSize = 32

// A Stock holds zero values of one type, each an allocation of its own, made
// ahead so that native code need not exit for every pointer.
type Stock struct {
	Count  int // Values[:Count] are unused
	Values [StockSize]unsafe.Pointer
}

// A Supply is what native code needs of one slice or pointer type.
type Supply struct {
	Slab  Block // elements for slices
	Stock Stock
}

// A Home says where the elements of an unfinished slice are.
type Home uintptr

// The homes.
const (
	InSlab    Home = iota // at the free end of the slab, which only this slice uses until it is closed
	InTarget              // in the array that the slice's header points to
	InScratch             // in a buffer, from which they are copied once their number is known
)
