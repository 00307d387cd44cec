package schema

import (
	"reflect"
	"slices"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// An input describes what the plans for decoding take.
//
// It takes null where that is a value of the Go type. The decoder also passes over
// null for a string, a number or a struct, but that is no usual spelling of anything.
type input struct {
	*document
	options *plan.Options
}

// value returns the schema of a plan, or a reference to it.
func (in input) value(p *plan.DecodePlan) node {
	switch p.Kind {
	case plan.IntoFormatted, plan.IntoQuoted, plan.IntoRequired, plan.IntoTag:
		// The field's tag decides, and not its type.
	default:
		own, ok := in.own(p.Type, p.Kind == plan.IntoStruct, p.Kind == plan.IntoSlice || p.Kind == plan.IntoMap)
		if ok && p.Wide {
			return anyOf(own, quotedScalar(p.Type))
		}
		if ok {
			return own
		}
	}
	if isDefinable(p.Type) && p.Kind.Is(plan.DecodeHolder) && p.Kind != plan.IntoAny {
		return in.define(p.Type, plain, func() node { return in.describe(p) })
	}
	return in.describe(p)
}

// describe returns the schema of a plan by its kind.
func (in input) describe(p *plan.DecodePlan) node {
	switch p.Kind {
	case plan.IntoNothing, plan.IntoRefused:
		return in.refuse(p.Type, p.Refusal)
	case plan.IntoInterface:
		return in.fail("nothing can be decoded into the interface %v; declare its types with json.Union", p.Type)
	case plan.IntoBool, plan.IntoInt, plan.IntoUint, plan.IntoFloat32, plan.IntoFloat64, plan.IntoString, plan.IntoNumber:
		if p.Wide {
			return anyOf(scalar(p.Type), quotedScalar(p.Type))
		}
		return scalar(p.Type).orNullIf(in.takesNonFinite(p))
	case plan.IntoTime:
		return dateTime
	case plan.IntoFormatted:
		return formatted(p.Type, p.Format, reading).orNullIf(p.Type.Kind() == reflect.Slice)
	case plan.IntoStruct:
		return in.object(p, false)
	case plan.IntoSlice:
		return in.list(p).orNull()
	case plan.IntoArray:
		return in.list(p)
	case plan.IntoMap:
		if p.Key == nil {
			return in.refuse(p.Type, nil)
		}
		return mapOf(in.key(p.Key), in.value(p.Elem)).orNull()
	case plan.IntoPointer, plan.IntoOptional:
		if pointsToItself(p.Type) {
			return in.refuse(p.Type, nil)
		}
		return in.value(p.Elem).orNull()
	case plan.IntoUnion:
		return in.union(p.Union)
	case plan.IntoQuoted:
		return in.quoted(p.Elem)
	case plan.IntoRequired:
		return in.value(p.Elem)
	case plan.IntoTag:
		if p.Tag.Other {
			return anything
		}
		return constant(p.Tag.Value)
	case plan.IntoUnmarshalText:
		return ofType("string")
	case plan.IntoRaw, plan.IntoAny, plan.IntoUnmarshalJSON, plan.IntoUnmarshalFrom, plan.IntoCodec:
		return anything
	}
	panic("schema: no case for the kind " + p.Kind.String())
}

// quoted returns the schema of a plan under the string option.
func (in input) quoted(p *plan.DecodePlan) node {
	switch {
	case p.Kind == plan.IntoPointer && in.options.Rules.Has(rules.Go126Quoted):
		return in.quoted(p.Elem).orNull()
	case p.Kind == plan.IntoPointer: // the target's own plan has the option
		return in.value(p)
	case p.Kind == plan.IntoUnmarshalText:
		return matching(stringPattern)
	case p.Kind.Is(plan.DecodeUserCode):
		return ofType("string")
	}
	return quotedScalar(p.Type).orNullIf(in.takesNonFinite(p))
}

// takesNonFinite reports whether p is a float, and null is how the options spell NaN.
func (in input) takesNonFinite(p *plan.DecodePlan) bool {
	return (p.Kind == plan.IntoFloat32 || p.Kind == plan.IntoFloat64) && in.options.Has(plan.NonFiniteAsNull)
}

func (in input) list(p *plan.DecodePlan) node {
	// Bytes also come as an array, which is usual only if their type may write itself.
	if p.Base64 && p.Elem.Kind == plan.IntoUint && !plan.PointerMethodsOf(p.Elem.Type).Has(plan.Marshalers|plan.EncodeJSON) {
		return standardBase64(p.Type)
	}
	array := arrayOf(in.value(p.Elem))
	if p.Kind == plan.IntoArray && in.options.Has(plan.ExactArrays) {
		array = array.withItemCount(p.Len)
	}
	if p.Base64 {
		return anyOf(array, standardBase64(p.Type))
	}
	return array
}

// key returns the schema of a map's keys.
func (in input) key(p *plan.DecodePlan) node {
	switch {
	case p.Type == timeType:
		return dateTime
	case p.Kind == plan.IntoQuoted, p.Kind == plan.IntoPointer && !pointsToItself(p.Type):
		return in.key(p.Elem)
	case p.Kind == plan.IntoString, p.Kind.Is(plan.DecodeUserCode):
		return in.ownKey(p.Type)
	case p.Kind == plan.IntoAny:
		return anything
	case p.Kind == plan.IntoNumber, plan.IsNumeric(p.Type.Kind()):
		return quotedScalar(p.Type)
	}
	return in.fail("%v cannot be the key of a JSON object", p.Type)
}

// object returns the schema of a struct. As a union's case, it needs its tag.
func (in input) object(p *plan.DecodePlan, needsTag bool) node {
	if p.Object.Refusal != nil {
		return in.refuse(p.Type, p.Object.Refusal)
	}
	var o object
	for i := range p.Object.Slots {
		slot := &p.Object.Slots[i]
		value := in.field(p.Type, slot.Index, func() node { return in.slot(slot, slot.Plan) })
		o.add(slot.Name, value, slot.Required || needsTag && slot.Plan.Kind == plan.IntoTag)
	}
	switch rest := p.Object.Rest; {
	case rest != nil && rest.Plan.Kind == plan.IntoMap:
		index := plan.RestIndex(p.Type, in.options)
		return o.open().with("additionalProperties", in.field(p.Type, index, func() node { return in.slot(rest, rest.Plan.Elem) }))
	case rest == nil && in.options.Has(plan.RejectUnknown):
		return o.closed()
	}
	return o.open()
}

// slot returns the schema of p, which is stored through the slot. The decoder
// refuses a member that lies behind an embedded pointer of an unexported type.
func (in input) slot(slot *plan.Slot, p *plan.DecodePlan) node {
	if slices.ContainsFunc(slot.Via, func(hop plan.Hop) bool { return hop.Hidden }) {
		return nothing
	}
	return in.value(p)
}

func (in input) union(u *plan.UnionPlan) node {
	var choices []node
	for i := range u.Cases {
		if c := &u.Cases[i]; c.Other {
			choices = append(choices, withoutKnownTag(u).and(in.value(c.Pointer.Elem)))
		} else {
			choices = append(choices, in.taggedCase(u.Member, c.Tag, c.Pointer.Elem))
		}
	}
	return anyOf(choices...).orNull()
}

func (in input) taggedCase(name, tag string, p *plan.DecodePlan) node {
	if own, ok := in.own(p.Type, p.Kind == plan.IntoStruct, false); ok {
		return taggedObject(name, tag, own)
	}
	if p.Kind != plan.IntoStruct {
		return taggedObject(name, tag, in.describe(p))
	}
	return in.define(p.Type, inUnion, func() node { return in.object(p, true) })
}

// withoutKnownTag returns the schema of the objects that go to a union's OtherCase.
func withoutKnownTag(u *plan.UnionPlan) node {
	if len(u.Tags) == 0 {
		return ofType("object")
	}
	var o object
	o.add(u.Member, node{{"not", node{{"enum", u.Tags}}}}, false)
	return o.open()
}
