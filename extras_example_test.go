package json_test

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/saker-go/json"
)

func ExampleOptional() {
	type patch struct {
		Nickname json.Optional[string] `json:"nickname,omitzero"`
	}
	for _, body := range []string{`{}`, `{"nickname":null}`, `{"nickname":"Ada"}`} {
		p, _ := json.Parse[patch]([]byte(body))
		nickname, ok := p.Nickname.Get()
		fmt.Printf("absent: %t, null: %t, value: %q, %t\n", p.Nickname.IsZero(), p.Nickname.IsNull(), nickname, ok)
	}
	// Output:
	// absent: true, null: false, value: "", false
	// absent: false, null: true, value: "", false
	// absent: false, null: false, value: "Ada", true
}

func ExampleSome() {
	type patch struct {
		Name, Phone, Email json.Optional[string] `json:",omitzero"`
	}
	fmt.Println(json.MarshalString(patch{Name: json.Some("Ada"), Phone: json.Null[string]()}))
	// Output: {"Name":"Ada","Phone":null} <nil>
}

type (
	Shape  interface{ isShape() }
	Circle struct {
		Radius float64 `json:"radius"`
	}
	Square struct {
		Side float64 `json:"side"`
	}
	OtherShape json.RawMessage
)

func (Circle) isShape()     {}
func (*Square) isShape()    {}
func (OtherShape) isShape() {}

func ExampleUnion() {
	api := json.New(json.Union[Shape]("kind", json.Case[Circle]("circle"), json.Case[*Square]("square")))

	shape, _ := json.Parse[Shape]([]byte(`{"radius":2,"kind":"circle"}`), api)
	fmt.Printf("%#v\n", shape)
	fmt.Println(api.MarshalString(&Square{Side: 3}))
	fmt.Println(json.Parse[Shape]([]byte(`{"kind":"star"}`), api))
	// Output:
	// json_test.Circle{Radius:2}
	// {"kind":"square","side":3} <nil>
	// <nil> json: 1:9: /kind: member "kind" must be one of "circle", "square"
}

func ExampleOtherCase() {
	// OtherShape is defined on json.RawMessage.
	api := json.New(json.Union[Shape]("kind", json.Case[Circle]("circle"), json.OtherCase[OtherShape]()))

	shapes, _ := json.Parse[[]Shape]([]byte(`[{"points":5,"kind":"star"}]`), api)
	fmt.Printf("%T\n", shapes[0])
	fmt.Println(api.MarshalString(shapes))
	// Output:
	// json_test.OtherShape
	// [{"points":5,"kind":"star"}] <nil>
}

func ExampleExtendedTags_formats() {
	type job struct {
		Created time.Time     `json:"created" jsonformat:"unix"`
		Due     time.Time     `json:"due"     jsonformat:"DateOnly"`
		Timeout time.Duration `json:"timeout" jsonformat:"units"`
		Digest  []byte        `json:"digest"  jsonformat:"hex"`
	}
	api := json.New(json.ExtendedTags(true))
	j, _ := json.Parse[job]([]byte(`{"created":1767225600,"due":"2026-03-01","timeout":"90s","digest":"C0FFEE"}`), api)
	fmt.Printf("%v %v %d\n", j.Created, j.Timeout, j.Digest)
	fmt.Println(api.MarshalString(j))
	// Output:
	// 2026-01-01 00:00:00 +0000 UTC 1m30s [192 255 238]
	// {"created":1767225600,"due":"2026-03-01","timeout":"1m30s","digest":"c0ffee"} <nil>
}

func ExampleAllErrors() {
	type signup struct {
		Name string `json:"name,required"`
		Age  uint8  `json:"age"`
	}
	_, err := json.Parse[signup]([]byte(`{"naem":"Ada","age":300}`), json.Strict(), json.AllErrors(true))
	for _, e := range json.Errors(err) {
		fmt.Printf("%s (%s): %s\n", e.Field, e.Code, e.Message)
	}
	// Output:
	// naem (unknown_field): unknown field "naem" (did you mean "name"?)
	// age (range): expected an integer from 0 to 255
	// name (missing_field): missing required field "name"
}

func ExampleErrors() {
	_, err := json.Parse[map[string][]string]([]byte(`{"tags":{}}`))
	fmt.Println(json.MarshalString(json.Errors(err)))
	// Output: [{"code":"type","message":"expected an array, found an object","field":"tags","pointer":"/tags","line":1,"column":9}] <nil>
}

type Percentage int

func (p *Percentage) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*int)(p)); err != nil || *p < 0 || *p > 100 {
		return &json.Error{Code: json.CodeRange, Message: "expected an integer from 0 to 100"}
	}
	return nil
}

func ExampleError_fromAMethod() {
	_, err := json.Parse[[]Percentage]([]byte(`[50, 150]`))
	fmt.Println(json.MarshalString(err))
	// Output: {"code":"range","message":"expected an integer from 0 to 100","pointer":"/1","line":1,"column":6} <nil>
}

func ExampleWrite_sequence() {
	lines := json.Lines[[]int](strings.NewReader("[1]\n[2, 3]\n"))
	if err := json.Write(os.Stdout, lines); err != nil {
		fmt.Println(err)
	}
	// Output: [[1],[2,3]]
}
