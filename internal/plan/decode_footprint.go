package plan

import (
	"reflect"
	"slices"
)

// A Footprint is the part of a value's own memory that decoding can write to before
// it calls a user's code. The decoder uses it to take snapshots and to undo its
// writes after a syntax error. Fields that JSON ignores are left out, because they
// may be locks or counters that other goroutines are using.
//
// For example, on a 64-bit machine struct{ mu sync.Mutex; N int; P *int } has one
// span of 16 bytes at offset 8, and one pointer and one link, both at offset 16.
type Footprint struct {
	Spans    []Span
	Pointers []uintptr // the offsets of the words within Spans that hold pointers, ascending
	Links    []Link

	// Vast is set if a list has passed MaxFootprint entries. The lists are then
	// incomplete, and the decoder validates its input instead of using them.
	Vast bool
}

// A Span is a range of bytes.
type Span struct{ Offset, Size uintptr }

// A Link is a pointer, slice, map or interface through which decoding can write
// to other memory.
type Link struct {
	Offset uintptr
	Kind   DecodeKind // IntoPointer for an embedded pointer too

	// Saved is set for ordinary pointers and slices: the decoder can take a snapshot of
	// the memory that they refer to. If any other link refers to memory, the decoder
	// validates its input first.
	Saved bool
}

// MaxFootprint bounds the length of each list in a Footprint. A type of at most
// MaxFootprint bytes is therefore never Vast.
const MaxFootprint = 1024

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
	slices.Sort(f.Pointers)
	t.footprint.Store(f)
	return f
}

// add adds the links of the value of plan t at the given offset. If memory is set, it
// also adds the value's spans and pointers; otherwise the caller adds those for a
// whole enclosing value.
func (f *Footprint) add(t *DecodePlan, offset uintptr, memory bool) {
	switch {
	case t.Kind.Is(DecodeUserCode):
		return
	case t.Kind == IntoRequired:
		f.add(t.Elem, offset, memory)
		return
	case t.Kind.Is(DecodeWrapper): // null zeroes a whole Optional
		first := len(f.Links)
		if t.Elem != nil {
			f.add(t.Elem, offset, false)
		}
		if t.Kind == IntoQuoted && first < len(f.Links) {
			f.Links[first].Saved = false
		}
	case t.Kind == IntoStruct:
		for i := range t.Object.Slots {
			f.addSlot(&t.Object.Slots[i], offset, memory)
		}
		if t.Object.Rest != nil {
			f.addSlot(t.Object.Rest, offset, memory)
		}
		return
	case t.Kind == IntoArray: // a short array zeroes whole elements
		for i := 0; i < t.Len && t.Pointers && !f.full(i); i++ {
			f.add(t.Elem, offset+uintptr(i)*t.Elem.Size, false)
		}
	case t.Kind.Is(DecodeLink):
		f.Links = append(f.Links, Link{offset, t.Kind, t.Kind == IntoPointer || t.Kind == IntoSlice && !t.Base64})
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
	link := Link{Offset: offset + s.Via[0].Offset, Kind: IntoPointer}
	if last := len(f.Links) - 1; last < 0 || f.Links[last] != link {
		f.Links = append(f.Links, link)
		if memory {
			f.addMemory(reflect.TypeFor[*byte](), link.Offset)
		}
	}
}

func (f *Footprint) addMemory(t reflect.Type, offset uintptr) {
	if last := len(f.Spans) - 1; last >= 0 && f.Spans[last].Offset+f.Spans[last].Size == offset {
		f.Spans[last].Size += t.Size()
	} else if t.Size() > 0 {
		f.Spans = append(f.Spans, Span{offset, t.Size()})
	}
	f.addPointers(t, offset)
}

func (f *Footprint) addPointers(t reflect.Type, offset uintptr) {
	switch kind := t.Kind(); {
	case kind != reflect.Struct && !hasPointers(t):
	case kind == reflect.Struct:
		for i := 0; i < t.NumField() && !f.full(0); i++ {
			field := t.Field(i)
			f.addPointers(field.Type, offset+field.Offset)
		}
	case kind == reflect.Array:
		for i := 0; i < t.Len() && !f.full(i); i++ {
			f.addPointers(t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	case kind == reflect.Interface:
		f.Pointers = append(f.Pointers, offset, offset+t.Size()/2)
	default: // strings and slices start with their pointer
		f.Pointers = append(f.Pointers, offset)
	}
}

// full reports whether the footprint has grown too large, and sets Vast if so.
// element is the index of the array element being added, or 0.
func (f *Footprint) full(element int) bool {
	f.Vast = f.Vast || max(element, len(f.Spans), len(f.Pointers), len(f.Links)) > MaxFootprint
	return f.Vast
}
