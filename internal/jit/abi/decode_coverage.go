package abi

import (
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

const (
	// maxNativeSize keeps every offset and stride within a 32-bit displacement.
	maxNativeSize = 1 << 30
	// MaxFreeListValue is the size of the largest value that is preallocated in an
	// arena.FreeList.
	MaxFreeListValue = 16 << 10
	// maxZeroedElement is the size of the largest element that native code zeroes.
	maxZeroedElement = 128
)

// DecodesNatively reports whether the JIT emits code for the common values of t, and
// not just an exit to Go. A container whose elements all need Go, such as a slice of
// a type with an UnmarshalJSON method, is not native either. It then costs one exit,
// instead of one for each element.
func DecodesNatively(t *plan.DecodePlan, r rules.Set) bool {
	for range 8 { // deeper chains without a struct are recursive, or rare
		dependsOnElem, native := decodeCoverage(t, r)
		if !dependsOnElem || !native {
			return native
		}
		t = t.Elem
	}
	return true
}

// hasOnlyUserCode reports whether native code would exit for every member of a struct.
func hasOnlyUserCode(o *plan.Object) bool {
	for i := range o.Slots {
		if !o.Slots[i].Plan.Kind.Is(plan.DecodeUserCode) {
			return false
		}
	}
	return len(o.Slots) > 0
}

// decodeCoverage reports whether t's own kind can be decoded natively. If
// dependsOnElem is set, t is native only if t.Elem is too.
func decodeCoverage(t *plan.DecodePlan, r rules.Set) (dependsOnElem, native bool) {
	if t.Size == 0 && t.Kind != plan.IntoTag || t.Size >= maxNativeSize {
		return false, false
	}
	switch t.Kind {
	case plan.IntoBool, plan.IntoInt, plan.IntoUint, plan.IntoFloat32, plan.IntoFloat64, plan.IntoString,
		plan.IntoNumber, plan.IntoRaw, plan.IntoTime, plan.IntoUnion:
		return false, true
	case plan.IntoAny:
		return false, t.PlainAny
	case plan.IntoStruct:
		o := t.Object
		return false, o.Refusal == nil && !hasOnlyUserCode(o) && (!o.TracksSeen || len(o.Slots) <= 64*SeenWords)
	case plan.IntoQuoted:
		return false, t.Elem.Kind == plan.IntoInt || t.Elem.Kind == plan.IntoUint
	case plan.IntoTag:
		return false, !t.Tag.Other
	case plan.IntoSlice:
		return true, !t.Base64
	case plan.IntoArray: // json/v2 zeroes each element first, which takes write barriers if it has pointers
		return true, !t.Base64 && (r.Has(rules.MergeWithLegacySemantics) || !t.Pointers && t.Elem.Size <= maxZeroedElement)
	case plan.IntoMap:
		return true, t.Staged && t.IntegerKey == nil
	case plan.IntoPointer:
		return true, t.Elem.Size <= MaxFreeListValue
	case plan.IntoOptional:
		return true, true
	case plan.IntoRequired: // only Go looks for "null" inside quotes
		return true, t.Elem.Kind != plan.IntoQuoted
	case plan.IntoNothing, plan.IntoRefused, plan.IntoFormatted, plan.IntoInterface,
		plan.IntoUnmarshalJSON, plan.IntoUnmarshalText, plan.IntoUnmarshalFrom, plan.IntoCodec:
		return false, false
	}
	panic("saker: no coverage is given for the kind " + t.Kind.String())
}
