// Package shape makes the values of the matrix: every kind of value in every
// place at several sizes, and recursive types at several depths.
//
// All types exist at compile time, as a program's own do. Some libraries are
// slower on types that package reflect makes.
package shape

import (
	"fmt"
	"math/rand/v2"
	"reflect"
)

// A Shape is a Go type and a value of it.
type Shape struct {
	Kind, Place string
	Size        int        // how many values of the kind it holds; for a recursive type, its depth
	New         func() any // returns a pointer to a zero value
	Value       func() any // returns the same value each time, in new memory
}

// Name returns "kind/place/size", as in "int8/slice/10".
func (s Shape) Name() string { return fmt.Sprintf("%s/%s/%d", s.Kind, s.Place, s.Size) }

// All returns every shape, kind by kind.
func All() []Shape { return append(kinds(), recursive()...) }

func fresh[T any]() any { return new(T) }

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

type oneField[T any] struct {
	Value T `json:"value"`
}

type tenFields[T any] struct {
	First   T `json:"first"`
	Last    T `json:"last"`
	Low     T `json:"low"`
	High    T `json:"high"`
	Current T `json:"current"`
	Target  T `json:"target"`
	Before  T `json:"before"`
	After   T `json:"after"`
	Default T `json:"default_value"`
	Total   T `json:"total"`
}

// A layout is a type that holds size values of some kind.
type layout struct {
	place   string
	size    int
	new     func() any
	lengths []int // of its slices and maps, the outermost first
}

// places returns the shapes that hold the values which next makes.
func places[T any](kind string, next func(*rand.Rand) T) []Shape {
	layouts := []layout{
		{"root", 1, fresh[T], nil},
		{"pointer", 1, fresh[*T], nil},
		{"pointer", 10, fresh[[]*T], []int{10}},
		{"pointer", 1000, fresh[[]*T], []int{1000}},
		{"field", 1, fresh[oneField[T]], nil},
		{"field", 10, fresh[tenFields[T]], nil},
		{"field", 1000, fresh[[]tenFields[T]], []int{100}},
		{"array", 1, fresh[[1]T], nil},
		{"array", 10, fresh[[10]T], nil},
		{"array", 1000, fresh[[1000]T], nil},
	}
	layouts = append(layouts, atEachSize("slice", fresh[[]T])...)
	layouts = append(layouts,
		layout{"slices", 1, fresh[[][]T], []int{1, 1}},
		layout{"slices", 10, fresh[[][]T], []int{2, 5}},
		layout{"slices", 1000, fresh[[][]T], []int{100, 10}},
	)
	layouts = append(layouts, atEachSize("string-map", fresh[map[string]T])...)
	layouts = append(layouts, atEachSize("int-map", fresh[map[int64]T])...)
	layouts = append(layouts, atEachSize("text-map", fresh[map[textID]T])...)
	return filled(kind, layouts, reflect.TypeFor[T](), func(r *rand.Rand) any { return next(r) })
}

func atEachSize(place string, fresh func() any) (layouts []layout) {
	for _, size := range []int{1, 10, 1000} {
		layouts = append(layouts, layout{place, size, fresh, []int{size}})
	}
	return layouts
}

// filled returns a shape for each layout, with values from next wherever it has the type leaf.
func filled(kind string, layouts []layout, leaf reflect.Type, next func(*rand.Rand) any) (shapes []Shape) {
	for _, l := range layouts {
		shapes = append(shapes, Shape{Kind: kind, Place: l.place, Size: l.size, New: l.new, Value: func() any {
			v := reflect.ValueOf(l.new()).Elem()
			filler{newRandom(), leaf, next}.fill(v, l.lengths)
			return v.Interface()
		}})
	}
	return shapes
}

type filler struct {
	random *rand.Rand
	leaf   reflect.Type
	next   func(*rand.Rand) any
}

func (f filler) fill(v reflect.Value, lengths []int) {
	t := v.Type()
	if t == f.leaf {
		v.Set(reflect.ValueOf(f.next(f.random)))
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		f.fill(v.Elem(), lengths)
	case reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i), lengths)
		}
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i), lengths)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, lengths[0], lengths[0]))
		for i := range v.Len() {
			f.fill(v.Index(i), lengths[1:])
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for v.Len() < lengths[0] {
			element := reflect.New(t.Elem()).Elem()
			f.fill(element, lengths[1:])
			v.SetMapIndex(reflect.ValueOf(f.key(t.Key())), element)
		}
	}
}

func (f filler) key(t reflect.Type) any {
	n := f.random.Int64N(1e6)
	switch t.Kind() {
	case reflect.String:
		return fmt.Sprint(word(f.random), "-", n)
	case reflect.Int64:
		return n
	}
	return textID{n}
}
