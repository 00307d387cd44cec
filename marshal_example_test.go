package json_test

import (
	"fmt"
	"iter"
	"log"
	"os"
	"slices"

	"github.com/saker-go/json"
)

func ExampleMarshal() {
	data, err := json.Marshal(struct {
		Name string   `json:"name"`
		Tags []string `json:"tags,omitempty"`
	}{Name: "saker"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", data)
	// Output: {"name":"saker"}
}

func ExampleMarshalIndent() {
	data, err := json.MarshalIndent(map[string][]int{"primes": {2, 3}}, "", "  ")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", data)
	// Output:
	// {
	//   "primes": [
	//     2,
	//     3
	//   ]
	// }
}

func ExampleMarshalString() {
	fmt.Println(json.MarshalString([]any{1.5, "two", nil}))
	// Output: [1.5,"two",null] <nil>
}

func ExampleAppend() {
	line, err := json.Append([]byte("data: "), map[string]int{"id": 7})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", line)
	// Output: data: {"id":7}
}

func ExampleEncoder() {
	enc := json.NewEncoder(os.Stdout)
	enc.SetEscapeHTML(false)
	for _, v := range []any{"a < b", true} {
		if err := enc.Encode(v); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// "a < b"
	// true
}

func ExampleWrite() {
	report := struct {
		Title string        `json:"title"`
		Rows  iter.Seq[int] `json:"rows"`
	}{"squares", slices.Values([]int{1, 4, 9})}
	if err := json.Write(os.Stdout, report); err != nil {
		log.Fatal(err)
	}
	// Output: {"title":"squares","rows":[1,4,9]}
}
