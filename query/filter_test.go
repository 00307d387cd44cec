package query_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/query"
)

func ExampleFilter() {
	filter, err := query.CompileFilter(`@.level == "error" && @.tries > 1`)
	if err != nil {
		panic(err)
	}
	for _, record := range []string{`{"level": "error", "tries": 3}`, `{"level": "info"}`} {
		fmt.Println(filter.Match([]byte(record)))
	}
	// Output:
	// true <nil>
	// false <nil>
}

func TestFilterReportsMalformedText(t *testing.T) {
	filter, err := query.CompileFilter("!(@.a == 1)")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"", "nul", `{"a":01}`, `{"b":`} {
		if passes, err := filter.Match([]byte(text)); passes || err == nil {
			t.Errorf("%q: got %v, %v", text, passes, err)
		}
	}
	if passes, err := filter.Match([]byte("\uFEFF {}")); !passes || err != nil {
		t.Errorf("after the errors: got %v, %v", passes, err)
	}
}

// FuzzFilter compares a condition on a document with the same one on an array's only element.
func FuzzFilter(f *testing.F) {
	f.Add("@.a > 1 || match(@.b, 'x+')", `{"a":1,"b":"xx"}`)
	f.Add("@.a][0", `{"a":[1]}`)
	f.Fuzz(func(t *testing.T, condition, document string) {
		filter, err := query.CompileFilter(condition)
		if err != nil {
			if !errors.Is(err, query.ErrPath) {
				t.Fatal(err)
			}
			return
		}
		passes, err := filter.Match([]byte(document))
		if err != nil || !json.Valid([]byte(document)) || strings.Contains(condition, "$") {
			return
		}
		values, err := query.Select([]byte("["+document+"]"), "$[?"+condition+"]")
		if errors.Is(err, query.ErrPath) || err == nil && passes != (len(values) == 1) {
			t.Fatalf("got %v, but the selector gives %v, %v", passes, values, err)
		}
	})
}
