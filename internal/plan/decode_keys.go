package plan

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// A Prefix is a member's key with its quotes and colon, ready for comparing with
// the input before anything is scanned.
type Prefix struct {
	words, masks [2]uint64
	Text         string // "" if the name cannot be written without escapes
}

func prefixOf(name string) (p Prefix) {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		p.words[0] = 1 // matches nothing under an empty mask
		return p
	}
	p.Text = `"` + name + `":`
	for i := range min(len(p.Text), 16) {
		p.words[i/8] |= uint64(p.Text[i]) << (i % 8 * 8)
		p.masks[i/8] |= 0xff << (i % 8 * 8)
	}
	return p
}

// At reports whether the prefix stands at data[i].
func (p *Prefix) At(data []byte, i int) bool {
	rest := data[i:]
	if len(rest) >= 16 {
		if (binary.LittleEndian.Uint64(rest)&p.masks[0]^p.words[0])|(binary.LittleEndian.Uint64(rest[8:])&p.masks[1]^p.words[1]) != 0 {
			return false
		}
		if len(p.Text) <= 16 {
			return true
		}
	}
	return uint(len(p.Text)-1) < uint(len(rest)) && string(rest[:len(p.Text)]) == p.Text
}

// Keys finds the slot for a key.
type Keys struct {
	slots []Slot
	table []keyEntry // open addressing, at most half full
	shift uint8

	// Unicode is set if a name has other than ASCII characters. Some of those
	// fold to ASCII ones, so a key that the table misses may still match.
	Unicode bool
}

type keyEntry struct {
	hash uint32
	slot int32 // plus one, so that 0 is an empty entry
}

// keyHash mixes the length and the first and last word of a key. It ignores the
// bit that tells the cases of an ASCII letter apart.
func keyHash(key string) uint32 {
	var first, last uint64
	switch n := len(key); {
	case n >= 8:
		first, last = binary.LittleEndian.Uint64([]byte(key[:8])), binary.LittleEndian.Uint64([]byte(key[n-8:]))
	case n >= 4:
		first, last = uint64(binary.LittleEndian.Uint32([]byte(key[:4]))), uint64(binary.LittleEndian.Uint32([]byte(key[n-4:])))
	case n > 0:
		first, last = uint64(key[0])|uint64(key[n/2])<<8, uint64(key[n-1])
	}
	const fold = 0x2020202020202020
	h := (first|fold)*0x9e3779b97f4a7c15 + (last | fold) + uint64(len(key))
	return uint32((h ^ h>>32) * 0xd6e8feb86659fd93 >> 32)
}

func keysOf(slots []Slot) Keys {
	size := bits.Len(uint(2 * len(slots)))
	k := Keys{slots: slots, table: make([]keyEntry, 1<<size), shift: uint8(32 - size)}
	for i := range slots {
		hash := keyHash(slots[i].Name)
		at := int(uint64(hash) >> k.shift)
		for k.table[at].slot != 0 {
			at = (at + 1) & (len(k.table) - 1)
		}
		k.table[at] = keyEntry{hash, int32(i + 1)}
		k.Unicode = k.Unicode || !isASCII(slots[i].Name)
	}
	return k
}

// Find returns the index of the slot for an unescaped key, or -1. If ascii is
// set, the caller knows that the key has only ASCII characters.
func (k *Keys) Find(key string, ascii bool) int {
	hash, best := keyHash(key), -1
	for at := int(uint64(hash) >> k.shift); k.table[at].slot != 0; at = (at + 1) & (len(k.table) - 1) {
		if e := k.table[at]; e.hash == hash {
			if k.slots[e.slot-1].Name == key {
				return int(e.slot - 1)
			}
			best = k.betterFold(best, int(e.slot-1), key)
		}
	}
	if k.Unicode || !ascii && !isASCII(key) {
		for i := range k.slots {
			best = k.betterFold(best, i, key)
		}
	}
	return best
}

func (k *Keys) betterFold(best, i int, key string) int {
	s := &k.slots[i]
	if s.Folds && (best < 0 || s.FoldRank < k.slots[best].FoldRank) && strings.EqualFold(s.Name, key) {
		return i
	}
	return best
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
