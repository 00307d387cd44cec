package json_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

// A chain is a recursive type whose codec hands each link back.
type chain struct{ links chainLinks }

type chainLinks struct {
	Next *chain
	Text string
}

func (c *chain) DecodeJSON(r *token.Reader) error { return r.Decode(&c.links) }

func nestedChain(depth int, innermost string) []byte {
	return []byte(strings.Repeat(`{"Next": `, depth) + innermost + strings.Repeat(`,"Text":"]}"}`, depth))
}

func TestDeeplyNestedCodecs(t *testing.T) {
	const depth = 40
	for _, c := range []struct {
		name, innermost, failure string
	}{
		{"valid", `{"Text":"end"}`, ""},
		{"wrong type", `{"Text":1}`, "cannot unmarshal number"},
		{"unknown field", `{"Txet":""}`, "unknown field"},
		{"duplicate name", `{"Text":"","Text":""}`, "duplicate name"},
		{"unpaired surrogate", `{"Text":"\ud800"}`, "surrogate"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := json.Parse[*chain](nestedChain(depth, c.innermost), json.Strict())
			if c.failure != "" {
				failure, ok := errors.AsType[*json.Error](err)
				if !ok || !strings.Contains(err.Error(), c.failure) || !strings.HasPrefix(failure.Pointer, strings.Repeat("/Next", depth)) {
					t.Errorf("got %v", err)
				}
				return
			}
			var texts string
			for ; got != nil; got = got.links.Next {
				texts += got.links.Text
			}
			if err != nil || texts != strings.Repeat("]}", depth)+"end" {
				t.Errorf("got %s, %v", texts, err)
			}
		})
	}
}

func TestEachLevelOfCodecsTakesLittleMemory(t *testing.T) {
	const depth = 2000
	inBothEngines(t, nil, func(api *json.Config) {
		data := nestedChain(depth, "null")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := api.Unmarshal(data, new(chain))
		runtime.ReadMemStats(&after)
		if perLevel := (after.TotalAlloc - before.TotalAlloc) / depth; err != nil || perLevel > 8<<10 {
			t.Errorf("%d bytes a level, %v", perLevel, err)
		}
	})
}

// The time for one long string must hardly depend on the codecs around it.
func BenchmarkNestedCodecs(b *testing.B) {
	for _, depth := range []int{10, 1000} {
		data, strict := nestedChain(depth, `{"Text":"`+strings.Repeat("a", 8<<20)+`"}`), json.New(json.Strict())
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			for b.Loop() {
				if err := strict.Unmarshal(data, new(chain)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
