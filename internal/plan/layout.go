package plan

import (
	"fmt"
	"reflect"

	"github.com/saker-go/json/internal/stdjson"
)

// A Place says where a field lies in the memory of the outermost struct.
type Place struct {
	Type   reflect.Type
	Via    []Hop   // the embedded pointers on the way, outermost first
	Offset uintptr // from the target of the last hop, or from the struct
	Hidden bool    // the field is an embedded one of an unexported type, so reflect would refuse to set it
}

// A Hop is an embedded pointer.
type Hop struct {
	Offset uintptr      // of the pointer, from the target of the hop before
	Struct reflect.Type // the struct it points to
	Hidden bool
}

// A Field is a member and its place.
type Field struct {
	Member
	Place
}

// A Layout is a struct type as the engines see it.
type Layout struct {
	Fields []Field
	Rest   *Place // see Members.Rest

	// Refusal, if not nil, is why the dialect refuses this struct. RefusedType is
	// the struct, perhaps an embedded one, that declares the offending field.
	Refusal     error
	RefusedType reflect.Type
}

// LayoutOf resolves the fields of the struct type t.
func LayoutOf(t reflect.Type, options *Options) Layout {
	members := Rules{options, stdjson.V2}.Resolve(runtimeType{t})
	layout := Layout{Fields: make([]Field, len(members.List))}
	for i, m := range members.List {
		layout.Fields[i] = Field{m, placeOf(t, m.Index)}
	}
	if members.Rest != nil {
		layout.Rest = new(placeOf(t, members.Rest))
	}
	if index := members.Formatted; index != nil {
		layout.RefusedType = placeOf(t, index[:len(index)-1]).Type
		if layout.RefusedType.Kind() == reflect.Pointer {
			layout.RefusedType = layout.RefusedType.Elem()
		}
		//nolint:staticcheck // the text is encoding/json's
		layout.Refusal = fmt.Errorf("Go struct field %s has unsupported `format` tag option", t.FieldByIndex(index).Name)
	}
	return layout
}

func placeOf(t reflect.Type, index []int) Place {
	p := Place{Type: t}
	for _, i := range index {
		if p.Type.Kind() == reflect.Pointer {
			p.Type = p.Type.Elem()
			p.Via = append(p.Via, Hop{p.Offset, p.Type, p.Hidden})
			p.Offset = 0
		}
		f := p.Type.Field(i)
		p.Type, p.Offset, p.Hidden = f.Type, p.Offset+f.Offset, !f.IsExported()
	}
	return p
}
