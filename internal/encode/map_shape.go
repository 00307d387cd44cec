package encode

import (
	"hash/maphash"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
)

// Maps that stand for objects have the same keys again and again. A shape is such
// a set of keys, sorted and quoted. Looking each of them up in a map costs a
// fraction of iterating, sorting and quoting, and proves the match as it goes:
// a map of the same size that has them all has no others.
type shape struct {
	keys  []shapeKey
	style quote.Style
}

type shapeKey struct {
	name string // a copy, so that no user's memory is pinned
	site uint32 // of the maps in this key's value
	text string // quoted, with its colon
	head keyHead
}

const (
	maxShapeKeys = 128
	maxShapeText = 2 << 10
	shapeSetBits = 7

	// maxShapePatience bounds how rarely a set that keeps missing tries a new shape.
	maxShapePatience = 8

	// After maxShapeStreak misses in a row, only one lookup in so many is made.
	maxShapeStreak = 16
)

// A shapeSet holds the candidates for maps of some sizes and sites. A site is a
// hash of where a map occurs, which is a good guess at its keys.
type shapeSet struct {
	shapes   [2]shape // the latest first
	streak   int      // of lookups without a match
	misses   int
	patience int // each new shape doubles the misses that the next one takes
}

func (s *State) shapesFor(site uint32, size int) *shapeSet {
	if s.shapes == nil {
		s.shapes = new([1 << shapeSetBits]shapeSet)
	}
	return &s.shapes[(site+uint32(size))*0x9E3779B1>>(32-shapeSetBits)]
}

// match returns the keys of a shape that m has, and puts their values in values,
// which has space for all of m. It returns nil if there is none. It is just small
// enough to be inlined, which untyped maps gain from.
func match[V any](set *shapeSet, style quote.Style, m map[string]V, values []V) []shapeKey {
	if set.streak++; set.streak > maxShapeStreak && set.streak%maxShapeStreak != 0 {
		return nil
	}
next:
	for i := range set.shapes {
		keys := set.shapes[i].keys
		if len(keys) != len(values) || set.shapes[i].style != style {
			continue
		}
		for k := range keys {
			var found bool
			if values[k], found = m[keys[k].name]; !found {
				continue next
			}
		}
		set.streak = 0
		return keys
	}
	return nil
}

var siteSeed = maphash.MakeSeed()

// missed notes that no shape matched, and returns set if it is time to learn
// one. A nil set never learns.
func (set *shapeSet) missed() *shapeSet {
	if set == nil {
		return nil
	}
	if !set.isDue() {
		set.misses++
		return nil
	}
	set.misses, set.patience = 0, min(set.patience+1, maxShapePatience)
	return set
}

// isDue reports whether the next miss is the time to learn.
func (set *shapeSet) isDue() bool { return set.misses+1 >= 2<<set.patience }

// siteOf returns the site of the typed maps that n is for.
func siteOf(n *plan.EncodePlan) uint32 { return uint32(uintptr(unsafe.Pointer(n))) }

// shapedEntries writes entries with the given keys, whose values are in an array.
func (s *State) shapedEntries(b []byte, keys []shapeKey, n *plan.EncodePlan, values unsafe.Pointer) []byte {
	elem := n.Elem
	if !s.suitsCursor() {
		for i := range keys {
			b = s.value(s.quotedKey(b, keys[i].text), elem, unsafe.Add(values, uintptr(i)*elem.Size))
		}
		return b
	}
	if listed := len(s.listed); s.suitsNativeLoop(b, n, len(keys)) {
		for i := range keys {
			s.listed = append(s.listed, plan.MapEntry{Name: keys[i].name, Value: unsafe.Add(values, uintptr(i)*elem.Size)})
		}
		return s.listedEntries(b, n, listed)
	}
	c := s.cursor(b)
	for i := range keys {
		value := unsafe.Add(values, uintptr(i)*elem.Size)
		if c = s.putShapeKey(&keys[i], c); elem.Kind == plan.AsString {
			c = s.putString(*(*string)(value), c)
		} else if elem.Kind == plan.AsSlice && isShortSlice(elem, value) {
			c = s.putList(elem, value, c)
		} else {
			c = s.putValue(elem, value, c)
		}
	}
	return s.bytes(c)
}

// learn adopts the shape of the given entries.
func (set *shapeSet) learn(entries []entry, order []uint64, style quote.Style) {
	if set == nil {
		return
	}
	size := 0
	for i := range entries {
		size += len(entries[i].name)
	}
	if size > maxShapeText {
		return
	}
	keys, texts := make([]shapeKey, len(order)), make([]byte, 0, 2*size+len(order)*len(`"":`))
	for k, i := range order {
		name, start := entries[i].name, len(texts)
		if texts = quote.Append(append(texts, name...), name, style); texts == nil {
			return // the call is about to fail
		}
		texts = append(texts, ':')
		key := &keys[k]
		key.name, key.text = viewString(texts[start:start+len(name)]), viewString(texts[start+len(name):])
		key.site = uint32(maphash.String(siteSeed, name))
		copy(key.head[:], key.text)
	}
	set.streak = 0
	set.shapes[1], set.shapes[0] = set.shapes[0], shape{keys, style}
}
