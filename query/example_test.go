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
	// Output: {"price": 1.50, "meta": {"tags": ["sale"]}} <nil>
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

func ExampleSelect() {
	logins, err := query.Select(team, "$.users[?@.login != null].login")
	fmt.Println(logins, err)

	_, err = query.Select(team, "$.users[?@.id = 1]")
	fmt.Println(err)
	// Output:
	// ["ada"] <nil>
	// query: invalid selector "$.users[?@.id = 1]": column 15: write == to compare, and match or search for a regular expression
}

func ExampleSelector_All() {
	ids, err := query.CompileSelector("$..id")
	if err != nil {
		log.Fatal(err)
	}
	for match, err := range ids.All(team) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(match.Value, match.Location, match.Location.Pointer())
	}
	// Output:
	// 1 $['users'][0]['id'] /users/0/id
	// 2 $['users'][1]['id'] /users/1/id
}

func ExamplePatch() {
	data, err := query.Patch([]byte(`{"price": 1.50, "tags": ["b"]}`), []byte(`[
		{"op": "test", "path": "/price", "value": 1.5},
		{"op": "add", "path": "/tags/0", "value": "a"}
	]`))
	fmt.Println(string(data), err)

	_, err = query.Patch(data, []byte(`[{"op": "remove", "path": "/tags/2"}]`))
	fmt.Println(err)
	// Output:
	// {"price": 1.50, "tags": ["a", "b"]} <nil>
	// query: operation 0 (remove "/tags/2"): step 2 (key "2"): not found
}

func ExampleMergePatch() {
	data, err := query.MergePatch([]byte(`{"price": 1.50, "size": {"w": 1, "h": 2}}`), []byte(`{"size":{"h":null,"d":3}}`))
	fmt.Println(string(data), err)
	// Output: {"price": 1.50, "size": {"w": 1, "d": 3}} <nil>
}

func ExampleParseJSONC() {
	doc, err := query.ParseJSONC([]byte(`{
  // Compiler settings
  "legacy": true,
  "target": "es2020", // what the oldest browser runs
}`))
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(doc.Delete("legacy"), doc.Set([]string{"dom"}, "lib")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(doc.Bytes()))
	// Output:
	// {
	//   // Compiler settings
	//   "target": "es2020", // what the oldest browser runs
	//   "lib": [
	//     "dom"
	//   ],
	// }
}

func ExampleValue_DecodeWith() {
	var user struct {
		ID int `json:"id"`
	}
	fmt.Println(query.Get(team, "users", 0).DecodeWith(&user, json.RejectUnknown(true)))
	// Output: query: step 2 (index 0): json: unknown field "login"
}
