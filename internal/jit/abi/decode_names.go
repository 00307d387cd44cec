package abi

import (
	"encoding/binary"
	"math/bits"
)

// A NameStack holds the keys that the open objects have had, so that a duplicate
// is found in the one pass. Each object's entries start at the Top that it found.
// Native code only compares hashes, and leaves any match to Go.
type NameStack struct {
	Top int

	// Entry i has the hash Hashes[NameMargin+i]: the key's [NameHash] plus the
	// index of its object's first entry. So a vector may be compared with entries
	// below the object's own, and with the margin.
	Hashes  []uint32
	Offsets []int // of the key's opening quote in the input; its length is the stack's capacity
}

const (
	// NameMargin is the number of unused hashes before the first.
	NameMargin = 8
	// MaxStackedNames is the most entries for one object. Go keeps a wider object's keys in a map.
	MaxStackedNames = 64
)

// The constants of KeyHash.
const (
	CaseBits      = 0x2020202020202020
	FirstWordMix  = 0x9e3779b97f4a7c15
	FinalWordsMix = 0xd6e8feb86659fd93
)

// KeyHash mixes the length and the first and last word of an unescaped key, whatever
// the case of its letters. Its upper bits are the good ones. Native code computes the same.
func KeyHash(key string) uint64 {
	var first, last uint64
	switch n := len(key); {
	case n >= 8:
		first, last = binary.LittleEndian.Uint64([]byte(key[:8])), binary.LittleEndian.Uint64([]byte(key[n-8:]))
	case n >= 4: // the two halves overlap
		first = uint64(binary.LittleEndian.Uint32([]byte(key[:4]))) | uint64(binary.LittleEndian.Uint32([]byte(key[n-4:])))<<(8*(n-4))
	case n > 0:
		first = uint64(key[0]) | uint64(key[n/2])<<(8*(n/2)) | uint64(key[n-1])<<(8*(n-1))
	}
	return (bits.RotateLeft64((first|CaseBits)*FirstWordMix, 32) + (last | CaseBits) + uint64(len(key))) * FinalWordsMix
}

// NameHash is the upper half of KeyHash.
func NameHash(key string) uint32 { return uint32(KeyHash(key) >> 32) }
