package race

import (
	std "encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"

	"github.com/saker-go/json/bench/model"
)

// Stand-ins for the public documents: the same types and roughly the same sizes.

func exampleStandIn() []byte { return indented(invent[model.Example](lengths{"Statuses": 4})) }
func twitterStandIn() []byte { return indented(invent[model.Twitter](lengths{"Statuses": 100})) }

func citmStandIn() []byte {
	return indented(invent[model.Citm](lengths{"Events": 180, "Performances": 240, "SeatCategories": 5, "Areas": 10, "BlockIDs": 0}))
}

func canadaStandIn() []byte {
	v := invent[model.Canada](lengths{"Features": 1, "Coordinates": 235})
	return must(std.Marshal(v))
}

func codeStandIn() []byte {
	in := inventor{newRandom(), lengths{"Kids": 0}}
	var tree func(depth int) *model.CodeNode
	tree = func(depth int) *model.CodeNode {
		node := new(model.CodeNode)
		in.fill(reflect.ValueOf(node).Elem(), "")
		for range 2 * depth {
			node.Kids = append(node.Kids, tree(depth-1))
		}
		return node
	}
	return must(std.Marshal(model.Code{Tree: tree(5), Username: "saker"}))
}

// sampleStandIn is deeply nested, with keys that never repeat.
func sampleStandIn() []byte {
	in := inventor{Rand: newRandom()}
	var v any
	for range 300 {
		v = map[string]any{in.text(): v, in.text(): in.text(), in.text(): []any{in.Float64(), true, nil}}
	}
	return indented(v)
}

func indented(v any) []byte { return must(std.MarshalIndent(v, "", "  ")) }

// newRandom returns the same sequence every time.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// lengths fixes the length of slices and maps by field name. The others hold up to three items.
type lengths map[string]int

type inventor struct {
	*rand.Rand
	lengths lengths
}

// invent returns a T full of plausible values, the same on every call.
func invent[T any](l lengths) T {
	var v T
	inventor{newRandom(), l}.fill(reflect.ValueOf(&v).Elem(), "")
	return v
}

var vocabulary = strings.Fields(`falcon steppe north river winter the of and with over nest 2024 true
	wing report station morning https://example.com/a/b?c=d café Zürich 東京 はやぶさ "quoted"`)

func (in inventor) text() string {
	words := make([]string, 1+int(in.ExpFloat64()*3))
	for i := range words {
		words[i] = vocabulary[in.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

func (in inventor) length(field string) int {
	if n, ok := in.lengths[field]; ok {
		return n
	}
	return in.IntN(4)
}

// fill sets v, which is the named field or a part of it. Interfaces stay nil.
func (in inventor) fill(v reflect.Value, field string) {
	switch v.Type() {
	case reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(1.7e9+in.Int64N(1e8), in.Int64N(1e3)*1e6).UTC()))
		return
	case reflect.TypeFor[std.RawMessage]():
		v.SetBytes(must(std.Marshal(map[string]any{"id": in.IntN(1e6), "tags": []string{in.text(), in.text()}})))
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(in.IntN(2) == 0)
	case reflect.Int, reflect.Int64:
		v.SetInt(int64(in.Int32() >> in.IntN(31)))
	case reflect.Uint8:
		v.SetUint(in.Uint64N(256))
	case reflect.Float64:
		v.SetFloat(in.Float64()*360 - 180)
	case reflect.String:
		v.SetString(in.text())
	case reflect.Pointer:
		if in.IntN(4) > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			in.fill(v.Elem(), field)
		}
	case reflect.Slice:
		n := in.length(field)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			in.fill(v.Index(i), field)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range in.length(field) {
			item := reflect.New(v.Type().Elem()).Elem()
			in.fill(item, "")
			v.SetMapIndex(reflect.ValueOf(fmt.Sprint("key-", in.IntN(1e6))), item)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			f := v.Type().Field(i)
			if !strings.Contains(f.Tag.Get("json"), "omitempty") || in.IntN(8) == 0 {
				in.fill(v.Field(i), f.Name)
			}
		}
	}
}
