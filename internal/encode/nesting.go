package encode

import (
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// descend comes before the opening bracket of an object or array is written.
func (s *State) descend(out OutputPtr, bracket byte) {
	if s.depth >= s.maxDepth {
		s.tooDeep(out, bracket)
	}
	s.depth++
}

// ascend comes before the closing bracket, and returns the place for it.
func (s *State) ascend(out OutputPtr) OutputPtr {
	s.depth--
	if uintptr(out.p) > s.compactLimit {
		return s.beforeClose(out)
	}
	return out
}

func (s *State) tooDeep(out OutputPtr, bracket byte) {
	s.report(s.bytes(out), fault.Encoding{Kind: fault.OutputTooDeep, Text: []byte{bracket}})
}

// empty writes a slice or map without entries: as null, or else as its two brackets.
func (s *State) empty(out OutputPtr, null bool, brackets string) OutputPtr {
	if null {
		return out.putNull()
	}
	if s.indented && s.depth >= s.maxDepth { // in compact output, json/v2 lets these pass its limit
		s.tooDeep(out, brackets[0])
	}
	return out.putByte(brackets[0]).putByte(brackets[1])
}

// watchAfter is the nesting past which encoding/json looks for cycles. Starting
// at the same place makes an error name the same member of the cycle.
const watchAfter = 1000

// maxNesting bounds the open brackets and references together, which lets a linked list
// have a million links. Go 1.26's encoding/json has no limit, and overflows the
// goroutine's stack before that length, which is fatal.
const maxNesting = 2_000_000

// enter comes before the content of a pointer, slice or map is written, and fails
// if that closes a cycle. length is that of a slice, and otherwise 0.
func (s *State) enter(n *plan.EncodePlan, target unsafe.Pointer, length int, out OutputPtr) {
	s.refs++
	if s.refs|s.depth >= watchAfter {
		s.watch(n, target, length, out)
	}
}

// leave undoes enter. Once one reference is watched, so are all inside it.
func (s *State) leave() {
	s.refs--
	if len(s.watched.stack) > 0 {
		s.watched.pop()
	}
}

// watch adds a reference to s.watched, if the nesting is past where the rules begin that.
func (s *State) watch(n *plan.EncodePlan, target unsafe.Pointer, length int, out OutputPtr) {
	if s.refs+s.depth > maxNesting {
		s.tooDeep(out, '{')
	}
	due := s.refs > watchAfter
	if !s.has(rules.Go126Nesting) {
		// json/v2 counts only brackets, and so misses a cycle of pointers and interfaces.
		due = s.depth >= watchAfter || s.refs > 8*watchAfter
	}
	if due && !s.watched.push(n, target, length) {
		s.reportCycle(n, target, length, out)
	}
}

func (s *State) reportCycle(n *plan.EncodePlan, target unsafe.Pointer, length int, out OutputPtr) {
	header := &sliceHeader{target, length, length} // its first word also serves as a pointer or a map
	s.report(s.bytes(out), fault.Encoding{Kind: fault.Cycle, Type: n.Type, Value: reflect.NewAt(n.Type, unsafe.Pointer(header)).Elem()})
}

// A referenceSet holds the pointers, slices and maps that lead to the value being
// written. It is a hash table with chaining whose entries lie in a stack. They leave
// in the reverse order of their arrival, so the one to remove always heads its
// chain. The zero referenceSet is empty.
type referenceSet struct {
	stack   []reference
	buckets []int32 // 1 + the index in stack of each chain's head, or 0; as long as stack's capacity
}

type reference struct {
	plan   *plan.EncodePlan
	target unsafe.Pointer
	length int
	bucket uint32
	next   int32 // what the bucket held before
}

// push adds a reference, and reports whether it is new.
func (set *referenceSet) push(n *plan.EncodePlan, target unsafe.Pointer, length int) bool {
	top := len(set.stack)
	if top == len(set.buckets) {
		set.grow()
	}
	bucket, _ := bits.Mul64(uint64(uintptr(target)+uintptr(length))*0x9E3779B97F4A7C15, uint64(len(set.buckets)))
	head := &set.buckets[bucket]
	for i := *head; i != 0; i = set.stack[i-1].next {
		if r := &set.stack[i-1]; r.target == target && r.length == length && r.plan.Type == n.Type {
			return false
		}
	}
	set.stack = set.stack[:top+1]
	r := &set.stack[top]
	r.plan, r.target, r.length, r.bucket, r.next = n, target, length, uint32(bucket), *head
	*head = int32(top + 1)
	return true
}

// pop removes the latest reference.
//
//go:noinline
func (set *referenceSet) pop() {
	r := &set.stack[len(set.stack)-1]
	set.buckets[r.bucket], r.plan, r.target = r.next, nil, nil
	set.stack = set.stack[:len(set.stack)-1]
}

func (set *referenceSet) grow() {
	old, size := set.stack, max(256, 2*len(set.stack))
	set.stack, set.buckets = make([]reference, 0, size), make([]int32, size)
	for _, r := range old {
		set.push(r.plan, r.target, r.length)
	}
}
