package token_test

import (
	"errors"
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

func ExampleReader_Peek() {
	var r token.Reader
	r.ResetBytes([]byte(`{"skipped": [1, 2]} 2.5 "caf\u00e9"`))
	for kind, err := r.Peek(); err == nil; kind, err = r.Peek() {
		switch kind {
		case token.Number:
			t, _ := r.Next() // after an error, t converts to nothing
			fmt.Println(t.Float64())
		case token.String:
			t, _ := r.Next()
			fmt.Println(t.Text())
		default:
			fmt.Println(r.Skip(), "at byte", r.Offset())
		}
	}
	// Output:
	// <nil> at byte 19
	// 2.5 <nil>
	// café <nil>
}

func ExampleReader_SetLimit() {
	r := token.NewReader(strings.NewReader(`"a string that is too long"`))
	r.SetBuffer(make([]byte, 512))
	r.SetLimit(16)
	_, err := r.Next()
	fmt.Println(errors.Is(err, token.ErrTooLong))
	// Output: true
}

// This copies a stream without its passwords, in a fixed amount of memory.
func ExampleWriter_Token() {
	r := token.NewReader(strings.NewReader(`{"users": [{"password": "hunter2", "quota": 1.50}]}`))
	w := token.NewWriter(os.Stdout)
	for {
		t, err := r.Next()
		switch {
		case err == io.EOF:
			if err := w.Close(); err != nil {
				log.Fatal(err)
			}
			return
		case err != nil:
		case t.Kind() == token.Key && t.Is("password"):
			err = r.Skip()
		default:
			err = w.Token(t)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output: {"users":[{"quota":1.50}]}
}
