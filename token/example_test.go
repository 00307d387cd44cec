package token_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/saker-go/json/token"
)

func ExampleReader_Next() {
	r := token.NewReader(strings.NewReader(`{"eggs": [3, 5]}`))
	for {
		t, err := r.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v %s at %q\n", t.Kind(), t.Raw(), r.Pointer())
	}
	// Output:
	// start of object { at ""
	// key "eggs" at "/eggs"
	// start of array [ at "/eggs"
	// number 3 at "/eggs/0"
	// number 5 at "/eggs/1"
	// end of array ] at "/eggs"
	// end of object } at ""
}

func ExampleReader_Members() {
	r := token.NewReader(strings.NewReader(`{"site": {"cliff": true}, "eggs": [3, 5]}`))
	for key, err := range r.Members() {
		if err != nil {
			log.Fatal(err)
		}
		if !key.Is("eggs") {
			continue // the value is skipped
		}
		for i, err := range r.Elements() {
			if err != nil {
				log.Fatal(err)
			}
			if raw, err := r.RawValue(); err == nil { // the loop yields an error again
				fmt.Printf("nest %d: %s\n", i, raw)
			}
		}
	}
	// Output:
	// nest 0: 3
	// nest 1: 5
}

func ExampleWriter() {
	w := token.NewWriter(os.Stdout)
	w.SetIndent("  ")
	w.BeginObject()
	w.Key("name")
	w.Text("saker")
	w.Key("eggs")
	w.Raw([]byte("[3,5]"))
	w.EndObject()
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "name": "saker",
	//   "eggs": [
	//     3,
	//     5
	//   ]
	// }
}
