package encode

import (
	"hash/maphash"

	"github.com/saker-go/json/internal/quote"
)

// Maps that stand for objects have the same keys again and again. A shape is such
// a set of keys, sorted and quoted. Looking each of them up in a map costs a
// fraction of iterating, sorting and quoting, and proves the match as it goes:
// a map of the same size that has them all has no others.
type shape struct {
	keys       []shapeKey
	escapeHTML bool
}

type shapeKey struct {
	name string // a copy, so that no user's memory is pinned
	site uint32 // of the maps in this key's value
	text string // quoted, with its colon
	head keyHead
}

const (
	maxShapeKeys = 64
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
// which has room for all of m. It returns nil if there is none.
func match[V any](set *shapeSet, escapeHTML bool, m map[string]V, values []V) []shapeKey {
	if set.streak++; set.streak > maxShapeStreak && set.streak%maxShapeStreak != 0 {
		return nil
	}
next:
	for i := range set.shapes {
		keys := set.shapes[i].keys
		if len(keys) != len(values) || set.shapes[i].escapeHTML != escapeHTML {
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

// shapeKey writes what precedes the value of an open object's member i.
func (s *State) shapeKey(b []byte, key *shapeKey, i int) []byte {
	if i > 0 && s.isShortKey(b, key.text) {
		return appendKey(b, &key.head, len(key.text), 1)
	}
	return s.longKey(b, key.text)
}

// learn adopts the shape of the given entries.
func (set *shapeSet) learn(entries []entry, order []uint64, escapeHTML bool) {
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
		texts = append(quote.Append(append(texts, name...), name, escapeHTML), ':')
		key := &keys[k]
		key.name, key.text = viewString(texts[start:start+len(name)]), viewString(texts[start+len(name):])
		key.site = uint32(maphash.String(siteSeed, name))
		copy(key.head[:], key.text)
	}
	set.streak = 0
	set.shapes[1], set.shapes[0] = set.shapes[0], shape{keys, escapeHTML}
}

// shapedAny writes the entries of m into an object that has just been opened, if it has a known shape.
func (s *State) shapedAny(b []byte, set *shapeSet, m map[string]any) (_ []byte, ok bool) {
	var few [8]any
	values, base := few[:min(len(m), len(few))], len(s.values)
	if len(m) > len(few) {
		s.values = append(s.values, make([]any, len(m))...)
		values = s.values[base:]
	}
	keys, site := match(set, s.escapeHTML, m, values), s.site
	for i := range keys {
		key := &keys[i]
		if s.isShortKey(b, key.text) {
			b = appendKey(b, &key.head, len(key.text), min(i, 1))
		} else {
			b = s.longKey(b, key.text)
		}
		s.site = key.site
		b = s.any(b, values[i])
	}
	s.site = site
	if len(values) > len(few) {
		clear(s.values[base:])
		s.values = s.values[:base]
	}
	return b, keys != nil
}
