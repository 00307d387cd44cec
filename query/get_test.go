package query_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/query"
)

type path = []any

func TestGet(t *testing.T) {
	tests := []struct {
		name, data string
		path       path
		want       string
		err        error
	}{
		{"whole document", ` [1] `, nil, `[1]`, nil},
		{"first duplicate", `{"a":1,"a":2}`, path{"a"}, `1`, nil},
		{"escaped duplicate first", `{"\u0061":1,"a":2}`, path{"a"}, `1`, nil},
		{"value that spells the key", `{"x":"a","a" : 2}`, path{"a"}, `2`, nil},
		{"key that spans members", `{"a":1,"b":2}`, path{`a":1,"b`}, ``, query.ErrNotFound},
		{"key with a backslash", `{"\n":1,"\u005cn":2}`, path{`\n`}, `2`, nil},
		{"lone surrogate", `{"\ud800":1}`, path{"\ufffd"}, `1`, nil},
		{"case matters", `{"A":1}`, path{"a"}, ``, query.ErrNotFound},
		{"null exists", `[null]`, path{0}, `null`, nil},
		{"through null", `[null]`, path{0, "a"}, ``, query.ErrNull},
		{"index into an object", `{"0":1}`, path{0}, ``, query.ErrType},
		{"empty array", `[ ]`, path{0}, ``, query.ErrNotFound},
		{"largest index", `[1]`, path{math.MaxInt}, ``, query.ErrNotFound},
		{"End", `[1]`, path{query.End}, ``, query.ErrNotFound},
		{"negative index", `[1]`, path{-1}, ``, query.ErrPath},
		{"step of another type", `[1]`, path{0.0}, ``, query.ErrPath},
		{"Each", `[1]`, path{query.Each}, ``, query.ErrPath},
		{"damage passed over", `{"x":[tru],"a":1,"y`, path{"a"}, `1`, nil},
		{"damage in the value", `{"a":[tru]}`, path{"a"}, ``, errMalformed},
		{"number cut short", `{"a":12`, path{"a"}, ``, errMalformed},
		{"leading zero", `[01]`, path{0}, ``, errMalformed},
		{"wrong bracket", `[1}`, path{0}, ``, errMalformed},
		{"trailing comma", `[1,]`, path{1}, ``, errMalformed},
		{"absent and cut short", `{"x":1`, path{"a"}, ``, errMalformed},
		{"trailing data", `1 2`, nil, ``, errMalformed},
		{"empty", ``, path{"a"}, ``, errMalformed},
		{"empty without a path", ``, nil, ``, errMalformed},
	}
	for _, tt := range tests {
		if v := query.Get([]byte(tt.data), tt.path...); string(v.Raw()) != tt.want || cause(v.Err()) != tt.err {
			t.Errorf("%s: got %s, %v; want %s, %v", tt.name, v.Raw(), v.Err(), tt.want, tt.err)
		}
	}
}

// A key that is compared byte for byte must have none of these, wherever they stand.
func TestKeysWithSpecialBytes(t *testing.T) {
	for special, spelling := range map[string]string{`\`: `\u005c`, `"`: `\"`, "\ufffd": "\xff", "\xff": `\ufffd`, "\n": `\n`} {
		for before := range 18 {
			for after := range 18 {
				head, tail := strings.Repeat("x", before), strings.Repeat("y", after)
				data := []byte(`{"` + head + spelling + tail + `":1}`)
				if err := query.Get(data, head+special+tail).Err(); err != nil {
					t.Fatalf("%s: %v", data, err)
				}
			}
		}
	}
}

// checkAccessor compares an accessor with Unmarshal into its type.
func checkAccessor[T comparable](t *testing.T, text string, get func(query.Value) (T, error)) {
	t.Helper()
	var want T
	wantErr := std.Unmarshal([]byte(text), &want)
	if got, err := get(query.Get([]byte("["+text+"]"), 0)); (err == nil) != (wantErr == nil) || err == nil && got != want {
		t.Errorf("%s as %T: got %v, %v; want %v, %v", text, want, got, err, want, wantErr)
	}
	if _, err := get(query.Get([]byte("null"))); cause(err) != query.ErrNull {
		t.Errorf("null as %T: got error %v", want, err)
	}
	if _, err := get(query.Value{}); cause(err) != query.ErrNotFound {
		t.Errorf("nothing as %T: got error %v", want, err)
	}
}

func TestAccessorsMatchUnmarshal(t *testing.T) {
	for text := range strings.FieldsSeq(`0 -0 -1 1.0 1e2 0.1 1e999 9223372036854775807 9223372036854775808
		-9223372036854775808 -9223372036854775809 18446744073709551615 18446744073709551616
		true false "" "1" "é\n\ud83d\ude00\ud800" [] {} ` + "\"\xff\"") {
		checkAccessor(t, text, query.Value.Int64)
		checkAccessor(t, text, query.Value.Uint64)
		checkAccessor(t, text, query.Value.Float64)
		checkAccessor(t, text, query.Value.Bool)
		checkAccessor(t, text, query.Value.Text)
	}
}

func TestErrorMessages(t *testing.T) {
	v := query.Get([]byte(`{"a":[1.5,1e999,-1,null]}`), "a")
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		`step 2 (index 9): not found`:                                                v.Get(9, "b").Err(),
		`step 2 (key "b"): wrong type: have array, want object`:                      v.Get("b").Err(),
		`step 3 (key "b"): value is null`:                                            v.Get(3).Get("b").Err(),
		`step 1 (key "a"): wrong type: have array, want string`:                      second(v.Text()),
		`step 1 (key "a"): wrong type: have array, want object`:                      second(v.Members()),
		`step 2 (index 0): wrong type: have number, want array or object`:            second(v.Get(0).Len()),
		`step 2 (index 0): wrong type: have a fraction or exponent, want an integer`: second(v.Get(0).Int64()),
		`step 2 (index 1): number out of range for float64`:                          second(v.Get(1).Float64()),
		`step 2 (index 2): number out of range for uint64`:                           second(v.Get(2).Uint64()),
		`step 2 (Each): invalid path: only Compile takes Each`:                       v.Get(query.Each).Err(),
		`unexpected end of JSON input`:                                               second(query.Parse([]byte(`[`))),

		`step 1: invalid path: a step must be a string or an int that is not negative, in path 1`: second(query.Compile(nil, path{nil})),
	} {
		if message(err) != "query: "+want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDecodeErrors(t *testing.T) {
	var n int
	data := []byte(`{"a":"x"}`)
	if _, ok := errors.AsType[*json.UnmarshalTypeError](query.Get(data, "a").Decode(&n)); !ok {
		t.Error("Decode hides Unmarshal's error")
	}
	if err := query.Get(data, "b").Decode(&n); cause(err) != query.ErrNotFound {
		t.Errorf("got %v", err)
	}
}

func TestResultsDoNotAliasTheInput(t *testing.T) {
	data := []byte(`{"key":"text"}`)
	v := query.Get(data, "key")
	text, keys := must(v.Text()), []string{}
	for key := range must(query.Get(data).Members()) {
		keys = append(keys, key)
	}
	if raw := v.Raw(); cap(raw) != len(raw) {
		t.Error("appending to Raw would overwrite the document")
	}
	clear(data)
	if text != "text" || keys[0] != "key" {
		t.Errorf("got %q and %q", text, keys)
	}
}

func TestReadsDoNotAllocate(t *testing.T) {
	data := []byte(`{"pad":"` + strings.Repeat(`\u00e9`, 300) + `","a":[0,{"n":300,"\u0066":1.5}]}`)
	doc := must(query.Parse(data))
	paths := must(query.Compile(path{"a", query.Each, "n"}, path{"pad"}, path{"absent"}))
	key, index, sum := strings.Clone("a"), len(data), 0
	allocs := testing.AllocsPerRun(10, func() {
		sum += int(must(query.Get(data, key, 1, "n").Int64())) + len(query.Get(data, key, index).Raw())
		sum += int(must(query.Get(data, key).Get(1, "f").Float64())) + int(must(doc.Get(key, 1, "n").Uint64()))
		for _, v := range paths.All(data) {
			sum += len(v.Raw())
		}
	})
	if allocs != 0 {
		t.Errorf("got %v allocations", allocs)
	}
}

func TestPointer(t *testing.T) {
	data := []byte(`{"a":[10,11],"0":{"-":1,"01":2},"":{"":3},"~/":4,"~1":5}`)
	for pointer, want := range map[string]any{
		"": string(data), "/a/1": "11", "/0/-": "1", "/0/01": "2", "//": "3", "/~0~1": "4", "/~01": "5",
		"/a/-": query.ErrNotFound, "/a/2": query.ErrNotFound, "/a/01": query.ErrType, "/a/+1": query.ErrType,
		"a": query.ErrPath, "/~": query.ErrPath, "/~2": query.ErrPath, "/~~0": query.ErrPath,
	} {
		steps, err := query.Pointer(pointer)
		values := []query.Value{query.Get(data, steps...), must(query.Parse(data)).Get(steps...)}
		for _, v := range must(query.Compile(steps)).All(data) {
			values = append(values, v)
		}
		for _, v := range values {
			if cause(errors.Join(err, v.Err())) != want && (err != nil || string(v.Raw()) != want) {
				t.Errorf("%q: got %s, %v, %v; want %v", pointer, v.Raw(), err, v.Err(), want)
			}
		}
	}
}

func FuzzPointer(f *testing.F) {
	f.Add("/a~1b/0/-/~0")
	f.Fuzz(func(t *testing.T, pointer string) {
		steps, err := query.Pointer(pointer)
		if err != nil || len(steps) > 1000 {
			return
		}
		var again strings.Builder
		for _, step := range steps {
			again.WriteString("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(fmt.Sprint(step)))
		}
		data := must(query.Set([]byte("null"), 1, steps...))
		if got := query.Get(data, steps...).Raw(); again.String() != pointer || string(got) != "1" {
			t.Errorf("%q reads back as %q, and finds %s in %s", pointer, &again, got, data)
		}
	})
}

func TestManyPaths(t *testing.T) {
	var paths []path
	doc := new(query.Document)
	for i := range 200 {
		paths = append(paths, path{fmt.Sprint("key", i)})
		if i%3 > 0 {
			must(0, doc.Set(i, paths[i]...))
		}
	}
	data, compiled, answers := doc.Bytes(), must(query.Compile(paths...)), 0
	for id, v := range compiled.All(data) {
		checkSame(t, v, query.Get(data, paths[id]...))
		answers++
	}
	if answers != len(paths) {
		t.Errorf("got %d answers", answers)
	}
}

func TestPathsOnMalformedInput(t *testing.T) {
	paths := must(query.Compile(path{"a", query.Each}, path{"b", query.Each}, path{"c"}))
	data := []byte(`{"a":[1],"b":[2,3`)
	want := "0 1 <nil>;1 2 <nil>;1  malformed;2  malformed;"
	// Yielding after a break panics, so stop at each point too.
	for limit := 1; limit <= 5; limit++ {
		got, n := "", 0
		for id, v := range paths.All(data) {
			got += fmt.Sprintf("%d %s %v;", id, v.Raw(), cause(v.Err()))
			n++
			if n == limit {
				break
			}
		}
		if n != min(limit, 4) || !strings.HasPrefix(want, got) {
			t.Errorf("got %s, want the first %d of %s", got, limit, want)
		}
	}
}
