package abi

import (
	"encoding/binary"
	"math/bits"
)

// A NameStack holds the keys seen so far in all open objects, so that duplicates are
// found while decoding. Each object owns the entries from the value that Top had at
// its '{', and pops them at its '}'. In {"a":1,"b":{"a":2,"c":3}}, after "c":
//
//	entry:  0  1  2  3    Top is 4
//	key:    a  b  a  c    the inner object's first entry is 2
//
// Native code compares only hashes. If two are equal it exits, and Go compares the
// keys.
type NameStack struct {
	Top int

	// The hash of entry i is Hashes[NameMargin+i]. It is the key's [NameHash] plus the
	// index of its object's first entry, so equal keys in different objects have
	// different hashes. Native code can therefore compare eight hashes at a time, even if
	// some belong to an enclosing object or to the margin.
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

// KeyHash hashes an unescaped key from its length and its first and last eight bytes,
// ignoring the case of ASCII letters. The upper bits are the best mixed. Native code
// computes the same function, in hashKey.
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
