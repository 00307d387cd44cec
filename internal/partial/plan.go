package partial

import (
	"strings"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// In this file the nil plan stands for a value that takes any text: one that is
// untyped or skipped, or that is an error whatever follows.

// planForOpen reports whether an unfinished string, array or object may be decoded by
// the plan t, and returns the plan that then takes its items. text is the start of the
// value; for a container it ends with the last whole item.
//
// A value of the wrong kind is kept, so that it is an error at once.
func (p *Prefix) planForOpen(t *plan.DecodePlan, text []byte) (_ *plan.DecodePlan, ok bool) {
	first := text[0]
	for t != nil {
		switch t.Kind {
		case plan.IntoPointer, plan.IntoOptional, plan.IntoRequired:
			t = t.Elem
		case plan.IntoQuoted:
			if first == '"' {
				return nil, false
			}
			t = t.Elem
		case plan.IntoUnion:
			if first != '{' {
				return nil, true
			}
			return p.planOfCase(t.Union, text)
		case plan.IntoStruct, plan.IntoMap:
			if first != '{' {
				return nil, true
			}
			return t, true
		case plan.IntoSlice, plan.IntoArray:
			if first != '[' {
				return nil, first != '"' || !t.Base64
			}
			return t, true
		case plan.IntoBool, plan.IntoInt, plan.IntoUint, plan.IntoFloat32, plan.IntoFloat64:
			return nil, first != '"' || !t.Wide && !p.Coerces
		case plan.IntoNumber, plan.IntoTime, plan.IntoFormatted, plan.IntoUnmarshalText:
			return nil, first != '"'
		case plan.IntoString, plan.IntoAny, plan.IntoInterface, plan.IntoNothing, plan.IntoRefused:
			return nil, true
		case plan.IntoRaw, plan.IntoTag, plan.IntoUnmarshalJSON, plan.IntoUnmarshalFrom, plan.IntoCodec:
			return nil, false
		default:
			panic("partial: no case for the kind " + t.Kind.String())
		}
	}
	return nil, true
}

// planOfCase is planForOpen for an object that goes into a union.
func (p *Prefix) planOfCase(u *plan.UnionPlan, object []byte) (_ *plan.DecodePlan, ok bool) {
	for key, value := range members(object) {
		if name := nameOf(key); name != u.Member && (!u.Folds || !strings.EqualFold(name, u.Member)) {
			continue
		}
		chosen := u.Other
		if object[value] == '"' {
			end, _ := scan.String(object, value)
			if named := u.ByTag[nameOf(object[value:end])]; named != nil {
				chosen = named
			}
		}
		if chosen == nil {
			return nil, true
		}
		return p.planForOpen(chosen.Pointer, object)
	}
	return nil, false
}

// planOfItem returns the plan for an item of a container. The key is nil for an element.
func planOfItem(container *plan.DecodePlan, key []byte) *plan.DecodePlan {
	switch {
	case container == nil:
		return nil
	case container.Kind != plan.IntoStruct:
		return container.Elem
	case key == nil:
		return nil
	}
	o := container.Object
	switch index := o.Keys.Find(nameOf(key), false); {
	case index >= 0:
		return o.Slots[index].Plan
	case o.Rest == nil:
		return nil
	case o.Rest.Plan.Kind == plan.IntoRaw:
		return o.Rest.Plan
	}
	return o.Rest.Plan.Elem
}

// refusesKey reports whether a key is unknown or repeated where that is an error.
// object is the text before it, and parent the plan of that.
func (p *Prefix) refusesKey(parent *plan.DecodePlan, object, key []byte) bool {
	var keys *plan.Keys
	name, slot, unique := nameOf(key), plan.NoSlot, p.RejectsRepeat
	if parent != nil && parent.Kind == plan.IntoStruct {
		o := parent.Object
		keys, slot = &o.Keys, o.Keys.Find(name, false)
		if slot < 0 && o.Names != nil {
			return true
		}
		unique = unique || slot >= 0 && o.Slots[slot].Unique
	}
	if !unique {
		return false
	}
	for earlier := range members(object) {
		if other := nameOf(earlier); other == name || slot >= 0 && keys.Find(other, false) == slot {
			return true
		}
	}
	return false
}
