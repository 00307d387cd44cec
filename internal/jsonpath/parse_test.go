package jsonpath

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/quote"
)

// spell writes q in a canonical form, which shows how it was parsed and parses to the same again.
func spell(q *Query) string {
	text := "@"
	if q.Absolute {
		text = "$"
	}
	for _, segment := range q.Segments {
		if segment.Descendant {
			text += ".."
		}
		var selectors []string
		for _, s := range segment.Selectors {
			selectors = append(selectors, spellSelector(s))
		}
		text += "[" + strings.Join(selectors, ",") + "]"
	}
	return text
}

func spellSelector(s Selector) string {
	switch s.Kind {
	case Name:
		return string(quote.Append(nil, s.Name, 0))
	case Wildcard:
		return "*"
	case Index:
		return fmt.Sprint(s.Index)
	case Slice:
		return fmt.Sprintf("%d:%d:%d", s.Start, s.End, s.Step)
	}
	return "?" + spellExpr(s.Filter)
}

func spellExpr(e *Expr) string {
	var args []string
	for _, arg := range e.Args {
		args = append(args, spellExpr(arg))
	}
	if operator, ok := map[Op]string{Or: " || ", And: " && ", Equal: " == ", Less: " < ", LessOrEqual: " <= "}[e.Op]; ok {
		return "(" + strings.Join(args, operator) + ")"
	}
	switch e.Op {
	case Literal:
		return string(e.Text)
	case Exists:
		return spell(e.Query)
	case Value, Count:
		args = []string{spell(e.Query)}
	}
	name := map[Op]string{Not: "!", Match: "match", Search: "search", Value: "value", Count: "count", Length: "length"}[e.Op]
	return name + "(" + strings.Join(args, ", ") + ")"
}

func mustParse(t *testing.T, text string) *Query {
	t.Helper()
	q, fault := Parse(text)
	if fault != nil {
		t.Fatalf("%.80s: %+v", text, fault)
	}
	return q
}

var parseCases = []struct{ name, text, want string }{
	{"root", `$`, `$`},
	{"dots", `$.a.é_1.*`, `$["a"]["é_1"][*]`},
	{"descendants", `$..a..*..[0]`, `$..["a"]..[*]..[0]`},
	{"white space", "$ .a\n[ 0 ,\t-1 ]", `$["a"][0,-1]`},
	{"either quotes", `$['"\'', "'\""]`, `$["\"'","'\""]`},
	{"escapes", `$['\u00e9\uD83D\ude00\/\t']`, `$["é😀/\t"]`},
	{"slice", `$[1 : 5 : 2]`, `$[1:5:2]`},
	{"slice without bounds", `$[:]`, `$[0:9007199254740991:1]`},
	{"backward slice without bounds", `$[::-1]`, `$[9007199254740991:-9007199254740991:-1]`},
	{"existence", `$[?@.a, ?!$.b]`, `$[?@["a"],?!($["b"])]`},
	{"and before or", `$[?@.a || @.b && @.c || @.d]`, `$[?(@["a"] || (@["b"] && @["c"]) || @["d"])]`},
	{"parentheses", `$[?!(@.a || @.b) && ((@.c))]`, `$[?(!((@["a"] || @["b"])) && @["c"])]`},
	{"not equal", `$[?@ != 'a']`, `$[?!((value(@) == "a"))]`},
	{"greater", `$[?@ > -0.5e1, ?1 >= 2]`, `$[?(-0.5e1 < value(@)),?(2 <= 1)]`},
	{"words", `$[?true == null]`, `$[?(true == null)]`},
	{"functions", `$[?length(value(@..a)) == count( @.* )]`, `$[?(length(value(@..["a"])) == count(@[*]))]`},
	{"patterns", `$[?match(@, 'a') || !search('a', @.p)]`, `$[?(match(value(@), "a") || !(search("a", value(@["p"]))))]`},
}

func TestParse(t *testing.T) {
	for _, c := range parseCases {
		if got := spell(mustParse(t, c.text)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	large := `match(@, '(a{90}){100}') || `
	for _, c := range []struct{ before, after, message string }{ // the fault is between before and after
		{``, `.a`, "expected $"},
		{`$`, ` `, "expected . or ["},
		{`$.`, "\xff", "invalid UTF-8"},
		{`$.`, `0`, "[0] for an index"},
		{`$.a`, `-b`, "hyphen"},
		{`$[0`, ``, "expected , or ], found the end"},
		{`$[`, `-0]`, "0 has no sign"},
		{`$[`, `9007199254740992]`, "must lie within"},
		{`$[`, `'a]`, "not closed"},
		{`$['`, `\d']`, "invalid escape"},
		{`$['`, `\uDC00']`, "surrogate"},
		{`$[?`, `1]`, "not a condition"},
		{`$[?@ `, `= 1]`, "write =="},
		{`$[?@ == `, `1.]`, "invalid number"},
		{`$[?`, `@..a == 1]`, "single names and indexes"},
		{`$[?`, `@[ 0] == 1]`, "space inside its brackets"},
		{`$[?`, `match(@, 'a') == true]`, "conditions, not values"},
		{`$[?count(`, `1) == 1]`, "expected a query"},
		{`$[?`, `size(@) == 1]`, "unknown function"},
		{`$[?`, `search(@)]`, "takes 2 arguments, not 1"},
		{`$[?match(@, `, `'(a{200}){200}')]`, "nested repeats multiply"},
		{`$[?` + strings.Repeat(large, 10) + `match(@, `, `'(a{90}){100}')]`, "states in all"},
		{`$[?` + strings.Repeat("(", maxNesting), `@`, "nested deeper"},
	} {
		q, fault := Parse(c.before + c.after)
		if q != nil || fault.Offset != len(c.before) || !strings.Contains(fault.Message, c.message) {
			t.Errorf("%.60s: got %+v, want %q at %d", c.before+c.after, fault, c.message, len(c.before))
		}
	}
}

func TestWhatIsKnownOfAFilter(t *testing.T) {
	for _, c := range []struct {
		condition          string
		constant, compiled bool
	}{
		{`@.a`, false, false},
		{`$.a == 1`, true, false},
		{`$.a == 1 && @.b`, false, false},
		{`$[?@.a]`, true, false}, // this @ belongs to the inner filter
		{`match($.a, 'x')`, true, true},
		{`match(@, $.pattern)`, false, false},
		{`search(@, '\\d')`, false, false}, // not an I-Regexp
	} {
		e := mustParse(t, "$[?"+c.condition+"]").Segments[0].Selectors[0].Filter
		if e.Constant != c.constant || (e.Pattern != nil) != c.compiled {
			t.Errorf("%s: got Constant %v and Pattern %v", c.condition, e.Constant, e.Pattern)
		}
	}
}

func TestSliceBounds(t *testing.T) {
	for slice, want := range map[string][]int64{ // in an array of 5
		`:`: {0, 5}, `1:3`: {1, 3}, `-2:`: {3, 5}, `-9:9`: {0, 5}, `::-1`: {4, -1}, `3:0:-2`: {3, 0}, `9:-9:-1`: {4, -1},
	} {
		first, stop := mustParse(t, "$["+slice+"]").Segments[0].Selectors[0].Bounds(5)
		if !slices.Equal([]int64{first, stop}, want) {
			t.Errorf("%s: got %d and %d, want %d", slice, first, stop, want)
		}
	}
}

// FuzzParse checks that a fault lies within the text, and that a query's canonical form
// parses to the same query.
func FuzzParse(f *testing.F) {
	for _, c := range parseCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		q, fault := Parse(text)
		if fault != nil {
			if q != nil || fault.Offset < 0 || fault.Offset > len(text) || fault.Message == "" {
				t.Fatalf("%q: got %v and %+v", text, q, fault)
			}
			return
		}
		canonical := spell(q)
		again, fault := Parse(canonical)
		if fault != nil && strings.Contains(fault.Message, "nested deeper") { // spell adds parentheses
			return
		}
		if fault != nil || spell(again) != canonical {
			t.Fatalf("%q is spelled %q, which does not parse back: %+v", text, canonical, fault)
		}
	})
}
