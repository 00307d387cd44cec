package plan

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/quote"
)

const (
	wordSize = unsafe.Sizeof(uintptr(0))

	// maxProbes is the most that omitzero gets before it is left to reflect.
	maxProbes = 16
)

func (d *draft) structure(e *EncodePlan) {
	layout := LayoutOf(e.Type, d.Options)
	if layout.Refusal != nil {
		e.Kind, e.Refusal = AsRefused, layout.Refusal
		return
	}
	e.Kind = AsStruct
	d.structs = append(d.structs, e)
	e.Members = make([]EncodedMember, 0, len(layout.Fields))
	var key []byte
	for i := range layout.Fields {
		f := &layout.Fields[i]
		m := EncodedMember{Offset: f.Offset, Via: f.Via}
		m.Value = d.at(position{f.Type, e.Addressable || len(f.Via) > 0, f.Quoted})
		if m.planOmission(f) {
			continue
		}
		key = append(quote.Append(key[:0], f.Name, d.Options.Has(EscapeHTML)), ':')
		m.Key = string(key)
		copy(m.Head[:], key)
		m.Plain = m.Via == nil && m.Probes == nil && m.Ask == AskNothing
		e.Members = append(e.Members, m)
	}
	if layout.Rest != nil {
		e.Rest = d.rest(*layout.Rest)
	}
}

// rest ignores the methods of the collecting field's type, as json/v2 does.
func (d *draft) rest(place Place) *EncodedRest {
	r, t := &EncodedRest{Offset: place.Offset, Via: place.Via}, place.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		r.Offset, r.Via = 0, append(slices.Clip(r.Via), Hop{Offset: r.Offset, Struct: t})
	}
	if r.Value = newEncodePlan(position{typ: t}); t == RawMessageType {
		r.Value.Kind = AsRaw
	} else {
		d.byKind(r.Value)
	}
	return r
}

// planOmission sets the tests for omitempty and omitzero, and reports whether
// the member is omitted whatever its value.
func (m *EncodedMember) planOmission(f *Field) (always bool) {
	t, kind := f.Type, f.Type.Kind()
	if f.OmitEmpty {
		switch kind {
		case reflect.Array:
			if t.Len() == 0 {
				return true
			}
		case reflect.Slice:
			m.Probes = []Probe{lengthProbe(f.Offset)}
		case reflect.Map:
			m.Probes, m.Ask = appendProbes(nil, t, f.Offset), AskLength
		case reflect.Struct, reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		default:
			m.Probes = appendProbes(nil, t, f.Offset)
		}
	}
	if !f.OmitZero {
		return false
	}

	switch {
	case kind == reflect.Interface && MethodsOf(t).Has(IsZero):
		m.Probes, m.Ask = appendProbes(nil, t, f.Offset), AskInterface
	case (MethodsOf(t) | PointerMethodsOf(t)).Has(IsZero):
		if kind == reflect.Pointer {
			m.Probes = appendProbes(nil, t, f.Offset)
		}
		m.Ask |= AskMethod
		m.Zeroer = receiverOf(m.Value, IsZero)
	case m.Probes == nil: // whatever is zero is empty too
		if m.Probes = appendProbes(nil, t, f.Offset); len(m.Probes) > maxProbes {
			m.Probes, m.Ask = nil, AskReflect
		}
		return m.Probes == nil && m.Ask == AskNothing
	}
	return false
}

// lengthProbe tests the length of the string or slice at offset.
func lengthProbe(offset uintptr) Probe {
	return Probe{Offset: offset + wordSize, Size: uint8(wordSize)}
}

// appendProbes appends the probes that all find zero just when the value of
// type t at offset is zero. It gives up once there are more than maxProbes.
func appendProbes(probes []Probe, t reflect.Type, offset uintptr) []Probe {
	if t.Size() == 0 {
		return probes
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := 0; i < t.NumField() && len(probes) <= maxProbes; i++ {
			if f := t.Field(i); f.Name != "_" {
				probes = appendProbes(probes, f.Type, offset+f.Offset)
			}
		}
		return probes
	case reflect.Array:
		for i := 0; i < t.Len() && len(probes) <= maxProbes; i++ {
			probes = appendProbes(probes, t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
		return probes
	case reflect.String:
		return append(probes, lengthProbe(offset))
	case reflect.Slice, reflect.Interface:
		return append(probes, Probe{offset, uint8(wordSize), false})
	case reflect.Float32, reflect.Float64:
		return append(probes, Probe{offset, uint8(t.Size()), true})
	case reflect.Complex64, reflect.Complex128:
		half := t.Size() / 2
		return append(probes, Probe{offset, uint8(half), true}, Probe{offset + half, uint8(half), true})
	}
	return append(probes, Probe{offset, uint8(t.Size()), false})
}
