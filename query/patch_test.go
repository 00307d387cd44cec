package query_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jsonpointer"
	"github.com/saker-go/json/query"
)

func TestPatch(t *testing.T) {
	for _, c := range []struct {
		name, data, patch string
		want              any // the text or the cause of the error
	}{
		{"nothing", " [ 1.0 ]\n", `[]`, " [ 1.0 ]\n"},
		{"insert first", `[1, 2]`, `[{"op":"add","path":"/0","value":0}]`, `[0, 1, 2]`},
		{"insert in the middle", "[\n\t1,\n\t2\n]", `[{"op":"add","path":"/1","value":[ 0 ]}]`, "[\n\t1,\n\t[\n\t\t0\n\t],\n\t2\n]"},
		{"digits as a key", `{}`, `[{"op":"add","path":"/0","value":"<"},{"op":"add","path":"/-","value":null}]`, `{"0":"<","-":null}`},
		{"move within an array", `[1,2,3]`, `[{"op":"move","from":"/0","path":"/2"}]`, `[2,3,1]`},
		{"move to the root", `{"a":[1]}`, `[{"op":"move","from":"/a","path":""}]`, `[1]`},
		{"move to itself", `{"a":1,"b":2}`, `[{"op":"move","from":"/a","path":"/a"}]`, `{"a":1,"b":2}`},
		{"copies are apart", `{"a":[]}`, `[{"op":"copy","from":"/a","path":"/b"},{"op":"add","path":"/a/-","value":1}]`, `{"a":[1],"b":[]}`},
		{"every duplicate", `{"a":[],"b":1,"b":2}`, `[{"op":"move","from":"/a","path":"/b"}]`, `{"b":[],"b":[]}`},
		{"equal by value", `[{"a":100,"b":"é"}]`, `[{"op":"test","path":"/0","value":{"b":"\u00e9","a":1.0e2}}]`, `[{"a":100,"b":"é"}]`},
		{"last digit differs", `9007199254740993`, `[{"op":"test","path":"","value":9007199254740992}]`, query.ErrTest},
		{"extra member", `{}`, `[{"op":"test","path":"","value":{"a":1}}]`, query.ErrTest},
		{"no parent", `{}`, `[{"op":"add","path":"/a/b","value":1}]`, query.ErrNotFound},
		{"null parent", `{"a":null}`, `[{"op":"add","path":"/a/b","value":1}]`, query.ErrNull},
		{"replace the end", `[1]`, `[{"op":"replace","path":"/-","value":1}]`, query.ErrNotFound},
		{"leading zero", `[1,2]`, `[{"op":"remove","path":"/01"}]`, query.ErrType},
		{"remove the root", `1`, `[{"op":"remove","path":""}]`, query.ErrPath},
		{"move into itself", `{"a":{}}`, `[{"op":"move","from":"/a","path":"/a/b"}]`, query.ErrPatch},
		{"repeated op", `{"a":1}`, `[{"op":"test","path":"/a","value":1,"op":"remove"}]`, query.ErrPatch},
		{"no value", `{}`, `[{"op":"add","path":"/a"}]`, query.ErrPatch},
		{"not an array", `{}`, `{"op":"add","path":"/a","value":1}`, query.ErrPatch},
		{"malformed patch", `{}`, `[{]`, query.ErrPatch},
		{"malformed document", `{`, `[]`, errMalformed},
	} {
		editCase{c.name, c.data, nil, c.want}.check(t,
			func(data []byte) ([]byte, error) { return query.Patch(data, []byte(c.patch)) },
			func(d *query.Document) error { return d.Patch([]byte(c.patch)) })
	}
}

func TestPatchErrorNamesTheOperation(t *testing.T) {
	_, err := query.Patch([]byte(`{"a":[1]}`), []byte(`[{"op":"remove","path":"/a/0"},{"op":"copy","from":"/a/0","path":"/b"}]`))
	e, ok := errors.AsType[*query.PatchError](err)
	if !ok || e.Index != 1 || e.Op != "copy" || e.Path != "/b" || !strings.Contains(err.Error(), `"/a/0"`) {
		t.Errorf("got %v", err)
	}
}

func TestPatchInsertsIntoALongArray(t *testing.T) {
	g, want := newGenerator(3), make([]int, 5000)
	doc, patch := must(query.Parse(must(json.Marshal(want)))), []operation{}
	for n := range 12000 {
		i := g.IntN(min(len(want), pick(g, 10, 1<<20)))
		if g.IntN(4) == 0 {
			want, patch = slices.Delete(want, i, i+1), append(patch, operation{Op: "remove", Path: fmt.Sprint("/", i)})
		} else {
			want, patch = slices.Insert(want, i, n), append(patch, operation{Op: "add", Path: fmt.Sprint("/", i), Value: strconv.AppendInt(nil, int64(n), 10)})
		}
	}
	must(0, doc.Patch(must(json.Marshal(patch))))
	if !bytes.Equal(doc.Bytes(), must(json.Marshal(want))) {
		t.Error("the elements differ")
	}
}

func TestFailedPatchesLeaveAWideObjectUsable(t *testing.T) {
	g, data := newGenerator(4), wideObject(120, 100)
	doc := must(query.Parse(data))
	for n := range 300 {
		key := func() string { return fmt.Sprint("key", g.IntN(110)) }
		patch := fmt.Appendf(nil, `[{"op":"add","path":"/%s","value":%d},{"op":"move","from":"/%s","path":"/%s"},{"op":"remove","path":"/%s"}]`, key(), n, key(), key(), key())
		if patched, err := query.Patch(data, patch); err == nil {
			data = patched
		}
		if err := doc.Patch(patch); !bytes.Equal(doc.Bytes(), data) {
			t.Fatalf("%s: got %s, %v; want %s", patch, doc.Bytes(), err, data)
		}
	}
}

func TestMergePatch(t *testing.T) {
	for _, c := range []struct{ name, data, patch, want string }{
		{"other bytes stay", `{ "a" : 1.0, "b" : { "c" : 1 } }`, `{"b":{"c":"<"}}`, `{ "a" : 1.0, "b" : { "c" : "<" } }`},
		{"nulls go, except in arrays", `{"a":1}`, `{"a":{"b":null,"c":[{"d":null}]},"e":null}`, `{"a":{"c":[{"d":null}]}}`},
		{"not an object", ` [1] `, `{"a":null}`, ` {} `},
		{"null", `{"a":1}`, `null`, `null`},
		{"layout of a deleted member", "{\n\t\"a\" : 1\n}", `{"a":null,"b":2}`, "{\n\t\"b\" : 2\n}"},
		{"repeated in the patch", `{"a":1}`, `{"a":null,"a":2,"b":{"c":1,"c":null}}`, `{"a":2,"b":{}}`},
		{"repeated in the document", `{"a":{"x":1},"a":2}`, `{"a":{"y":3}}`, `{"a":{"x":1,"y":3},"a":{"y":3}}`},
	} {
		editCase{c.name, c.data, nil, c.want}.check(t,
			func(data []byte) ([]byte, error) { return query.MergePatch(data, []byte(c.patch)) },
			func(d *query.Document) error { return d.MergePatch([]byte(c.patch)) })
	}
}

func TestDocumentKeepsNothingOfItsArguments(t *testing.T) {
	doc := must(query.Parse([]byte(`{}`)))
	merge, patch, raw := []byte(`{"a":"x"}`), []byte(`[{"op":"add","path":"/b","value":"y"}]`), json.RawMessage(`"z"`)
	must(0, errors.Join(doc.MergePatch(merge), doc.Patch(patch), doc.Set(raw, "c")))
	for _, text := range [][]byte{merge, patch, raw} {
		clear(text)
	}
	if got := fmt.Sprint(doc.Get("a"), doc.Get("b"), doc.Get("c")); got != `"x" "y" "z"` {
		t.Errorf("got %s", got)
	}
}

type operation struct {
	Op    string          `json:"op"`
	Path  string          `json:"path"`
	From  string          `json:"from"`
	Value json.RawMessage `json:"value,omitempty"`
}

func (g generator) pointer(model any) string {
	var pointer []byte
	for _, step := range g.path(model) {
		if step == any(query.End) {
			step = "-"
		}
		pointer = jsonpointer.AppendKey(pointer, asDecoded(fmt.Sprint(step)))
	}
	return string(pointer)
}

func (g generator) operation(model any) operation {
	o := operation{pick(g, "add", "add", "remove", "remove", "replace", "move", "copy", "test"), g.pointer(model), g.pointer(model), []byte(g.value(g.IntN(3)))}
	if o.Path == "" || g.IntN(5) == 0 && o.Op == "add" {
		o.Path = o.From[:max(strings.LastIndexByte(o.From, '/'), 0)] + "/-"
	}
	return o
}

func decodeAny(text []byte) (v any) {
	must(0, std.Unmarshal(text, &v))
	return v
}

var errReference = errors.New("the operation does not apply")

// referenceAt hands the value at the tokens to change, and returns v with the result in its place.
func referenceAt(v any, tokens []string, change func(any) (any, error)) (_ any, err error) {
	if len(tokens) == 0 {
		return change(v)
	}
	switch c := v.(type) {
	case map[string]any:
		if child, ok := c[tokens[0]]; ok {
			c = maps.Clone(c)
			c[tokens[0]], err = referenceAt(child, tokens[1:], change)
			return c, err
		}
	case []any:
		if i, ok := jsonpointer.Index(tokens[0]); ok && i < len(c) {
			c = slices.Clone(c)
			c[i], err = referenceAt(c[i], tokens[1:], change)
			return c, err
		}
	}
	return nil, errReference
}

// referencePatch applies an operation, whose path is not the root, to a decoded document.
func referencePatch(v any, o operation) (any, error) {
	path, from, value := must(jsonpointer.Parse(o.Path)), must(jsonpointer.Parse(o.From)), decodeAny(o.Value)
	last := path[len(path)-1]
	var old any
	read := func(found any) (any, error) { old = found; return found, nil }
	if o.Op == "copy" || o.Op == "move" {
		_, err := referenceAt(v, from, read)
		if err != nil || o.Op == "move" && strings.HasPrefix(o.Path, o.From+"/") {
			return nil, errReference
		}
		if o.Op == "move" {
			v = must(referencePatch(v, operation{"remove", o.From, "", o.Value}))
		}
		return referencePatch(v, operation{"add", o.Path, "", must(std.Marshal(old))})
	}
	if _, err := referenceAt(v, path, read); o.Op != "add" && err != nil || o.Op == "test" && !reflect.DeepEqual(old, value) {
		return nil, errReference
	}
	if o.Op == "replace" || o.Op == "test" {
		return referenceAt(v, path, func(any) (any, error) { return value, nil })
	}
	return referenceAt(v, path[:len(path)-1], func(parent any) (any, error) {
		switch c := parent.(type) {
		case map[string]any:
			c = maps.Clone(c)
			c[last] = value
			if o.Op == "remove" {
				delete(c, last)
			}
			return c, nil
		case []any:
			i, ok := jsonpointer.Index(last)
			switch {
			case o.Op == "remove":
				return slices.Delete(slices.Clone(c), i, i+1), nil
			case last == "-":
				return append(slices.Clone(c), value), nil
			case ok && i <= len(c):
				return slices.Insert(slices.Clone(c), i, value), nil
			}
		}
		return nil, errReference
	})
}

// withoutDuplicates respells a text so that no object repeats a key.
func withoutDuplicates(text []byte) []byte {
	return must(std.MarshalIndent(decodeAny(text), "", strings.Repeat(" ", len(text)%3)))
}

func TestPatchAgreesWithDecoding(t *testing.T) {
	for seed := range uint64(120) {
		g := newGenerator(seed)
		data := withoutDuplicates(g.document())
		doc := must(query.Parse(data))
		for range 5 {
			var operations []operation
			want, wantErr := decodeAny(data), error(nil)
			for wantErr == nil && g.IntN(5) > 0 {
				o := g.operation(decodeModel(t, must(std.Marshal(want))))
				o.Value = withoutDuplicates(o.Value)
				if old := query.Get(data, must(query.Pointer(o.Path))...); o.Op == "test" && old.Exists() {
					o.Value = old.Raw()
				}
				operations = append(operations, o)
				want, wantErr = referencePatch(want, o)
			}
			patch := must(json.Marshal(append([]operation{}, operations...)))
			got, err := query.Patch(data, patch)
			if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(decodeAny(got), want) {
				t.Fatalf("%s on %s: got %s, %v; want %v, %v", patch, data, got, err, want, wantErr)
			}
			if err == nil {
				data = got
			}
			if docErr := doc.Patch(patch); message(docErr) != message(err) || !bytes.Equal(doc.Bytes(), data) {
				t.Fatalf("%s: the Document has %q, %v; want %q, %v", patch, doc.Bytes(), docErr, data, err)
			}
		}
	}
}

func referenceMerge(target, patch any) any {
	changes, ok := patch.(map[string]any)
	if !ok {
		return patch
	}
	result, ok := target.(map[string]any)
	if !ok {
		result = map[string]any{}
	}
	for key, value := range changes {
		result[key] = referenceMerge(result[key], value)
		if value == nil {
			delete(result, key)
		}
	}
	return result
}

func checkMerge(t *testing.T, data, patch []byte) {
	t.Helper()
	var target, changes any
	if std.Unmarshal(data, &target) != nil || std.Unmarshal(patch, &changes) != nil {
		return
	}
	if got := must(query.MergePatch(data, patch)); !reflect.DeepEqual(decodeAny(got), referenceMerge(target, changes)) {
		t.Fatalf("%s on %s: got %s", patch, data, got)
	}
}

func TestMergePatchAgreesWithDecoding(t *testing.T) {
	for seed := range uint64(400) {
		g := newGenerator(seed)
		checkMerge(t, g.document(), g.document())
	}
}

func FuzzPatch(f *testing.F) {
	for seed := range uint64(16) {
		g := newGenerator(seed)
		data := []byte(g.value(2))
		model := decodeModel(f, data)
		f.Add(data, must(json.Marshal([]any{g.operation(model), g.operation(model)})))
		f.Add(data, []byte(g.value(2)))
	}
	f.Fuzz(func(t *testing.T, data, patch []byte) {
		doc, err := query.Parse(data)
		if err != nil || len(data)+len(patch) > longestFuzzInput {
			return
		}
		checkMerge(t, data, patch)
		err = doc.Patch(patch)
		if got := doc.Bytes(); err != nil && !bytes.Equal(got, data) || !query.Get(got).Exists() {
			t.Fatalf("%s on %s: got %s, %v", patch, data, got, err)
		}
	})
}
