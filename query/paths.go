package query

import (
	"cmp"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/saker-go/json/internal/scan"
)

// Paths is a set of paths to read in one pass over a document. It can be used
// again and again, by any number of goroutines at once.
type Paths struct {
	root  trieNode
	count int
}

// A trieNode is a place that some of the paths lead to or through.
type trieNode struct {
	numberedStep
	ends     []int // the paths that end here
	through  []int // those that go further
	repeated bool  // at or below an Each

	each     *trieNode
	children []*trieNode // by any other step
	indexed  []*trieNode // the children with an index, in its order
	keyed    int         // the number of children with a key
	buckets  []*trieNode // those children, hashed

	ordinal    int // among the parent's children
	nextInHash *trieNode
}

// Compile prepares paths for reading together. Their steps may include [Each].
func Compile(paths ...[]any) (*Paths, error) {
	type edge struct {
		from *trieNode
		step pathStep
	}
	p := &Paths{count: len(paths)}
	nodes := map[edge]*trieNode{}
	for id, path := range paths {
		b := &p.root
		for _, s := range path {
			at := numberedStep{stepOf(s), b.depth + 1}
			if at.step.index == badIndex {
				return nil, fmt.Errorf("%w, in path %d", at.explain(badStep, nil), id)
			}
			if at.depth > scan.MaxDepth {
				return nil, fmt.Errorf("%w, in path %d", at.wrap(errTooDeep), id)
			}
			at.step.key = validKey(at.step.key)
			b.through = append(b.through, id)
			e := edge{b, at.step}
			if nodes[e] == nil {
				nodes[e] = b.addChild(at)
			}
			b = nodes[e]
		}
		b.ends = append(b.ends, id)
	}
	p.root.indexChildren()
	for _, b := range nodes {
		b.indexChildren()
	}
	return p, nil
}

func (b *trieNode) addChild(at numberedStep) *trieNode {
	child := &trieNode{numberedStep: at, repeated: b.repeated, ordinal: len(b.children)}
	if at.step.index == eachIndex {
		b.each, child.repeated = child, true
	} else {
		b.children = append(b.children, child)
	}
	return child
}

// indexChildren sorts b's children for lookup.
func (b *trieNode) indexChildren() {
	b.buckets = make([]*trieNode, 4<<bits.Len(uint(len(b.children))))
	for _, child := range b.children {
		if child.step.index >= 0 {
			b.indexed = append(b.indexed, child)
		}
		if child.step.isKey() {
			bucket := b.bucket(child.step.key)
			child.nextInHash, *bucket = *bucket, child
			b.keyed++
		}
	}
	slices.SortStableFunc(b.indexed, func(x, y *trieNode) int { return cmp.Compare(x.step.index, y.step.index) })
}

// bucket hashes a few bytes of key: most keys are not wanted, and should be
// turned away cheaply. The document cannot lengthen the chains.
func (b *trieNode) bucket(key string) **trieNode {
	h := len(key)
	if n := len(key); n > 0 {
		h += int(key[0])*3 + int(key[n/2])*29 + int(key[max(n-2, 0)])*101 + int(key[n-1])*7
	}
	return &b.buckets[h&(len(b.buckets)-1)]
}

// All reads the paths from data. It yields the position of a path in the call of
// [Compile], and the Value that [Get] gives for it, which carries the error if the
// path leads nowhere. Values that exist come in the document's order, and the pass
// ends as soon as every path is answered.
//
// A path is yielded once, or with [Each] once for every element, even one that
// lacks the rest of the path. If the pass runs into malformed input, it yields
// that error for every path that it had not finished, and ends.
func (p *Paths) All(data []byte) iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) { p.read(data, yield) }
}

func (p *Paths) read(data []byte, yield func(int, Value) bool) {
	r := pathsReader{data: data}
	r.finished.reset(p.count)
	if i := rootStart(data); i < len(data) && r.visit(&p.root, i, 0, false, yield) >= 0 {
		return
	}
	for id := 0; id < p.count && !r.stopped; id++ {
		r.stopped = !r.finished.has(id) && !yield(id, Value{text: data, outcome: malformed})
	}
}

// A bitSet holds small numbers, without allocating if they are below 64.
type bitSet struct {
	low  uint64
	high []bool
}

func (s *bitSet) reset(size int) {
	if size > 64 {
		s.high = make([]bool, size-64)
	}
}

func (s *bitSet) has(n int) bool {
	if n < 64 {
		return s.low>>uint(n)&1 != 0
	}
	return s.high[n-64]
}

func (s *bitSet) add(n int) {
	if n < 64 {
		s.low |= 1 << uint(n)
	} else {
		s.high[n-64] = true
	}
}
