package plan

import (
	"encoding/json"
	"reflect"
)

// A Type is what [Resolve] needs to know of a Go type. At run time it wraps a
// reflect.Type, and in the generator a type of go/types, so that both find the same
// members. Two Types for the same Go type must be equal under ==.
type Type interface {
	String() string
	Kind() reflect.Kind
	Named() bool
	Elem() Type // of a pointer or map
	Key() Type  // of a map
	NumField() int
	Field(i int) StructField
	Methods() Methods // of the type and of a pointer to it
	IsRawMessage() bool
}

// A StructField is a field as it is declared.
type StructField struct {
	Name     string
	Type     Type
	Tag      reflect.StructTag
	Embedded bool
	Exported bool
}

// RawMessageType and NumberType are the types with rules of their own.
var (
	RawMessageType = reflect.TypeFor[json.RawMessage]()
	NumberType     = reflect.TypeFor[json.Number]()
)

type runtimeType struct{ reflect.Type }

func (t runtimeType) Named() bool        { return t.Name() != "" }
func (t runtimeType) Elem() Type         { return runtimeType{t.Type.Elem()} }
func (t runtimeType) Key() Type          { return runtimeType{t.Type.Key()} }
func (t runtimeType) Methods() Methods   { return MethodsOf(t.Type) | PointerMethodsOf(t.Type) }
func (t runtimeType) IsRawMessage() bool { return t.Type == RawMessageType }

func (t runtimeType) Field(i int) StructField {
	f := t.Type.Field(i)
	return StructField{f.Name, runtimeType{f.Type}, f.Tag, f.Anonymous, f.IsExported()}
}

// IsSigned reports whether k is one of the kinds of signed integers.
func IsSigned(k reflect.Kind) bool {
	return k == reflect.Int || k == reflect.Int8 || k == reflect.Int16 || k == reflect.Int32 || k == reflect.Int64
}

// IsUnsigned reports whether k is one of the kinds of unsigned integers.
func IsUnsigned(k reflect.Kind) bool {
	return k == reflect.Uint || k == reflect.Uint8 || k == reflect.Uint16 || k == reflect.Uint32 || k == reflect.Uint64 || k == reflect.Uintptr
}

// IsNumeric reports whether k is the kind of an integer or float.
func IsNumeric(k reflect.Kind) bool {
	return IsSigned(k) || IsUnsigned(k) || k == reflect.Float32 || k == reflect.Float64
}
