package schema_test

import (
	"fmt"
	"image"
	"net/netip"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/query"
	"github.com/saker-go/json/schema"
)

// These tests hold the text of schemas. Those in bench/schema hold their meaning
// to the engines, with a validator.

type (
	tree struct {
		Children []tree
	}
	page[T any] struct{ Item T }
	Point       struct{ Label string }

	listPointer *[]listPointer
	selfPointer *selfPointer

	shape  interface{ isShape() }
	circle struct{ Filled bool }

	// linked has a schema that refers to its own parts.
	linked struct{}
	// scaled has the method JSONSchema from Scale, and Unit besides.
	scaled struct {
		*Scale
		Unit string
	}
	malformed int
	panicking struct{ text *json.RawMessage }

	// level is text only where the encoder has its address.
	level bool
)

func (circle) isShape() {}

func (linked) JSONSchema() json.RawMessage {
	return json.RawMessage(`{"items": {"$ref": "#/$defs/a"}, "$defs": {"a": {"$ref": "#"}}}`)
}
func (malformed) JSONSchema() json.RawMessage   { return json.RawMessage(`{"type":`) }
func (p panicking) JSONSchema() json.RawMessage { return *p.text }
func (*level) MarshalText() ([]byte, error)     { return []byte("high"), nil }

var shapes = json.Union[shape]("type", json.Case[circle]("circle"))

type maker = func(...json.Option) (json.RawMessage, error)

func TestText(t *testing.T) {
	const treeBody = `"type":"object","properties":{"Children":{"type":["array","null"],"items":{"$ref":"#/$defs/tree"}}}`
	for _, test := range []struct {
		name string
		make maker
		want string
	}{
		{"a recursive root stands in place", schema.Input[tree], treeBody + `,"$defs":{"tree":{` + treeBody + `}}`},
		{"a cycle through a named pointer", schema.Input[listPointer],
			`"type":["array","null"],"items":{"$ref":"#/$defs/listPointer"},"$defs":{"listPointer":{"type":["array","null"],"items":{"$ref":"#/$defs/listPointer"}}}`},
		{"a text method", schema.Output[netip.Addr], `"type":"string"`},
		{"a pointer method may be called or not", schema.Output[page[level]],
			`"type":"object","properties":{"Item":{"anyOf":[{"type":"boolean"},{"type":"string"}]}},"required":["Item"],"additionalProperties":false`},
		{"it is called on a slice's elements", schema.Output[[]level], `"type":["array","null"],"items":{"type":"string"}`},
		{"a union needs the tag", schema.Input[shape],
			`"anyOf":[{"type":"object","properties":{"type":{"type":"string","const":"circle"},"Filled":{"type":"boolean"}},"required":["type"]},{"type":"null"}]`},
		{"a case by itself does not", schema.Input[circle],
			`"type":"object","properties":{"type":{"type":"string","const":"circle"},"Filled":{"type":"boolean"}}`},
		{"own references at the root", schema.Input[linked], `"items":{"$ref":"#/$defs/a"},"$defs":{"a":{"$ref":"#"}}`},
		{"own references move with their schema", schema.Input[page[linked]],
			`"type":"object","properties":{"Item":{"$ref":"#/$defs/linked"}},` +
				`"$defs":{"linked":{"items":{"$ref":"#/$defs/linked/$defs/a"},"$defs":{"a":{"$ref":"#/$defs/linked"}}}}`},
		{"a promoted JSONSchema does not hide fields", schema.Input[scaled],
			`"type":"object","properties":{"Scale":{"anyOf":[{"type":"string","enum":["celsius","fahrenheit"]},{"type":"null"}]},"Unit":{"type":"string"}}`},
		{"own schema for keys", schema.Input[map[Scale]any],
			`"type":["object","null"],"propertyNames":{"type":"string","enum":["celsius","fahrenheit"]},"additionalProperties":{}`},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := test.make(shapes)
			if want := `{"$schema":"https://json-schema.org/draft/2020-12/schema",` + test.want + `}`; string(got) != want || err != nil {
				t.Errorf("got %s, %v\nwant %s", got, err, want)
			}
		})
	}
}

func TestNamesOfDefinitionsNeverCollide(t *testing.T) {
	type outerPoint = Point
	type Point struct{ Z bool }
	type all struct {
		A, A2 outerPoint
		B, B2 image.Point
		C, C2 Point
		D, D2 page[[]image.Point]
		E, E2 page[*tree]
		F, F2 struct{ N bool }
		G, G2 circle
		H     shape
		I, I2 page[tree]
	}
	text, err := schema.Input[all](shapes)
	if err != nil {
		t.Fatal(err)
	}
	got, err := json.Parse[struct {
		Defs map[string]any `json:"$defs"`
	}](text, json.RejectDuplicates(true))
	want := strings.Fields("schema_test.Point image.Point schema_test.Point_2 page_List_Point page_tree tree F circle page_tree_2")
	for _, name := range want {
		if got.Defs[name] == nil {
			t.Errorf("%s is missing", name)
		}
	}
	if len(got.Defs) != len(want) || err != nil {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestStrictAndRequiredStayInTheSubsetForStructuredOutput(t *testing.T) {
	type step interface{}
	type stop struct{}
	type branch struct {
		Steps []step  `json:",required" jsonschema:"In order."`
		Else  *branch `json:",required"`
		First step    `json:",required" jsonschema:"Before the others."`
	}
	api := json.New(json.Strict(), json.Union[step]("op", json.Case[stop]("stop")))
	for _, makeSchema := range []maker{schema.Input[branch], schema.Output[branch]} {
		text, err := makeSchema(api)
		if err != nil {
			t.Fatal(err)
		}
		for _, selector := range []string{
			"$..['oneOf','allOf','if','not']",
			"$..[?@['$ref'] && length(@) > 1]",
			"$..[?@.properties && (@.additionalProperties != false || length(@.required) != length(@.properties))]",
		} {
			if found, err := query.Select(text, selector); len(found) > 0 || err != nil {
				t.Errorf("%s matches, %v: %s", selector, err, text)
			}
		}
	}
}

func TestErrorsNameTheField(t *testing.T) {
	type job struct {
		Steps []struct{ Done chan int }
	}
	type badFormat struct {
		Count int `jsonformat:"hex"`
	}
	for _, test := range []struct {
		make maker
		want string
	}{
		{schema.Input[job], "schema: field Steps.Done of schema_test.job: chan int has no JSON form"},
		{schema.Output[job], "schema: field Steps.Done of schema_test.job: chan int has no JSON form"},
		{schema.Output[complex64], "schema: complex64: complex64 has no JSON form"},
		{schema.Input[page[fmt.Stringer]], "field Item of schema_test.page[fmt.Stringer]: nothing can be decoded into the interface"},
		{schema.Input[page[map[Point]int]], "field Item of"},
		{schema.Output[page[map[Point]int]], "field Item of"},
		{schema.Input[page[selfPointer]], "field Item of"},
		{schema.Output[page[selfPointer]], "field Item of"},
		{schema.Input[badFormat], "field Count has the jsonformat"},
		{schema.Output[badFormat], "field Count has the jsonformat"},
		{schema.Input[page[malformed]], "returns malformed JSON"},
		{schema.Output[page[panicking]], "panics on a zero value"},
	} {
		if text, err := test.make(json.ExtendedTags(true)); text != nil || err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %s, %v; want the error %s", text, err, test.want)
		}
	}
}
