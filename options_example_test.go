package json_test

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

func ExampleConfig_With() {
	api := json.New(json.Naming(json.CamelCase))
	debug := api.With(json.WithIndent("  "))
	bird := struct{ RingID int }{7}
	fmt.Println(api.MarshalString(bird))
	fmt.Println(debug.MarshalString(bird))
	// Output:
	// {"ringId":7} <nil>
	// {
	//   "ringId": 7
	// } <nil>
}

func ExampleEscapeHTML() {
	fmt.Println(json.MarshalString("a&b"))
	fmt.Println(json.New(json.EscapeHTML(false)).MarshalString("a&b"))
	// Output:
	// "a\u0026b" <nil>
	// "a&b" <nil>
}

func ExampleSortKeys() {
	text, _ := json.New(json.SortKeys(false)).MarshalString(map[string]int{"a": 1, "b": 2})
	fmt.Println(text == `{"a":1,"b":2}` || text == `{"b":2,"a":1}`)
	// Output: true
}

func ExampleOmitEmpty() {
	fmt.Println(json.New(json.OmitEmpty(true)).MarshalString(struct{ Name, Ring string }{Name: "saker"}))
	// Output: {"Name":"saker"} <nil>
}

func ExampleNonFiniteAsNull() {
	fmt.Println(json.New(json.NonFiniteAsNull(true)).MarshalString([]float64{1.5, math.NaN()}))
	// Output: [1.5,null] <nil>
}

func ExampleTagKey() {
	type row struct {
		ID   int    `db:"bird_id" json:"id"`
		Name string `json:"name"`
	}
	fmt.Println(json.New(json.TagKey("db", "json")).MarshalString(row{7, "saker"}))
	// Output: {"bird_id":7,"name":"saker"} <nil>
}

func ExampleCaseSensitive() {
	fmt.Println(json.Parse[struct{ Eggs int }]([]byte(`{"Eggs":4,"EGGS":5}`), json.CaseSensitive(true)))
	// Output: {4} <nil>
}

func ExampleRejectUnknown() {
	_, err := json.Parse[struct{ Eggs int }]([]byte(`{"Egs":4}`), json.RejectUnknown(true))
	fmt.Println(err)
	// Output: json: 1:2: unknown field "Egs" (did you mean "Eggs"?)
}

func ExampleRejectDuplicates() {
	fmt.Println(json.New(json.RejectDuplicates(true)).UnmarshalString(`{"a":1,"\u0061":2}`, new(any)))
	// Output: json: duplicate name "a"
}

func ExampleRejectInvalidUTF8() {
	fmt.Println(json.New(json.RejectInvalidUTF8(true)).UnmarshalString(`"\ud83d"`, new(string)))
	// Output: json: unpaired surrogate escape in string
}

func ExampleUseNumber() {
	v, _ := json.Parse[any]([]byte(`1.50`), json.UseNumber(true))
	fmt.Printf("%T %[1]v\n", v)
	// Output: json.Number 1.50
}

func ExampleUseInt64() {
	v, _ := json.Parse[[]any]([]byte(`[9007199254740993, 1.5]`), json.UseInt64(true))
	fmt.Printf("%T %[1]v, %T %[2]v\n", v[0], v[1])
	// Output: int64 9007199254740993, float64 1.5
}

func ExampleAllowComments() {
	fmt.Println(json.Parse[[]int]([]byte("[80, /* TLS */ 443,] // ports"), json.AllowComments(true)))
	// Output: [80 443] <nil>
}

func ExampleMaxDepth() {
	shallow := json.New(json.MaxDepth(2))
	fmt.Println(shallow.Valid([]byte(`[[1]]`)), shallow.Valid([]byte(`[[[1]]]`)))
	// Output: true false
}

func ExampleMaxValueBytes() {
	_, err := json.Read[[]int](strings.NewReader(`[1, 2, 3, 4]`), json.MaxValueBytes(8))
	fmt.Println(errors.Is(err, token.ErrTooLong))
	// Output: true
}

func ExampleAliasInput() {
	data := []byte(`["saker"]`) // it must not change from here on
	fmt.Println(json.Parse[[]string](data, json.AliasInput(true)))
	// Output: [saker] <nil>
}

func ExampleShareMemory() {
	// The name that is kept holds on to none of the others.
	names, err := json.Parse[[]string]([]byte(`["saker", "lanner", "gyr"]`), json.ShareMemory(false))
	fmt.Println(names[0], err)
	// Output: saker <nil>
}

func ExampleError() {
	_, err := json.Parse[map[string][]int]([]byte("{\n  \"eggs\": [3, true]\n}"))
	if place, ok := errors.AsType[*json.Error](err); ok {
		fmt.Println(place.Line, place.Column, place.Offset, place.Pointer)
	}
	_, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	fmt.Println(isMismatch)
	// Output:
	// 2 15 16 /eggs/1
	// true
}

// A position is written as [x,y].
type position struct{ X, Y float64 }

func (p position) EncodeJSON(w *token.Writer) error {
	w.BeginArray()
	w.Float64(p.X)
	w.Float64(p.Y)
	return w.EndArray() // errors are sticky
}

func (p *position) DecodeJSON(r *token.Reader) error {
	return r.Decode(&[]*float64{&p.X, &p.Y})
}

// A type of your own can have its codec as methods, which need no Config.
func Example_codecMethods() {
	var route []position
	err := json.UnmarshalString(`[[1, 2], [3.5, 4]]`, &route)
	fmt.Println(route, err)
	fmt.Println(json.MarshalString(route))
	// Output:
	// [{1 2} {3.5 4}] <nil>
	// [[1,2],[3.5,4]] <nil>
}
