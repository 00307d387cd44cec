package json_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

type (
	// A codecPart is a case that writes itself by calling write.
	codecPart struct{ write func(*token.Writer) error }

	// A codecShape is the same in a second union, whose tag has another name.
	codecShape struct{ write func(*token.Writer) error }
	shapeCase  interface{ isShape() }
)

func (codecPart) isPart()   {}
func (codecShape) isShape() {}

func (c codecPart) EncodeJSON(w *token.Writer) error  { return c.write(w) }
func (c codecShape) EncodeJSON(w *token.Writer) error { return c.write(w) }

var codecUnions = []json.Option{
	partUnion(json.Case[codecPart]("codec")),
	json.Union[shapeCase]("kind", json.Case[codecShape]("shape")),
}

// objectOf returns a codec that writes an object, given its names and values in turn.
func objectOf(members ...any) func(*token.Writer) error {
	return func(w *token.Writer) error {
		_ = w.BeginObject() // an error is kept until the last call
		for i := 0; i < len(members); i += 2 {
			_ = w.Key(members[i].(string))
			_ = w.Encode(members[i+1])
		}
		return w.EndObject()
	}
}

// randomCase returns a case that writes itself, and the members that it must have.
func randomCase(r *rand.Rand, depth int) (value any, members []string) {
	var write func(*token.Writer) error
	if depth > 0 && r.IntN(4) == 0 { // another case is the whole value
		var inner any
		inner, members = randomCase(r, depth-1)
		write = func(w *token.Writer) error { return w.Encode(inner) }
	} else {
		var own []any
		for range r.IntN(4) {
			name := []string{"type", "kind", "a"}[r.IntN(3)]
			v, text := randomContent(r, depth)
			own, members = append(own, name, v), append(members, `"`+name+`":`+text)
		}
		write = objectOf(own...)
	}
	value, key, tag := codecPart{write}, `"type":`, `"codec"`
	if r.IntN(3) == 0 {
		value, key, tag = codecShape{write}, `"kind":`, `"shape"`
	}
	tagged := []string{key + tag}
	for _, member := range members {
		if !strings.HasPrefix(member, key) {
			tagged = append(tagged, member)
		}
	}
	return value, tagged
}

// randomContent returns a value that may hold such cases, and its text.
func randomContent(r *rand.Rand, depth int) (value any, text string) {
	switch kind := r.IntN(6); {
	case depth == 0 || kind == 0:
		s := strings.Repeat(`{"[,`, r.IntN(30))
		return s, strconv.Quote(s)
	case kind == 1:
		first, firstText := randomContent(r, depth-1)
		second, secondText := randomContent(r, depth-1)
		return []any{first, []int{}, second}, "[" + firstText + ",[]," + secondText + "]"
	case kind == 2:
		inner, innerText := randomContent(r, depth-1)
		return map[string]any{"type": inner, "b": 1}, `{"b":1,"type":` + innerText + "}"
	case kind == 3:
		return groupPart{[]part{methodPart{`{"x":[{}], "type":0}`}}}, `{"type":"group","parts":[{"type":"method","x":[{}]}]}`
	}
	value, members := randomCase(r, depth-1)
	return value, "{" + strings.Join(members, ",") + "}"
}

func TestNestedCasesThatWriteThemselves(t *testing.T) {
	inBothEngines(t, codecUnions, func(api *json.Config) {
		r := rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			value, want := randomContent(r, 6)
			if got, err := api.Marshal(value); err != nil || string(got) != want {
				t.Fatalf("got  %s, %v\nwant %s", got, err, want)
			}
		}
	})
}

func TestCasesInDroppedOutputAreForgotten(t *testing.T) {
	empty := codecPart{objectOf()}
	panics := codecPart{func(*token.Writer) error { panic("broken") }}
	recovers := codecPart{func(w *token.Writer) error {
		_ = w.BeginObject() // an error is kept until the last call
		_ = w.Key("a")
		func() {
			defer func() { _ = recover() }()
			_ = w.Encode([]any{empty, panics})
		}()
		_ = w.Encode([]any{struct{}{}, empty})
		return w.EndObject()
	}}
	inBothEngines(t, codecUnions, func(api *json.Config) {
		if _, err := api.Marshal(codecPart{objectOf("a", empty, "b", make(chan int))}); err == nil {
			t.Error("a channel was written")
		}
		const want = `{"type":"codec","a":[{},{"type":"codec"}]}`
		if got, err := api.Marshal(recovers); err != nil || string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	})
}

// The time for one long string must hardly depend on the cases around it.
func BenchmarkEncodeNestedCases(b *testing.B) {
	api := json.New(codecUnions...)
	for _, c := range []struct{ depth, size int }{{1, 16}, {10, 8 << 20}, {1000, 8 << 20}} {
		var value any = strings.Repeat("a", c.size)
		for range c.depth {
			value = codecPart{objectOf("type", "codec", "inner", value)}
		}
		b.Run(strconv.Itoa(c.depth), func(b *testing.B) {
			for b.Loop() {
				if _, err := api.Marshal(value); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
