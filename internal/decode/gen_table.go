package decode

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

// A tableField is one row of the table that stands in for a struct's generated
// code if it has none: the key to expect, and the function and offset for the value.
type tableField struct {
	// The key with its quotes and colon: its first 16 bytes under a mask, and if it
	// is longer, its last 16. One that is too long even for that matches nothing.
	head, mask, tail [2]uint64
	length           int

	offset uintptr
	kind   plan.DecodeKind // IntoString, IntoBool or, for 64 bits, IntoInt; else IntoNothing
	member *GenPlan
}

// suitsTable reports whether byTable can decode a struct.
func suitsTable(o *plan.Object) bool {
	return o.Refusal == nil && !o.TracksNames && (!o.TracksSeen || len(o.Slots) <= 64*abi.SeenWords)
}

func newTableField(slot *plan.Slot, member *GenPlan) tableField {
	f := tableField{length: len(slot.Prefix.Text), member: member}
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

// isAt reports whether f's key stands at the offset i, which is below the limit.
func (f *tableField) isAt(input unsafe.Pointer, i int) bool {
	return (bytes8At(input, i)&f.mask[0]^f.head[0])|(bytes8At(input, i+8)&f.mask[1]^f.head[1]) == 0
}

func (f *tableField) endsAt(input unsafe.Pointer, end int) bool {
	return f.length <= 16 || bytes8At(input, end-16) == f.tail[0] && bytes8At(input, end-8) == f.tail[1]
}

// byTable is the GeneratedFunc of a struct that has none of its own.
func (d *GenDecoder) byTable(t *GenPlan, p unsafe.Pointer, i int) int {
	var seen [abi.SeenWords]uint64
	i = d.Open(i)
	for k := 0; ; k++ {
		key := i
		if k < len(t.fields) && uint(i) < d.Limit && t.fields[k].isAt(d.Input, i) && t.fields[k].endsAt(d.Input, i+t.fields[k].length) {
			i += t.fields[k].length
		} else if k, i = d.Next(t, p, k-1, i); k >= 0 {
			key = d.foundKey
		} else if t.tracksSeen {
			return d.checkSeen(t.plan, &seen, i)
		} else {
			return i
		}

		if t.tracksSeen {
			word, bit := &seen[uint(k)/64%abi.SeenWords], uint64(1)<<(uint(k)%64)
			if *word&bit != 0 && t.plan.Object.Slots[k].Unique && (*decoder)(d).repeated(key) < 0 {
				return stop
			}
			*word |= bit
		}
		switch f := &t.fields[k]; f.kind {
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

// checkSeen looks for the required members of an object whose decoding has given the result i.
func (d *GenDecoder) checkSeen(t *plan.DecodePlan, seen *[abi.SeenWords]uint64, i int) int {
	if t.Object.Required == nil || i == stop || d.declined || (*decoder)(d).checkRequired(t, seen[:], d.objectEnd(i)) >= 0 {
		return i
	}
	return stop
}
