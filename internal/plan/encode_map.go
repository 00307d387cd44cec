package plan

import (
	"reflect"

	"github.com/saker-go/json/internal/rules"
)

func (d *draft) mapping(e *EncodePlan) {
	t := e.Type
	e.Key = d.key(t.Key(), false, 0)
	if d.has(rules.Go126MapKeys) && e.Key.Kind == AsUnsupported {
		return
	}
	e.Kind, e.NilAsNull = AsMap, d.has(rules.FormatNilMapAsNull) && !d.Options.Has(NilAsEmpty)
	e.Elem = d.at(position{typ: t.Elem()})
	d.maps = append(d.maps, e)

	// Different strings give one name if their invalid UTF-8 is replaced.
	distinct := e.Key.Kind.Is(WritesInteger) || e.Key.Kind == AsBool || e.Key.Kind == AsString && !d.has(rules.AllowInvalidUTF8)
	e.CheckNames = !distinct && !d.has(rules.AllowDuplicateNames)
}

// maxKeyPointers ends the planning of a key type that points to itself.
const maxKeyPointers = 16

// key returns a new plan for a map's key of type t, or for what a key points to. pointers
// counts the pointers followed so far.
func (d *draft) key(t reflect.Type, addressable bool, pointers int) *EncodePlan {
	e := newEncodePlan(position{typ: t, addressable: addressable})
	kind, legacy := t.Kind(), d.has(rules.CallMethodsWithLegacySemantics)
	all := d.callable(t, MethodsOf(t)|PointerMethodsOf(t))
	methods := all
	if legacy {
		methods &= AppendText | MarshalText
		if !addressable {
			methods &= MethodsOf(t)
		}
	}
	e.Method = preferred(methods)

	switch {
	case kind == reflect.String && legacy: // no method is called, but json/v2 sorts the keys of a type that has one differently
		e.Kind, e.Method = AsString, preferred(all)
	case kind == reflect.Interface:
		if !d.has(rules.Go126MapKeys) || e.Method != 0 {
			d.byKind(e)
		}
	case d.has(rules.Go126MapKeys):
		if e.Method != 0 {
			e.Kind, e.Receiver = AsMethod, receiverOf(e, e.Method)
		} else if scalarKind(t).Is(WritesInteger) {
			e.Kind = scalarKind(t)
		}
	case kind == reflect.Pointer:
		if pointers < maxKeyPointers {
			e.Kind, e.Elem = AsPointer, d.key(t.Elem(), true, pointers+1)
		}
	default:
		d.byMethods(e, methods)
		if e.Kind == AsQuoted {
			e.Kind, e.Elem = e.Elem.Kind, nil // a name has its quotes anyway
		}
	}
	return e
}
