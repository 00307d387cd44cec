package suite

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	subject "github.com/saker-go/json"
)

type (
	nestedSlice []nestedSlice
	nestedMap   map[string]nestedMap
	chain       struct{ A *chain }
)

// Each case is a subtest, so that -run can isolate one that overflows the stack.
func TestLimits(t *testing.T) {
	ta := newTally(t)
	t.Run("Depth", func(t *testing.T) { checkDepth(t, ta) })
	t.Run("Cycles", func(t *testing.T) { checkCycles(t, ta) })
}

func checkDepth(t *testing.T, ta *tally) {
	into := func(target func() any) func([]byte) *fault {
		return func(in []byte) *fault { return diffUnmarshal(in, target) }
	}
	stream := func(in []byte) *fault {
		var got, want any
		return diffDecoded(&got, &want, subject.NewDecoder(bytes.NewReader(in)).Decode(&got),
			json.NewDecoder(bytes.NewReader(in)).Decode(&want))
	}
	for _, c := range []struct {
		name            string
		arrays, objects func([]byte) *fault
		wrapped         bool // in one more object
	}{
		{"any", into(fresh[any]), into(fresh[any]), false},
		{"typed", into(fresh[nestedSlice]), into(fresh[nestedMap]), false},
		{"struct", into(fresh[chain]), into(fresh[chain]), false},
		{"skipped", into(fresh[chain]), into(fresh[chain]), true},
		{"RawMessage", into(fresh[json.RawMessage]), into(fresh[json.RawMessage]), false},
		{"Valid", diffValid, diffValid, false},
		{"Decoder", stream, stream, false},
	} {
		t.Run(c.name, func(*testing.T) {
			for _, depth := range []int{10000, 10001, 100000, 5000000} {
				try := func(opener, closer string, diff func([]byte) *fault) {
					head, tail, n := "", "", depth
					if c.wrapped {
						head, tail, n = `{"unknown":`, "}", depth-1
					}
					in := head + strings.Repeat(opener, n)
					if depth < 5000000 {
						in += "null" + strings.Repeat(closer, n) + tail
					}
					ta.check("depth", label("%s, %d × %s", c.name, depth, opener), func() *fault { return diff([]byte(in)) })
				}
				try("[", "]", c.arrays)
				try(`{"A":`, "}", c.objects)
			}
		})
	}
}

func checkCycles(t *testing.T, ta *tally) {
	pointer, table, list := &chain{}, map[string]any{}, make([]any, 1)
	pointer.A, table["self"], list[0] = pointer, table, list
	typedMap, typedSlice, boxed := nestedMap{}, make(nestedSlice, 1), new(any)
	typedMap["self"], typedSlice[0], *boxed = typedMap, typedSlice, boxed
	var long *chain // deep, and met twice, but no cycle
	for range 3000 {
		long = &chain{long}
	}
	for _, c := range []struct {
		name string
		v    any
	}{
		{"acyclic", []*chain{long, long}}, {"pointer", pointer}, {"map", table}, {"slice", list},
		{"typedMap", typedMap}, {"typedSlice", typedSlice}, {"interface", boxed},
	} {
		t.Run(c.name, func(t *testing.T) {
			ta.check("cycles", label("%s", c.name), func() *fault {
				// Which member of a cycle the message names is an accident of
				// when detection starts, so only presence is compared.
				got, err := subject.Marshal(c.v)
				if c.name == "acyclic" {
					return diffEncoded(got, mustMarshal(c.v), err, nil)
				}
				if err == nil {
					return faultf("missing error", "Marshal returned %d bytes", len(got))
				}
				return nil
			})
		})
	}
}
