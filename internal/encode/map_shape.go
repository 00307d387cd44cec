package encode

import (
	"hash/maphash"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
)

// A shape is the keys of a map that has been written before, sorted and quoted.
//
// Maps that stand for records have the same keys again and again. Looking up each
// key of a shape costs a fraction of iterating, sorting and quoting. It also proves
// the match, since a map of the same size that has all those keys has no others.
type shape struct {
	keys  []shapeKey
	style quote.Style // in which the keys are quoted
}

type shapeKey struct {
	name   string // a copy, so that no user's memory is pinned
	site   uint32 // a hash of name, which is State.site while this key's value is written
	text   string // quoted, with its colon
	padded paddedKey
}

const (
	maxShapeKeys = 128
	maxShapeText = 2 << 10 // the bytes of all its names
	shapeSetBits = 8

	// A set learns a new shape after 2<<backoff misses, and backoff grows up to this.
	maxShapeBackoff = 8

	// After maxShapeStreak misses in a row, only one map in so many is looked up.
	maxShapeStreak = 16
)

// A shapeSet is one slot of the cache of shapes, with the counters that keep it
// cheap when the keys never repeat. The zero shapeSet is empty.
type shapeSet struct {
	shapes  [2]shape // the latest first
	streak  int      // maps in a row that did not match
	misses  int      // since the latest shape was learned
	backoff int
}

// shapesFor returns the slot for a map of the given plan and size. Untyped maps all
// have one plan, so they go by the key under which they lie.
func (s *State) shapesFor(n *plan.EncodePlan, size int) *shapeSet {
	if s.shapes == nil {
		s.shapes = new([1 << shapeSetBits]shapeSet)
	}
	site := s.site
	if n.Elem.Kind != plan.AsAny {
		site = uint32(uintptr(unsafe.Pointer(n)))
	}
	return &s.shapes[(site+uint32(size))*0x9E3779B1>>(32-shapeSetBits)]
}

// entriesByShape is [State.entries] for a map that may have a known shape.
func (s *State) entriesByShape(n *plan.EncodePlan, t *mapType, m unsafe.Pointer, size int, out OutputPtr) OutputPtr {
	set := s.shapesFor(n, size)
	stack, first := s.pushEntries(t, size)
	values := stack.valueAt(first)
	var keys []shapeKey
	set.streak++
	if set.streak <= maxShapeStreak || set.streak%maxShapeStreak == 0 {
		for i := range set.shapes {
			// A match leaves the values in the stack, in the order of the keys.
			if known := &set.shapes[i]; len(known.keys) == size && known.style == s.style && t.reader.lookUp(m, known.keys, values) {
				keys, set.streak = known.keys, 0
				break
			}
		}
	}
	if keys == nil {
		stack.used = first
		return s.entries(n, m, size, set.missed(), nil, out)
	}

	elem, site := n.Elem, s.site
	for i := range keys {
		key := &keys[i]
		if uintptr(out.p) > s.compactLimit || len(key.text) > len(key.padded) {
			out = s.quotedKey(out, key.text)
		} else {
			out = out.Comma().putKey(&key.padded, len(key.text))
		}
		if value := unsafe.Add(values, uintptr(i)*elem.Size); elem.Kind == plan.AsString {
			out = s.putString(*(*string)(value), out)
		} else {
			s.site = key.site
			out = s.value(elem, value, out)
		}
	}
	s.site, stack.used = site, first
	return out
}

// missed counts a map that matched no shape. It returns set if that should learn
// the map's keys, and otherwise nil.
func (set *shapeSet) missed() *shapeSet {
	set.misses++
	if set.misses < 2<<set.backoff {
		return nil
	}
	set.misses, set.backoff = 0, min(set.backoff+1, maxShapeBackoff)
	return set
}

var siteSeed = maphash.MakeSeed()

// learn makes a shape of the names, in the given order. set may be nil.
func (set *shapeSet) learn(names []string, order []uint64, style quote.Style) {
	if set == nil {
		return
	}
	size := 0
	for _, name := range names {
		size += len(name)
	}
	if size > maxShapeText {
		return
	}
	keys, texts := make([]shapeKey, len(order)), make([]byte, 0, 2*size+len(order)*len(`"":`))
	for k, i := range order {
		name, start := names[i], len(texts)
		texts = quote.Append(append(texts, name...), name, style)
		if texts == nil {
			return // the name is not UTF-8, and the call is about to fail
		}
		texts = append(texts, ':')
		key := &keys[k]
		key.name, key.text = viewString(texts[start:start+len(name)]), viewString(texts[start+len(name):])
		key.site = uint32(maphash.String(siteSeed, name))
		copy(key.padded[:], key.text)
	}
	set.streak = 0
	set.shapes[1], set.shapes[0] = set.shapes[0], shape{keys, style}
}
