package plan

import (
	"reflect"

	"github.com/saker-go/json/internal/rules"
)

// WritesAnyPlainly reports whether the types that decoding puts in an interface,
// and int and int64, are written as they are without options. An engine may then
// write them without asking for their plans.
func (o *Options) WritesAnyPlainly() bool {
	for _, v := range [...]any{false, "", 0.0, 0, int64(0), []any(nil), map[string]any(nil)} {
		if o.Encoders[reflect.TypeOf(v)] != nil {
			return false
		}
	}
	mayRepeatNames := o.Rules.Has(rules.AllowInvalidUTF8) && !o.Rules.Has(rules.AllowDuplicateNames)
	return o.Encoders[reflect.TypeFor[any]()] == nil && !o.Has(Int64AsString) && !o.Rules.Has(rules.StringifyNumbers) && !mayRepeatNames
}

// FirstNonstandardForEncoding returns the public name of an option that changes
// the output and that json/v2 cannot express, or "" if there is none.
func (o *Options) FirstNonstandardForEncoding() string {
	switch {
	case o.Naming != nil:
		return "Naming"
	case o.TagKeys != nil:
		return "TagKey"
	case len(o.Encoders) > 0:
		return "EncodeFunc"
	case len(o.Unions) > 0:
		return "Union"
	case o.Has(OmitEmpty):
		return "OmitEmpty"
	case o.Has(Int64AsString):
		return "Int64AsString"
	case o.Has(NonFiniteAsNull):
		return "NonFiniteAsNull"
	case o.Has(ExtendedTags):
		return "ExtendedTags"
	}
	return ""
}
