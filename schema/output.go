package schema

import (
	"reflect"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/plan"
)

// An output describes what the plans for encoding write.
type output struct {
	*document
	planner *plan.EncodePlanner
}

// valueOrAddress returns the schema of a value of type t that the encoder may or may
// not have the address of. Only with the address does it call pointer methods.
func (out output) valueOrAddress(t reflect.Type) node {
	copied, addressed := out.planner.Of(t), out.planner.Of(reflect.PointerTo(t)).Elem
	if copied.Kind != plan.AsStruct || addressed.Kind != plan.AsStruct || writeAlike(copied, addressed) {
		return out.either(copied, addressed, false)
	}
	if own, ok := out.own(t, true, false); ok {
		return own
	}
	return out.define(t, eitherWay, func() node { return out.object(copied, addressed) })
}

// either returns the schema of what one or the other of two plans for a type writes.
func (out output) either(a, b *plan.EncodePlan, neverNil bool) node {
	first := out.value(a, neverNil)
	if writeAlike(a, b) {
		return first
	}
	if second := out.value(b, neverNil); !reflect.DeepEqual(first, second) {
		return anyOf(first, second)
	}
	return first
}

// writeAlike reports whether two plans for one type call the same methods. They can
// differ only within the value's own memory, so the search ends.
func writeAlike(a, b *plan.EncodePlan) bool {
	switch {
	case a == b:
		return true
	case a.Kind != b.Kind, a.Method != b.Method:
		return false
	case a.Kind == plan.AsArray:
		return writeAlike(a.Elem, b.Elem)
	}
	for i := range a.Members {
		if a.Members[i].Via == nil && !writeAlike(a.Members[i].Value, b.Members[i].Value) {
			return false
		}
	}
	return true
}

// value returns the schema of a plan, or a reference to it. neverNil says that a nil
// value is omitted, and so is not written as null.
func (out output) value(p *plan.EncodePlan, neverNil bool) node {
	// With a format or in quotes, the JSON is not the one that the type describes.
	if p.Kind != plan.AsFormatted && p.Kind != plan.AsQuoted && p.Kind != plan.AsConstant && p.Kind != plan.AsTagged {
		if own, ok := out.own(p.Type, p.Kind == plan.AsStruct, p.NilAsNull && !neverNil); ok {
			return own
		}
	}
	describe := func() node { return out.describe(p) }
	var n node
	switch {
	case !isDefinable(p.Type) || !p.Kind.Is(plan.WritesParts):
		n = describe()
	case writeAlike(p, out.planner.Of(p.Type)):
		n = out.define(p.Type, plain, describe)
	default:
		n = out.define(p.Type, byAddress, describe)
	}
	return n.orNullIf(out.writesNilAsNull(p) && !neverNil)
}

func (out output) writesNilAsNull(p *plan.EncodePlan) bool {
	switch p.Kind {
	case plan.AsPointer:
		return true
	case plan.AsSeq:
		return !out.planner.Options.Has(plan.NilAsEmpty)
	case plan.AsFormatted:
		return p.NilAsNull && p.Type.Kind() == reflect.Slice
	}
	return p.NilAsNull
}

// describe returns the schema of a plan by its kind, without the null of writesNilAsNull.
func (out output) describe(p *plan.EncodePlan) node {
	if p.Kind.Is(plan.WritesScalar) {
		return scalar(p.Type).orNullIf(out.writesNonFinite(p))
	}
	switch p.Kind {
	case plan.AsUnsupported, plan.AsRefused:
		return out.refuse(p.Type, p.Refusal)
	case plan.AsQuoted:
		return quotedScalar(p.Type).orNullIf(out.writesNonFinite(p.Elem))
	case plan.AsNumber:
		if p.Quoted {
			return quotedScalar(p.Type)
		}
		return scalar(p.Type)
	case plan.AsBase64, plan.AsBase64Array:
		return standardBase64(p.Type)
	case plan.AsTime:
		return dateTime
	case plan.AsFormatted:
		return formatted(p.Type, p.Format, writing)
	case plan.AsConstant:
		return constant(unquote(p.Literal))
	case plan.AsStruct:
		return out.object(p, p)
	case plan.AsArray:
		return arrayOf(out.value(p.Elem, false)).withItemCount(p.Len)
	case plan.AsSlice, plan.AsSeq:
		return arrayOf(out.value(p.Elem, false))
	case plan.AsMap:
		return mapOf(out.key(p.Key), out.value(p.Elem, false))
	case plan.AsPointer, plan.AsOptional:
		if pointsToItself(p.Type) {
			return out.refuse(p.Type, nil)
		}
		return out.value(p.Elem, false).orNullIf(p.Kind == plan.AsOptional)
	case plan.AsUnion:
		var choices []node
		for _, c := range p.Union.Cases { // the interface may hold a case or a pointer to it
			choices = append(choices, out.valueOrAddress(c.Pointee()))
		}
		return anyOf(choices...).orNull()
	case plan.AsTagged:
		return taggedObject(p.Tag.Member, p.Tag.Value, out.value(p.Elem, false))
	case plan.AsMethod, plan.AsInterface:
		if p.Method.Has(plan.MarshalText | plan.AppendText) {
			return ofType("string").orNullIf(p.Kind == plan.AsInterface)
		}
		return anything
	case plan.AsRaw, plan.AsAny, plan.AsCodec:
		return anything
	}
	panic("schema: no case for the kind " + p.Kind.String())
}

// writesNonFinite reports whether p writes null for NaN and the infinities.
func (out output) writesNonFinite(p *plan.EncodePlan) bool {
	return p.Kind.Is(plan.WritesFloat) && out.planner.Options.Has(plan.NonFiniteAsNull)
}

// key returns the schema of a map's keys.
func (out output) key(p *plan.EncodePlan) node {
	switch {
	case p.Type == timeType:
		return dateTime
	case p.Kind.Is(plan.WritesNumber), p.Kind == plan.AsNumber:
		return quotedScalar(p.Type)
	case p.IsPlainString(), p.Kind == plan.AsMethod:
		return out.ownKey(p.Type)
	case p.Kind == plan.AsString, p.Kind == plan.AsPointer, p.Kind == plan.AsAny, p.Kind == plan.AsInterface:
		return anything
	}
	return out.fail("%v cannot be the key of a JSON object", p.Type)
}

// object returns the schema of a struct that either of two plans writes.
func (out output) object(p, twin *plan.EncodePlan) node {
	indexes := map[string][]int{} // of the fields, which a plan for encoding does not keep
	for _, f := range plan.LayoutOf(p.Type, out.planner.Options).Fields {
		indexes[f.Name] = f.Index
	}
	var o object
	for i := range p.Members {
		m := &p.Members[i]
		name := unquote(m.Key[:len(m.Key)-len(":")])
		neverNil := m.Probes != nil // whatever else they omit, they omit nil
		value := out.field(p.Type, indexes[name], func() node { return out.either(m.Value, twin.Members[i].Value, neverNil) })
		o.add(name, value, m.IsAlwaysWritten())
	}
	switch {
	case p.Rest == nil:
		return o.closed()
	case p.Rest.Value.Kind == plan.AsMap:
		index := plan.RestIndex(p.Type, out.planner.Options)
		return o.open().with("additionalProperties", out.field(p.Type, index, func() node { return out.value(p.Rest.Value.Elem, false) }))
	}
	return o.open()
}

// unquote returns the text of a JSON string that a plan has written.
func unquote(literal string) (text string) {
	_ = json.UnmarshalString(literal, &text) // it is well formed
	return text
}
