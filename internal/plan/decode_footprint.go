package plan

import "reflect"

// A Footprint is the part of a value's own memory that decoding can write to
// before it calls a user's code. Fields that JSON does not see are not in it:
// they may be locks or counters that other goroutines are using.
type Footprint struct {
	Spans    []Span
	Pointers []uintptr // the offsets of the words within Spans that hold pointers
	Links    []Link
	Bytes    uintptr // in all spans

	// Vast is set if the lists are cut short, since they would be too long to be of use.
	Vast bool
}

// A Span is a range of bytes.
type Span struct{ Offset, Size uintptr }

// A Link is a pointer, slice, map or interface through which decoding can write
// to other memory. Its target is nil for an embedded pointer.
type Link struct {
	Offset uintptr
	Plan   *DecodePlan
}

const maxFootprint = 1024

// Footprint returns t's footprint.
func (t *DecodePlan) Footprint() *Footprint {
	if f := t.footprint.Load(); f != nil {
		return f
	}
	return t.newFootprint()
}

func (t *DecodePlan) newFootprint() *Footprint {
	f := new(Footprint)
	f.add(t, 0, true)
	t.footprint.Store(f)
	return f
}

// add adds the links of the value at offset, and its memory too if asked.
func (f *Footprint) add(t *DecodePlan, offset uintptr, memory bool) {
	switch t.Kind {
	case IntoUnmarshalJSON, IntoUnmarshalText, IntoUnmarshalFrom, IntoCodec:
		return
	case IntoQuoted:
		if t.Elem.Kind < IntoUnmarshalJSON {
			f.add(t.Elem, offset, memory)
			return
		}
	case IntoStruct:
		for i := range t.Object.Slots {
			f.addSlot(&t.Object.Slots[i], offset, memory)
		}
		if t.Object.Rest != nil {
			f.addSlot(t.Object.Rest, offset, memory)
		}
		return
	case IntoArray: // a short array zeroes whole elements
		for i := 0; i < t.Len && t.Pointers && !f.full(i); i++ {
			f.add(t.Elem, offset+uintptr(i)*t.Elem.Size, false)
		}
	case IntoRaw, IntoSlice, IntoMap, IntoPointer, IntoAny, IntoInterface:
		f.Links = append(f.Links, Link{offset, t})
	}
	if memory {
		f.addMemory(t.Type, offset)
	}
}

func (f *Footprint) addSlot(s *Slot, offset uintptr, memory bool) {
	if f.full(0) {
		return
	}
	if s.Via == nil {
		f.add(s.Plan, offset+s.Offset, memory)
		return
	}
	link := Link{Offset: offset + s.Via[0].Offset}
	if last := len(f.Links) - 1; last < 0 || f.Links[last] != link {
		if f.Links = append(f.Links, link); memory {
			f.addMemory(reflect.TypeFor[*byte](), link.Offset)
		}
	}
}

func (f *Footprint) addMemory(t reflect.Type, offset uintptr) {
	f.Bytes += t.Size()
	if last := len(f.Spans) - 1; last >= 0 && f.Spans[last].Offset+f.Spans[last].Size == offset {
		f.Spans[last].Size += t.Size()
	} else if t.Size() > 0 {
		f.Spans = append(f.Spans, Span{offset, t.Size()})
	}
	f.addPointers(t, offset)
}

func (f *Footprint) addPointers(t reflect.Type, offset uintptr) {
	switch kind := t.Kind(); {
	case kind <= reflect.Complex128:
	case kind == reflect.Struct:
		for i := 0; i < t.NumField() && !f.full(0); i++ {
			field := t.Field(i)
			f.addPointers(field.Type, offset+field.Offset)
		}
	case kind == reflect.Array:
		for i, some := 0, hasPointers(t); i < t.Len() && some && !f.full(i); i++ {
			f.addPointers(t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	case kind == reflect.Interface:
		f.Pointers = append(f.Pointers, offset, offset+t.Size()/2)
	default: // strings and slices start with their pointer
		f.Pointers = append(f.Pointers, offset)
	}
}

// full reports whether to stop, at the given element of an array.
func (f *Footprint) full(element int) bool {
	f.Vast = f.Vast || max(element, len(f.Spans), len(f.Pointers), len(f.Links)) > maxFootprint
	return f.Vast
}
