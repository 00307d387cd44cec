package decode

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/plan"
)

// TestPredictedKeys decodes objects that are nearly alike, so that the phrase
// book is full of guesses that are nearly right.
func TestPredictedKeys(t *testing.T) {
	e, r := NewEngine(optionsWith(plan.DefaultFlags)), rand.New(rand.NewPCG(5, 6))
	var object func(depth int) string
	object = func(depth int) string {
		members := make([]string, []int{0, 1, 3, localItems, localItems + 1, 3 * localItems}[r.IntN(6)])
		for i := range members {
			key, colon, value := strings.Repeat("k", i*3)+fmt.Sprint(i), ":", fmt.Sprint(i)
			switch r.IntN(24) {
			case 0:
				key += fmt.Sprint(r.Uint32())
			case 1:
				key = []string{"", "0", `\u0030`, "é", "\xff"}[r.IntN(5)]
			case 2:
				colon = []string{": ", ":  ", " :"}[r.IntN(3)]
			case 3:
				value += " "
			case 4, 5:
				if depth > 0 {
					value = fmt.Sprintf([]string{"%s", "[%s,{}]"}[r.IntN(2)], object(depth-1))
				}
			}
			members[i] = `"` + key + `"` + colon + value
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	for range 1500 {
		doc := object(2)
		expectSame(t, e, doc, zeroed[any])
		expectSame(t, e, doc, func() *map[string]any { return &map[string]any{"0": "old", "kept": true} })
		cut := r.IntN(len(doc))
		expectSame(t, e, doc[:cut]+string(`{}",: `[r.IntN(6)])+doc[cut+1:], zeroed[any])
		expectSame(t, e, doc[:cut]+" ", zeroed[any])
	}
}

func TestRepeatedKeysAreNotCopied(t *testing.T) {
	d := NewEngine(optionsWith(plan.DefaultFlags)).decoders.Get().(*decoder)
	d.engine.decoders.New = func() any { return d }
	doc := []byte("[" + strings.Repeat(`{"first": null, "second": {"third": true}}, `, 500) + "0]")
	var uncachedKeys int
	for range 2 {
		uncachedKeys = d.untyped.uncachedKeys
		if err := d.engine.Unmarshal(doc, new(any)); err != nil {
			t.Fatal(err)
		}
	}
	if n := d.untyped.uncachedKeys - uncachedKeys; n != 0 {
		t.Errorf("%d keys were unknown the second time", n)
	}
}
