package plan

import "slices"

// A KeyOrder is the order in which documents are expected to name a struct's
// slots. It starts as the order of the declaration, and is corrected when keys
// contradict it. It is only a prediction: any order decodes to the same result.
// A KeyOrder never changes; a correction makes a new one.
type KeyOrder struct {
	Keys  []ExpectedKey
	Ranks []int32 // the position in Keys of each slot, by its index

	corrections int
}

// An ExpectedKey is a slot in its place in a KeyOrder.
type ExpectedKey struct {
	*Slot
	Index int32 // in Object.Slots

	// Lookahead is how many of the following keys to try if this one is not in the input.
	// It is 0 unless the field is likely to be omitted: it has omitempty or omitzero, is
	// a pointer, or is behind an embedded pointer.
	Lookahead uint8

	// Direct is set if the field lies in the struct's own memory, and is neither required nor unique.
	Direct bool
}

const (
	// maxLookahead bounds the comparisons that a key without a slot can cost.
	maxLookahead = 12
	// maxReorderedSlots bounds the size of a struct whose order is corrected, since each correction copies it.
	maxReorderedSlots = 256
)

func newKeyOrder(keys []ExpectedKey, corrections int) *KeyOrder {
	order := &KeyOrder{Keys: keys, Ranks: make([]int32, len(keys)), corrections: corrections}
	for rank := len(keys) - 1; rank >= 0; rank-- {
		key := &keys[rank]
		order.Ranks[key.Index], key.Lookahead = int32(rank), 0
		if rank+1 < len(keys) && key.isOftenAbsent() {
			key.Lookahead = min(keys[rank+1].Lookahead+1, maxLookahead)
		}
	}
	return order
}

func (s *Slot) isOftenAbsent() bool {
	return s.OmitEmpty || s.OmitZero || s.Via != nil || s.Plan.Kind == IntoPointer
}

// expectDeclaredOrder gives o its first KeyOrder.
func (o *Object) expectDeclaredOrder() {
	keys := make([]ExpectedKey, len(o.Slots))
	for i := range keys {
		s := &o.Slots[i]
		keys[i] = ExpectedKey{Slot: s, Index: int32(i), Direct: s.Via == nil && !s.Required && !s.Unique}
	}
	o.order.Store(newKeyOrder(keys, 0))
}

// KeyOrder returns the current order.
func (o *Object) KeyOrder() *KeyOrder { return o.order.Load() }

// CorrectOrder records that a document had the key of the slot late after that of the
// slot early. It moves late to just after early, and returns the new order. With the
// order a, b, c, the input {"c":1,"a":2} gives b, c, a. The number of corrections is
// limited, so documents with no consistent order soon stop causing any.
func (o *Object) CorrectOrder(early, late int32) *KeyOrder {
	old := o.KeyOrder()
	from, to := old.Ranks[late], old.Ranks[early]
	if from >= to || old.corrections >= 4*len(o.Slots) || len(o.Slots) > maxReorderedSlots {
		return old
	}
	keys := slices.Clone(old.Keys)
	copy(keys[from:to], old.Keys[from+1:])
	keys[to] = old.Keys[from]
	order := newKeyOrder(keys, old.corrections+1)
	o.order.Store(order) // losing another goroutine's correction does no harm
	return order
}
