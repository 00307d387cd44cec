package query_test

import (
	"bytes"
	std "encoding/json"
	"runtime"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/query"
)

// lines writes a text of several lines on one, with | for each line break.
func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") }

func TestNewTextFitsIn(t *testing.T) {
	type raw = json.RawMessage
	record := map[string]any{"x": []int{1, 2}}
	for _, c := range []struct {
		name, data string
		path       path
		value      any
		want       string
	}{
		{"compact", `{"a":1}`, path{"b"}, record, `{"a":1,"b":{"x":[1,2]}}`},
		{"spaced", `{"a": 1}`, path{"b"}, record, `{"a": 1, "b": {"x": [1, 2]}}`},
		{"space after colons only", `{"a": 1,"c": 1}`, path{"b"}, 2, `{"a": 1,"c": 1,"b": 2}`},
		{"space before colons", `{ "a" : 1 }`, path{"b"}, 2, `{ "a" : 1, "b" : 2 }`},
		{"space before commas", `[1 , 2]`, path{2}, 3, `[1 , 2 , 3]`},
		{"one element", `{"a": [1]}`, path{"a", 1}, 2, `{"a": [1, 2]}`},
		{"lined-up values", `{|  "a":     1|}`, path{"b"}, 2, `{|  "a":     1,|  "b": 2|}`},
		{"tabs", "{|\t\"a\": 1|}|", path{"b"}, record, "{|\t\"a\": 1,|\t\"b\": {|\t\t\"x\": [|\t\t\t1,|\t\t\t2|\t\t]|\t}|}|"},
		{"CRLF", "[\r|  1\r|]", path{query.End, "a"}, 2, "[\r|  1,\r|  {\r|    \"a\": 2\r|  }\r|]"},
		{"commas first", `[ 1|, 2|]`, path{2}, 3, `[ 1|, 2|, 3|]`},
		{"wrapped", `[|  1, 2,|  3, 4|]`, path{4}, 5, `[|  1, 2,|  3, 4, 5|]`},
		{"empty object", `{|    "a": {}|}`, path{"a", "b"}, 1, `{|    "a": {|        "b": 1|    }|}`},
		{"emptied object", `{|  "a": {|  }|}`, path{"a", "b"}, 1, `{|  "a": {|    "b": 1|  }|}`},
		{"padded empty object", `{ }`, path{"a"}, 1, `{ "a": 1 }`},
		{"a record on each line", `[|  {"x": []}|]`, path{1}, record, `[|  {"x": []},|  {"x": [1, 2]}|]`},
		{"short list stays short", `{|  "a": [1]|}`, path{"a"}, []int{1, 2}, `{|  "a": [1, 2]|}`},
		{"root", `{|   "a": 1|}|`, nil, []int{1}, `[|   1|]|`},
		{"text as spelled", `{|  "a": 1|}`, path{"a"}, raw(` { "\u0078" :1.0 } `), `{|  "a": { "\u0078" :1.0 }|}`},
		{"text's lines are shifted", "{\r|\t\"a\": 1\r|}", path{"b"}, raw(lines(`[|    [1, 2],||    3|  ]`)), "{\r|\t\"a\": 1,\r|\t\"b\": [\r|\t\t[1, 2],\r|\r|\t\t3\r|\t]\r|}"},
		{"one line stays one", `{"a":1}`, path{"a"}, raw(lines(`[|  1|]`)), `{"a":[1]}`},
		{"irregular value set again", `{"a": [1,|   2]}`, path{"a"}, raw(lines(`[1,|   2]`)), `{"a": [1,|   2]}`},
	} {
		editCase{c.name, lines(c.data), c.path, lines(c.want)}.check(t,
			func(data []byte) ([]byte, error) { return query.Set(data, c.value, c.path...) },
			func(d *query.Document) error { return d.Set(c.value, c.path...) })
	}
}

// TestIndentedDocumentsStayIndented uses encoding/json's Indent as the oracle.
func TestIndentedDocumentsStayIndented(t *testing.T) {
	for seed := range uint64(150) {
		g := newGenerator(seed)
		unit, newline := pick(g, "  ", "    ", "\t"), pick(g, "\n", "\r\n")
		indented := func(text []byte) []byte {
			var b bytes.Buffer
			must(0, std.Indent(&b, text, "", unit))
			return bytes.ReplaceAll(b.Bytes(), []byte("\n"), []byte(newline))
		}
		data := indented([]byte(`{"a":` + g.value(3) + `}`))
		for range 6 {
			var value any
			must(0, std.Unmarshal([]byte(g.value(2)), &value))
			path := g.path(decodeModel(t, data))
			got, err := query.Set(data, value, path...)
			if err != nil || len(path) == 0 {
				continue
			}
			data = indented(got)
			if !bytes.Equal(got, data) {
				t.Fatalf("setting %q gave\n%s\nwant\n%s", path, got, data)
			}
		}
	}
}

func allocatedBytes(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestEditsDoNotCopyWhatIsNearThem(t *testing.T) {
	space, comment := strings.Repeat(" ", 1<<20), "/*"+strings.Repeat("x", 1<<20)+"*/"
	for _, text := range []string{
		"[1" + space + "]", "[\n" + space + "1\n" + space + "]", "[0" + space + "," + space + "1]",
		"[1,\n" + comment + "\n]", "[" + comment + "\n\n1]", "[1" + comment + "]", "[" + comment + "]",
	} {
		doc := must(query.ParseJSONC([]byte(text)))
		used := allocatedBytes(func() {
			for range 200 {
				must(0, doc.Set(1, query.End))
				must(0, doc.Delete(0))
				must(0, doc.Delete(0))
			}
		})
		if used > 8<<20 || len(doc.Bytes()) > len(text)+100 {
			t.Errorf("%.20q: allocated %d bytes, and has %d", text, used, len(doc.Bytes()))
		}
	}
}
