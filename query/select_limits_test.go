package query

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/jsonpath"
)

// evaluated runs a selector, and returns the evaluator as it is at the end.
func evaluated(t *testing.T, data, selector string) (*evaluator, error) {
	t.Helper()
	q, fault := jsonpath.Parse(selector)
	if fault != nil {
		t.Fatal(fault.Message)
	}
	e := &evaluator{data: []byte(data)}
	return e, e.run(q, (*evaluator).collect)
}

func nested(depth int, inner string) string {
	return strings.Repeat(`{"a":`, depth) + inner + strings.Repeat("}", depth)
}

// Each condition reads a long text whenever it is evaluated.
func TestRereadTextIsCharged(t *testing.T) {
	const size, times = 64 << 10, 20
	long, space := strings.Repeat("x", size), strings.Repeat(" ", size)
	// The search for "z" finds it at once, but only after the text has come to count as deep.
	padding := `{"pad":"` + strings.Repeat("x", 4096) + `","a":`
	deep := strings.Repeat(padding, maxSearches) + `{"z":[` + strings.Repeat("[],", size/3) + `0]}` + strings.Repeat("}", maxSearches)
	for _, c := range []struct {
		name, item, condition string
		steps                 int64 // at least, for each evaluation
	}{
		{"length of a string", `"` + long + `"`, `length(@) < 0`, size / slowBytesPerStep},
		{"key before the first child", `{"` + long + `":1}`, `!@.*`, size / bytesPerStep},
		{"space before the first child", `[` + space + `1]`, `!@[?@]`, size / bytesPerStep},
		{"space after a container", `{"b":[1],"a":[]` + space + `}`, `@.a == @.b`, size / bytesPerStep},
		{"name in the selector", `{}`, `@.` + long, size / bytesPerStep},
		{"ends of deep containers", deep, `!@..z`, size / slowBytesPerStep},
	} {
		cost := func(n int) int64 {
			// The descendant segment validates the text, so that the filter need not.
			e, err := evaluated(t, `{"items":[`+c.item+"]}", "$..items[?"+strings.Repeat(c.condition+" || ", n)+"@.none]")
			if err != nil {
				t.Fatalf("%s: %v", c.name, err)
			}
			return e.stepLimit() - e.stepsLeft
		}
		if got := (cost(1+times) - cost(1)) / times; got < c.steps {
			t.Errorf("%s: charged %d steps, want at least %d", c.name, got, c.steps)
		}
	}
}

func TestStepsBoundAllocation(t *testing.T) {
	patterns := func(format string) string {
		var b strings.Builder
		for i := range 40 {
			fmt.Fprintf(&b, `"`+format+`",`, i)
		}
		return "[" + b.String() + "0]"
	}
	for _, c := range []struct {
		name, data, selector string
		mostPerStep          int64 // bytes
	}{
		{"nested objects", nested(200, "1"), `$..[?@ == $.a.a]`, 24},
		{"nested arrays", strings.Repeat("[", 200) + strings.Repeat("]", 200), `$..[?@ == $[0][0]]`, 24},
		{"long arrays", "[" + strings.Repeat("[1],", 50) + "[" + strings.Repeat("0,", 5000) + "0]]", `$[?@ == $[-1]]`, 24},
		{"repeated category", patterns(`\\p{L}{900}%d`), `$[?match('a', @)]`, 128},
		{"many categories", patterns(strings.Repeat(`\\p{L}`, 50) + "%d"), `$[?match('a', @)]`, 128},
		{"invalid patterns", patterns(strings.Repeat("a", 5000) + "%d("), `$[?match('a', @)]`, 128},
	} {
		var e *evaluator
		var err error
		allocated := AllocatedBytes(func() { e, err = evaluated(t, c.data, c.selector) })
		if steps := e.stepLimit() - e.stepsLeft; err != nil || allocated > c.mostPerStep*steps {
			t.Errorf("%s: allocated %d bytes in %d steps, %v", c.name, allocated, steps, err)
		}
		if e.patternCost > 2*maxCachedPatternCost {
			t.Errorf("%s: the cached patterns cost %d", c.name, e.patternCost)
		}
	}
}

func TestConstantIsIndexedOnce(t *testing.T) {
	data := `{"wide":[` + strings.Repeat("[],", 2000) + `0],"items":[` + strings.Repeat("[1],", 2000) + "0]}"
	if e, err := evaluated(t, data, `$.items[?@ == $.wide]`); err != nil || len(e.collected) > 0 {
		t.Errorf("got %d matches, %v", len(e.collected), err)
	}
}

func TestRecursionIsLimited(t *testing.T) {
	for _, c := range []struct{ name, data, selector string }{
		{"segments", strings.Repeat("[", maxRecursion+2), "$" + strings.Repeat("[0]", maxRecursion+1)},
		{"queries in filters", nested(9000, `{"z":1}`), strings.Repeat("$..[?@.z && ", 5) + "@" + strings.Repeat("]", 5)},
	} {
		if _, err := evaluated(t, c.data, c.selector); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), "levels") {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

// AllocatedBytes returns how many bytes f allocates. The external tests use it too.
func AllocatedBytes(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}
