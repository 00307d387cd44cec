package query_test

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/query"
)

func TestCommentsStayWhereTheyAre(t *testing.T) {
	const three = `{ // head|  // about a|  "a": 1, // one|  // about b|  "b": 2, /* two */|  "c": 3 // three|  // end|}`
	op := func(name, path, rest string) string { return fmt.Sprintf(`[{"op":%q,"path":%q%s}]`, name, path, rest) }
	add := func(path string) string { return op("add", path, `,"value":7`) }
	remove := func(path string) string { return op("remove", path, "") }
	for _, c := range []struct{ name, data, patch, want string }{
		{"replace", three, add("/a"), strings.Replace(three, "1", "7", 1)},
		{"append", three, add("/d"), strings.Replace(three, `3 // three`, `3, // three|  "d": 7`, 1)},
		{"delete first", three, remove("/a"), `{ // head|  // about a|  // one|  // about b|  "b": 2, /* two */|  "c": 3 // three|  // end|}`},
		{"delete middle", three, remove("/b"), `{ // head|  // about a|  "a": 1, // one|  // about b|  /* two */|  "c": 3 // three|  // end|}`},
		{"delete last", three, remove("/c"), `{ // head|  // about a|  "a": 1, // one|  // about b|  "b": 2 /* two */|  // three|  // end|}`},
		{"around the colon", `{|  "a" /* 1 */ : /* 2 */ [/* inside */],|  "b": 2|}`, remove("/a"), `{|  /* 1 */ /* 2 */|  "b": 2|}`},
		{"rename", `{|  // about a|  "a": 1,|  "b": 2|}`, op("move", "/z", `,"from":"/a"`), `{|  // about a|  "b": 2,|  "z": 1|}`},
		{"rename the last", `{|  "a": 1,|  // about b|  "b": 2|}`, op("move", "/z", `,"from":"/b"`), `{|  "a": 1,|  // about b|  "z": 2|}`},
		{"rename the only", `{|    // about a|    "a": 1|}`, op("move", "/z", `,"from":"/a"`), `{|    // about a|    "z": 1|}`},
		{"move down", `{|  // about a|  "a": [|    1 // one|  ],|  "b": {}|}`, op("move", "/b/a", `,"from":"/a"`),
			`{|  // about a|  "b": {|    "a": [|      1 // one|    ]|  }|}`},
		{"insert", `[|  // one|  1|]`, add("/0"), `[|  7,|  // one|  1|]`},
		{"heading", `[|  1,||  // Section||  2,|  3|]`, remove("/1"), `[|  1,||  // Section||  3|]`},
		{"commented-out member", `{|  // "old": 0,|  // about a|  "a": 1,|  "b": 2|}`, remove("/a"), `{|  // "old": 0,|  // about a|  "b": 2|}`},
		{"in a line", `[1 /* one */, /* two */ 2, 3]`, remove("/1"), `[1 /* one */, /* two */ 3]`},
		{"end of a line", `[1 /* one */]`, add("/-"), `[1 /* one */,7]`},
		{"bracket after a comment", `[1, // one|2]`, remove("/1"), `[1 // one|]`},
		{"trailing comma", `[|  1,|]`, add("/-"), `[|  1,|  7,|]`},
		{"trailing comma of the only item", `[1,]`, remove("/0"), `[]`},
		{"only comments", `{|  // nothing|}`, add("/a"), `{|  "a": 7|  // nothing|}`},
		{"the comment's indent", "{|\t// nothing|}", add("/a"), "{|\t\"a\": 7|\t// nothing|}"},
		{"comment beside the bracket", `[|  [/* none */]|]`, add("/0/-"), `[|  [/* none */|    7|  ]|]`},
		{"comment after a trailing comma", `[1, /* one */]`, add("/-"), `[1, /* one */7,]`},
		{"no value", `// none|`, add("/a"), `// none|{|  "a": 7|}|`},
		{"no value or final line break", `// none|/* yet */`, `{"a":[7]}`, `// none|/* yet */|{|  "a": [|    7|  ]|}|`},
		{"no value, replaced", `// none|`, op("add", "", `,"value":{}`), `// none|{}|`},
		{"no value and no change", `// none`, `{"a":null}`, `// none`},
		{"around the root", `// top|1 // end`, add(""), `// top|7 // end`},
		{"merge", three, `{"b":null,"a":{"x":1}}`, `{ // head|  // about a|  "a": {|    "x": 1|  }, // one|  // about b|  /* two */|  "c": 3 // three|  // end|}`},
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			if newline == "\r" && c.name == "move down" { // such lines are not shifted
				continue
			}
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
	for _, bad := range []string{"", " \n", "/* open", "[1 /* open", "[,]", "[1,,]", "# c\n1"} {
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
			s += g.space() + fmt.Sprintf(pick(g, "/*#%d#*/", "// #%d# ] \"\n", "// \"#%d#\": true,\r\n", "/* #%d#\n// é*/", "//#%d#\n\n"), n)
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
	}
}

func TestJSONCEditsMatchPlainOnes(t *testing.T) {
	for seed := range uint64(120) {
		g := newGenerator(seed)
		checkJSONC(t, g.commented(g.value(3)), g)
	}
}

// landmarks matches the numbered comments and the numbers in a text.
var landmarks = regexp.MustCompile(`#\d+#|\b\d+\b`)

// TestEditsKeepOtherComments gives every comment and every scalar a number of its own. An
// edit must leave all of them in their order, but for those inside the old value.
func TestEditsKeepOtherComments(t *testing.T) {
	for seed := range uint64(300) {
		g, serial := newGenerator(seed), 0
		var value func(depth int) string
		value = func(depth int) string {
			if depth == 0 || depth < 3 && g.IntN(3) == 0 {
				serial++
				return fmt.Sprint(serial)
			}
			items, isObject := make([]string, g.IntN(5)), g.IntN(2) == 0
			for i := range items {
				items[i] = value(depth - 1)
				if isObject {
					items[i] = fmt.Sprintf(`"k%d":%s`, i, items[i])
				}
			}
			if isObject {
				return "{" + strings.Join(items, ",") + "}"
			}
			return "[" + strings.Join(items, ",") + "]"
		}
		doc := must(query.ParseJSONC(g.commented(value(3))))
		for range 12 {
			checkCommentsKept(t, doc, g)
		}
	}
}

// checkCommentsKept makes one edit at random. What it adds has no landmarks.
func checkCommentsKept(t *testing.T, doc *query.Document, g generator) {
	t.Helper()
	before := doc.Bytes()
	plain := jsonc.Blank(before)
	var items []query.Match
	for match, err := range must(query.CompileSelector("$..*")).All(plain) {
		items = append(items, must(match, err))
	}
	if len(items) == 0 {
		return
	}
	item := pick(g, items...)
	old, pointer := item.Value.Raw(), item.Location.Pointer()
	// old is a part of plain, where every token has the same position as in before.
	start := 0
	for &plain[start] != &old[0] {
		start++
	}
	want := landmarks.FindAllString(string(before[:start])+" "+string(before[start+len(old):]), -1)
	var moved []string
	patch := func(format string, args ...any) error { return doc.Patch(fmt.Appendf(nil, "["+format+"]", args...)) }
	var err error
	switch edit := g.IntN(6); {
	case edit == 0:
		err = doc.Set([]bool{true}, item.Location.Path()...)
	case edit == 1 && old[0] == '[':
		want = landmarks.FindAllString(string(before), -1)
		err = patch(`{"op":"add","path":"%s/%d","value":{"a":true}}`, pointer, g.IntN(1+must(item.Value.Len())))
	case edit == 1 && old[0] == '{' && !item.Value.Get("new").Exists():
		want = landmarks.FindAllString(string(before), -1)
		err = doc.Set(true, append(item.Location.Path(), "new")...)
	case edit == 2 && !doc.Get("-").Exists():
		moved = landmarks.FindAllString(string(before[start:start+len(old)]), -1)
		err = patch(`{"op":"move","from":%q,"path":"/-"}`, pointer)
	case edit == 3:
		if patch(`{"op":"remove","path":%q},{"op":"test","path":"","value":0}`, pointer) == nil || !bytes.Equal(doc.Bytes(), before) {
			t.Fatalf("a refused patch at %s turned\n%s\ninto\n%s", pointer, before, doc.Bytes())
		}
		return
	default:
		err = doc.Delete(item.Location.Path()...)
	}
	after := doc.Bytes()
	got := landmarks.FindAllString(string(after), -1)
	if len(moved) > 0 {
		at := max(slices.Index(got, moved[0]), 0)
		want = slices.Insert(want, min(at, len(want)), moved...)
	}
	if err != nil || !slices.Equal(got, want) || !json.Valid(jsonc.Blank(after)) {
		t.Fatalf("an edit at %s turned\n%s\ninto\n%s\nerror %v", pointer, before, after, err)
	}
}

func FuzzParseJSONC(f *testing.F) {
	for seed := range uint64(8) {
		g := newGenerator(seed)
		f.Add(g.commented(g.value(2)), seed)
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		data = bytes.TrimPrefix(data[:min(len(data), longestFuzzInput)], []byte("\uFEFF"))
		if _, err := query.ParseJSONC(data); err == nil && json.Valid(jsonc.Blank(data)) {
			checkJSONC(t, data, newGenerator(seed))
		}
	})
}
