package json_test

import (
	"fmt"

	"github.com/saker-go/json"
)

func ExampleParsePartial() {
	type Trip struct {
		City string
		Days int
	}
	for _, prefix := range []string{`{"city":"Os`, `{"city":"Oslo","days":1`, `{"city":"Oslo","days":14}`} {
		trip, complete, err := json.ParsePartial[Trip]([]byte(prefix))
		fmt.Printf("%+v %v %v\n", trip, complete, err)
	}
	// Output:
	// {City:Os Days:0} false <nil>
	// {City:Oslo Days:0} false <nil>
	// {City:Oslo Days:14} true <nil>
}
