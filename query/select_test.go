package query_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/saker-go/json/query"
)

func TestSelect(t *testing.T) {
	const items = `[{"n":1,"s":"pear"},{"n":2.0,"s":"fig","t":[1,{"a":null}]},{"s":"é\n"},7]`
	for _, c := range []struct{ data, selector, want string }{
		{"\uFEFF 1 ", `$`, `[1]`},
		{`{"a":1,"a":2,"\u00e9'":3}`, `$['a', "é'", 'é\'', *]`, `[1 3 3 1 2 3]`},
		{`{"😀":1}`, `$["\uD83D\ude00"]`, `[1]`},
		{`[0,1,2,3,4]`, `$[-1, 5, -6, 1:3, ::-2, 3:1:-1, ::0, -2:]`, `[4 1 2 4 2 0 3 2 3 4]`},
		{`{"x":{"a":1},"a":2,"y":[{"a":3}]}`, `$..a`, `[2 1 3]`},
		{`{"a":[1],"b":{}}`, `$..[?@ == $ || length($) == length(@) || @ == 1]`, `[1]`},
		{items, `$[?@.n == 2].s`, `["fig"]`},
		{items, `$[?@.n != 2 && @.s].s`, `["pear" "é\n"]`},
		{items, `$[?!(@.n < 2 || @.s > 'g')].s`, `["fig"]`},
		{items, `$[?@.x == @.y && @.x <= @.y && !(@.x < @.y) && @ == 7]`, `[7]`},
		{items, `$[?@.t == $[1].t].n`, `[2.0]`},
		{items, `$[?length(@.s) == 2 || length(@) == 3].s`, `["fig" "é\n"]`},
		{items, `$[?count(@..*) == 2].n`, `[1]`},
		{items, `$[?value(@..a) == null].n`, `[2.0]`},
		{items, `$[?@.t[?@ == $[0].n]].s`, `["fig"]`},
		{items, `$[?match(@.s, '.e.*') || search(@.s, '\\n')].s`, `["pear" "é\n"]`},
		{items, `$[?match(@.s, '\\w+')]`, `[]`},
		{`[["ab","a."],["ab","b"],["ab","("]]`, `$[?match(@[0], @[1])][1]`, `["a."]`},
		{`[9007199254740993,9007199254740992]`, `$[?@ > 9007199254740992]`, `[9007199254740993]`},
		{`[{"a":1,"b":[2]},{"b":[2.0],"a":1},{"a":1}]`, `$[?@ == $[0]].b`, `[[2] [2.0]]`},
		{`["\uffff","😀"]`, `$[?@ > '\uffff']`, `["😀"]`},
	} {
		if got, err := query.Select([]byte(c.data), c.selector); fmt.Sprint(got) != c.want || err != nil {
			t.Errorf("%s: got %v, %v; want %s", c.selector, got, err, c.want)
		}
	}
}

func TestSelectorErrorsGiveThePosition(t *testing.T) {
	for _, marked := range []string{ // with ^ before the fault
		`^`, `^ $`, `$^ `, `$.^1`, `$.^ a`, `$..^`, `$.a^-b`, `$.é[^`, `$[^01]`, `$[^-0]`, `$[^9007199254740992]`, `$[1^.0]`, `$[0,^]`,
		`$[^'a]`, `$['^\"']`, `$["^\uD800"]`, "$['^\n']", "$.^\xff", `$[?^1]`, `$[?@.a ^= 1]`, `$[?^@.* == 1]`, `$[?@ == ^01]`, `$[?@ == ^1.]`,
		`$[?!^!@]`, `$[?!@.a ^== 1]`, `$[?(@^]`, `$[?@ == ^True]`, `$[?^length(@)]`, `$[?length(^@.*) == 1]`, `$[?count(^1) == 1]`,
		`$[?^match(@, 'a') == true]`, `$[?^match(@)]`, `$[?^size(@) == 1]`, `$[?^count (@) == 1]`, `$[?match(@, ^'a{1001}')]`,
		"$[?" + strings.Repeat("(", 100) + "^(@",
	} {
		selector := strings.Replace(marked, "^", "", 1)
		_, err := query.CompileSelector(selector)
		if e, ok := errors.AsType[*query.SelectorError](err); !ok || e.Offset != strings.Index(marked, "^") || !errors.Is(err, query.ErrPath) {
			t.Errorf("%s: got %v", marked, err)
		}
	}
}

func TestLocation(t *testing.T) {
	data := []byte(`{"a\"/~'\\\n\u000b":[0,{"":{"x":1}}]}`)
	for match, err := range must(query.CompileSelector("$..x")).All(data) {
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(match.Location, " ", match.Location.Pointer()); got != `$['a"/~\'\\\n\u000b'][1]['']['x'] /a"~1~0'\`+"\n\v/1//x" {
			t.Errorf("got %q", got)
		}
	}
}

func TestSelectOnMalformedText(t *testing.T) {
	for _, c := range [][2]string{
		{``, `$.a`}, {`nul`, `$.a`}, {`[1] 2`, `$`}, {`[1,2`, `$[*]`}, {`[1,]`, `$[*]`}, {`{"a":[1,}`, `$.a`}, {`{"b":[tru],"a":1}`, `$..a`},
		{`{/* "a":1, */ "a":2}`, `$.a`}, {`{"a": /* c */ {"b":1}}`, `$.a.b`}, {`[{"a":/**/1}]`, `$[?@.a]`}, {`[{"a":1x}]`, `$[?@.a == 1].b`},
	} {
		if got, err := query.Select([]byte(c[0]), c[1]); cause(err) != errMalformed {
			t.Errorf("%s on %s: got %v, %v", c[1], c[0], got, err)
		}
	}
}

func TestAllIsLazyAndShared(t *testing.T) {
	s := must(query.CompileSelector(`$[?@ > $[0] && !match(@, $[1])]`))
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for match, err := range s.All([]byte(`[1, "a", 2, and so on`)) {
				if err != nil || match.Value.String() != "2" {
					t.Errorf("got %v, %v", match, err)
				}
				break
			}
		})
	}
	readers.Wait()
}

func TestSelectLimits(t *testing.T) {
	nest := func(depth int, inner string) []byte {
		return []byte(strings.Repeat(`{"a":`, depth) + inner + strings.Repeat("}", depth))
	}
	// Passing over the text at every level would mean reading 40 GB, and far more steps than are allowed.
	deep := nest(9999, `["`+strings.Repeat("x", 4<<20)+`"]`)
	for selector, want := range map[string]int{`$..*`: 10000, `$..b`: 0, `$..[-1]`: 1, `$..[?@.a.a]`: 9997, `$..[?length(@) == 1]`: 9999} {
		if got, err := query.Select(deep, selector); len(got) != want || err != nil {
			t.Errorf("%s: got %d matches, %v", selector, len(got), err)
		}
	}
	for selector, data := range map[string][]byte{
		"$" + strings.Repeat(`['a','a']`, 60) + ".b": nest(60, "1"),
		"$" + strings.Repeat(`[*,*]`, 19):            nest(19, "1"),
		`$[?match(@, @)]`:                            []byte(`["a{5000}"]`),
	} {
		if _, err := query.Select(data, selector); cause(err) != query.ErrLimit {
			t.Errorf("%.30s: got %v", selector, err)
		}
	}
}

// A modelNode is a value of the model with its path.
type modelNode struct {
	value any
	path  []any
}

func (n modelNode) children() (children []modelNode) {
	switch c := n.value.(type) {
	case object:
		for _, m := range c {
			children = append(children, modelNode{m.value, append(slices.Clip(n.path), m.key)})
		}
	case array:
		for i, element := range c {
			children = append(children, modelNode{element, append(slices.Clip(n.path), i)})
		}
	}
	return children
}

func (n modelNode) withDescendants() []modelNode {
	all := []modelNode{n}
	for _, child := range n.children() {
		all = append(all, child.withDescendants()...)
	}
	return all
}

// selector returns one at random, and what it does in the model.
func (g generator) selector() (string, func(modelNode) []modelNode) {
	where := func(keep func(child modelNode, index, length int) bool) func(modelNode) []modelNode {
		return func(n modelNode) (kept []modelNode) {
			children := n.children()
			for i, child := range children {
				if keep(child, i, len(children)) {
					kept = append(kept, child)
				}
			}
			return kept
		}
	}
	isElement := func(n modelNode) bool { _, ok := n.path[len(n.path)-1].(int); return ok }
	key, a, step := asDecoded(g.key()), g.IntN(7)-3, 1+g.IntN(3)
	quoted := string(must(std.Marshal(key)))
	switch g.IntN(7) {
	case 0:
		return quoted, func(n modelNode) []modelNode {
			named := where(func(c modelNode, _, _ int) bool { return c.path[len(c.path)-1] == any(key) })(n)
			return named[:min(len(named), 1)]
		}
	case 1:
		return fmt.Sprint(a), where(func(c modelNode, i, n int) bool { return isElement(c) && (i == a || i == n+a) })
	case 2:
		return fmt.Sprintf("1:-1:%d", step), where(func(c modelNode, i, n int) bool { return isElement(c) && i > 0 && i < n-1 && (i-1)%step == 0 })
	case 3:
		return fmt.Sprintf("::-%d", step), func(n modelNode) []modelNode {
			kept := where(func(c modelNode, i, n int) bool { return isElement(c) && (n-1-i)%step == 0 })(n)
			slices.Reverse(kept)
			return kept
		}
	case 4:
		return "?@[" + quoted + "]", where(func(c modelNode, _, _ int) bool { _, err := modelGet(c.value, path{key}); return err == nil })
	case 5:
		return "?count(@..*) > 2 || @ == -15e-1", where(func(c modelNode, _, _ int) bool {
			return len(c.withDescendants()) > 3 || c.value == any(std.Number("-1.50"))
		})
	}
	return "*", modelNode.children
}

func checkSelect(t *testing.T, data []byte, g generator) {
	t.Helper()
	selector, want := "$", []modelNode{{value: decodeModel(t, data)}}
	for range 1 + g.IntN(2) {
		first, applyFirst := g.selector()
		second, applySecond := g.selector()
		dots := pick(g, "", "..")
		selector += dots + "[" + first + "," + second + "]"
		var next []modelNode
		for _, input := range want {
			visited := []modelNode{input}
			if dots != "" {
				visited = input.withDescendants()
			}
			for _, n := range visited {
				next = append(append(next, applyFirst(n)...), applySecond(n)...)
			}
		}
		want = next
	}
	var got []query.Match
	for match, err := range must(query.CompileSelector(selector)).All(data) {
		got = append(got, must(match, err))
	}
	if !slices.EqualFunc(got, want, func(m query.Match, n modelNode) bool {
		return slices.Equal(m.Location.Path(), n.path) && (len(m.Value.Raw()) > 100 || reflect.DeepEqual(decodeModel(t, m.Value.Raw()), n.value))
	}) {
		t.Fatalf("%s on %s: got %v, want %v", selector, data, got, want)
	}
}

func TestSelectMatchesTheModel(t *testing.T) {
	for seed := range uint64(400) {
		g := newGenerator(seed)
		checkSelect(t, g.document(), g)
	}
}

func FuzzSelect(f *testing.F) {
	for seed := range uint64(16) {
		g := newGenerator(seed)
		s, _ := g.selector()
		f.Add([]byte(g.value(2)), pick(g, "$", "$..")+"["+s+"]")
	}
	f.Add([]byte(`[{"a":"x","b":[1]}]`), `$[?match(@.a, '[^a-c]\\p{L}{0,2}') && !(length(@.b) <= value($..b[0]))].b[::-1]`)
	f.Fuzz(func(t *testing.T, data []byte, selector string) {
		s, err := query.CompileSelector(selector)
		if err != nil || len(data)+len(selector) > longestFuzzInput {
			return
		}
		matches := 0
		for match, err := range s.All(data) {
			matches++
			if matches > 100 || err != nil && (cause(err) == query.ErrLimit || !std.Valid(data)) {
				break
			}
			if err != nil || !std.Valid(match.Value.Raw()) {
				t.Fatalf("%s on %s: got %v, %v", selector, data, match, err)
			}
			// A normalized path selects what its steps lead to.
			again, _ := query.Select(data, match.Location.String())
			if want := query.Get(data, match.Location.Path()...); std.Valid(data) && want.Exists() && (len(again) != 1 || !bytes.Equal(again[0].Raw(), want.Raw())) {
				t.Fatalf("%v on %s: got %v, want %v", match.Location, data, again, want)
			}
		}
	})
}
