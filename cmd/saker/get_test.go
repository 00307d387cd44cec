package main

import (
	"bytes"
	std "encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/saker-go/json/query"
)

const logText = `{"level":"info","n":1}
 {"level": "error", "n": 2.50, "order": {"id": 9007199254740993, "note": "\u00e9"}}
{"n":3,"max":2,"tags":[1,5]}
`

func TestGetChoosesRecords(t *testing.T) {
	for _, tt := range []struct {
		name           string
		args           []string
		stdin          string
		stdout, stderr string
		status         int
	}{
		{"pointer", []string{"-where", `@.level == "error"`, "/order/id"}, logText, "9007199254740993\n", "", 0},
		{"whole line", []string{"-lines", "-where", "@.order", ""}, logText,
			`{"level":"error","n":2.50,"order":{"id":9007199254740993,"note":"\u00e9"}}` + "\n", "", 0},
		{"whole document", []string{"-where", " @.n == 1 ", ""}, logText, "{\n  \"level\": \"info\",\n  \"n\": 1\n}\n", "", 0},
		{"selector", []string{"-lines", "-r", "$.order.*", "-where", "@.n > 1"}, logText, "9007199254740993\né\n", "", 0},
		{"$ is the record", []string{"-where", "@.tags[?@ > $.max] || $.n == 1", "/n"}, logText, "1\n3\n", "", 0},
		{"each condition counts", []string{"-where", "@.n > 1", "-where", "@.level", "/n"}, logText, "2.50\n", "", 0},
		{"scalars", []string{"-lines", "-where", "@ > 1", ""}, "1\n 2 \n\"3\"\n", "2\n", "", 0},
		{"comments", []string{"-jsonc", "-where", "@.a", "/a"}, "{\"a\":1,} // one\n{}", "1\n", "", 0},
		{"none passes", []string{"-where", "@.n > 9", ""}, logText, "", "", 0},
		{"missing value", []string{"-lines", "-where", "@.n > 1", "/max"}, logText, "2\n", "<stdin>:2:1: path \"/max\" not found\n", 1},
		{"bad line that does not pass", []string{"-lines", "-where", "@.a == 1", "/a"}, "{\"a\":2,\"b\":x}\n\n{\"a\":1}", "1\n", "<stdin>:1:12: /b: invalid", 1},
		{"bad condition", []string{"-where", `@.é = 1`, ""}, "", "", `invalid condition "@.é = 1": column 5: write ==`, 2},
		{"text after the condition", []string{"-where", "@.a][?@.b", ""}, "", "", "column 4: expected &&, || or the end", 2},
		{"empty condition", []string{"-where", "", ""}, "", "", "column 1", 2},

		{"filter meant for lines", []string{"-lines", `$[?@.level == "error"]`}, logText, "", "-where is what chooses records", 0},
		{"filter meant for documents", []string{`$[?@.level == "error"].n`}, logText, "", "-where is what chooses records", 0},
		{"filter that matches a member", []string{"$[?@.id].id"}, logText, "9007199254740993\n", "", 0},
		{"filter on arrays", []string{"-lines", "$[?@ > 5]"}, "[1]\n[2]\n", "", "", 0},
		{"filter on one object", []string{"$[?@ > 5]"}, `{"a":1}`, "", "", 0},
		{"condition meant for elements", []string{"-where", "@.a", ""}, `[{"a":1}]`, "", "tests the elements of an array", 0},
		{"pattern in a selector", []string{`$[?@[?match(@, "\\d")]]`}, `[["1"]]`, "", `the pattern "\\d" is not an I-Regexp`, 0},
		{"pattern in a condition", []string{"-where", "!search(@, '(?i)a')", ""}, `"a"`, "\"a\"\n", `the pattern "(?i)a" is not an I-Regexp`, 0},
		{"good pattern", []string{"$[?match(@, '[0-9]')]"}, `["a"]`, "", "", 0},

		{"stream that is cut in a number", []string{"$[*]"}, "[1,23", "1\n", "<stdin>:1:6: /1: unexpected end", 1},
		{"fault after the array", []string{"$.a[0:1]"}, `{"a":[1,2],"b":}`, "1\n", "<stdin>:1:16: /b: invalid", 1},
		{"element that is not UTF-8", []string{"$.a[*].b"}, "{\"a\":[{\"b\":1},\n{\"c\":\"\xe9\"}]}", "1\n", "<stdin>:2:7: /a/1/c: the text is not UTF-8", 1},
		{"key that is not UTF-8", []string{"$.é[*]"}, "{\"\xe9\":[1]}", "", "the text is not UTF-8", 1},
		{"refused element", []string{"$[?match(@, @)]"}, `["a{9999}","a"] ["b"]`, "\"b\"\n", "<stdin>:1:1: limit exceeded", 1},
	} {
		stdout, stderr, status := saker(tt.stdin, append([]string{"get"}, tt.args...)...)
		if stdout != tt.stdout || status != tt.status || !strings.Contains(stderr, tt.stderr) || strings.Count(stderr, "\n") != min(len(tt.stderr), 1) {
			t.Errorf("%s: got %q, %q, %d", tt.name, stdout, stderr, status)
		}
	}
}

func TestWhichSelectorsStream(t *testing.T) {
	for want, selectors := range map[bool][]string{
		true:  {"$[*]", "$.a[0]['?'].*..b", "$.a[1:9:2]", "$[:]", "$.a [ ?@.b == '$' ] [-1]", "$[*][0,1]"},
		false: {"$", "$.a[0]", "$..a[*]", "$.a[-1][*]", "$[-2:]", "$[:-1]", "$[::-1]", "$[::0]", "$[*,0]", "$[?@ == $[0]]", "$[*][?@[?$.a]]"},
	} {
		for _, text := range selectors {
			if s, err := compileSelector(text); err != nil || (s.split != nil) != want {
				t.Errorf("%s: want streaming to be %v; %v", text, want, err)
			}
		}
	}
}

func TestSelectorHoldsOneElement(t *testing.T) {
	records := strings.Repeat(`{"id":1,"price":50,"text":"`+strings.Repeat("x", 1000)+`"},`, 1000)
	var pieces []io.Reader
	for _, start := range []string{`{"other":[`, `0],"items":[`} {
		pieces = append(pieces, strings.NewReader(start))
		for range 8 {
			pieces = append(pieces, strings.NewReader(records))
		}
	}
	src := io.MultiReader(append(pieces, strings.NewReader(`{"id":2,"price":5}]}`))...)
	var out strings.Builder
	before := allocatedSoFar()
	run([]string{"get", "$.items[?@.price < 10].id"}, src, &out, &out)
	if used := allocatedSoFar() - before; out.String() != "2\n" || used > 4<<20 {
		t.Errorf("got %q after allocating %d bytes", &out, used)
	}
}

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// randomValue has few distinct keys, so that selectors often match and keys repeat.
func randomValue(r *rand.Rand, depth int) string {
	if r.IntN(5) >= depth+1 {
		return pick(r, "0", "1", "1.0", "2e0", "-3", `"a"`, `"\u0061"`, `"é]"`, "true", "null", "[]", "{}")
	}
	brackets := pick(r, "[]", "{}")
	items := make([]string, r.IntN(6))
	for i := range items {
		if brackets == "{}" {
			items[i] = pick(r, `"a":`, `"b" : `, `"\u0061":`, `"0":`, `"":`)
		}
		items[i] += randomValue(r, depth-1) + pick(r, "", "", " ", "\r\n")
	}
	return brackets[:1] + strings.Join(items, ",") + brackets[1:]
}

func randomCondition(r *rand.Rand) string {
	return pick(r, "@.a", "!@[0]", "@ > 0", "@.a == @.b", "@ == 'a' || @[-1] == 1", "length(@) >= 2", "count(@..*) > 2",
		"search(@, '[?a]')", "@[?@ == 1]", "@ == $[0]", "@[?$.b]")
}

func randomSelector(r *rand.Rand) string {
	selector := "$"
	for range r.IntN(3) {
		selector += pick(r, ".a", ".b", "[0]", "[1]", "['0']", "['']")
	}
	for range 1 + r.IntN(2) {
		slice := fmt.Sprintf("[%s:%s:%s]", pick(r, "", "1", "2", "-2"), pick(r, "", "0", "4", "-1"), pick(r, "", "", "2", "-1"))
		selector += pick(r, "[*]", ".*", slice, slice, "[?"+randomCondition(r)+"]", " [ ? "+randomCondition(r)+" ]", ".a", "[0]", "[-1]", "..a", "[0,'a']")
	}
	return selector
}

// selected is what get should print for one document.
func selected(t *testing.T, document, selector string) string {
	t.Helper()
	values, err := query.Select([]byte(document), selector)
	var out bytes.Buffer
	for i := 0; i < len(values) && err == nil; i++ {
		err = std.Indent(&out, values[i].Raw(), "", defaultIndent)
		out.WriteByte('\n')
	}
	if err != nil {
		t.Fatalf("%s on %s: %v", selector, document, err)
	}
	return out.String()
}

func TestGetPrintsWhatSelectReturns(t *testing.T) {
	r, streamedMatches := rand.New(rand.NewPCG(1, 26)), 0
	for range 3000 {
		selector, first, second := randomSelector(r), randomValue(r, 4), randomValue(r, 4)
		want := selected(t, first, selector) + selected(t, second, selector)
		src := io.Reader(strings.NewReader(first + "\n" + second))
		if r.IntN(4) == 0 {
			src = iotest.OneByteReader(src)
		}
		var got strings.Builder
		if status := run([]string{"get", selector}, src, &got, io.Discard); status != exitOK || got.String() != want {
			t.Fatalf("%s on %s\n%s\ngot %d, %q\nwant %q", selector, first, second, status, &got, want)
		}
		if s, _ := compileSelector(selector); s.split != nil && want != "" {
			streamedMatches++
		}
	}
	if streamedMatches < 300 {
		t.Errorf("only %d selectors streamed and matched", streamedMatches)
	}
}

func TestWherePassesWhatAFilterSelects(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 26))
	for range 300 {
		condition, records := randomCondition(r), []string{randomValue(r, 3), randomValue(r, 2), randomValue(r, 1)}
		if strings.Contains(condition, "$") { // it would be the array in the selector below
			continue
		}
		want := selected(t, "["+strings.Join(records, ",")+"]", "$[?"+condition+"]")
		if got, _, status := saker(strings.Join(records, "\n"), "get", "-where", condition, ""); status != exitOK || got != want {
			t.Fatalf("%s on %q\ngot %d, %q\nwant %q", condition, records, status, got, want)
		}
	}
}

// FuzzStreamedSelector wants any text to be refused, or to give what the whole selector does.
func FuzzStreamedSelector(f *testing.F) {
	f.Add("$.a[?@.b > 1].c", `{"a":[{"b":2,"c":[3]}],"a":[]}`)
	f.Add("$[0][1::2]..*", `[[0,{"x":1},2]]`)
	f.Fuzz(func(t *testing.T, selector, document string) {
		if !strings.HasPrefix(selector, "$") {
			return
		}
		got, _, status := saker(document, "get", selector)
		_, compileErr := query.CompileSelector(selector)
		if (compileErr != nil) != (status == exitBadUsage) {
			t.Fatalf("status %d, but compiling gives %v", status, compileErr)
		}
		if _, err := query.Select([]byte(document), selector); err == nil && status == exitOK && std.Valid([]byte(document)) {
			if want := selected(t, document, selector); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}
