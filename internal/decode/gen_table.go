package decode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// A tableField is one row of the table that stands in for a struct's generated
// code if it has none: the key to expect, and the function and offset for the value.
type tableField struct {
	// The key with its quotes and colon: its first 16 bytes under a mask, and if it
	// is longer, its last 16. One that is too long even for that matches nothing.
	head, mask, tail [2]uint64
	length           int

	offset  uintptr
	kind    plan.DecodeKind // IntoString, IntoBool or, for 64 bits, IntoInt; else IntoNothing
	index   uint8           // of the slot
	tracked bool            // it is required, or must not repeat
	member  *GenPlan
}

// suitsTable reports whether byTable can decode a struct.
func suitsTable(o *plan.Object) bool {
	return o.Refusal == nil && !o.TracksNames && len(o.Slots) <= plan.MaxOrderedSlots
}

// seenSlots has a bit for each slot of a struct that suits a table.
type seenSlots = [plan.MaxOrderedSlots / 64]uint64

func newTableField(slot *plan.Slot, index int, member *GenPlan) tableField {
	f := tableField{length: len(slot.Prefix.Text), index: uint8(index), tracked: slot.Unique || slot.Required, member: member}
	if f.head, f.mask = slot.Prefix.Head(); f.length > 32 {
		f.head, f.mask = [2]uint64{1}, [2]uint64{}
	} else if f.length > 16 {
		tail := unsafe.Pointer(unsafe.StringData(slot.Prefix.Text[f.length-16:]))
		f.tail = [2]uint64{bytes8At(tail, 0), bytes8At(tail, 8)}
	}
	if t := slot.Plan; member.slot == nil {
		if f.offset = slot.Offset; t.Kind == plan.IntoString || t.Kind == plan.IntoBool || t.Kind == plan.IntoInt && t.Size == 8 {
			f.kind = t.Kind
		}
	}
	return f
}

// isAt reports whether f's key starts at the offset i, which is below the limit.
func (f *tableField) isAt(input unsafe.Pointer, i int) bool {
	return (bytes8At(input, i)&f.mask[0]^f.head[0])|(bytes8At(input, i+8)&f.mask[1]^f.head[1]) == 0
}

// endsAt completes the test for a key that is longer than its head.
func (f *tableField) endsAt(input unsafe.Pointer, end int) bool {
	return f.length <= 16 || bytes8At(input, end-16) == f.tail[0] && bytes8At(input, end-8) == f.tail[1]
}

// A tableWalk is how far byTable has come in one object.
type tableWalk struct {
	order *plan.KeyOrder
	rank  int // in the order, of the slot that is expected next
	seen  seenSlots
}

// byTable is the GeneratedFunc of a struct that has none of its own.
func (d *GenDecoder) byTable(t *GenPlan, p unsafe.Pointer, i int) int {
	w := tableWalk{order: t.plan.Object.KeyOrder()}
	for i = d.Open(i); ; {
		var f *tableField
		if k := int(w.order.Slots[uint8(w.rank)]); k < len(t.fields) && uint(i) < d.Limit {
			if f = &t.fields[k]; !f.isAt(d.Input, i) || !f.endsAt(d.Input, i+f.length) {
				f = nil
			}
		}
		if f != nil {
			d.foundKey, i = i, i+f.length
			w.rank++
		} else if f, i = d.unexpectedField(t, &w, p, i); f == nil {
			return i
		}
		if f.tracked && !d.noteField(t, &w, f) {
			return stop
		}
		switch f.kind {
		case plan.IntoString:
			i = d.String((*string)(unsafe.Add(p, f.offset)), i)
		case plan.IntoInt:
			i = d.Int64((*int64)(unsafe.Add(p, f.offset)), i)
		case plan.IntoBool:
			i = d.Bool((*bool)(unsafe.Add(p, f.offset)), i)
		default:
			i = f.member.Decode(d, f.member, unsafe.Add(p, f.offset), i)
		}
	}
}

// unexpectedField is Next for byTable. It returns the next member's field and the
// offset of its value, or nil and the result for the whole object. It also teaches
// the plan in which order the keys come.
func (d *GenDecoder) unexpectedField(t *GenPlan, w *tableWalk, p unsafe.Pointer, i int) (*tableField, int) {
	last := -1
	if w.rank > 0 {
		last = int(w.order.Slots[uint8(w.rank-1)])
	}
	// Unknown members do not change which key is expected.
	for k := int(w.order.Slots[uint8(w.rank)]); i >= 0 && t.metUnknown.Load(); last = max(last, 0) {
		value := d.unknownKey(t, i)
		if value < 0 {
			break
		}
		if i = d.skipValue(value); k < len(t.fields) && uint(i) < d.Limit {
			if f := &t.fields[k]; f.isAt(d.Input, i) && f.endsAt(d.Input, i+f.length) {
				d.foundKey = i
				w.rank++
				return f, i + f.length
			}
		}
	}
	k, i := d.Next(t, p, last, i)
	if k < 0 {
		if t.plan.Object.Required != nil && i != stop && !d.declined && (*decoder)(d).checkRequired(t.plan, w.seen[:], d.objectEnd(i)) < 0 {
			return nil, stop
		}
		return nil, i
	}
	if int(w.order.Ranks[uint8(k)]) < w.rank-1 {
		w.order = t.plan.Object.CorrectOrder(last, k)
	}
	w.rank = int(w.order.Ranks[uint8(k)]) + 1
	return &t.fields[k], i
}

// noteField records that f has had a member. It is false if that is a fatal repeat.
func (d *GenDecoder) noteField(t *GenPlan, w *tableWalk, f *tableField) bool {
	word, bit := &w.seen[f.index/64], uint64(1)<<(f.index%64)
	isRepeat := *word&bit != 0
	*word |= bit
	return !isRepeat || !t.plan.Object.Slots[f.index].Unique || (*decoder)(d).repeated(d.foundKey) >= 0
}
