package race

// The contests that read or edit a text by path.

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/buger/jsonparser"
	"github.com/bytedance/sonic"
	"github.com/minio/simdjson-go"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
	"github.com/valyala/fastjson"

	"github.com/saker-go/json/query"
)

// spell writes each step of path as a string, indexes by indexFormat.
func spell(path []any, indexFormat string) []string {
	steps := make([]string, len(path))
	for i, step := range path {
		if key, ok := step.(string); ok {
			steps[i] = key
		} else {
			steps[i] = fmt.Sprintf(indexFormat, step)
		}
	}
	return steps
}

func dotted(path []any) string { return strings.Join(spell(path, "%d"), ".") }

// locate returns the object in a decoded document that holds path's last key, and that key.
func locate(v any, path []any) (map[string]any, string) {
	for _, step := range path[:len(path)-1] {
		if key, ok := step.(string); ok {
			v = v.(map[string]any)[key]
		} else {
			v = v.([]any)[step.(int)]
		}
	}
	return v.(map[string]any), path[len(path)-1].(string)
}

func stringAt(v any, path []any) string {
	object, key := locate(v, path)
	return object[key].(string)
}

func get(d document) *Heat {
	text, dots, keys, steps := d.text(), dotted(d.path), spell(d.path, "[%d]"), spell(d.path, "%d")
	h := &Heat{Size: len(text)}
	h.add(Standard, producing(func() (string, error) {
		var v any
		err := std.Unmarshal(text, &v)
		return stringAt(v, d.path), err
	}))
	h.add(Subject, producing(func() (string, error) { return query.Get(text, d.path...).Text() }))
	h.add("sonic", producing(func() (string, error) {
		node, err := sonic.Get(text, d.path...)
		if err != nil {
			return "", err
		}
		return node.String()
	}))
	h.add("gjson", producing(func() (string, error) { return gjson.GetBytes(text, dots).Str, nil }))
	h.add("jsonparser", producing(func() (string, error) { return jsonparser.GetString(text, keys...) }))
	h.add("fastjson", producing(func() (string, error) { return fastjson.GetString(text, steps...), nil }))
	return h
}

// pathsIn returns ten paths to strings, spread over the named document.
func pathsIn(name string) [][]any {
	var paths [][]any
	under := func(parent []any, keys ...string) {
		for _, key := range keys {
			paths = append(paths, append(parent[:len(parent):len(parent)], key))
		}
	}
	switch name {
	case "course":
		under(nil, "msg")
		under([]any{"data", "courseInfos", 0}, "courseId", "gradeName", "price")
		under([]any{"data", "ext"}, "price", "sale")
		under([]any{"data", "resourceConfig"}, "bookTextDesc", "bookTextWx", "grade_id", "channels")
	case "twitter":
		for _, i := range []int{10, 50} {
			under([]any{"statuses", i}, "id_str", "text", "lang")
			under([]any{"statuses", i, "user"}, "screen_name")
		}
		under([]any{"search_metadata"}, "query", "max_id_str")
	case "citm":
		for i := range 9 {
			under([]any{"performances", 25 * i}, "venueCode")
		}
		under([]any{"venueNames"}, "PLEYEL_PLEYEL")
	}
	return paths
}

func tenPaths(d document) *Heat {
	var (
		text, paths = d.text(), pathsIn(d.name)
		decoded     = must(meaning(text))
		compiled    = must(query.Compile(paths...))
		want, found [10]string
		dots        []string
		keys        [][]string
	)
	for i, path := range paths {
		want[i], dots, keys = stringAt(decoded, path), append(dots, dotted(path)), append(keys, spell(path, "[%d]"))
	}
	h := &Heat{Size: len(text), want: &want}
	h.add(Subject, func() (_ any, err error) {
		clear(found[:])
		for i, v := range compiled.All(text) {
			found[i], err = v.Text()
			if err != nil {
				return nil, err
			}
		}
		return &found, nil
	})
	h.add("gjson", func() (any, error) {
		clear(found[:])
		for i, v := range gjson.GetManyBytes(text, dots...) {
			found[i] = v.Str
		}
		return &found, nil
	})
	h.add("jsonparser", func() (_ any, failure error) {
		clear(found[:])
		jsonparser.EachKey(text, func(i int, raw []byte, _ jsonparser.ValueType, err error) {
			if err == nil {
				found[i], err = jsonparser.ParseString(raw)
			}
			failure = errors.Join(failure, err)
		}, keys...)
		return &found, failure
	})
	return h
}

// parse indexes the whole document. The peers reuse their memory from one call
// to the next, as their authors advise. saker's Parse has no such mode.
func parse(d document) *Heat {
	text := d.text()
	h := &Heat{Size: len(text), want: must(meaning(text))}
	h.add(Subject, parsing(
		func(*query.Document) (*query.Document, error) { return query.Parse(text) },
		func(doc *query.Document) ([]byte, error) { return doc.Bytes(), nil },
	))
	var parser fastjson.Parser
	h.add("fastjson", parsing(
		func(*fastjson.Value) (*fastjson.Value, error) { return parser.ParseBytes(text) },
		func(v *fastjson.Value) ([]byte, error) { return v.MarshalTo(nil), nil },
	))
	borrow := simdjson.WithCopyStrings(false)
	h.add("simdjson", parsing(
		func(old *simdjson.ParsedJson) (*simdjson.ParsedJson, error) { return simdjson.Parse(text, old, borrow) },
		func(tape *simdjson.ParsedJson) ([]byte, error) { return new(tape.Iter()).MarshalJSON() },
	))
	return h
}

// parsing makes a job of parse, which is checked by printing what it parsed.
func parsing[T any](parse func(previous T) (T, error), format func(T) ([]byte, error)) Job {
	var parsed T
	result := deferred(func() (any, error) {
		text, err := format(parsed)
		if err != nil {
			return nil, err
		}
		return meaning(text)
	})
	return func() (_ any, err error) {
		parsed, err = parse(parsed)
		return result, err
	}
}

func set(d document) *Heat {
	// Longer than what it replaces, so that no library can write it in place.
	value := strings.Repeat("a new value ", 20)
	text, dots, keys, quoted := d.text(), dotted(d.path), spell(d.path, "[%d]"), must(std.Marshal(value))
	h := &Heat{Size: len(text), want: must(meaning(text)), byMeaning: true}
	object, key := locate(h.want, d.path)
	object[key] = value
	h.add(Subject, producing(func() ([]byte, error) { return query.Set(text, value, d.path...) }))
	h.add("sjson", producing(func() ([]byte, error) { return sjson.SetBytes(text, dots, value) }))
	h.add("jsonparser", producing(func() ([]byte, error) { return jsonparser.Set(text, quoted, keys...) }))
	return h.leaving(text)
}

func remove(d document) *Heat {
	text, dots, keys := d.text(), dotted(d.path), spell(d.path, "[%d]")
	h := &Heat{Size: len(text), want: must(meaning(text)), byMeaning: true}
	object, key := locate(h.want, d.path)
	delete(object, key)
	h.add(Subject, producing(func() ([]byte, error) { return query.Delete(text, d.path...) }))
	h.add("sjson", producing(func() ([]byte, error) { return sjson.DeleteBytes(text, dots) }))
	h.add("jsonparser", producing(func() ([]byte, error) { return jsonparser.Delete(text, keys...), nil }))
	return h.leaving(text)
}

// leaving makes sure that no entry edited the shared input, which would change the work.
func (h *Heat) leaving(input []byte) *Heat {
	original := bytes.Clone(input)
	h.cleanups = append(h.cleanups, func() {
		if !bytes.Equal(input, original) {
			check(errors.New("a library changed its input"))
		}
	})
	return h
}
