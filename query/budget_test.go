package query_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/saker-go/json/query"
)

// repeated returns a patch of the operations in first, and then n times those in rest.
func repeated(first string, n int, rest string) []byte {
	return []byte("[" + first + strings.Repeat(rest+",", n-1) + rest + "]")
}

func TestPatchLimits(t *testing.T) {
	const (
		copyAToB     = `{"op":"copy","from":"/a","path":"/b"}`
		thereAndBack = `{"op":"move","from":"/a","path":"/b/a"},{"op":"test","path":"/b/a/0","value":0},` +
			`{"op":"move","from":"/b/a","path":"/a"},{"op":"test","path":"/a/0","value":0}`
	)
	long := `"` + strings.Repeat("x", 1<<20) + `"`
	zeros := "[" + strings.Repeat("0,", 32000) + "0]"
	duplicates := func(n int, member string) string { return "{" + strings.Repeat(member+",", n-1) + member + "}" }
	longKey := `"` + strings.Repeat("k", 1000) + `":0`
	deep := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	for _, c := range []struct {
		name, data string
		patch      []byte
		want       error
	}{
		{"doubling", `[1]`, repeated("", 60, `{"op":"copy","from":"","path":"/-"}`), query.ErrLimit},
		{"nesting", deep(6000), repeated("", 1, `{"op":"copy","from":"","path":"`+strings.Repeat("/0", 6000)+`"}`), query.ErrPath},
		{"renaming copies nothing", `{"a":[` + long + `]}`, repeated("", 2000, `{"op":"move","from":"/a","path":"/b"},{"op":"move","from":"/b","path":"/a"}`), nil},
		{"moving there and back", `{"a":` + zeros + `,"b":{}}`, repeated("", 200, thereAndBack), query.ErrLimit},
		{"moving a string there and back", `{"a":[0,` + long + `],"b":{}}`, repeated("", 100, thereAndBack), query.ErrLimit},
		{"copying onto an equal value", `{"a":[` + long + `]}`, repeated("", 100, copyAToB), query.ErrLimit},
		{"indexing copies", `{"a":` + deep(2000) + `}`, repeated("", 500, copyAToB+`,{"op":"remove","path":"/b`+strings.Repeat("/0", 60)+`"}`), query.ErrLimit},
		{"copying white space", `{"a":[` + strings.Repeat(" ", 1<<20) + "\n" + `],"b":0}`, repeated("", 100, copyAToB), query.ErrLimit},
		{"rereading a number", "1." + strings.Repeat("0", 1<<20), repeated("", 100, `{"op":"test","path":"","value":1}`), query.ErrLimit},
		{"rereading repeated keys", duplicates(1000, longKey), repeated("", 100, `{"op":"test","path":"","value":{`+longKey+`}}`), query.ErrLimit},
		{"writing to repeated keys", duplicates(100, `"a":0`), repeated("", 1, `{"op":"add","path":"/a","value":`+long+`}`), query.ErrLimit},
		{"indenting in repeated keys", duplicates(100, "\n"+strings.Repeat(" ", 200)+`"a":0`), repeated("", 1, `{"op":"add","path":"/a","value":`+zeros+`}`), query.ErrLimit},
		{"long paths in repeated keys", duplicates(100, `"a":`+deep(40)), repeated("", 100, `{"op":"add","path":"/a`+strings.Repeat("/0", 39)+`/-","value":0}`), query.ErrLimit},
		{"removing repeated keys", `{"a":` + duplicates(5000, `"a":0`) + `}`, repeated("", 100, copyAToB+`,{"op":"remove","path":"/b/a"}`), query.ErrLimit},
	} {
		doc := must(query.Parse([]byte(c.data)))
		var err error
		allocated := query.AllocatedBytes(func() { err = doc.Patch(c.patch) })
		if cause(err) != c.want || allocated > 192<<20 {
			t.Errorf("%s: allocated %d MB, and got %.200v", c.name, allocated>>20, err)
		}
		if string(doc.Bytes()) != c.data {
			t.Errorf("%s: the Document has changed", c.name)
		}
	}
}

func TestWritingToRepeatedKeysIsLimited(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	for _, members := range []int{100, 1000} { // a Document edits the shorter text as bytes
		data := []byte("{" + strings.Repeat(`"a":0,`, members) + `"b":0}`)
		doc := must(query.Parse(data))
		_, setErr := query.Set(data, long, "a")
		for i, err := range []error{setErr, doc.Set(long, "a"), doc.MergePatch([]byte(`{"b":1,"a":"` + long + `"}`))} {
			if cause(err) != query.ErrLimit || string(doc.Bytes()) != string(data) {
				t.Errorf("%d members, call %d: got %v", members, i, err)
			}
		}
	}
}

func TestPatchesAllocateLinearly(t *testing.T) {
	for name, inputs := range map[string]func(n int) (data string, patch []byte){
		"copying an emptied array": func(n int) (string, []byte) {
			return `{"a":[` + strings.Repeat("0,", n) + `0]}`,
				repeated(strings.Repeat(`{"op":"remove","path":"/a/0"},`, n), n, `{"op":"copy","from":"/a","path":"/b"}`)
		},
		"filling an array of white space": func(n int) (string, []byte) {
			return "[\n  [" + strings.Repeat(" ", 20*n) + "]\n]", repeated("", n, `{"op":"add","path":"/0/0","value":0},{"op":"remove","path":"/0/0"}`)
		},
		"deleting below a long comment": func(n int) (string, []byte) {
			return "[/*" + strings.Repeat(" ", 20*n) + "*/" + strings.Repeat("0, // c\n", n) + "]", repeated("", n, `{"op":"remove","path":"/0"}`)
		},
	} {
		cost := func(n int) int64 {
			data, patch := inputs(n)
			doc := must(query.ParseJSONC([]byte(data)))
			return query.AllocatedBytes(func() {
				must(0, doc.Patch(patch))
				doc.Bytes()
			})
		}
		if small, large := cost(1000), cost(4000); large > 6*small {
			t.Errorf("%s: four times the input allocates %d KB after %d KB", name, large>>10, small>>10)
		}
	}
}

func TestSmallResultHoldsLittle(t *testing.T) {
	data := []byte(`["` + strings.Repeat("x", 1<<16) + `"]`)
	if got := must(query.Patch(data, []byte(`[{"op":"remove","path":"/0"}]`))); cap(got) > 64 {
		t.Errorf("%s holds %d bytes", got, cap(got))
	}
}

func TestRefusedPatchesLeaveNothingBehind(t *testing.T) {
	liveBytes := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // the second one empties the pools
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	data := []byte(`{"list":[` + strings.Repeat("0,", 500) + `0],"object":{"a":1}}`)
	for _, path := range []string{"/list/-", "/list/0", "/object/key#"} {
		for _, c := range []struct{ patches, operations int }{{1500, 1}, {50, 100}, {1, 5000}} {
			var operations strings.Builder
			for i := range c.operations {
				fmt.Fprintf(&operations, `{"op":"add","path":%q,"value":"some text"},`, strings.Replace(path, "#", fmt.Sprint(i), 1))
			}
			doc, patch := must(query.Parse(data)), repeated(operations.String(), 1, `{"op":"test","path":"","value":0}`)
			before := liveBytes()
			for range c.patches {
				if err := doc.Patch(patch); cause(err) != query.ErrTest {
					t.Fatal(err)
				}
			}
			if held := liveBytes() - before; held > 192<<10 || string(doc.Bytes()) != string(data) {
				t.Errorf("%s, %+v: the Document holds %d KB more", path, c, held>>10)
			}
			runtime.KeepAlive(patch)
		}
	}
}
