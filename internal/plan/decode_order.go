package plan

// A KeyOrder is the order in which documents are expected to name a struct's
// slots. It starts as the order of the declaration, and is corrected when keys
// contradict it. It is only a prediction: any order decodes to the same result.
// A KeyOrder never changes; a correction makes a new one.
type KeyOrder struct {
	Keys  []ExpectedKey
	First *ExpectedKey // Keys[0], or the end if there are no keys
	Ranks []int32      // the position in Keys of each slot, by its index

	corrections int
}

// An ExpectedKey is a slot in its place in a KeyOrder. It has copies of what decoding
// needs for each member, so that those lie together in memory.
//
// The keys are linked by Next. After the last comes an end, which has only a Rank,
// and a Prefix that matches nothing.
type ExpectedKey struct {
	Prefix Prefix
	Next   *ExpectedKey
	Plan   *DecodePlan
	Offset uintptr

	Kind    DecodeKind // that of Plan, or IntoNothing if the field is behind an embedded pointer
	Tracked bool       // the slot is required or unique

	// Lookahead is how many of the following keys to try if this one is not in the input.
	// It is 0 unless the field is likely to be omitted: it has omitempty or omitzero, is
	// a pointer, or is behind an embedded pointer.
	Lookahead uint8

	Rank  int32 // in KeyOrder.Keys
	Index int32 // in Object.Slots
	Slot  *Slot
}

const (
	// maxLookahead bounds the comparisons that a key without a slot can cost.
	maxLookahead = 12
	// maxCopiedKeys bounds the memory that a struct's corrections allocate in all, since each copies the order.
	maxCopiedKeys = 1 << 15
)

func newKeyOrder(keys []ExpectedKey, corrections int) *KeyOrder {
	count := len(keys)
	keys = append(keys, ExpectedKey{Prefix: noPrefix, Rank: int32(count)})
	order := &KeyOrder{Keys: keys[:count], First: &keys[0], Ranks: make([]int32, count), corrections: corrections}
	for rank := count - 1; rank >= 0; rank-- {
		key := &keys[rank]
		key.Next, key.Rank, key.Lookahead = &keys[rank+1], int32(rank), 0
		if rank+1 < count && key.Slot.isOftenAbsent() {
			key.Lookahead = min(key.Next.Lookahead+1, maxLookahead)
		}
		order.Ranks[key.Index] = key.Rank
	}
	return order
}

func (s *Slot) isOftenAbsent() bool {
	return s.OmitEmpty || s.OmitZero || s.Via != nil || s.Plan.Kind == IntoPointer
}

// expectDeclaredOrder gives o its first KeyOrder.
func (o *Object) expectDeclaredOrder() {
	keys := make([]ExpectedKey, len(o.Slots), len(o.Slots)+1)
	for i := range keys {
		s := &o.Slots[i]
		keys[i] = ExpectedKey{Prefix: s.Prefix, Plan: s.Plan, Offset: s.Offset, Tracked: s.Required || s.Unique, Index: int32(i), Slot: s}
		if s.Via == nil {
			keys[i].Kind = s.Plan.Kind
		}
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
	if from >= to || old.corrections >= min(4*len(o.Slots), maxCopiedKeys/len(o.Slots)) {
		return old
	}
	keys := append(make([]ExpectedKey, 0, len(old.Keys)+1), old.Keys...)
	copy(keys[from:to], old.Keys[from+1:])
	keys[to] = old.Keys[from]
	order := newKeyOrder(keys, old.corrections+1)
	o.order.Store(order) // losing another goroutine's correction does no harm
	return order
}
