package plan

// MaxOrderedSlots is the most slots of a struct whose order of keys is learned.
const MaxOrderedSlots = 256

// A KeyOrder is the order in which documents are expected to name a struct's
// slots. It starts as that of the declaration, and is corrected by the keys that
// contradict it. It is only a prediction, and never changes once it is published.
type KeyOrder struct {
	Slots [MaxOrderedSlots]uint8 // by position
	Ranks [MaxOrderedSlots]uint8 // the position of each slot

	corrections int
}

var declaredOrder = func() (order KeyOrder) {
	for i := range order.Slots {
		order.Slots[i], order.Ranks[i] = uint8(i), uint8(i)
	}
	return order
}()

// KeyOrder returns the current order. o must have at most MaxOrderedSlots.
func (o *Object) KeyOrder() *KeyOrder {
	if order := o.order.Load(); order != nil {
		return order
	}
	return &declaredOrder
}

// CorrectOrder notes that the key of the slot late has come after that of early,
// and returns the new order. With the slots a, b and c, {"c":1,"a":2} gives b, c, a.
// Documents that agree on no order soon use up the corrections.
func (o *Object) CorrectOrder(early, late int) *KeyOrder {
	old := o.KeyOrder()
	from, to := old.Ranks[late], old.Ranks[early]
	if from >= to || old.corrections >= 4*len(o.Slots) {
		return old
	}
	order := *old
	copy(order.Slots[from:to], old.Slots[from+1:])
	order.Slots[to] = uint8(late)
	for rank := int(from); rank <= int(to); rank++ {
		order.Ranks[order.Slots[rank]] = uint8(rank)
	}
	order.corrections++
	o.order.Store(&order) // a lost update does no harm
	return &order
}

// An ExpectedKey is a slot in its place in the KeyOrder.
type ExpectedKey struct {
	*Slot
	Index     int   // in Object.Slots
	Lookahead uint8 // as Slot's, in this order
}

// ExpectedKeys returns all of o's slots in the current order.
func (o *Object) ExpectedKeys() []ExpectedKey {
	keys, order := make([]ExpectedKey, len(o.Slots)), o.KeyOrder()
	for rank := len(keys) - 1; rank >= 0; rank-- {
		key := &keys[rank]
		if key.Index = rank; len(keys) <= MaxOrderedSlots {
			key.Index = int(order.Slots[rank])
		}
		if key.Slot = &o.Slots[key.Index]; rank+1 < len(keys) {
			key.Lookahead = key.lookaheadBefore(keys[rank+1].Lookahead)
		}
	}
	return keys
}

// MaxLookahead bounds what a key that no slot has can cost.
const MaxLookahead = 12

// lookaheadBefore returns the Lookahead of s, given that of the next slot. It is
// 0 unless the field's declaration suggests that documents leave it out.
func (s *Slot) lookaheadBefore(next uint8) uint8 {
	if s.OmitEmpty || s.OmitZero || s.Via != nil || s.Plan.Kind == IntoPointer {
		return min(next+1, MaxLookahead)
	}
	return 0
}
