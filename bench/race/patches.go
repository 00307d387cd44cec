package race

// The contests that make several edits to one text.

import (
	std "encoding/json"
	"fmt"

	evanphx "github.com/evanphx/json-patch/v5"

	"github.com/saker-go/json/query"
)

// scalars returns the locations of n strings and numbers, spread evenly over a text.
func scalars(text []byte, n int) (locations []query.Location) {
	var all []query.Location
	for match, err := range must(query.CompileSelector("$..*")).All(text) {
		check(err)
		if match.Value.Kind() == query.String || match.Value.Kind() == query.Number {
			all = append(all, match.Location)
		}
	}
	for i := range n {
		locations = append(locations, all[i*len(all)/n])
	}
	return locations
}

// patch applies ten operations, of every kind. Both libraries parse the patch in every call.
func patch(d document) *Heat {
	type operation map[string]any
	text := d.text()
	at := scalars(text, 6)
	operations := []operation{
		{"op": "test", "path": at[0].Pointer(), "value": query.Get(text, at[0].Path()...)},
		{"op": "add", "path": "/added", "value": operation{"list": []int{1, 2, 3}}},
		{"op": "copy", "from": at[1].Pointer(), "path": "/added/list/1"},
	}
	for _, l := range at[:4] {
		operations = append(operations, operation{"op": "replace", "path": l.Pointer(), "value": "a new value"})
	}
	changes := must(std.Marshal(append(operations,
		operation{"op": "move", "from": at[5].Pointer(), "path": "/added/moved"},
		operation{"op": "remove", "path": at[4].Pointer()},
		operation{"op": "add", "path": "/added/list/-", "value": true},
	)))
	h := &Heat{Size: len(text), byMeaning: true}
	h.add("evanphx", producing(func() ([]byte, error) {
		decoded, err := evanphx.DecodePatch(changes)
		if err != nil {
			return nil, err
		}
		return decoded.Apply(text)
	}))
	h.add(Subject, producing(func() ([]byte, error) { return query.Patch(text, changes) }))
	return h.leaving(text)
}

var mergePatches = map[string]string{
	"course":  `{"msg":"done","data":{"ext":{"sale":null,"price":"700"},"resourceConfig":{"added":{"a":[1]}}}}`,
	"example": `{"search_metadata":{"count":5,"query":null,"added":{"a":[1]}},"done":true}`,
	"twitter": `{"search_metadata":{"count":5,"query":null,"added":{"a":[1]}},"done":true}`,
	"citm":    `{"events":{"138586341":{"name":"new","logo":null},"1":{"id":1}},"venueNames":{"OLYMPIA":"Olympia"}}`,
	"code":    `{"tree":{"name":"root","touches":null,"added":{"a":[1]}},"username":"someone"}`,
}

func mergePatch(d document) *Heat {
	text, changes := d.text(), []byte(mergePatches[d.name])
	h := &Heat{Size: len(text), byMeaning: true}
	h.add("evanphx", producing(func() ([]byte, error) { return evanphx.MergePatch(text, changes) }))
	h.add(Subject, producing(func() ([]byte, error) { return query.MergePatch(text, changes) }))
	return h.leaving(text)
}

// thousandEdits sets 1,000 values all over a Document. Beside it stands the cost of
// one pass and a copy: the last of those edits, made by Set on the bytes.
func thousandEdits(d document) *Heat {
	text := d.text()
	var paths [][]any
	var values []any
	for i, l := range scalars(text, 1000) {
		paths, values = append(paths, l.Path()), append(values, fmt.Sprint("value ", i))
	}
	edit := func(n int) ([]byte, error) {
		doc, err := query.Parse(text)
		for i := 0; i < n && err == nil; i++ {
			err = doc.Set(values[i], paths[i]...)
		}
		if err != nil {
			return nil, err
		}
		return doc.Bytes(), nil
	}
	last := len(paths) - 1
	nearlyDone := must(edit(last))
	h := &Heat{Size: len(text)}
	h.add("saker-Set", producing(func() ([]byte, error) { return query.Set(nearlyDone, values[last], paths[last]...) }))
	h.add(Subject, producing(func() ([]byte, error) { return edit(len(paths)) }))
	return h.leaving(text)
}
