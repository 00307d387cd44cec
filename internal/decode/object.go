package decode

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

func (d *decoder) object(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	data, o := d.data, t.Object
	if peek(data, i) != '{' {
		return d.other(t, p, i)
	}
	if o.Generated != nil {
		if end, done := d.standIn(o.Generated.(*GenPlan), p, i); done {
			return end
		}
	}
	if o.TracksSeen || o.Refusal != nil {
		return d.countedObject(t, p, i)
	}
	slots, expected := o.Slots, 0
	i, more := d.open(i, '}')
	for more {
		index := expected
		if index < len(slots) && slots[index].Prefix.At(data, i) {
			if i += len(slots[index].Prefix.Text); peek(data, i) == ' ' {
				i++
			}
			i = scan.Space(data, i)
		} else if index, i = d.member(t, p, i); index < 0 {
			i, more = d.next(i, '}')
			continue
		}
		expected = index + 1

		switch s := &slots[index]; {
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
	return i
}

// member reads the key at i. If it names a slot, member returns the slot's index
// and the offset of the value. If not, it deals with the value too, and returns
// -1 and what the decoding of that value returns.
func (d *decoder) member(t *plan.DecodePlan, p unsafe.Pointer, i int) (index, next int) {
	data, o := d.data, t.Object
	if peek(data, i) != '"' {
		return -1, stop
	}
	end := scan.Plain(data, i+1)
	key, ascii := data[i+1:end], peek(data, end) == '"'
	if end++; !ascii {
		key, end = d.unquote(i)
	}
	if next = colon(data, end); next < 0 {
		return -1, stop
	}
	if index = o.Keys.Find(borrow(key), ascii); index >= 0 {
		return index, next
	}

	switch {
	case o.Rest != nil:
		d.checkNames()
		return -1, d.collect(t, p, i, next)
	case d.flags.Has(plan.RejectUnknown):
		d.unknownField(o, key, i)
	default:
		d.checkNames()
	}
	return -1, d.skip(next)
}

// slot decodes into a field of the struct at p.
func (d *decoder) slot(t *plan.DecodePlan, s *plan.Slot, p unsafe.Pointer, i int) int {
	if p = d.reach(t, s, p, i); p == nil {
		return d.skip(i)
	}
	return d.value(s.Plan, p, i)
}

// reach returns the address of a field, allocating the embedded structs on the
// way. It reports an error and returns nil if one cannot be allocated.
func (d *decoder) reach(t *plan.DecodePlan, s *plan.Slot, p unsafe.Pointer, i int) unsafe.Pointer {
	for _, hop := range s.Via {
		pointer := (*unsafe.Pointer)(unsafe.Add(p, hop.Offset))
		if *pointer == nil {
			if hop.Hidden {
				d.hiddenPointer(t.Type, hop.Struct, i)
				return nil
			}
			*pointer = reflect.New(hop.Struct).UnsafePointer()
		}
		p = *pointer
	}
	return unsafe.Add(p, s.Offset)
}

// countedObject is object for the structs whose members are required or must not repeat.
func (d *decoder) countedObject(t *plan.DecodePlan, p unsafe.Pointer, start int) int {
	o := t.Object
	if o.Refusal != nil {
		d.refuse(o, start)
		return d.skip(start)
	}
	seen := make([]uint64, 1, 4)
	seen = append(seen, make([]uint64, len(o.Slots)/64)...)
	i, more := d.open(start, '}')
	for ; more; i, more = d.next(i, '}') {
		key, index := i, 0
		if index, i = d.member(t, p, i); index >= 0 {
			if seen[index/64]&(1<<(index%64)) != 0 {
				d.repeated(key)
			}
			seen[index/64] |= 1 << (index % 64)
			i = d.slot(t, &o.Slots[index], p, i)
		}
	}
	if i >= 0 {
		d.checkRequired(o, seen, i-1)
	}
	return i
}

// collect stores the unmatched member with its key at the offset key, and its value at i.
func (d *decoder) collect(t *plan.DecodePlan, p unsafe.Pointer, key, i int) int {
	rest := t.Object.Rest
	if p = d.reach(t, rest, p, i); p == nil {
		return d.skip(i)
	}
	if rest.Plan.Kind == plan.IntoRaw {
		return d.collectRaw((*[]byte)(p), key, i)
	}
	m := valueAt(rest.Type, p)
	if m.IsNil() {
		m.Set(reflect.MakeMap(rest.Type))
	}
	text, _ := d.text(key)
	name, value := reflect.ValueOf(text).Convert(rest.Type.Key()), reflect.New(rest.Type.Elem())
	if old := m.MapIndex(name); old.IsValid() {
		value.Elem().Set(old)
	}
	end := d.value(rest.Plan.Elem, value.UnsafePointer(), i)
	if end >= 0 || stdjson.V2 {
		m.SetMapIndex(name, value.Elem())
	}
	return end
}

// collectRaw adds a member to the object that a RawMessage holds.
func (d *decoder) collectRaw(message *[]byte, key, i int) int {
	const space = " \t\r\n"
	keyEnd, _ := scan.String(d.data, key)
	end := d.skip(i)
	if end < 0 {
		return stop
	}
	object := *message
	if len(object) == 0 {
		object = append(object, '{')
	} else {
		*message = bytes.TrimRight(object, space)
		var closed bool
		if object, closed = bytes.CutSuffix(*message, []byte("}")); !closed {
			d.mismatch(plan.RawMessageType, key, keyEnd, errRestNotObject)
			return end
		}
		if object = bytes.TrimRight(object, space); !bytes.HasSuffix(object, []byte("{")) && !bytes.HasSuffix(object, []byte(",")) {
			object = append(object, ',')
		}
	}
	object = append(append(object, d.data[key:keyEnd]...), ':')
	*message = append(append(object, d.data[i:end]...), '}')
	return end
}
