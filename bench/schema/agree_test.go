package schema

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	apps "k8s.io/api/apps/v1"
	core "k8s.io/api/core/v1"

	"github.com/saker-go/json"
	"github.com/saker-go/json/schema"
)

// compile checks a schema against the metaschema, and returns its test of a document.
func compile(t *testing.T, makeSchema func(...json.Option) (json.RawMessage, error), api *json.Config) func([]byte) error {
	t.Helper()
	text, err := makeSchema(api)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := makeSchema(api); !bytes.Equal(again, text) {
		t.Fatalf("two calls differ:\n%s\n%s", text, again)
	}
	c := validator.NewCompiler()
	c.AssertFormat()
	if err := c.AddResource("urn:saker:test", parse(t, text)); err != nil {
		t.Fatal(err)
	}
	compiled, err := c.Compile("urn:saker:test")
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return func(document []byte) error { return compiled.Validate(parse(t, document)) }
}

func parse(t *testing.T, text []byte) any {
	t.Helper()
	v, err := validator.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// A trial says how a type is tested.
type trial struct {
	values, mutations int

	// unusual lists the kinds of replacements, by their first byte, that the decoder
	// may take where the schema does not. It always may take null.
	unusual string
}

// agree holds the schemas of T to the engines, on random values and on mutations of their text.
func agree[T any](t *testing.T, api *json.Config, trial trial) {
	t.Helper()
	input, output := compile(t, schema.Input[T], api), compile(t, schema.Output[T], api)
	r, written := rand.New(rand.NewPCG(25, 1)), 0
	for range trial.values {
		v := randomOf[T](r, 3)
		text, err := api.Marshal(&v)
		if err != nil { // a NaN, say
			continue
		}
		written++
		byValue, _ := api.Marshal(v)
		for _, text := range [][]byte{text, byValue} {
			if err := output(text); err != nil {
				t.Fatalf("the output schema refuses %s: %v", text, err)
			}
		}
		for i := range 1 + trial.mutations {
			document, put := parse(t, text), ""
			if i > 0 {
				document, put = mutate(r, document)
			}
			mutated, _ := json.Marshal(document)
			decoderErr, schemaErr := api.Unmarshal(mutated, new(T)), input(mutated)
			isUnusual := put == "null" || put != "" && slices.Contains([]byte(trial.unusual), put[0])
			if decoderErr != nil && schemaErr == nil || decoderErr == nil && schemaErr != nil && !isUnusual {
				t.Fatalf("%v, with %s put in: %s\nthe decoder: %v\nthe input schema: %v", reflect.TypeFor[T](), put, mutated, decoderErr, schemaErr)
			}
		}
	}
	if written < trial.values/3 {
		t.Errorf("only %d values of %v could be written", written, reflect.TypeFor[T]())
	}
}

func TestSchemasAgreeWithTheEngines(t *testing.T) {
	for name, api := range map[string]*json.Config{
		"default":  json.New(),
		"strict":   json.New(json.Strict(), json.ExtendedTags(true), json.Naming(json.SnakeCase)),
		"extended": json.New(json.ExtendedTags(true), json.OmitEmpty(true), json.NonFiniteAsNull(true)),
		"web":      json.New(json.Strict(), json.Int64AsString(true), json.NilAsEmpty(true), json.NonFiniteAsNull(true)),
		"tagless":  json.New(json.TagKey("yaml"), json.RejectUnknown(true)),
	} {
		t.Run(name, func(t *testing.T) {
			// Bytes also come as an array, a Number as a string, and elements past an array's end are not looked at.
			agree[scalars](t, api, trial{60, 20, `["`})
			agree[quoted](t, api, trial{60, 20, `"`})
			agree[formats](t, api, trial{60, 20, `[`})
			agree[containers](t, api, trial{30, 20, `[`})
			agree[collecting](t, api, trial{30, 10, ``})
			agree[methods](t, api, trial{30, 0, ``})
			agree[drawing](t, api.With(shapes()), trial{40, 15, ``})
			agree[drawing](t, api.With(shapes(json.OtherCase[unknown]())), trial{40, 15, ``})
			agree[drawing](t, api.With(shapes(json.OtherCase[unnamed]())), trial{40, 15, ``})
		})
	}
}

func TestKubernetesTypes(t *testing.T) {
	agree[core.NodeList](t, json.New(), trial{values: 5})
	agree[apps.StatefulSet](t, json.New(json.Strict()), trial{values: 5})
}

func TestIntegerKeysHaveExactlyTheirRange(t *testing.T) {
	signed, unsigned := compile(t, schema.Input[map[int8]any], nil), compile(t, schema.Input[map[uint16]any], nil)
	for n := -300; n < 66000; n++ {
		if n == 1100 {
			n = 64000
		}
		document := fmt.Appendf(nil, `{"%d":0}`, n)
		if (signed(document) == nil) != (n == int(int8(n))) || (unsigned(document) == nil) != (n == int(uint16(n))) {
			t.Fatalf("a schema is wrong about %s", document)
		}
	}
}
