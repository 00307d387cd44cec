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

// A trieNode is a place in a document that some of the paths lead to or through. Paths with
// the same first steps share nodes: {"a", "b"} and {"a", 0} make a root, its child for "a",
// and that node's two children. A path is identified by its position in the call of Compile.
type trieNode struct {
	numberedStep       // from the parent to this node
	ends         []int // the paths that end here
	through      []int // the paths that go further
	repeated     bool  // this step or an earlier one is Each, so the node can be visited many times

	each     *trieNode   // the child for Each, if any
	children []*trieNode // all other children
	indexed  []*trieNode // those of them that have an index, sorted by it
	keyed    int         // the number of them that have a key
	buckets  []*trieNode // a hash table of the latter; its length is a power of two

	ordinal    int       // the node's position in its parent's children
	nextInHash *trieNode // the next node in the same bucket of the parent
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
		place := &p.root
		for _, s := range path {
			at := numberedStep{stepOf(s), place.depth + 1}
			if at.step.index == badIndex {
				return nil, fmt.Errorf("%w, in path %d", at.explain(badStep, nil), id)
			}
			if at.depth > scan.MaxDepth {
				return nil, fmt.Errorf("%w, in path %d", at.wrap(errTooDeep), id)
			}
			at.step.key = validKey(at.step.key)
			place.through = append(place.through, id)
			e := edge{place, at.step}
			if nodes[e] == nil {
				nodes[e] = place.addChild(at)
			}
			place = nodes[e]
		}
		place.ends = append(place.ends, id)
	}
	p.root.indexChildren()
	for _, place := range nodes {
		place.indexChildren()
	}
	return p, nil
}

func (n *trieNode) addChild(at numberedStep) *trieNode {
	child := &trieNode{numberedStep: at, repeated: n.repeated, ordinal: len(n.children)}
	if at.step.index == eachIndex {
		n.each, child.repeated = child, true
	} else {
		n.children = append(n.children, child)
	}
	return child
}

// indexChildren fills in indexed, keyed and buckets.
func (n *trieNode) indexChildren() {
	n.buckets = make([]*trieNode, 4<<bits.Len(uint(len(n.children))))
	for _, child := range n.children {
		if child.step.index >= 0 {
			n.indexed = append(n.indexed, child)
		}
		if child.step.isKey() {
			bucket := n.bucket(child.step.key)
			child.nextInHash, *bucket = *bucket, child
			n.keyed++
		}
	}
	slices.SortStableFunc(n.indexed, func(x, y *trieNode) int { return cmp.Compare(x.step.index, y.step.index) })
}

// bucket returns the start of the chain for key. It hashes only a few bytes, since most of a
// document's keys are not wanted and should be rejected cheaply. A weak hash is safe here:
// only the paths decide how long the chains are.
func (n *trieNode) bucket(key string) **trieNode {
	h := len(key)
	if n := len(key); n > 0 {
		h += int(key[0])*3 + int(key[n/2])*29 + int(key[max(n-2, 0)])*101 + int(key[n-1])*7
	}
	return &n.buckets[h&(len(n.buckets)-1)]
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
	// Unless the caller has stopped, the input is malformed.
	for id := 0; id < p.count && !r.stopped; id++ {
		r.stopped = !r.finished.has(id) && !yield(id, Value{text: data, outcome: malformed})
	}
}

// A bitSet is a set of the numbers below some size. It allocates only if that is above 64.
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
