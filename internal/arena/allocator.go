package arena

import "unsafe"

// A TypeAllocator is what native code needs in order to make values of one slice,
// map or pointer type without allocating.
type TypeAllocator struct {
	// Stages has one entry for each level to which values of this type have been nested
	// in one another, as in a recursive type. Stages[:Open] belong to values that are
	// still being decoded.
	Stages []*Stage
	Open   int

	FreeList FreeList
}

// A FreeList holds zero values of one type, each an allocation of its own. They
// are made ahead, so that native code need not return to Go for every pointer.
// Native code takes them from the end. Go replaces each taken value when it
// carries out the store of its pointer.
type FreeList struct {
	Count  int // Values[:Count] are not taken
	Values []unsafe.Pointer
}
