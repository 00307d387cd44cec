package plan

import (
	"reflect"
	"slices"

	"github.com/saker-go/json/internal/rules"
)

func (p *DecodePlanner) object(t reflect.Type) *Object {
	layout, options := LayoutOf(t, p.options), p.options
	o := &Object{Slots: make([]Slot, len(layout.Fields)), Refusal: layout.Refusal, RefusedType: layout.RefusedType}
	for i := range layout.Fields {
		p.fillSlot(&o.Slots[i], &layout.Fields[i])
	}
	if layout.Tag != nil {
		p.addTagSlot(o, layout.Tag)
	}
	if layout.Rest != nil {
		place := layout.Rest.behindPointer()
		o.Rest = &Slot{Field: Field{Place: place}, Plan: p.add(place.Type, IntoRaw)}
		if place.Type != RawMessageType { // the methods of the map's type do not count
			p.byKind(o.Rest.Plan, usage{typ: place.Type})
		}
	}
	o.Keys.build(o.Slots, options.Rules)

	rejects := o.Rest == nil && options.Has(RejectUnknown)
	if rejects {
		o.Names = make([]string, 0, len(o.Slots))
	}
	for i := range o.Slots {
		s := &o.Slots[i]
		o.TracksSeen = o.TracksSeen || s.Unique || s.Required
		if rejects {
			o.Names = append(o.Names, s.Name)
		}
		if s.Required {
			if o.Required == nil {
				o.Required = make([]uint64, (len(o.Slots)+63)/64)
			}
			o.Required[i/64] |= 1 << (i % 64)
		}
	}
	o.SkipsUnknown = o.Rest == nil && !rejects && o.Keys.Folding != MixedFolding
	o.TracksNames = options.SkipChecks().Has(RejectDuplicates) && !rejects
	return o
}

func (p *DecodePlanner) fillSlot(s *Slot, f *Field) {
	s.Prefix, s.Field, s.Unique = prefixOf(f.Name), *f, p.options.Has(RejectDuplicates)
	u := usage{typ: f.Type, quoted: f.Quoted && f.Format == nil, format: f.Format}
	if f.Hidden { // reflect would refuse to set the field, but not the fields of its struct
		s.Place = f.behindPointer()
		u = usage{typ: s.Type, noMethods: true, quoted: u.quoted && !p.has(rules.ReportErrorsWithLegacySemantics)}
	}
	s.Plan = p.value(u)
	if f.Required && !p.takesNull(u) {
		required := p.add(s.Type, IntoRequired)
		required.Elem, s.Plan = s.Plan, required
	}
}

// takesNull reports whether null means something for a required member: its type
// can be nil, or has a method or codec to decide. An Optional has such a method.
func (p *DecodePlanner) takesNull(u usage) bool {
	if kind := u.typ.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface {
		return true
	}
	hasOwnDecoder := p.methodsOf(u).Has(Unmarshalers|DecodeJSON) && u.typ != NumberType || p.options.Decoders[u.typ] != nil
	_, _, isOptional := OptionalOf(u.typ)
	return isOptional || hasOwnDecoder && u.format == nil
}

// addTagSlot puts the slot for a union's member first, where it is expected.
func (p *DecodePlanner) addTagSlot(o *Object, tag *UnionTag) {
	s := Slot{Prefix: prefixOf(tag.Member)}
	if tag.Field >= 0 {
		s = o.Slots[tag.Field]
		o.Slots = slices.Delete(o.Slots, tag.Field, tag.Field+1)
	} else {
		s.Name, s.Type, s.FoldRank = tag.Member, reflect.TypeFor[struct{}](), -1
	}
	check := p.add(s.Type, IntoTag)
	check.Tag, check.Elem = tag, s.Plan
	s.Plan, s.Unique, s.Folds = check, true, !p.options.Has(CaseSensitive)
	o.Slots = slices.Insert(o.Slots, 0, s)
}

func hasPointers(t reflect.Type) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	default:
		return !IsNumeric(kind) && kind != reflect.Bool && kind != reflect.Complex64 && kind != reflect.Complex128
	}
}
