package plan

import (
	"fmt"
	"reflect"
)

// A Place says where a field lies, starting from the address of the outermost struct.
// In struct{ A int64; *Base }, the field Base.ID is found by following one Hop, the
// pointer at offset 8, and adding the Offset of ID within Base.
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
	Hidden bool         // the pointer is of an unexported type, so decoding must not set it
}

// A Field is a member and its place.
type Field struct {
	Member
	Place
	Format *Format // nil unless a jsonformat tag gives one
}

// A Layout is a struct's members with their places in memory. The plans for
// decoding and for encoding are both made from it.
type Layout struct {
	Fields []Field
	Rest   *Place    // see Members.Rest
	Tag    *UnionTag // nil unless the struct is a union's case

	// Refusal, if not nil, is why the struct cannot be used, and the fields above are
	// empty. There are two cases:
	//   - The standard library refuses it too. RefusedType is the struct, perhaps an
	//     embedded one, that the standard error names, and Refusal is that error's cause.
	//   - One of saker's own options is misused. RefusedType is nil, and Refusal is the whole error.
	Refusal     error
	RefusedType reflect.Type
}

// LayoutOf resolves the fields of the struct type t.
func LayoutOf(t reflect.Type, options *Options) Layout {
	members := Resolve(runtimeType{t}, options)
	if r := members.Refusal; r != nil && r.Standard {
		return Layout{Refusal: r.Err, RefusedType: placeOf(t, r.Index).behindPointer().Type}
	} else if r != nil {
		return Layout{Refusal: fmt.Errorf("json: in type %v, %w", t, r.Err)}
	}
	layout := Layout{Fields: make([]Field, len(members.List))}
	for i, m := range members.List {
		f := &layout.Fields[i]
		f.Member, f.Place = m, placeOf(t, m.Index)
		if m.formatName != "" {
			var err error
			f.Format, err = formatOf(m.formatName, f.Type)
			if err != nil {
				return Layout{Refusal: fmt.Errorf("json: in type %v, field %s has %w", t, m.goName, err)}
			}
			f.Format.Quoted = m.tagQuotes && f.Format.IsNumber()
		}
	}
	if members.Rest != nil {
		layout.Rest = new(placeOf(t, members.Rest))
	}
	if err := layout.addTag(t, options); err != nil {
		return Layout{Refusal: err}
	}
	return layout
}

// behindPointer returns the place that p points to, or p itself if it holds no pointer.
func (p Place) behindPointer() Place {
	if p.Type.Kind() != reflect.Pointer {
		return p
	}
	return Place{Type: p.Type.Elem(), Via: append(p.Via, Hop{p.Offset, p.Type.Elem(), p.Hidden})}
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
