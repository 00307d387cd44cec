package query_test

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/query"
)

func TestCommentsStayWithTheirItems(t *testing.T) {
	const three = `{ // head|  // about a|  "a": 1, // one|  // about b|  "b": 2, /* two */|  "c": 3 // three|  // end|}`
	op := func(name, path, rest string) string { return fmt.Sprintf(`[{"op":%q,"path":%q%s}]`, name, path, rest) }
	add := func(path string) string { return op("add", path, `,"value":7`) }
	remove := func(path string) string { return op("remove", path, "") }
	for _, c := range []struct{ name, data, patch, want string }{
		{"replace", three, add("/a"), strings.Replace(three, "1", "7", 1)},
		{"append", three, add("/d"), strings.Replace(three, `3 // three`, `3, // three|  "d": 7`, 1)},
		{"delete first", three, remove("/a"), `{ // head|  // about b|  "b": 2, /* two */|  "c": 3 // three|  // end|}`},
		{"delete middle", three, remove("/b"), `{ // head|  // about a|  "a": 1, // one|  "c": 3 // three|  // end|}`},
		{"delete last", three, remove("/c"), `{ // head|  // about a|  "a": 1, // one|  // about b|  "b": 2 /* two */|  // end|}`},
		{"rename", three, op("move", "/z", `,"from":"/a"`),
			`{ // head|  // about b|  "b": 2, /* two */|  "c": 3, // three|  // about a|  "z": 1 // one|  // end|}`},
		{"move down", `{|  // about a|  "a": [|    1 // one|  ],|  "b": {}|}`, op("move", "/b/a", `,"from":"/a"`),
			`{|  "b": {|    // about a|    "a": [|      1 // one|    ]|  }|}`},
		{"insert", `[|  // one|  1|]`, add("/0"), `[|  7,|  // one|  1|]`},
		{"heading", `[|  1,||  // Section||  // two|  2,|  3|]`, remove("/1"), `[|  1,||  // Section||  3|]`},
		{"commented-out member", `{|  // "old": 0,|  // about a|  "a": 1,|  "b": 2|}`, remove("/a"), `{|  // "old": 0,|  "b": 2|}`},
		{"in a line", `[1 /* one */, /* two */ 2, 3]`, remove("/1"), `[1 /* one */, 3]`},
		{"end of a line", `[1 /* one */]`, add("/-"), `[1 /* one */,7]`},
		{"bracket after a comment", `[1, // one|2]`, remove("/1"), `[1 // one|]`},
		{"trailing comma", `[|  1,|]`, add("/-"), `[|  1,|  7,|]`},
		{"trailing comma of the only item", `[1,]`, remove("/0"), `[]`},
		{"only comments", `{|  // nothing|}`, add("/a"), `{|  "a": 7|  // nothing|}`},
		{"around the root", `// top|1 // end`, add(""), `// top|7 // end`},
		{"merge", three, `{"b":null,"a":{"x":1}}`, `{ // head|  // about a|  "a": {|    "x": 1|  }, // one|  "c": 3 // three|  // end|}`},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			doc := must(query.ParseJSONC([]byte(strings.ReplaceAll(c.data, "|", newline))))
			apply := doc.Patch
			if c.patch[0] == '{' {
				apply = doc.MergePatch
			}
			must(0, apply([]byte(c.patch)))
			if got := strings.ReplaceAll(string(doc.Bytes()), newline, "|"); got != c.want {
				t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
			}
		}
	}
}

func TestValuesOfJSONCArePlainJSON(t *testing.T) {
	doc := must(query.ParseJSONC([]byte("{\"a\": [1, /* é */ 2,], \"b\": [1, \"//\"]} // end")))
	if got := fmt.Sprint(doc.Get("a"), doc.Get("b"), doc.Get("c")); got != `[1,2] [1, "//"] <query: step 1 (key "c"): not found>` {
		t.Errorf("got %s", got)
	}
	if got := must(json.Marshal(doc)); string(got) != `{"a":[1,2],"b":[1,"//"]}` {
		t.Errorf("got %s", got)
	}
	if got := must(query.Set([]byte(`[]`), doc.Get("a"), 0)); string(got) != `[[1,2]]` {
		t.Errorf("got %s", got)
	}
	must(0, doc.Set(doc.Get("a"), "b"))
	if bytes.Count(doc.Bytes(), []byte("é")) != 2 {
		t.Errorf("got %s", doc.Bytes())
	}
	for _, bad := range []string{"", "// only", "[1 /* open", "[,]", "[1,,]", "# c\n1"} {
		if _, err := query.ParseJSONC([]byte(bad)); cause(err) != errMalformed {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

var jsonToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-+.\w]+|\S`)

// commented puts numbered comments and trailing commas between the tokens of a text.
func (g generator) commented(text string) []byte {
	n, previous := 0, "["
	trivia := func() (s string) {
		for g.IntN(4) == 0 {
			n++
			s += g.space() + fmt.Sprintf(pick(g, "/*#%d#*/", "// #%d# ] \"\n", "// \"#%d#\": 1,\r\n", "/* #%d#\n// é*/", "//#%d#\n\n"), n)
		}
		return s
	}
	return []byte(jsonToken.ReplaceAllStringFunc(text, func(token string) string {
		before := trivia()
		if (token == "]" || token == "}") && previous != "[" && previous != "{" && g.IntN(3) == 0 {
			before += "," + trivia()
		}
		previous = token
		return before + token
	}) + trivia())
}

var commentNumber = regexp.MustCompile(`#\d+#`)

// checkJSONC patches a Document that has comments, and a twin without them.
func checkJSONC(t *testing.T, data []byte, g generator) {
	t.Helper()
	doc, plain := must(query.ParseJSONC(data)), jsonc.Blank(data)
	for range 8 {
		model, before := decodeModel(t, plain), doc.Bytes()
		o := g.operation(model)
		patch := must(json.Marshal([]any{o}))
		want, wantErr := query.Patch(plain, patch)
		err := doc.Patch(patch)
		got := doc.Bytes()
		if (err == nil) != (wantErr == nil) || err != nil && !bytes.Equal(got, before) {
			t.Fatalf("%s on %s: got %s, %v; want error %v", patch, before, got, err, wantErr)
		}
		if err != nil {
			continue
		}
		plain = want
		if !reflect.DeepEqual(decodeModel(t, jsonc.Blank(got)), decodeModel(t, want)) {
			t.Fatalf("%s on %s: got %s, want %s", patch, before, got, want)
		}
		checkValue(t, doc.Get(), decodeModel(t, want), nil)
		// What overwrites or deletes nothing loses no comment.
		if o.Op == "add" && strings.HasSuffix(o.Path, "/-") && !bytes.Contains(before, []byte(`"-"`)) {
			for _, number := range commentNumber.FindAll(before, -1) {
				if !bytes.Contains(got, number) {
					t.Fatalf("%s on %s lost %s: %s", patch, before, number, got)
				}
			}
		}
	}
}

func TestJSONCEditsMatchPlainOnes(t *testing.T) {
	for seed := range uint64(120) {
		g := newGenerator(seed)
		checkJSONC(t, g.commented(g.value(3)), g)
	}
}

// TestCommentsSurvive labels each member's comments with its key, and edits at random.
func TestCommentsSurvive(t *testing.T) {
	for seed := range uint64(40) {
		g, text, live := newGenerator(seed), "{", map[int]bool{}
		member := func(k int) string { return fmt.Sprintf("\n  // above %d\n  \"k%[1]d\": %[1]d, // beside %[1]d\n", k) }
		for k := range 40 {
			text, live[k] = text+strings.TrimSuffix(member(k), "\n"), true
		}
		doc := must(query.ParseJSONC([]byte(text + "\n}")))
		for range 60 {
			switch k := g.IntN(40); g.IntN(3) {
			case 0:
				must(0, doc.Set(k, fmt.Sprint("new", k)))
			case 1:
				live[k] = false
				must(0, doc.Delete(fmt.Sprint("k", k)))
			default:
				if live[k] {
					must(0, doc.Patch(fmt.Appendf(nil, `[{"op":"move","from":"/k%d","path":"/t"},{"op":"move","from":"/t","path":"/k%[1]d"}]`, k)))
				}
			}
		}
		got := string(doc.Bytes())
		for k, want := range live {
			if strings.Contains(got, member(k)) != want || strings.Contains(got, fmt.Sprintf("beside %d\n", k)) != want {
				t.Fatalf("member %d (live: %v) in %s", k, want, got)
			}
		}
	}
}

func FuzzParseJSONC(f *testing.F) {
	for seed := range uint64(8) {
		g := newGenerator(seed)
		f.Add(g.commented(g.value(2)), seed)
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		data = bytes.TrimPrefix(data[:min(len(data), longestFuzzInput)], []byte("\uFEFF"))
		if _, err := query.ParseJSONC(data); err == nil {
			checkJSONC(t, data, newGenerator(seed))
		}
	})
}
