//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/saker-go/json/v2"
)

func ExampleUnmarshal() {
	var user struct {
		Name string `json:"name"`
	}
	err := json.Unmarshal([]byte(`{"name":"Ada","admin":true}`), &user, json.RejectUnknownMembers(true))
	if problem, ok := errors.AsType[*json.SemanticError](err); ok {
		fmt.Println(user.Name, problem.JSONPointer, problem.Err)
	}
	// Output: Ada /admin unknown object member name
}

func ExampleUnmarshalRead() {
	var counts map[string]int
	fmt.Println(json.UnmarshalRead(strings.NewReader(`{"a":1,"a":2}`), &counts))
	// Output: jsontext: duplicate object member name "a"
}

func ExampleUnmarshalDecode() {
	decoder := jsontext.NewDecoder(strings.NewReader("[1,2]\n[3]\n"))
	for {
		var row []int
		if err := json.UnmarshalDecode(decoder, &row); err != nil {
			fmt.Println(err == io.EOF)
			break
		}
		fmt.Println(row)
	}
	// Output:
	// [1 2]
	// [3]
	// true
}
