package scan

import "math/bits"

// nesting is the stack of open containers, one bit each: 1 for an object.
type nesting struct {
	// near holds the innermost levels, the innermost in bit 0, below a 1 that
	// marks their end. It has no levels only if far has none.
	near  uint64
	far   []uint32 // the outer levels, outermost first
	limit int
}

const (
	noLevels  = 1  // near, when it is empty
	nearMax   = 62 // the most levels in near
	nearSlack = 14 // the free levels of near that the kernel starts with, at least
	farBits   = 32 // the levels in an element of far
)

// ceiling returns the bits that near reaches if it gets more than so many levels.
func ceiling(levels int) uint64 { return ^uint64(1) << (min(max(levels, 0), nearMax) & 63) }

func (n *nesting) depth() int { return len(n.far)*farBits + bits.Len64(n.near) - 1 }

// push opens a container, unless that would pass the limit.
func (n *nesting) push(bracket byte) bool {
	if n.depth() >= n.limit {
		return false
	}
	if n.near>>nearMax != 0 {
		n.spill()
	}
	n.near = n.near<<1 | uint64(bracket>>5&1)
	return true
}

// spill moves the outermost levels of near, which has more than farBits, to far.
func (n *nesting) spill() {
	keep := bits.Len64(n.near) - 1 - farBits
	n.far = append(n.far, uint32(n.near>>keep))
	n.near = n.near&(1<<keep-1) | 1<<keep
}

// pop closes the innermost container.
func (n *nesting) pop() {
	n.near >>= 1
	n.refill()
}

// refill takes levels back from far if near has run out.
func (n *nesting) refill() {
	if last := len(n.far) - 1; n.near == noLevels && last >= 0 {
		n.near, n.far = 1<<farBits|uint64(n.far[last]), n.far[:last]
	}
}

// afterValue returns the state that follows a value at this level.
func (n *nesting) afterValue() State {
	switch {
	case n.near == noLevels:
		return AfterValue
	case n.near&1 != 0:
		return AfterMember
	}
	return AfterElement
}
