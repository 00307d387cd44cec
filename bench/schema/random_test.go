package schema

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/saker-go/json"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// fill gives v a random value, with up to depth levels of pointers, slices and maps.
func fill(r *rand.Rand, v reflect.Value, depth int) {
	if !v.CanSet() || r.IntN(8) == 0 || fillSpecial(r, v, depth) {
		return
	}
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(pick(r, math.MinInt64, math.MaxInt64, int64(r.Uint64()), r.Int64()>>r.IntN(64)) >> (64 - t.Bits()))
	case v.CanUint():
		v.SetUint(pick(r, math.MaxUint64, r.Uint64()>>r.IntN(64)) >> (64 - t.Bits()))
	case v.CanFloat():
		v.SetFloat(pick(r, r.NormFloat64(), math.MaxFloat32, -math.MaxFloat32, 1e-9, 3, math.NaN()))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString(pick(r, "text", "a \"b\" \\ <c>\n", "é😀"))
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(r, field, depth)
		}
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			fill(r, v.Index(i), depth)
		}
	case depth == 0:
	case t.Kind() == reflect.Pointer:
		v.Set(random(r, t.Elem(), depth-1).Addr())
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, 0, 0))
		for range r.IntN(3) {
			v.Set(reflect.Append(v, random(r, t.Elem(), depth-1)))
		}
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range r.IntN(3) {
			v.SetMapIndex(random(r, t.Key(), 0), random(r, t.Elem(), depth-1))
		}
	}
}

func random(r *rand.Rand, t reflect.Type, depth int) reflect.Value {
	v := reflect.New(t).Elem()
	fill(r, v, depth)
	return v
}

func randomOf[T any](r *rand.Rand, depth int) T {
	var v T
	fill(r, reflect.ValueOf(&v).Elem(), depth)
	return v
}

func optional[T any](r *rand.Rand) json.Optional[T] {
	return pick(r, json.Null[T](), json.Some(randomOf[T](r, 1)))
}

// fillSpecial fills the types for which not every Go value will do.
func fillSpecial(r *rand.Rand, v reflect.Value, depth int) bool {
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Unix(r.Int64N(1<<37), r.Int64N(1e9)).In(time.FixedZone("", 1800*r.IntN(5)))
	case *json.Number:
		*p = pick[json.Number](r, "12", "-1.5e3")
	case *json.RawMessage:
		*p = json.RawMessage(`{"raw":[1]}`)
	case *any:
		*p = pick[any](r, 1, "text", []any{nil})
	case *json.Optional[time.Time]:
		*p = optional[time.Time](r)
	case *json.Optional[[]uint8]:
		*p = optional[[]uint8](r)
	case *json.Optional[Audit]:
		*p = optional[Audit](r)
	case *shape:
		if depth > 0 {
			*p = pick[shape](r, randomOf[circle](r, 0), &circle{}, new(randomOf[group](r, depth-1)), blob{})
		}
	default:
		return false
	}
	return true
}

// replacements lie at the edges of what the types take. None is an unusual spelling
// that a schema cannot tell from a usual one, as 1.0 is.
var replacements = strings.Fields(`null true 0 -1 1.5 127 128 -128 -129 255 256 65535 65536 2147483648
	9223372036854775807 9223372036854775808 -9223372036854775809 18446744073709551616 3.5e38
	253402300799 253402300800 -62167219201 9223372036 9223372037
	"" "text" "true" "\"text\"" "0" "127" "128" "-128" "-129" "65535" "65536" "c0ff" "C0FFEE" "AQ==" "AQ" "-_8=" "AAAAAAA"
	"9223372036854775807" "9223372036854775808" "-9223372036854775808" "-9223372036854775809" "18446744073709551616"
	"1h2.5s" "2031-05-14" "2031-02-30" "circle" "group" "square"
	[] [1] [1,2] [1,2,300] [{}] {} {"127":true} {"128":true} {"type":"circle"} {"type":"blob"} {"type":"square"}`)

// mutate changes one place in a document, and returns the text that it has put there, if any.
func mutate(r *rand.Rand, document any) (mutated any, put string) {
	switch v := document.(type) {
	case []any:
		if len(v) > 0 && r.IntN(4) > 0 {
			i := r.IntN(len(v))
			v[i], put = mutate(r, v[i])
			return v, put
		}
	case map[string]any:
		if len(v) == 0 {
			break
		}
		key := pick(r, slices.Sorted(maps.Keys(v))...)
		switch r.IntN(10) {
		case 0:
			delete(v, key)
		case 1:
			v["other"], put = mutate(r, nil)
		default:
			v[key], put = mutate(r, v[key])
		}
		return v, put
	}
	put = pick(r, replacements...)
	return json.RawMessage(put), put
}
