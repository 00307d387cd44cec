package suite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"testing"

	subject "github.com/saker-go/json"
)

const (
	typeCount  = 800
	coldRounds = 3
	hotRounds  = 300 // enough for a subject that compiles only hot types
	hotEvery   = 40
)

func TestRandomTypes(t *testing.T) {
	var lo, hi int
	cases := cmp.Or(os.Getenv("CASES"), fmt.Sprint("0:", scaled(typeCount)))
	if _, err := fmt.Sscanf(cases, "%d:%d", &lo, &hi); err != nil {
		t.Fatalf("bad CASES: %v", err)
	}
	ta := newTally(t)
	for i := lo; i < hi; i++ {
		r := newRand(uint64(i))
		var typ reflect.Type
		if depth := 1 + r.IntN(4); i%3 == 2 {
			typ = randomType(r, depth)
		} else {
			typ = randomStruct(r, depth)
		}
		if trace {
			fmt.Fprintf(os.Stderr, "CASE %d %s\n", i, clip(typ.String()))
		}
		rounds, mutants := coldRounds, 5
		if i%hotEvery == 0 {
			rounds, mutants = hotRounds, 1
		}
		for range rounds {
			exerciseType(ta, r, i, typ, mutants)
		}
	}
}

// exerciseType encodes one random value, then decodes the result and mutants of it.
func exerciseType(ta *tally, r *rand.Rand, id int, typ reflect.Type, mutants int) {
	stream := r.Uint64()
	ptr := randomValue(typ, stream)
	byValue, byPointer := ptr.Elem().Interface(), ptr.Interface()
	ta.check("Marshal", label("case %d: %s", id, typ), func() *fault { return diffMarshal(byValue) })
	ta.check("Marshal", label("case %d: *%s", id, typ), func() *fault { return diffMarshal(byPointer) })

	v, prefix, indent := pick(r, byValue, byPointer), pick(r, "", "", "", " ", ">"), pick(r, "  ", "\t", "")
	ta.check("MarshalIndent", label("case %d: %s, %q, %q", id, reflect.TypeOf(v), prefix, indent), func() *fault {
		want, wantErr := json.MarshalIndent(v, prefix, indent)
		got, gotErr := subject.MarshalIndent(v, prefix, indent)
		return diffEncoded(got, want, gotErr, wantErr)
	})

	doc, err := json.Marshal(randomValue(typ, stream).Interface())
	if err != nil {
		doc = []byte(pick(r, "{}", "[]", "null"))
	}
	decodeBothWays(ta, r, id, typ, "unchanged", doc)
	for range mutants {
		how := pick(r, mutations...)
		in := mutate(r, doc, how)
		decodeBothWays(ta, r, id, typ, how, in)
		ta.check("Valid", label("case %d: %#q", id, in), func() *fault { return diffValid(in) })
	}
}

func decodeBothWays(ta *tally, r *rand.Rand, id int, typ reflect.Type, how string, in []byte) {
	describe := label("case %d: %s\ninput (%s) %#q", id, typ, how, in)
	ta.check("Unmarshal into zero", describe, func() *fault {
		return diffUnmarshal(in, func() any { return reflect.New(typ).Interface() })
	})
	stream := r.Uint64()
	if stream%2 == 0 { // a long input makes it worth saving the old values, and not validating first
		in = append(bytes.Repeat([]byte(" "), 4<<10), in...)
	}
	ta.check("Unmarshal into filled", describe, func() *fault {
		return diffUnmarshal(in, func() any { return randomValue(typ, stream).Interface() })
	})
}
