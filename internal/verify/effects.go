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

// pureTypes are the types of the standard library and of Kubernetes whose methods
// touch nothing but their receiver.
var pureTypes = strings.Fields(`encoding/json.Number encoding/json.RawMessage encoding/json/jsontext.Value
	log/slog.Level math/big.Float math/big.Int math/big.Rat net.IP net/netip.Addr net/netip.AddrPort
	net/netip.Prefix time.Time
	k8s.io/apimachinery/pkg/api/resource.Quantity k8s.io/apimachinery/pkg/util/intstr.IntOrString
	k8s.io/apimachinery/pkg/apis/meta/v1.Duration k8s.io/apimachinery/pkg/apis/meta/v1.FieldsV1
	k8s.io/apimachinery/pkg/apis/meta/v1.MicroTime k8s.io/apimachinery/pkg/apis/meta/v1.Time`)

func isPure(t reflect.Type) bool { return slices.Contains(pureTypes, t.PkgPath()+"."+t.Name()) }

// reusesMemory reports whether decoding into a pure struct may write to memory that it points to.
func reusesMemory(t reflect.Type) bool { return t.PkgPath() == "math/big" || t.Name() == "FieldsV1" }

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

// whyNotEncodeTwice returns noReason if encoding v calls none of the program's methods.
func whyNotEncodeTwice(v reflect.Value, depth int) (why Reason) {
	switch {
	case !v.IsValid():
		return noReason
	case depth == maxDepth:
		return TooDeep
	case methodsOf(v.Type()).encodes:
		return HasMethod
	}
	refuses := func(part reflect.Value) bool {
		why = whyNotEncodeTwice(part, depth+1)
		return why != noReason
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		// A nil pointer's method is called if the interface has that method.
		if e := v.Elem(); v.Kind() == reflect.Interface && e.Kind() == reflect.Pointer && methodsOf(e.Type().Elem()).encodes {
			return HasMethod
		}
		return whyNotEncodeTwice(v.Elem(), depth+1)
	case reflect.Struct:
		for f, value := range v.Fields() {
			if isVisible(f) && refuses(value) {
				break
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if refuses(v.Index(i)) {
				break
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			if refuses(key) || refuses(value) {
				break
			}
		}
	}
	return why
}
