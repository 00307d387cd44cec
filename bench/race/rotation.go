package race

import (
	std "encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// inventTypes returns n different struct types of 6 to 15 fields.
func inventTypes(n int) []reflect.Type {
	var (
		random = newRandom()
		names  = []string{"id", "name", "status", "created_at", "owner", "count", "description", "url"}
		kinds  = []any{"", "", "", 0, int64(0), false, 0.0, []string{}, new(string), identity{}}
		types  = make([]reflect.Type, n)
	)
	for i := range types {
		fields := make([]reflect.StructField, 6+random.IntN(10))
		for j := range fields {
			fields[j] = reflect.StructField{
				Name: fmt.Sprintf("F%d_%d", i, j),
				Type: reflect.TypeOf(kinds[random.IntN(len(kinds))]),
				Tag:  reflect.StructTag(fmt.Sprintf(`json:"%s_%c"`, names[random.IntN(len(names))], 'a'+j)),
			}
		}
		types[i] = reflect.StructOf(fields)
	}
	return types
}

// rotation decodes or encodes one value of each of 300 types in turn, so that
// no type's code or tables stay in the CPU's nearest caches.
func rotation(direction document) *Heat {
	types := inventTypes(300)
	values, texts := make([]any, len(types)), make([][]byte, len(types))
	h := &Heat{warmCalls: 2000}
	in := inventor{Rand: newRandom()}
	for i, t := range types {
		v := reflect.New(t)
		in.fill(v.Elem(), "")
		values[i], texts[i] = v.Interface(), must(std.Marshal(v.Interface()))
		h.Size += len(texts[i])
	}
	for _, l := range libraries {
		if !slices.Contains([]string{Subject, "sonic", "goccy"}, l.name) {
			continue // so long a warm-up would take the others many seconds
		}
		if direction.name == "decode" {
			h.want = &values
			h.add(l.name, each(len(types), func(i int) (any, error) {
				v := reflect.New(types[i]).Interface()
				return v, l.unmarshal(texts[i], v)
			}))
		} else {
			h.want = &texts
			h.add(l.name, each(len(types), func(i int) ([]byte, error) { return l.marshal(values[i]) }))
		}
	}
	return h
}

// each makes a job that collects the results of n steps.
func each[T any](n int, step func(int) (T, error)) Job {
	results := make([]T, n)
	return func() (_ any, err error) {
		for i := 0; i < n && err == nil; i++ {
			results[i], err = step(i)
		}
		return &results, err
	}
}
