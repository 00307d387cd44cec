package decode

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// object decodes into a struct.
func (d *decoder) object(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	data, o := d.data, t.Object
	if peek(data, i) != '{' {
		return d.other(t, p, i)
	}
	if o.GenPlan != nil {
		if end, done := d.runGenerated(o.GenPlan.(*GenPlan), p, i); done {
			return end
		}
	}
	if o.Refusal != nil {
		return d.refuseStruct(t, i)
	}
	var fewSeen [abi.SeenWords]uint64
	slots, expected, seen, names := o.Slots, 0, fewSeen[:], d.openNames()
	if o.TracksSeen && len(slots) > 64*len(seen) {
		seen = make([]uint64, (len(slots)+63)/64)
	}
	i, more := d.open(i, '}')
	for more {
		index, key := expected, i
		if index >= len(slots) || !slots[index].Prefix.At(data, i) {
			index = laterSlot(slots, index, data, i)
		}
		if index >= 0 {
			if i += len(slots[index].Prefix.Text); peek(data, i) == ' ' {
				i++
			}
			i = scan.Space(data, i)
		} else if index, i = d.member(t, p, &names, i); index < 0 {
			i, more = d.next(i, '}')
			continue
		}
		expected = index + 1

		s := &slots[index]
		if o.TracksSeen {
			word, bit := &seen[index/64], uint64(1)<<(index%64)
			if *word&bit != 0 && s.Unique && d.repeated(key) < 0 {
				return stop
			}
			*word |= bit
		}
		switch {
		case s.Via != nil:
			i = d.slot(t, s, p, i)
		case s.Plan.Kind == plan.IntoString:
			i = d.string(s.Plan, unsafe.Add(p, s.Offset), i)
		case s.Plan.Kind == plan.IntoInt:
			i = d.int(s.Plan, unsafe.Add(p, s.Offset), i)
		default:
			i = d.value(s.Plan, unsafe.Add(p, s.Offset), i)
		}
		if peek(data, i) == ',' {
			i = scan.Space(data, i+1)
		} else {
			i, more = d.next(i, '}')
		}
	}
	if d.closeNames(names); o.Required != nil && i >= 0 {
		return d.checkRequired(t, seen, i)
	}
	return i
}

// laterSlot returns the slot whose key stands at i, if the missed slot and the
// others before it are often absent. Otherwise it returns -1.
func laterSlot(slots []plan.Slot, missed int, data []byte, i int) int {
	if missed >= len(slots) || len(data)-i < 8 {
		return -1
	}
	head := binary.LittleEndian.Uint64(data[i:])
	for k, last := missed+1, missed+int(slots[missed].Lookahead); k <= last; k++ {
		if prefix := &slots[k].Prefix; prefix.Starts(head) && prefix.At(data, i) {
			return k
		}
	}
	return -1
}

// member reads the key at i. If it names a slot, member returns the slot's index
// and the offset of the value. If not, it deals with the value too, and returns
// -1 and what the decoding of that value returns.
func (d *decoder) member(t *plan.DecodePlan, p unsafe.Pointer, names *nameSet, i int) (index, next int) {
	data, o := d.data, t.Object
	if peek(data, i) != '"' {
		return -1, d.broken(i)
	}
	end := scan.Plain(data, i+1)
	key, ascii := data[i+1:end], peek(data, end) == '"'
	if end++; !ascii {
		if key, end = d.unquote(i); end < 0 {
			return -1, stop
		}
	}
	switch index = o.Keys.Find(borrow(key), ascii); {
	case index >= 0:
		return index, colon(data, end)
	case index == plan.AmbiguousSlot:
		end = d.badName(fault.AmbiguousName, t, key, i, end)
	case o.Names != nil && d.call.handBack != nil && d.call.handBack.tagKey == i:
	case o.Names != nil:
		end = d.badName(fault.UnknownName, t, key, i, end)
	case o.TracksNames:
		end = d.noteName(names, borrow(key), i, end)
	}
	switch next = colon(data, end); {
	case next < 0:
		return -1, stop
	case o.Rest != nil:
		return -1, d.collect(t, p, i, end, next)
	}
	return -1, d.skip(next)
}

func (d *decoder) badName(kind fault.DecodeKind, t *plan.DecodePlan, key []byte, i, end int) int {
	f := faultIn(kind, t, i, end)
	f.Text, f.Names = string(key), t.Object.Names
	return d.fail(f)
}

// repeated reports the key at i, whose slot has had a member already.
func (d *decoder) repeated(i int) int {
	end, _ := scan.String(d.data, i)
	return d.duplicate(i, end)
}

// checkRequired reports the required members that are not in seen, for the
// object that ended at the offset end.
func (d *decoder) checkRequired(t *plan.DecodePlan, seen []uint64, end int) int {
	for word, required := range t.Object.Required {
		for missing := required &^ seen[word]; missing != 0; missing &= missing - 1 {
			f := faultIn(fault.MissingMember, t, end-1, end)
			if f.Text = t.Object.Slots[64*word+bits.TrailingZeros64(missing)].Name; d.fail(f) < 0 {
				return stop
			}
		}
	}
	return end
}

// refuseStruct reports that the declaration of t is wrong, at the object at i.
func (d *decoder) refuseStruct(t *plan.DecodePlan, i int) int {
	o := t.Object
	if o.RefusedType == nil {
		return d.failBefore(fault.BadDeclaration, t, i, o.Refusal)
	}
	if d.depth == 0 || d.fail(fault.Decoding{Kind: fault.RefusedStruct, Offset: i, End: i + 1, Type: o.RefusedType, Cause: o.Refusal}) < 0 {
		return stop
	}
	return d.skip(i)
}

// slot decodes into a field of the struct at p.
func (d *decoder) slot(t *plan.DecodePlan, s *plan.Slot, p unsafe.Pointer, i int) int {
	p, end := d.reach(t, s, p, i)
	if p == nil {
		return end
	}
	return d.value(s.Plan, p, i)
}

// reach returns the address of a field, allocating the embedded structs on the
// way. If one cannot be allocated, it returns nil and the result for the value at i.
func (d *decoder) reach(t *plan.DecodePlan, s *plan.Slot, p unsafe.Pointer, i int) (field unsafe.Pointer, end int) {
	for _, hop := range s.Via {
		pointer := (*unsafe.Pointer)(unsafe.Add(p, hop.Offset))
		if *pointer == nil {
			if hop.Hidden {
				f := faultIn(fault.HiddenPointer, t, i, i)
				if f.Embedded = hop.Struct; d.fail(f) < 0 {
					return nil, stop
				}
				return nil, d.skip(i)
			}
			*pointer = reflect.New(hop.Struct).UnsafePointer()
		}
		p = *pointer
	}
	return unsafe.Add(p, s.Offset), 0
}
