package json_test

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

func ExampleUnmarshal() {
	var bird struct {
		Name string
		Span []int `json:"wingspan_cm"`
	}
	err := json.Unmarshal([]byte(`{"name":"saker","wingspan_cm":[97,126]}`), &bird)
	fmt.Println(bird, err)
	// Output: {saker [97 126]} <nil>
}

func ExampleUnmarshalString() {
	var counts map[string]int
	err := json.UnmarshalString(`{"eggs":4}`, &counts)
	fmt.Println(counts, err)
	// Output: map[eggs:4] <nil>
}

func ExampleValid() {
	fmt.Println(json.Valid([]byte(`[1, 2]`)), json.Valid([]byte(`[1, 2,]`)))
	// Output: true false
}

func ExampleNew() {
	api := json.New(json.Naming(json.SnakeCase), json.NilAsEmpty(true), json.Int64AsString(true))
	fmt.Println(api.MarshalString(struct {
		HTTPServerID int64
		Aliases      []string
	}{HTTPServerID: 1 << 60}))
	// Output: {"http_server_id":"1152921504606846976","aliases":[]} <nil>
}

func ExampleStrict() {
	var grant struct {
		Role string `json:"role"`
	}
	fmt.Println(json.New(json.Strict()).UnmarshalString(`{"role":"guest","role":"admin"}`, &grant))
	// Output: json: duplicate name "role"
}

func ExampleFastest() {
	fmt.Println(json.New(json.Fastest()).MarshalString("<b>"))
	// Output: "<b>" <nil>
}

func ExampleCoerce() {
	var order struct {
		Count int
		SKU   string
	}
	err := json.New(json.Coerce(true)).UnmarshalString(`{"Count":"12","SKU":4711}`, &order)
	fmt.Printf("%+v %v\n", order, err)
	// Output: {Count:12 SKU:4711} <nil>
}

func ExampleExtendedTags() {
	var event struct {
		Kind  string         `json:"kind,required"`
		Extra map[string]any `json:",unknown"`
	}
	config := json.New(json.ExtendedTags(true))
	fmt.Println(config.UnmarshalString(`{"zone":3}`, &event))
	fmt.Println(config.MarshalString(event))
	// Output:
	// json: missing required field "kind"
	// {"kind":"","zone":3} <nil>
}

func ExampleEncodeFunc() {
	config := json.New(json.EncodeFunc(func(w *token.Writer, u url.URL) error { return w.Text(u.String()) }))
	fmt.Println(config.MarshalString([]url.URL{{Scheme: "https", Host: "example.com"}}))
	// Output: ["https://example.com"] <nil>
}

func ExampleDecodeFunc() {
	config := json.New(json.DecodeFunc(func(r *token.Reader, c *complex128) error {
		var parts [2]float64
		err := r.Decode(&parts) // hands the value back to the Config
		*c = complex(parts[0], parts[1])
		return err
	}))
	var roots []complex128
	err := config.UnmarshalString(`[[0,1],[0,-1]]`, &roots)
	fmt.Println(roots, err)
	// Output: [(0+1i) (0-1i)] <nil>
}

func ExamplePrecompile() {
	type request struct{ Query string }
	fmt.Println(json.Precompile(request{}))
	// Output: <nil>
}

func ExampleBackend() {
	engine, _, _ := strings.Cut(json.Backend(), " ")
	fmt.Println(engine == "jit" || engine == "portable")
	// Output: true
}
