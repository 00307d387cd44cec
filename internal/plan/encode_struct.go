package plan

import (
	"reflect"
	"slices"

	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
)

func (d *draft) structure(e *EncodePlan) {
	layout := LayoutOf(e.Type, d.Options)
	if layout.Refusal != nil {
		e.Kind, e.Refusal, e.ErrorType = AsRefused, layout.Refusal, layout.RefusedType
		return
	}
	e.Kind = AsStruct
	d.structs = append(d.structs, e)
	if layout.Rest != nil {
		e.Rest = d.rest(*layout.Rest)
	}
	e.Members = make([]EncodedMember, 0, len(layout.Fields)+1)
	tagField := -1
	if tag := layout.Tag; tag != nil && !tag.Other {
		tagField = tag.Field
		value := &EncodePlan{Kind: AsConstant, Type: e.Type, Literal: string(d.Options.appendString(nil, tag.Value)), anywhere: true}
		e.Members = append(e.Members, EncodedMember{Value: value, Key: string(d.Options.appendKey(nil, tag.Member))})
		e.Rest.reserveName(&Member{Name: tag.Member}, 0)
	}
	var key []byte
	for i := range layout.Fields {
		if i == tagField {
			continue
		}
		f := &layout.Fields[i]
		m := EncodedMember{Offset: f.Offset, Via: f.Via}
		m.Value = d.at(position{f.Type, e.Addressable || len(f.Via) > 0, f.Quoted, f.Format})
		index := -1
		if !d.planOmission(&m, f) {
			key = d.Options.appendKey(key[:0], f.Name)
			m.Key, index = string(key), len(e.Members)
			e.Members = append(e.Members, m)
		}
		e.Rest.reserveName(&f.Member, index)
	}
}

// appendKey appends a field's name, quoted and with its colon.
func (o *Options) appendKey(dst []byte, name string) []byte {
	return append(o.appendString(dst, name), ':')
}

func (o *Options) appendString(dst []byte, text string) []byte {
	return quote.Append(dst, text, quote.StyleOf(o.Rules, o.Has(EscapeHTML))&^quote.RejectInvalid)
}

// complete sets the fields of m that are derived from its others and from the plan of its
// value.
func (m *EncodedMember) complete() {
	m.Kind, m.KeyLen = m.Value.Kind, uint8(copy(m.PaddedKey[:], m.Key))
	if m.Checks&OmitIfEmptyOutput != 0 && m.Value.hasContent(m.isProbedForLength(), 0) {
		m.Checks &^= OmitIfEmptyOutput
	}
	switch one := len(m.Probes) == 1 && !m.Probes[0].Float && m.Checks == 0; {
	case m.Via != nil || m.Checks&OmitIfEmptyOutput != 0 || len(m.Key) > len(m.PaddedKey):
		m.Test = TestIrregular
	case m.IsAlwaysWritten():
		m.Test = TestNothing
	case one && m.Probes[0].Size == uint8(wordSize):
		m.Test, m.ProbeOffset = TestWord, m.Probes[0].Offset
	case one && m.Probes[0].Size == 1:
		m.Test, m.ProbeOffset = TestByte, m.Probes[0].Offset
	default:
		m.Test = TestAll
	}
}

// rest plans the field that holds a struct's collected members. Like json/v2, it ignores
// the methods of the field's type.
func (d *draft) rest(place Place) *EncodedRest {
	r, t := &EncodedRest{Offset: place.Offset, Via: place.Via}, place.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		r.Offset, r.Via = 0, append(slices.Clip(r.Via), Hop{Offset: r.Offset, Struct: t})
	}
	r.Value = newEncodePlan(position{typ: t})
	if t == RawMessageType {
		r.Value.Kind = AsRaw
	} else {
		d.mapping(r.Value)
	}
	if d.Options.Has(ExtendedTags) || len(d.Options.Unions) > 0 || !d.has(rules.AllowDuplicateNames) {
		r.Fields = &FieldNames{rules: d.Options.Rules, exact: map[string]NamedField{}}
	}
	return r
}
