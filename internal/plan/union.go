package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Union declares the types that an interface holds, and the member of their
// objects that tells them apart: {"type":"text", ...}.
type Union struct {
	Interface reflect.Type
	Member    string
	Cases     []UnionCase
}

// A UnionCase is one of the types of a Union: a struct or a pointer to one.
type UnionCase struct {
	Tag  string
	Type reflect.Type

	// Other marks the case for the objects whose tag is missing or unknown. It
	// has no Tag, and can be of any type. See also [Options.HoldsRawJSON].
	Other bool
}

// Pointee returns the type of the case without its pointer.
func (c UnionCase) Pointee() reflect.Type {
	if c.Type.Kind() == reflect.Pointer {
		return c.Type.Elem()
	}
	return c.Type
}

// A UnionTag is the member that says which case of a union an object is, as
// "type":"text" does. It belongs to the case's struct, so it is written first
// wherever that struct occurs, also outside the interface.
type UnionTag struct {
	Member, Value string

	// Field is the index in Layout.Fields of the struct's own field for the
	// member, or -1. Decoding fills it. Encoding writes Value in its place.
	Field int

	// Other is set if the struct is the union's OtherCase, and has no field that could
	// keep the member. Decoding then accepts any value for it, and encoding leaves it out.
	Other bool
}

// UnionOf returns the union that is declared for the interface type t, or nil.
// The error is that of a bad declaration.
func (o *Options) UnionOf(t reflect.Type) (*Union, error) {
	for _, u := range o.Unions {
		if u.Interface == t {
			return u, u.check()
		}
	}
	return nil, nil
}

func (o *Options) isUnion(t Type) bool {
	return slices.ContainsFunc(o.Unions, func(u *Union) bool { return t == Type(runtimeType{u.Interface}) })
}

// TagOf returns the tag of the struct type t, without its Field, or nil if t is
// no union's case. The error is that of a bad declaration that names t.
func (o *Options) TagOf(t reflect.Type) (tag *UnionTag, err error) {
	for _, u := range o.Unions {
		for _, c := range u.Cases {
			if c.Type == nil || c.Pointee() != t {
				continue
			}
			if err := u.check(); err != nil {
				return nil, err
			}
			found := UnionTag{Member: u.Member, Value: c.Tag, Field: -1, Other: c.Other}
			if tag != nil && *tag != found {
				return nil, u.errorf("%v has another member or tag in an earlier union", t)
			}
			tag = &found
		}
	}
	return tag, nil
}

// HoldsRawJSON reports whether t is a union's OtherCase that is declared like
// `type Unknown json.RawMessage`. Such a type does not inherit RawMessage's methods,
// and would otherwise be written as base64.
func (o *Options) HoldsRawJSON(t reflect.Type) bool {
	if len(o.Unions) == 0 || t.Kind() != reflect.Slice || t.Elem().Kind() != reflect.Uint8 ||
		PointerMethodsOf(t).Has(Marshalers|Unmarshalers|EncodeJSON|DecodeJSON) {
		return false
	}
	tag, _ := o.TagOf(t)
	return tag != nil && tag.Other
}

func (u *Union) errorf(text string, args ...any) error {
	return fmt.Errorf("json: bad Union for %v: %s", u.Interface, fmt.Sprintf(text, args...))
}

func (u *Union) check() error {
	switch {
	case u.Interface.Kind() != reflect.Interface || u.Interface.Name() == "" && u.Interface.NumMethod() == 0:
		return u.errorf("it must be an interface type other than any")
	case u.Member == "" || !utf8.ValidString(u.Member):
		return u.errorf("%q cannot be the name of the member", u.Member)
	case len(u.Cases) == 0:
		return u.errorf("it has no cases")
	}
	for i, c := range u.Cases {
		switch {
		case c.Type == nil:
			return u.errorf("case %d was not made by Case or OtherCase", i+1)
		case !c.Type.Implements(u.Interface) && reflect.PointerTo(c.Type).Implements(u.Interface):
			return u.errorf("%v does not implement it, but *%[1]v does", c.Type)
		case !c.Type.Implements(u.Interface):
			return u.errorf("%v does not implement it", c.Type)
		case c.Pointee().Kind() == reflect.Interface, !c.Other && c.Pointee().Kind() != reflect.Struct:
			return u.errorf("%v is not a struct or a pointer to one", c.Type)
		case !utf8.ValidString(c.Tag):
			return u.errorf("the tag %q is not UTF-8", c.Tag)
		}
		for _, earlier := range u.Cases[:i] {
			switch {
			case earlier.Other && c.Other:
				return u.errorf("it has two OtherCases")
			case earlier.Tag == c.Tag && earlier.Other == c.Other:
				return u.errorf("%v and %v both have the tag %q", earlier.Type, c.Type, c.Tag)
			case earlier.Pointee() == c.Pointee():
				return u.errorf("%v stands for two cases, so it could not be written back; define a type for each", c.Pointee())
			}
		}
	}
	return nil
}

// addTag sets l.Tag if the struct type t is a union's case. A field whose name
// differs only in case, as Type does from "type", becomes the tag's own field.
func (l *Layout) addTag(t reflect.Type, options *Options) error {
	tag, err := options.TagOf(t)
	if tag == nil {
		return err
	}
	tag.Field = slices.IndexFunc(l.Fields, func(f Field) bool { return f.Name == tag.Member })
	if tag.Field < 0 {
		tag.Field = slices.IndexFunc(l.Fields, func(f Field) bool { return strings.EqualFold(f.Name, tag.Member) })
	}
	if tag.Field >= 0 {
		f := &l.Fields[tag.Field]
		f.Name = tag.Member
		if !tag.Other && (innermost(f.Type).Kind() != reflect.String || f.Quoted) {
			return fmt.Errorf("json: field %s of %v holds the member %q of a Union, so it must be a plain string", f.goName, t, tag.Member)
		}
	}
	if !tag.Other || tag.Field < 0 && l.Rest == nil {
		l.Tag = tag
	}
	return nil
}
