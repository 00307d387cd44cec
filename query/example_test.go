package query_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/saker-go/json"
	"github.com/saker-go/json/query"
)

var team = []byte(`{"name": "core", "users": [{"id": 1, "login": "ada"}, {"id": 2, "login": null}]}`)

func ExampleGet() {
	login, err := query.Get(team, "users", 0, "login").Text()
	fmt.Println(login, err)

	_, err = query.Get(team, "users", 1, "login").Text()
	fmt.Println(errors.Is(err, query.ErrNull))

	_, err = query.Get(team, "users").Get(5, "id").Int64()
	fmt.Println(err)
	// Output:
	// ada <nil>
	// true
	// query: step 2 (index 5): not found
}

func ExampleValue_Elements() {
	users, err := query.Get(team, "users").Elements()
	if err != nil {
		log.Fatal(err)
	}
	for i, user := range users {
		fmt.Println(i, user.Get("login").Kind())
	}
	// Output:
	// 0 string
	// 1 null
}

func ExampleValue_Members() {
	members, err := query.Get(team, "users", 0).Members()
	if err != nil {
		log.Fatal(err)
	}
	for key, value := range members {
		fmt.Printf("%s=%s\n", key, value.Raw())
	}
	// Output:
	// id=1
	// login="ada"
}

func ExampleValue_Decode() {
	var user struct {
		ID    int
		Login string
	}
	err := query.Get(team, "users", 0).Decode(&user)
	fmt.Println(user, err)
	// Output: {1 ada} <nil>
}

func ExamplePointer() {
	path, err := query.Pointer("/users/1/id")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(query.Get(team, path...).Int64())
	// Output: 2 <nil>
}

func ExampleCompile() {
	paths, err := query.Compile(
		[]any{"users", query.Each, "id"},
		[]any{"name"},
		[]any{"owner"},
	)
	if err != nil {
		log.Fatal(err)
	}
	for i, value := range paths.All(team) {
		fmt.Printf("path %d: [%s] %v\n", i, value.Raw(), value.Err())
	}
	// Output:
	// path 1: ["core"] <nil>
	// path 0: [1] <nil>
	// path 0: [2] <nil>
	// path 2: [] query: step 1 (key "owner"): not found
}

func ExampleSet() {
	data, err := query.Set([]byte(`{"price": 1.50}`), "sale", "meta", "tags", query.End)
	fmt.Println(string(data), err)
	// Output: {"price": 1.50,"meta":{"tags":["sale"]}} <nil>
}

func ExampleDelete() {
	data, err := query.Delete([]byte(`{"token": "a", "user": "ada", "tok\u0065n": "b"}`), "token")
	fmt.Println(string(data), err)
	// Output: {"user": "ada"} <nil>
}

func ExampleParse() {
	doc, err := query.Parse(team)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(doc.Delete("users", 0), doc.Set("grace", "users", 0, "login")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Get("users").Len())
	fmt.Println(string(doc.Bytes()))
	// Output:
	// 1 <nil>
	// {"name": "core", "users": [{"id": 2, "login": "grace"}]}
}

func ExampleDocument_orderedMap() {
	var manifest struct {
		Scripts query.Document `json:"scripts"`
	}
	if err := json.Unmarshal([]byte(`{"scripts":{"test":"go test","build":"go build"}}`), &manifest); err != nil {
		log.Fatal(err)
	}
	if err := manifest.Scripts.Set("go vet", "lint"); err != nil {
		log.Fatal(err)
	}
	data, err := json.Marshal(manifest)
	fmt.Println(string(data), err)
	// Output: {"scripts":{"test":"go test","build":"go build","lint":"go vet"}} <nil>
}

func ExampleError() {
	_, err := query.Get([]byte(`{"nest":{"eggs":"four"}}`), "nest", "eggs").Int64()
	if failure, ok := errors.AsType[*query.Error](err); ok {
		fmt.Println(failure.Depth, failure.Step, errors.Is(err, query.ErrType))
	}
	// Output: 2 eggs true
}

func ExampleValue_Exists() {
	data := []byte(`{"ring":null}`)
	fmt.Println(query.Get(data, "ring").Exists(), query.Get(data, "name").Exists())
	// Output: true false
}
