package plan

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/saker-go/json/internal/rules"
)

// MaxPrefix is the length of the longest Prefix that Starts can match.
const MaxPrefix = 32

// A Prefix is a member's key with its quotes and colon, such as `"id":`. It is stored
// as masked words, so that the decoder can compare it with the input in a few
// instructions, without scanning the key first.
type Prefix struct {
	Text string // "" if the name cannot be written without escapes

	// The text as little-endian words, and masks for the bytes that count.
	words, masks [MaxPrefix / 8]uint64
}

// noPrefix matches nothing, since no input has a set bit under an empty mask.
var noPrefix = Prefix{words: [MaxPrefix / 8]uint64{1}}

func prefixOf(name string) (p Prefix) {
	if utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		p.Text = `"` + name + `":`
	}
	if p.Text == "" || len(p.Text) > MaxPrefix {
		p.words = noPrefix.words
		return p
	}
	for i := range len(p.Text) {
		p.words[i/8] |= uint64(p.Text[i]) << (i % 8 * 8)
		p.masks[i/8] |= 0xff << (i % 8 * 8)
	}
	return p
}

// Starts reports whether input starts with the prefix. It is false for one that is empty or too long.
func (p *Prefix) Starts(input *[MaxPrefix]byte) bool {
	return binary.LittleEndian.Uint64(input[:])&p.masks[0] == p.words[0] &&
		binary.LittleEndian.Uint64(input[8:])&p.masks[1] == p.words[1] &&
		(len(p.Text) <= 16 ||
			binary.LittleEndian.Uint64(input[16:])&p.masks[2] == p.words[2] &&
				binary.LittleEndian.Uint64(input[24:])&p.masks[3] == p.words[3])
}

// A Folding says how a struct's field names match plain ASCII keys that differ from
// them in case.
type Folding uint8

// The foldings.
const (
	NoFolding    Folding = iota // a key must equal a name
	ASCIIFolding                // a key must equal a name but for the case of its letters, and no two names are that alike
	MixedFolding                // anything else, as when "k" matches a name with the Kelvin sign; only Find can tell
)

// Keys maps a key to the index of its slot, in a time that does not depend on the
// number of slots. Most keys are settled by a small hash table. Two Go maps, built on
// first use, handle the rest: Unicode case folding, and structs whose names collide
// too often.
type Keys struct {
	Folding Folding

	slots []Slot
	table []keyEntry // open addressing, at most half full; nil if an insertion passed maxKeyProbes
	shift uint8

	// lengths is a filter for MayHave. For each name, bit len(name)%64 is set in
	// lengths[name[0]%32]. Both cases of a letter have the same index.
	lengths [32]uint64

	keepsDelimiters bool // "_" and "-" count in folding
	firstWins       bool // several matches by folding are no error

	// These serve the keys for which the table has no sure answer.
	once     sync.Once
	byName   map[string]int
	byFolded map[string]foldedSlot
}

type keyEntry struct {
	hash uint32
	slot int32 // plus one, so that 0 is an empty entry
}

// A foldedSlot is the best of the slots whose names fold to the same text.
type foldedSlot struct {
	index     int
	ambiguous bool // there are others
}

// The results of Find that are no slots.
const (
	NoSlot        = -1
	AmbiguousSlot = -2
)

// maxKeyProbes bounds a search in the table. Many names with the same length and the
// same first and last eight bytes, such as LongPrefix001LongSuffix and
// LongPrefix002LongSuffix, exceed it. The table is then dropped for the maps.
const maxKeyProbes = 12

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

func (k *Keys) build(slots []Slot, r rules.Set) {
	size := bits.Len(uint(2*len(slots))) + 1
	k.slots, k.table, k.shift = slots, make([]keyEntry, 1<<size), uint8(32-size)
	k.keepsDelimiters, k.firstWins = r.Has(rules.MatchCaseSensitiveDelimiter), r.Has(rules.ReportErrorsWithLegacySemantics)
	folding, simple := 0, k.keepsDelimiters
	for i := range slots {
		s := &slots[i]
		if s.Folds {
			folding++
		}
		if s.Name != "" {
			k.lengths[s.Name[0]%32] |= 1 << (len(s.Name) % 64)
		}
		simple = k.insert(i) && simple && isASCII(s.Name)
	}
	switch {
	case folding == 0:
		k.Folding = NoFolding
	case folding == len(slots) && simple:
		k.Folding = ASCIIFolding
	default:
		k.Folding = MixedFolding
	}
}

// insert adds slot i to the table, and reports whether its name surely differs
// from all earlier ones by more than case.
func (k *Keys) insert(i int) (distinct bool) {
	if k.table == nil {
		return false
	}
	name := k.slots[i].Name
	hash := keyHash(name)
	at, distinct := int(uint64(hash)>>k.shift), true
	for probes := 1; k.table[at].slot != 0; probes++ {
		if probes == maxKeyProbes {
			k.table = nil
			return false
		}
		if e := k.table[at]; e.hash == hash && strings.EqualFold(k.slots[e.slot-1].Name, name) {
			distinct = false
		}
		at = (at + 1) & (len(k.table) - 1)
	}
	k.table[at] = keyEntry{hash, int32(i + 1)}
	return distinct
}

// MayHave is a quick filter for a plain ASCII key with the given first byte and
// length, which must not be 0. If it returns false and the Folding is not
// MixedFolding, the key names no slot.
func (k *Keys) MayHave(initial byte, length int) bool {
	return k.lengths[initial%32]>>(uint(length)%64)&1 != 0
}

// Find returns the index of the slot for an unescaped key, NoSlot or
// AmbiguousSlot. If ascii is set, the key has only ASCII characters.
func (k *Keys) Find(key string, ascii bool) int {
	if k.table == nil {
		return k.findInMaps(key)
	}
	hash := keyHash(key)
	for at, probes := int(uint64(hash)>>k.shift), 0; k.table[at].slot != 0 && probes < maxKeyProbes; probes++ {
		if e := k.table[at]; e.hash == hash {
			if name := k.slots[e.slot-1].Name; name == key || k.Folding == ASCIIFolding && strings.EqualFold(name, key) {
				return int(e.slot - 1)
			}
		}
		at = (at + 1) & (len(k.table) - 1)
	}
	if k.Folding == NoFolding || k.Folding == ASCIIFolding && (ascii || isASCII(key)) {
		return NoSlot
	}
	return k.findInMaps(key)
}

func (k *Keys) findInMaps(key string) int {
	k.once.Do(k.buildMaps)
	if index, ok := k.byName[key]; ok {
		return index
	}
	var buffer [64]byte
	switch found, ok := k.byFolded[string(k.appendFolded(buffer[:0], key))]; {
	case !ok:
		return NoSlot
	case found.ambiguous && !k.firstWins:
		return AmbiguousSlot
	default:
		return found.index
	}
}

func (k *Keys) buildMaps() {
	k.byName, k.byFolded = make(map[string]int, len(k.slots)), make(map[string]foldedSlot, len(k.slots))
	for i := range k.slots {
		s := &k.slots[i]
		k.byName[s.Name] = i
		if !s.Folds {
			continue
		}
		folded := string(k.appendFolded(nil, s.Name))
		best, taken := k.byFolded[folded]
		if !taken || s.FoldRank < k.slots[best.index].FoldRank {
			best.index = i
		}
		k.byFolded[folded] = foldedSlot{best.index, taken}
	}
}

// appendFolded spells each character of name as the lowest of those that Unicode's
// simple folding makes equal to it: "K" for "k" and the Kelvin sign.
func (k *Keys) appendFolded(dst []byte, name string) []byte {
	for _, r := range name {
		switch {
		case !k.keepsDelimiters && (r == '_' || r == '-'):
			continue
		case 'a' <= r && r <= 'z':
			r -= 'a' - 'A'
		case r >= utf8.RuneSelf:
			for first, other := r, unicode.SimpleFold(r); other != first; other = unicode.SimpleFold(other) {
				r = min(r, other)
			}
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
