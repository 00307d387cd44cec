package plan

import (
	"errors"
	"reflect"
	"strings"
)

// A Presence says which of its three states a json.Optional is in.
type Presence uint8

// The states. An Optional's value is zero unless it is Present.
const (
	Absent Presence = iota
	Null
	Present
)

// ErrAbsent is the error of writing an Optional that is absent.
var ErrAbsent = errors.New("an absent Optional cannot be written: give its field the tag option omitzero")

// OptionalOf reports whether t is a json.Optional, and returns the type of its
// value and the offset of its Presence. The value lies at offset 0.
//
// It reports false for a type that embeds an Optional, and for one such as
// `type T json.Optional[int]`.
func OptionalOf(t reflect.Type) (value reflect.Type, presence uintptr, ok bool) {
	if t.Kind() != reflect.Struct || t.NumField() != 2 || !strings.HasPrefix(t.Name(), "Optional[") {
		return nil, 0, false
	}
	second := t.Field(1)
	return t.Field(0).Type, second.Offset, second.Type == reflect.TypeFor[Presence]() && second.PkgPath == t.PkgPath()
}
