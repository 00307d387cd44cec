package stdjson

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"

	"github.com/saker-go/json/internal/fault"
)

// go126Error returns Go 1.26's error for f.
func (s Source) go126Error(f *fault.Decoding) error {
	typeError := func(value string, t reflect.Type, offset int64) error {
		return &json.UnmarshalTypeError{Value: value, Type: t, Offset: offset, Struct: f.Struct, Field: f.Field}
	}
	switch f.Kind { // the others are saker's own, or cannot arise under these rules
	case fault.NotPointer:
		return &json.InvalidUnmarshalError{Type: f.Type}
	case fault.Mismatch, fault.NoConcreteType:
		return typeError(KindName(s.Data[f.Offset]), f.Type, s.legacyOffset(f))
	case fault.NotText:
		return typeError(KindName(s.Data[f.Offset]), f.Declared, s.legacyOffset(f))
	case fault.BadNumber:
		return typeError("number "+f.Text, f.Type, int64(f.End))
	case fault.AnyOverflow:
		return typeError("number "+f.Text, f.Type, int64(f.End+1))
	case fault.BadString:
		return typeError("string that is "+f.Cause.Error(), f.Type, int64(f.End))
	case fault.BadLength:
		return typeError("array of another length", f.Type, int64(f.End))
	case fault.NotNumber:
		return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", f.Text)
	case fault.BadQuoted:
		value := "unquoted value"
		if s.Data[f.Offset] == '"' || f.Text != "" {
			value = strconv.Quote(f.Text)
		}
		return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %s into %v", value, f.Type)
	case fault.HiddenPointer:
		return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", f.Embedded)
	case fault.UnknownName:
		return fmt.Errorf("json: unknown field %q", f.Text)
	case fault.BadBase64, fault.BadTime, fault.JSONMethod, fault.TextMethod:
		// A method's own type error gets the path of the method's value before its own.
		if inner, ok := f.Cause.(*json.UnmarshalTypeError); ok && f.Field != "" {
			inner.Struct = f.Struct
			if inner.Field == "" {
				inner.Field = f.Field
			} else {
				inner.Field = f.Field + "." + inner.Field
			}
		}
		return f.Cause
	}
	panic(fmt.Sprint("saker: Go 1.26 has no error for the fault ", f.Kind))
}
