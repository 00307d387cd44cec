package verify

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// maxDepth bounds the walk over a value, which may be a cycle.
const maxDepth = 1000

// A methodSet says in which directions the standard package may call a type's methods.
type methodSet struct{ encodes, decodes bool }

var methodSets sync.Map // reflect.Type → methodSet

// pureTypes are the standard library's types whose methods touch nothing but their receiver.
var pureTypes = strings.Fields(`encoding/json.Number encoding/json.RawMessage encoding/json/jsontext.Value
	log/slog.Level math/big.Float math/big.Int math/big.Rat net.IP net/netip.Addr net/netip.AddrPort
	net/netip.Prefix time.Time`)

func isPure(t reflect.Type) bool { return slices.Contains(pureTypes, t.PkgPath()+"."+t.Name()) }

// methodsOf returns the methods of t and *t that may have side effects.
func methodsOf(t reflect.Type) methodSet {
	if set, ok := methodSets.Load(t); ok {
		return set.(methodSet)
	}
	var set methodSet
	if p := reflect.PointerTo(t); !isPure(t) {
		has := func(name string) bool { _, ok := p.MethodByName(name); return ok }
		set.encodes = slices.ContainsFunc([]string{"MarshalJSON", "MarshalJSONTo", "MarshalText", "AppendText", "IsZero"}, has)
		set.decodes = slices.ContainsFunc([]string{"UnmarshalJSON", "UnmarshalJSONFrom", "UnmarshalText"}, has)
	}
	methodSets.Store(t, set)
	return set
}

// isVisible reports whether the standard package may look at a field.
func isVisible(f reflect.StructField) bool {
	t := f.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return (f.IsExported() || f.Anonymous && t.Kind() == reflect.Struct && !isPure(t)) && f.Tag.Get("json") != "-"
}

// encodesWithoutEffects reports whether encoding v calls none of the program's methods.
func encodesWithoutEffects(v reflect.Value, depth int) bool {
	if !v.IsValid() {
		return true
	}
	if depth++; depth > maxDepth || methodsOf(v.Type()).encodes {
		return false
	}
	switch v.Kind() {
	case reflect.Pointer:
		return encodesWithoutEffects(v.Elem(), depth)
	case reflect.Interface:
		// A nil pointer's method is called if the interface has that method.
		if e := v.Elem(); e.Kind() == reflect.Pointer && methodsOf(e.Type().Elem()).encodes {
			return false
		}
		return encodesWithoutEffects(v.Elem(), depth)
	case reflect.Struct:
		for f, value := range v.Fields() {
			if isVisible(f) && !encodesWithoutEffects(value, depth) {
				return false
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if !encodesWithoutEffects(v.Index(i), depth) {
				return false
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			if !encodesWithoutEffects(key, depth) || !encodesWithoutEffects(value, depth) {
				return false
			}
		}
	}
	return true
}
