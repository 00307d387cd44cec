package query_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/query"
)

type editCase struct {
	name, data string
	path       path
	want       any // the text or the cause of the error
}

func (c editCase) check(t *testing.T, edit func([]byte) ([]byte, error), editDocument func(*query.Document) error) {
	t.Helper()
	if got, err := edit([]byte(c.data)); string(got) != c.want && cause(err) != c.want {
		t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
	}
	doc, err := query.Parse([]byte(c.data))
	if err != nil {
		return
	}
	err = editDocument(doc)
	if got := string(doc.Bytes()); got != c.want && (cause(err) != c.want || got != c.data) {
		t.Errorf("%s: the Document has %q, %v; want %q", c.name, got, err, c.want)
	}
}

func TestSet(t *testing.T) {
	for _, c := range []editCase{
		{"other bytes stay", ` { "b" : 1.0 , "a" : [ 1 ] } `, path{"a"}, ` { "b" : 1.0 , "a" : 7 } `},
		{"whole document", " 1\n", nil, " 7\n"},
		{"new key", "{\n\"a\": 1\n}", path{"b"}, "{\n\"a\": 1,\n\"b\": 7\n}"},
		{"key is encoded", `{}`, path{`",<`}, `{"\",<":7}`},
		{"containers are created", `{}`, path{"a", 0, query.End, "b"}, `{"a":[[{"b":7}]]}`},
		{"null gives way", `{"a":null}`, path{"a", "b"}, `{"a":{"b":7}}`},
		{"append", `[1]`, path{query.End}, `[1,7]`},
		{"append by index", `[1]`, path{1}, `[1,7]`},
		{"append by pointer", `[1]`, must(query.Pointer("/-/0")), `[1,{"0":7}]`},
		{"every duplicate", `{"a":{"b":1,"b":2},"a":{}}`, path{"a", "b"}, `{"a":{"b":7,"b":7},"a":{"b":7}}`},
		{"gap", `[1]`, path{2}, query.ErrNotFound},
		{"gap in a new array", `{}`, path{"a", 1}, query.ErrNotFound},
		{"scalar in the way", `{"a":1}`, path{"a", "b"}, query.ErrType},
		{"later duplicate in the way", `{"a":{},"a":1}`, path{"a", "b"}, query.ErrType},
		{"bad step past the data", `{}`, path{"a", -1}, query.ErrPath},
		{"empty", ``, path{"a"}, errMalformed},
		{"cut short", `{"a":1,"b":[`, path{"a"}, errMalformed},
	} {
		c.check(t, func(data []byte) ([]byte, error) { return query.Set(data, 7, c.path...) },
			func(d *query.Document) error { return d.Set(7, c.path...) })
	}
}

func TestDelete(t *testing.T) {
	for _, c := range []editCase{
		{"first", `[ 1, 2,  3 ]`, path{0}, `[ 2,  3 ]`},
		{"middle", `[ 1, 2,  3 ]`, path{1}, `[ 1,  3 ]`},
		{"last", `[ 1, 2,  3 ]`, path{2}, `[ 1, 2 ]`},
		{"only", `[ 1 ]`, path{0}, `[ ]`},
		{"every duplicate", `{"a":1,"\u0061":2,"b":3,"a":4}`, path{"a"}, `{"b":3}`},
		{"nothing but duplicates", `{"a":1, "a":2}`, path{"a"}, `{}`},
		{"under duplicates", `{"u":{"a":1},"u":null,"u":{"a":2}}`, path{"u", "a"}, `{"u":{},"u":null,"u":{}}`},
		{"absent", `{"a":[]}`, path{"a", 3, "b"}, `{"a":[]}`},
		{"wrong kind", `{"u":[{"a":1}]}`, path{"u", "a"}, query.ErrType},
		{"whole document", `1`, nil, query.ErrPath},
		{"second document", `{"a":1} {"a":2}`, path{"a"}, errMalformed},
	} {
		c.check(t, func(data []byte) ([]byte, error) { return query.Delete(data, c.path...) },
			func(d *query.Document) error { return d.Delete(c.path...) })
	}
}

func TestSetEncodesItsValue(t *testing.T) {
	for _, bad := range []any{json.RawMessage(`1,"admin":true`), func() {}, query.Value{}} {
		got, err := query.Set([]byte(`{}`), bad, "a")
		if e, ok := errors.AsType[*query.Error](err); !ok || e.Step != "a" {
			t.Errorf("%T: got %s, %v", bad, got, err)
		}
	}
	doc := must(query.Parse([]byte(`{"a":[1.0]}`)))
	must(0, doc.Set(doc.Get("a"), "b"))
	must(0, doc.Set(doc, "c"))
	if got := string(doc.Bytes()); got != `{"a":[1.0],"b":[1.0],"c":{"a":[1.0],"b":[1.0]}}` {
		t.Errorf("got %s", got)
	}
}

func TestDeepNesting(t *testing.T) {
	const limit = 10000
	nest := func(depth int, inner string) []byte {
		return []byte(strings.Repeat("[", depth) + inner + strings.Repeat("]", depth))
	}
	// Passing over the text at every level would mean reading 40 GB.
	data, deepest := nest(limit, `"`+strings.Repeat("x", 4<<20)+`"`), slices.Repeat(path{0}, limit)
	doc := must(query.Parse(data))
	if query.Get(data, deepest...).Kind() != query.String || doc.Get(deepest...).Kind() != query.String {
		t.Error("the deepest value is not found")
	}
	for _, v := range must(query.Compile(slices.Repeat(path{query.Each}, limit))).All(data) {
		must(0, v.Err())
	}
	must(0, doc.Set(1, deepest...))
	if want := nest(limit, "1"); !bytes.Equal(must(query.Set(data, 1, deepest...)), want) || !bytes.Equal(doc.Bytes(), want) {
		t.Error("the deepest value is not set")
	}
	if err := doc.Set([]int{}, deepest...); cause(err) != query.ErrPath {
		t.Errorf("setting a value that is too deep: %v", err)
	}
	if err := doc.Delete(append(deepest, 0)...); cause(err) != query.ErrPath {
		t.Errorf("a path that is too long: %v", err)
	}
	if err := query.Get(nest(limit+1, ""), 0).Err(); cause(err) != errMalformed {
		t.Errorf("getting a value that is too deep: %v", err)
	}
	if err := query.Get(nest(1<<20, ""), 1).Err(); cause(err) != query.ErrNotFound {
		t.Errorf("passing over a deep value: %v", err)
	}
}

func TestDocumentLongArray(t *testing.T) {
	g := newGenerator(1)
	want := make([]int, 500)
	doc := must(query.Parse(must(json.Marshal(want))))
	for n := range 4000 {
		// Shrink and then grow, to pass through several compactions.
		if len(want) > 0 && g.IntN(4000) > n {
			i := g.IntN(len(want))
			want = slices.Delete(want, i, i+1)
			must(0, doc.Delete(i))
		} else {
			want = append(want, n)
			must(0, doc.Set(n, query.End))
		}
		if i := g.IntN(len(want) + 1); i < len(want) && must(doc.Get(i).Int64()) != int64(want[i]) {
			t.Fatalf("edit %d: element %d is %s, want %d", n, i, doc.Get(i).Raw(), want[i])
		}
	}
	if !bytes.Equal(doc.Bytes(), must(json.Marshal(want))) {
		t.Errorf("got %s, want %v", doc.Bytes(), want)
	}
}

func wideObject(members, distinct int) []byte {
	var text []byte
	for i := range members {
		text = fmt.Appendf(text, `,"key%d":{"n":%d}`, i%distinct, i)
	}
	text[0] = '{'
	return append(text, '}')
}

func TestDocumentWideObject(t *testing.T) {
	g, data := newGenerator(2), wideObject(300, 200)
	doc := must(query.Parse(data))
	for n := range 1500 {
		key := fmt.Sprint("key", g.IntN(220))
		checkSame(t, doc.Get(key, "n"), query.Get(data, key, "n"))
		if g.IntN(1500) > n {
			data = must(query.Delete(data, key))
			must(0, doc.Delete(key))
		} else {
			data = must(query.Set(data, n, key, "n"))
			must(0, doc.Set(n, key, "n"))
		}
	}
	if !bytes.Equal(doc.Bytes(), data) {
		t.Errorf("got %s, want %s", doc.Bytes(), data)
	}
}

func TestDocumentConcurrentReaders(t *testing.T) {
	doc := must(query.Parse(wideObject(200, 200)))
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for i := range 200 {
				if n, err := doc.Get(fmt.Sprint("key", i), "n").Int64(); n != int64(i) {
					t.Errorf("got %d, %v; want %d", n, err, i)
				}
			}
		})
	}
	readers.Wait()
}

func TestDocumentEditsWhileInUse(t *testing.T) {
	doc := must(query.Parse(wideObject(100, 100)))
	root, visited := doc.Get(), 0
	for key := range must(root.Members()) {
		must(0, doc.Delete(key))
		visited++
	}
	if visited != 100 || string(root.Raw()) != "{}" {
		t.Errorf("visited %d members and left %s", visited, root.Raw())
	}
}

func TestDocumentAsField(t *testing.T) {
	var v struct {
		Value, Zero query.Document
		Pointer     *query.Document
	}
	data := []byte(`{"Value":{"z":1.0,"a":2},"Pointer":[1e2]}`)
	must(0, json.Unmarshal(data, &v))
	clear(data)
	must(0, v.Value.Set(3, "m"))
	if got := string(must(json.Marshal(v))); got != `{"Value":{"z":1.0,"a":2,"m":3},"Zero":null,"Pointer":[1e2]}` {
		t.Errorf("got %s", got)
	}
}
