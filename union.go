package json

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/plan"
)

// A UnionCase is one of the types of a [Union]. [Case] and [OtherCase] make one.
type UnionCase struct{ plan plan.UnionCase }

// Case declares that an object with the given tag is a T, which is a struct or
// a pointer to one.
func Case[T any](tag string) UnionCase {
	return UnionCase{plan.UnionCase{Tag: tag, Type: reflect.TypeFor[T]()}}
}

// OtherCase declares that an object whose tag is missing or unknown is a T. To
// write such an object back unchanged, define T on [RawMessage]:
//
//	type Unknown json.RawMessage
func OtherCase[T any]() UnionCase {
	return UnionCase{plan.UnionCase{Type: reflect.TypeFor[T](), Other: true}}
}

// Union declares the types that the interface I can hold, and the member that
// tells their objects apart:
//
//	json.Union[Block]("type", json.Case[Text]("text"), json.Case[*Image]("image"))
//
// Decoding into an I makes a new value of the case that the member names,
// wherever it stands in the object. Encoding writes the member first, wherever a
// case's type occurs. The struct needs no field for the member, but may have one.
//
// A bad declaration is the error of every call that meets I or one of its cases.
// A struct that embeds I is an error too, unless a tag names or omits that field.
func Union[I any](member string, cases ...UnionCase) Option {
	union := &plan.Union{Interface: reflect.TypeFor[I](), Member: member}
	text := fmt.Appendf(nil, "%q", member)
	for _, c := range cases {
		union.Cases = append(union.Cases, c.plan)
		text = fmt.Appendf(text, "%q%p%t", c.plan.Tag, c.plan.Type, c.plan.Other)
	}
	return &planChange{
		ID: config.ChangeID{Option: "Union", Type: union.Interface, Text: string(text)},
		Apply: func(o *plan.Options) {
			others := slices.DeleteFunc(slices.Clone(o.Unions), func(u *plan.Union) bool { return u.Interface == union.Interface })
			o.Unions = append(others, union)
		},
	}
}
