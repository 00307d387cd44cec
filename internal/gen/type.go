package gen

import (
	"go/types"
	"reflect"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"golang.org/x/tools/go/types/typeutil"
)

// A dialect shows types to the field rules as one toolchain's encoding/json sees them.
type dialect struct {
	rules rules.Set
	types typeutil.Map // to *sourceType, since the rules compare types with ==
}

func (d *dialect) typeOf(t types.Type) *sourceType {
	known, ok := d.types.At(t).(*sourceType)
	if !ok {
		known = &sourceType{types.Unalias(t), d}
		d.types.Set(t, known)
	}
	return known
}

// A sourceType is a plan.Type that is read from source.
type sourceType struct {
	types.Type
	dialect *dialect
}

func (t *sourceType) Kind() reflect.Kind { return kindOf(t.Type) }
func (t *sourceType) Elem() plan.Type    { return t.dialect.typeOf(t.Underlying().(container).Elem()) }
func (t *sourceType) Key() plan.Type     { return t.dialect.typeOf(t.Underlying().(*types.Map).Key()) }
func (t *sourceType) NumField() int      { return t.Underlying().(*types.Struct).NumFields() }

func (t *sourceType) Named() bool {
	_, named := t.Type.(*types.Named)
	return named
}

func (t *sourceType) Field(i int) plan.StructField {
	s := t.Underlying().(*types.Struct)
	f := s.Field(i)
	return plan.StructField{
		Name:     f.Name(),
		Type:     t.dialect.typeOf(f.Type()),
		Tag:      reflect.StructTag(s.Tag(i)),
		Embedded: f.Embedded(),
		Exported: f.Exported(),
	}
}

func (t *sourceType) Methods() plan.Methods {
	if !t.dialect.rules.Has(rules.Go126Methods) {
		return methodsOf(t.Type)
	}
	return methodsOf(t.Type) &^ (plan.AppendText | plan.MarshalJSONTo | plan.UnmarshalJSONFrom)
}

func (t *sourceType) IsRawMessage() bool {
	return isNamed(t.Type, "encoding/json", "RawMessage") || isNamed(t.Type, "encoding/json/jsontext", "Value")
}

// A container is a pointer, slice, array, map or channel.
type container interface{ Elem() types.Type }

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

// The methods that write and read a value, in either dialect.
const (
	writers = plan.Marshalers | plan.EncodeJSON
	readers = plan.Unmarshalers | plan.DecodeJSON
)

var methodShapes = []struct {
	method          plan.Methods
	name            string
	params, results int
}{
	{plan.MarshalJSON, "MarshalJSON", 0, 2},
	{plan.MarshalText, "MarshalText", 0, 2},
	{plan.AppendText, "AppendText", 1, 2},
	{plan.MarshalJSONTo, "MarshalJSONTo", 1, 1},
	{plan.EncodeJSON, "EncodeJSON", 1, 1},
	{plan.UnmarshalJSON, "UnmarshalJSON", 1, 1},
	{plan.UnmarshalText, "UnmarshalText", 1, 1},
	{plan.UnmarshalJSONFrom, "UnmarshalJSONFrom", 1, 1},
	{plan.DecodeJSON, "DecodeJSON", 1, 1},
	{plan.IsZero, "IsZero", 0, 1},
}

// methodsOf returns the methods of t and *t, as far as names and arity tell.
func methodsOf(t types.Type) (set plan.Methods) {
	for _, m := range methodShapes {
		if f, ok := selection(t, m.name).(*types.Func); ok &&
			f.Signature().Params().Len() == m.params && f.Signature().Results().Len() == m.results {
			set |= m.method
		}
	}
	return set
}

// selection returns the field or method that an exported name selects in a variable of type t.
func selection(t types.Type, name string) types.Object {
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return object
}

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16,
	types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16,
	types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64, types.Uintptr: reflect.Uintptr,
	types.Float32: reflect.Float32, types.Float64: reflect.Float64,
}

// kindOf returns reflect.Invalid for the kinds that have no JSON form.
func kindOf(t types.Type) reflect.Kind {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return basicKinds[t.Kind()]
	case *types.Struct:
		return reflect.Struct
	case *types.Pointer:
		return reflect.Pointer
	case *types.Slice:
		return reflect.Slice
	case *types.Array:
		return reflect.Array
	case *types.Map:
		return reflect.Map
	case *types.Interface:
		return reflect.Interface
	}
	return reflect.Invalid
}

// holdsLock reports whether go vet would object to copying a value of type t.
func holdsLock(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return holdsLock(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			if holdsLock(f.Type()) {
				return true
			}
		}
		return selection(t, "Lock") != nil && selection(t, "Unlock") != nil
	}
	return false
}
