package plan

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/rules"
)

const (
	wordSize = unsafe.Sizeof(uintptr(0))

	// maxProbes is the most probes that one member gets. A larger value with omitzero is
	// tested by reflect.
	maxProbes = 16
)

// planOmission sets the tests for omitempty and omitzero, and reports whether
// the member is omitted whatever its value.
func (d *draft) planOmission(m *EncodedMember, f *Field) (always bool) {
	if f.OmitEmpty && d.planOmitEmpty(m, f.Type) {
		return true
	}
	if !f.OmitZero {
		return false
	}

	_, presence, isOptional := OptionalOf(f.Type)
	switch t, kind := f.Type, f.Type.Kind(); {
	case isOptional:
		m.Probes = []Probe{{Offset: f.Offset + presence, Size: 1}}
	case t == timeType:
		m.Probes, m.Checks = appendProbes(nil, t, f.Offset), m.Checks|OmitIfZeroTime // the zero value is not the only zero time
	case kind == reflect.Interface && MethodsOf(t).Has(IsZero):
		m.Probes, m.Checks = appendProbes(nil, t, f.Offset), m.Checks|OmitIfInterface
	case (MethodsOf(t) | PointerMethodsOf(t)).Has(IsZero):
		if kind == reflect.Pointer {
			m.Probes = appendProbes(nil, t, f.Offset)
		}
		m.Checks |= OmitIfMethod
		m.Zeroer = receiverOf(m.Value, IsZero)
	case m.Probes == nil: // if omitempty has set probes, they already omit the zero value
		probes := appendProbes(nil, t, f.Offset)
		if len(probes) > maxProbes {
			m.Checks |= OmitIfZero
			return false
		}
		m.Probes = probes
		return probes == nil
	}
	return false
}

// planOmitEmpty is planOmission for omitempty alone. encoding/json omits false, 0, nil and
// a length of zero. json/v2 omits a value that would be written as null, "", {} or []. It
// takes a length of zero to mean that, unless the type has a marshaling method.
func (d *draft) planOmitEmpty(m *EncodedMember, t reflect.Type) (always bool) {
	legacy := d.has(rules.OmitEmptyWithLegacySemantics)
	if !legacy {
		m.Checks = OmitIfEmptyOutput
		if kind := t.Kind(); kind != reflect.Pointer && kind != reflect.Interface && (MethodsOf(t) | PointerMethodsOf(t)).Has(Marshalers|Unmarshalers) {
			return false
		}
	}
	switch t.Kind() {
	case reflect.Array:
		return t.Len() == 0
	case reflect.Slice, reflect.String:
		m.Probes = []Probe{lengthProbe(m.Offset)}
	case reflect.Map:
		m.Probes, m.Checks = appendProbes(nil, t, m.Offset), m.Checks|OmitIfEmptyMap
	case reflect.Pointer, reflect.Interface:
		m.Probes = appendProbes(nil, t, m.Offset)
	default:
		if legacy && scalarKind(t) != AsUnsupported {
			m.Probes = appendProbes(nil, t, m.Offset)
		}
	}
	return false
}

// lengthProbe tests the length of the string or slice at offset.
func lengthProbe(offset uintptr) Probe {
	return Probe{Offset: offset + wordSize, Size: uint8(wordSize)}
}

// appendProbes appends probes that all find zero exactly when the value of type t at
// offset is its zero value. It stops once there are more than maxProbes.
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

// isProbedForLength reports whether the member's tests omit it when it is a nil pointer or
// has a length of zero. That is not so for a slice with only omitzero, which is written if
// it is empty but not nil.
func (m *EncodedMember) isProbedForLength() bool {
	switch m.Value.Type.Kind() {
	case reflect.Map:
		return m.Checks&OmitIfEmptyMap != 0
	case reflect.Slice:
		return m.Probes != nil && m.Probes[0] == lengthProbe(m.Offset)
	}
	return m.Probes != nil
}

// hasContent reports whether no value of e can be written as null, "", {} or [], so that
// json/v2's omitempty need not look at the output. probed means that a nil pointer and a
// length of zero have been ruled out. level counts nested structs, and ends the search in
// a type that contains itself.
func (e *EncodePlan) hasContent(probed bool, level int) bool {
	switch e.Kind {
	case AsString, AsBase64, AsSlice, AsMap:
		return probed
	case AsArray, AsBase64Array:
		return e.Len > 0
	case AsPointer:
		return probed && e.Elem.hasContent(false, level)
	case AsStruct:
		for i := 0; i < len(e.Members) && level < 2; i++ {
			m := &e.Members[i]
			if m.Via == nil && m.Probes == nil && (m.Checks == 0 || m.Checks == OmitIfEmptyOutput && m.Value.hasContent(false, level+1)) {
				return true
			}
		}
	}
	return e.Kind.Is(WritesNonEmpty)
}
