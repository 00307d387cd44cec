package query

import "slices"

// A slotTree is a list of slots in which finding, inserting and removing by index take
// logarithmic time. It is a B-tree without keys: each node knows how many slots are below
// it. A node is split when it outgrows maxFanOut, and dropped when it is empty. Nodes are
// never merged, since node.compact replaces a table that has lost most of its items.
type slotTree struct {
	count    int
	slots    []int       // of a leaf
	children []*slotTree // of any other node; nil for a leaf
}

const maxFanOut = 64

// newSlotTree returns the list first, first+1, ..., end-1.
func newSlotTree(first, end int) *slotTree {
	t := &slotTree{count: end - first}
	if t.count <= maxFanOut {
		t.slots = make([]int, t.count)
		for i := range t.slots {
			t.slots[i] = first + i
		}
		return t
	}
	size := maxFanOut
	for size < t.count/maxFanOut {
		size *= maxFanOut
	}
	for ; first < end; first += size {
		t.children = append(t.children, newSlotTree(first, min(first+size, end)))
	}
	return t
}

// child returns which child holds the given index, and the index within that child. An
// index past the end belongs to the last child.
func (t *slotTree) child(index int) (i, within int) {
	for ; i < len(t.children)-1 && index >= t.children[i].count; i++ {
		index -= t.children[i].count
	}
	return i, index
}

func (t *slotTree) at(index int) int {
	if t.children == nil {
		return t.slots[index]
	}
	i, index := t.child(index)
	return t.children[i].at(index)
}

func (t *slotTree) remove(index int) {
	t.count--
	if t.children == nil {
		t.slots = slices.Delete(t.slots, index, index+1)
		return
	}
	i, index := t.child(index)
	t.children[i].remove(index)
	if t.count == 0 {
		t.children = nil
	} else if t.children[i].count == 0 {
		t.children = slices.Delete(t.children, i, i+1)
	}
}

func (t *slotTree) insert(index, slot int) {
	right := t.insertBelow(index, slot)
	if right != nil {
		left := *t
		*t = slotTree{count: left.count + right.count, children: []*slotTree{&left, right}}
	}
}

// insertBelow inserts a slot. If that makes t too large, t keeps its first half and
// insertBelow returns the second, for the caller to put beside it.
func (t *slotTree) insertBelow(index, slot int) (right *slotTree) {
	t.count++
	if t.children == nil {
		t.slots = slices.Insert(t.slots, index, slot)
	} else {
		i, index := t.child(index)
		half := t.children[i].insertBelow(index, slot)
		if half != nil {
			t.children = slices.Insert(t.children, i+1, half)
		}
	}
	const half = maxFanOut / 2
	switch {
	case len(t.slots) > maxFanOut:
		right = &slotTree{count: len(t.slots) - half, slots: slices.Clone(t.slots[half:])}
		t.slots = t.slots[:half]
	case len(t.children) > maxFanOut:
		right = &slotTree{children: slices.Clone(t.children[half:])}
		t.children = t.children[:half]
		for _, child := range right.children {
			right.count += child.count
		}
	default:
		return nil
	}
	t.count -= right.count
	return right
}

func (t *slotTree) appendTo(dst []int) []int {
	for _, child := range t.children {
		dst = child.appendTo(dst)
	}
	return append(dst, t.slots...)
}
