package json_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/saker-go/json"
)

func ExampleDecoder() {
	dec := json.NewDecoder(strings.NewReader(`{"Eggs": 3} {"Eggs": 5}`))
	for {
		var nest struct{ Eggs int }
		if err := dec.Decode(&nest); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(nest.Eggs)
	}
	// Output:
	// 3
	// 5
}

func ExampleParse() {
	fmt.Println(json.Parse[[]int]([]byte(`[1, 2]`)))
	fmt.Println(json.Parse[[]int]([]byte(`[1, 2,]`)))
	// Output:
	// [1 2] <nil>
	// [] json: 1:7: a trailing comma is not allowed in JSON (AllowComments accepts it)
}

func ExampleRead() {
	fmt.Println(json.Read[map[string]int](strings.NewReader(`{"eggs": 3}`)))
	// Output: map[eggs:3] <nil>
}

func ExampleReadFile() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	name := filepath.Join(dir, "config.json")
	if err := os.WriteFile(name, []byte(`{"Port": 8080} // the host is left out`), 0o600); err != nil {
		log.Fatal(err)
	}

	config := struct {
		Host string
		Port int
	}{Host: "localhost", Port: 80}
	err = json.ReadFile(name, &config, json.AllowComments(true))
	fmt.Println(config, err)
	// Output: {localhost 8080} <nil>
}

func ExampleElements() {
	body := strings.NewReader(`{"data": {"items": [1, "two", 3]}}`)
	for n, err := range json.Elements[int](body, "/data/items") {
		fmt.Println(n, err)
	}
	// Output:
	// 1 <nil>
	// 0 json: 1:24: /data/items/1: cannot unmarshal string into int
	// 3 <nil>
}

func ExampleLines() {
	file := strings.NewReader("{\"Eggs\": 3}\n{'Eggs': 4}\n{\"Eggs\": 5}\n")
	for nest, err := range json.Lines[struct{ Eggs int }](file) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(nest.Eggs)
	}
	// Output:
	// 3
	// json: 2:2: single quotes are not allowed in JSON (use double quotes)
	// 5
}

func ExampleWorkers() {
	for n, err := range json.Lines[int](strings.NewReader("1\n2\n3\n"), json.Workers(4)) {
		fmt.Println(n, err)
	}
	// Output:
	// 1 <nil>
	// 2 <nil>
	// 3 <nil>
}

func ExampleDetailedErrors() {
	config := json.New(json.DetailedErrors(true), json.RejectUnknown(true))
	var servers []struct {
		Port int `json:"port"`
	}
	err := config.UnmarshalString("[\n  {\"prot\": 80}\n]", &servers)
	fmt.Println(err)
	if e, ok := errors.AsType[*json.Error](err); ok {
		fmt.Println(e.Line, e.Column, e.Offset, e.Pointer)
	}
	// Output:
	// json: 2:4: /0: unknown field "prot" (did you mean "port"?)
	// 2 4 5 /0
}
