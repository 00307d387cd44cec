package schema

import (
	"reflect"
	"slices"

	"github.com/saker-go/json/internal/plan"
)

// isDefinable reports whether a type may go into "$defs": any struct, and a named
// type that holds other values. Every cycle of types passes through one of those.
func isDefinable(t reflect.Type) bool {
	if _, _, isOptional := plan.OptionalOf(t); isOptional {
		return false
	}
	if t.Name() == "" {
		return t.Kind() == reflect.Struct
	}
	if t.Kind() == reflect.Pointer {
		// A pointer to a scalar, a time or bytes is left out, since a field's tag can change its schema.
		t = target(t)
		return t != nil && t.Name() == "" && slices.Contains(containerKinds, t.Kind()) && t.Elem().Kind() != reflect.Uint8
	}
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Interface || t.Kind() == reflect.Func || slices.Contains(containerKinds, t.Kind())
}

var containerKinds = []reflect.Kind{reflect.Slice, reflect.Array, reflect.Map}

// target follows pointers and Optionals. It returns nil for a type such as `type P *P`.
func target(t reflect.Type) reflect.Type {
	for seen := []reflect.Type{}; !slices.Contains(seen, t); {
		seen = append(seen, t)
		if value, _, ok := plan.OptionalOf(t); ok {
			t = value
		} else if t.Kind() == reflect.Pointer {
			t = t.Elem()
		} else {
			return t
		}
	}
	return nil
}

func pointsToItself(t reflect.Type) bool { return target(t) == nil }
