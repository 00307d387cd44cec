package query_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/query"
)

// checkReads compares every way of reading some paths with the model.
func checkReads(t *testing.T, data []byte, g generator) {
	t.Helper()
	model, doc := decodeModel(t, data), must(query.Parse(data))
	var paths [][]any
	var want [][]query.Value
	for range 1 + g.IntN(6) {
		path := g.path(model)
		value, err := modelGet(model, path)
		cut := g.IntN(len(path) + 1)
		v := query.Get(data, path...)
		checkValue(t, v, value, err)
		checkSame(t, query.Get(data, path[:cut]...).Get(path[cut:]...), v)
		checkSame(t, doc.Get(path[:cut]...).Get(path[cut:]...), v)
		checkValue(t, doc.Get(path...), value, err)

		path = slices.Clone(path)
		for i, step := range path {
			if _, ok := step.(int); ok && g.IntN(2) == 0 {
				path[i] = query.Each
			}
		}
		paths, want = append(paths, path), append(want, expand(query.Get(data), path))
	}
	for id, v := range must(query.Compile(paths...)).All(data) {
		if len(want[id]) == 0 {
			t.Fatalf("path %q yields too much from %s", paths[id], data)
		}
		w := want[id][0]
		if !bytes.Equal(v.Raw(), w.Raw()) || cause(v.Err()) != cause(w.Err()) {
			t.Fatalf("path %q in %s: got %s, %v; want %s, %v", paths[id], data, v.Raw(), v.Err(), w.Raw(), w.Err())
		}
		want[id] = want[id][1:]
	}
	if id := slices.IndexFunc(want, func(left []query.Value) bool { return len(left) > 0 }); id >= 0 {
		t.Fatalf("path %q yields too little from %s", paths[id], data)
	}
}

// expand reads a path with wildcards one step at a time.
func expand(v query.Value, path []any) (values []query.Value) {
	i := slices.Index(path, any(query.Each))
	if i < 0 {
		return []query.Value{v.Get(path...)}
	}
	v = v.Get(path[:i]...)
	elements, err := v.Elements()
	if err != nil {
		return []query.Value{v.Get(0)}
	}
	for _, element := range elements {
		values = append(values, expand(element, path[i+1:])...)
	}
	return values
}

var errMalformed = errors.New("malformed")

// cause reduces an error to one that can be compared.
func cause(err error) error {
	for _, known := range []error{
		query.ErrNotFound, query.ErrNull, query.ErrType, query.ErrRange, query.ErrPath, query.ErrPatch, query.ErrTest, query.ErrLimit,
	} {
		if errors.Is(err, known) {
			return known
		}
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errMalformed
	}
	return err
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func checkSame(t *testing.T, got, want query.Value) {
	t.Helper()
	if !bytes.Equal(got.Raw(), want.Raw()) || message(got.Err()) != message(want.Err()) {
		t.Fatalf("got %s, %v; want %s, %v", got.Raw(), got.Err(), want.Raw(), want.Err())
	}
}

// checkEdits makes the same edits to the bytes, a Document and the model.
func checkEdits(t *testing.T, data []byte, g generator, edits int) {
	t.Helper()
	original, saved := data, bytes.Clone(data)
	model, doc := decodeModel(t, data), must(query.Parse(data))
	for range edits {
		path, value := g.path(model), json.RawMessage(g.value(g.IntN(3)))
		if len(path) == 0 && g.IntN(8) > 0 {
			continue
		}
		remove := len(path) > 0 && g.IntN(2) == 0
		want, wantErr := modelEdit(model, path, decodeModel(t, value), remove)
		var got []byte
		var err, docErr error
		if remove {
			got, err = query.Delete(data, path...)
			docErr = doc.Delete(path...)
		} else {
			got, err = query.Set(data, value, path...)
			docErr = doc.Set(value, path...)
		}
		if cause(err) != wantErr || message(docErr) != message(err) {
			t.Fatalf("%q in %s (delete: %v): got errors %v and %v, want %v", path, data, remove, err, docErr, wantErr)
		}
		if err == nil {
			if !reflect.DeepEqual(decodeModel(t, got), want) {
				t.Fatalf("%q in %s (delete: %v): got %s, want %v", path, data, remove, got, want)
			}
			data, model = got, want
		}
		if !bytes.Equal(doc.Bytes(), data) {
			t.Fatalf("%q (delete: %v): the Document has %q, want %q", path, remove, doc.Bytes(), data)
		}
		path = g.path(model)
		checkSame(t, doc.Get(path...), query.Get(data, path...))
	}
	checkValue(t, doc.Get(), model, nil)
	if !bytes.Equal(original, saved) {
		t.Fatal("an edit changed its input")
	}
}

// checkMalformed holds every function to its promises on a damaged document.
func checkMalformed(t *testing.T, data []byte, paths ...[]any) {
	t.Helper()
	if _, err := query.Parse(data); cause(err) != errMalformed {
		t.Fatalf("Parse(%q): got error %v", data, err)
	}
	check := func(v query.Value) {
		if err := v.Err(); err == nil {
			checkValue(t, v, decodeModel(t, v.Raw()), nil)
		} else if cause(err) == err {
			t.Fatalf("%q: unexplained error %v", data, err)
		}
	}
	for _, path := range paths {
		check(query.Get(data, path...))
		set, setErr := query.Set(data, 1, path...)
		deleted, deleteErr := query.Delete(data, path...)
		if (set == nil) == (setErr == nil) || (deleted == nil) == (deleteErr == nil) {
			t.Fatalf("%q in %q: an edit must give a result or an error", path, data)
		}
	}
	answers := make([]int, len(paths)+1)
	for id, v := range must(query.Compile(append(paths, []any{query.Each, "a"})...)).All(data) {
		check(v)
		answers[id]++
	}
	if slices.ContainsFunc(answers[:len(paths)], func(n int) bool { return n != 1 }) {
		t.Fatalf("%q in %q: answered %v times", paths, data, answers)
	}
}

func TestReadsMatchTheModel(t *testing.T) {
	for seed := range uint64(500) {
		g := newGenerator(seed)
		checkReads(t, g.document(), g)
	}
}

func TestEditsMatchTheModel(t *testing.T) {
	for seed := range uint64(150) {
		g := newGenerator(seed)
		checkEdits(t, g.document(), g, 25)
	}
}

func TestDamagedDocuments(t *testing.T) {
	region := guard.New(t, 1<<20)
	for seed := range uint64(300) {
		g := newGenerator(seed)
		valid := g.document()
		model := decodeModel(t, valid)
		for range 10 {
			data, i := bytes.Clone(valid), g.IntN(len(valid))
			switch g.IntN(3) {
			case 0:
				data = data[:i]
			case 1:
				data = slices.Delete(data, i, i+1)
			default:
				data[i] = pick(g, []byte(`"\{}[],:x`)...)
			}
			if !std.Valid(data) {
				place := pick(g, region.AtStart, region.AtEnd)
				checkMalformed(t, place(data), g.path(model), g.path(model), g.path(model))
			}
		}
	}
}

func addFuzzSeeds(f *testing.F) {
	for seed := range uint64(8) {
		f.Add([]byte(newGenerator(seed).value(2)), seed)
	}
	f.Add([]byte(`{"a":[1,{"a":2,"\u0061":3}],"b":"`), uint64(0))
}

// The model takes time quadratic in the depth, so fuzz inputs are kept short.
const longestFuzzInput = 2000

func FuzzRead(f *testing.F) {
	addFuzzSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		data = data[:min(len(data), longestFuzzInput)]
		if g := newGenerator(seed); std.Valid(data) {
			checkReads(t, data, g)
		} else {
			checkMalformed(t, data, []any{"a"}, []any{g.key(), g.IntN(3)}, []any{g.IntN(3), g.key()}, []any{query.End})
		}
	})
}

func FuzzEdit(f *testing.F) {
	addFuzzSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		if len(data) <= longestFuzzInput && std.Valid(data) {
			checkEdits(t, data, newGenerator(seed), 8)
		}
	})
}
