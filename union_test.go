package json_test

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

type (
	part interface{ isPart() }

	textPart struct {
		Text string `json:"text,required"`
	}
	imagePart struct { // with a field for the tag
		Width uint8  `json:"width"`
		Type  string `json:"type"`
	}
	groupPart struct {
		Parts []part `json:"parts"`
	}
	breakPart   struct{}
	linkPart    struct{ URL *string } // one pointer, which an interface holds directly
	methodPart  struct{ text string }
	unknownPart json.RawMessage
	loosePart   struct {
		Type string         `json:"type"`
		Rest map[string]any `json:",unknown"`
	}
)

func (textPart) isPart()    {}
func (*imagePart) isPart()  {}
func (groupPart) isPart()   {}
func (breakPart) isPart()   {}
func (linkPart) isPart()    {}
func (methodPart) isPart()  {}
func (unknownPart) isPart() {}
func (loosePart) isPart()   {}

func (m methodPart) MarshalJSON() ([]byte, error) { return []byte(m.text), nil }

func (m *methodPart) UnmarshalJSON(text []byte) error {
	m.text = string(text)
	return nil
}

func partUnion(more ...json.UnionCase) json.Option {
	return json.Union[part]("type", append(more,
		json.Case[textPart]("text"), json.Case[*imagePart]("image"), json.Case[groupPart]("group"),
		json.Case[breakPart]("break"), json.Case[linkPart]("link"), json.Case[methodPart]("method"))...)
}

const partTags = `one of "text", "image", "group", "break", "link", "method"`

func TestDecodeUnion(t *testing.T) {
	strict, all := json.Strict(), json.AllErrors(true)
	raw := partUnion(json.OtherCase[unknownPart]())
	checkDecoding(t, partUnion(), []decodeCase[part]{
		{name: "tag first", doc: `{"type":"text","text":"a"}`, want: textPart{"a"}},
		{name: "tag last", doc: ` { "text" : "a" , "type" : "text" }`, want: textPart{"a"}},
		{name: "a tag's name further in", doc: `{"x":{"type":"image"},"y":"type","type":"break"}`, want: breakPart{}},
		{name: "escapes", doc: `{"t\u0079pe":"t\u0065xt"}`, want: textPart{}},
		{name: "a name in another case", doc: `{"TYPE":"break"}`, want: breakPart{}},
		{name: "a pointer with its own field", doc: `{"width":3,"type":"image"}`, want: &imagePart{3, "image"}},
		{name: "a struct of one pointer", doc: `{"type":"link","URL":"u"}`, want: linkPart{new("u")}},
		{name: "a method", doc: `{"a":1,"type":"method"}`, want: methodPart{`{"a":1,"type":"method"}`}},
		{name: "null", doc: `null`},
		{name: "recursion", doc: `{"parts":[null,{"parts":[{"type":"break"}],"type":"group"}],"type":"group"}`,
			want: groupPart{[]part{nil, groupPart{[]part{breakPart{}}}}}},
		{name: "Strict knows the tag", option: strict, doc: `{"text":"a","type":"text"}`, want: textPart{"a"}},
		{name: "Naming", option: json.Naming(json.SnakeCase), doc: `{"url":"u","type":"link"}`, want: linkPart{new("u")}},
		{name: "Coerce", option: json.Coerce(true), doc: `{"width":"3","type":"image"}`, want: &imagePart{3, "image"}},
		{name: "AllowComments", option: json.AllowComments(true), doc: `{/*"type":"text",*/"type":"break",}`, want: breakPart{}},

		{name: "no object", doc: `§"text"`, errs: errs(`type "": expected an object, found a string`)},
		{name: "no tag", doc: `§{"text":"a"}`, errs: errs(`missing_field "" type: missing member "type", which must be ` + partTags)},
		{name: "an empty object", doc: `{"type":"group","parts":[§{}]}`,
			errs: errs(`missing_field "/parts/0" type: missing member "type", which must be ` + partTags)},
		{name: "an unknown tag", doc: `{"a":1,"type":§"Text"}`, errs: errs(`unknown_tag "/type" type: member "type" must be ` + partTags)},
		{name: "a null tag", doc: `{"type":§null}`, errs: errs(`unknown_tag "/type" type: member "type" must be ` + partTags)},
		{name: "Strict wants the name's case", option: strict, doc: `§{"Type":"break"}`,
			errs: errs(`missing_field "" type: missing member "type", which must be ` + partTags)},
		{name: "a repeated tag", doc: `{"type":"break",§"type":"break"}`, errs: errs(`duplicate "/type" type: duplicate name "type"`)},
		{name: "two tags", doc: `{"width":1,"type":"image",§"Type":"text"}`, errs: errs(`duplicate "/Type" Type: duplicate name "Type"`)},
		{name: "two tags for a method", doc: `{"type":"method",§"type":"text"}`, errs: errs(`duplicate "/type" type: duplicate name "type"`)},
		{name: "two tags are one error", option: json.New(strict, all), doc: `{"type":"break",§"type":"break"}`,
			errs: errs(`duplicate "/type" type: duplicate name "type"`)},
		{name: "so are two that differ", option: all, doc: `{"type":"break",§"type" : "text"}`, errs: errs(`duplicate "/type" type: duplicate name "type"`)},
		{name: "an error inside", doc: "{\"parts\":[\n{\"width\":\n §300,\n\"type\":\"image\"}],\n\"type\":\"group\"}",
			errs: errs(`range "/parts/0/width" width: expected an integer from 0 to 255`)},
		{name: "every error", option: json.New(strict, all),
			doc: `{"parts":[{§"txet":"a","type":"text"§},{"type":§"x"},§7,{"width":§[],"type":"image"}],"type":"group",§"x":1}`,
			errs: errs(
				`unknown_field "/parts/0" txet: unknown field "txet" (did you mean "text"?)`,
				`missing_field "/parts/0" text: missing required field "text"`,
				`unknown_tag "/parts/1/type" type: member "type" must be `+partTags,
				`type "/parts/2" parts: expected an object, found a number`,
				`type "/parts/3/width" width: expected an integer, found an array`,
				`unknown_field "" x: unknown field "x"`)},
		{name: "a duplicate before the tag, once", option: json.New(json.RejectDuplicates(true), all), doc: `{"x":{"a":1,§"a":2},"type":"break"}`,
			errs: errs(`duplicate "/x/a" a: duplicate name "a"`)},

		{name: "OtherCase takes an unknown tag", option: raw, doc: `{"a":1.0, "type":"new"}`, want: unknownPart(`{"a":1.0, "type":"new"}`)},
		{name: "OtherCase takes a missing one", option: json.New(raw, strict), doc: `{}`, want: unknownPart(`{}`)},
		{name: "OtherCase hides no error", option: raw, doc: `{"type":"text","text":§1}`,
			errs: errs(`type "/text" text: expected a string, found a number`)},
		{name: "OtherCase takes no second tag", option: raw, doc: `{"type":"new",§"type":"text"}`, errs: errs(`duplicate "/type" type: duplicate name "type"`)},
		{name: "OtherCase as a struct", option: json.New(partUnion(json.OtherCase[loosePart]()), json.ExtendedTags(true)),
			doc: `{"a":true,"type":"new"}`, want: loosePart{"new", map[string]any{"a": true}}},
	})
}

func TestUnionInEveryPlace(t *testing.T) {
	type places struct {
		Field    part
		Pointer  *part
		Array    [1]part
		Map      map[string]part
		Optional json.Optional[part]
		Case     textPart
	}
	checkDecoding(t, partUnion(), []decodeCase[places]{
		{
			name: "all", option: json.Strict(),
			doc: strings.ReplaceAll(`{"Field":@,"Pointer":@,"Array":[@],"Map":{"k":@},"Optional":@,"Case":@}`, "@", `{"text":"a","type":"text"}`),
			want: places{
				textPart{"a"}, new(part(textPart{"a"})), [1]part{textPart{"a"}},
				map[string]part{"k": textPart{"a"}}, json.Some[part](textPart{"a"}), textPart{"a"},
			},
		},
		{name: "a second value replaces the first", doc: `{"Field":{"type":"image","width":1},"Field":{"type":"image"}}`, want: places{Field: &imagePart{0, "image"}}},
		{name: "a case needs no tag", doc: `{"Case":{"text":"a"}}`, want: places{Case: textPart{"a"}}},
		{name: "a case takes no other's tag", doc: `{"Case":{"type":§"image"}}`, errs: errs(`unknown_tag "/Case/type" type: member "type" must be "text"`)},
	})
}

// A sizedPart has a default, so its codec decodes a type that is no case.
type sizedPart struct {
	Size int
	Home postalAddress
}

func (sizedPart) isPart() {}

func (s *sizedPart) DecodeJSON(r *token.Reader) error {
	type plain sizedPart
	s.Size = 12
	return r.Decode((*plain)(s))
}

func TestStrictKnowsTheTagInsideACasesCodec(t *testing.T) {
	api := json.New(partUnion(json.Case[sizedPart]("sized")), json.Strict())
	checkDecoding(t, api, []decodeCase[[]part]{
		{name: "first and last", doc: `[{"type":"sized"}, {"Size":1,"type":"sized"}]`, want: []part{sizedPart{Size: 12}, sizedPart{Size: 1}}},
		{name: "not further in", doc: `[{"Home":{§"type":"sized"},"type":"sized"}]`, errs: errs(`unknown_field "/0/Home" type: unknown field "type"`)},
	})
	checkDecoding(t, api, []decodeCase[sizedPart]{{name: "outside the union", doc: `{"type":"sized"}`, want: sizedPart{Size: 12}}})
}

func TestUnknownVariantIsWrittenBack(t *testing.T) {
	const doc = `[{"id":12345678901234567890,"type":"new","z":{"b":1.0,"a":[]}},{"type":"text","text":"a"}]`
	inBothEngines(t, []json.Option{partUnion(json.OtherCase[unknownPart]()), json.Strict()}, func(api *json.Config) {
		parts, err := json.Parse[[]part]([]byte(doc), api)
		if got, failure := api.MarshalString(parts); got != doc {
			t.Errorf("got %s, %v", got, errors.Join(err, failure))
		}
	})
}

func TestMalformedUnionChangesNothing(t *testing.T) {
	const doc = `{"parts":[{"width":1,"type":"image"},{"type":"method"}],"type":"group"}`
	inBothEngines(t, []json.Option{partUnion()}, func(api *json.Config) {
		for i := range len(doc) {
			for _, start := range []part{nil, textPart{"kept"}} {
				got, broken := start, doc[:i]+"\x01"+doc[i+1:]
				if _, ok := errors.AsType[*json.SyntaxError](api.UnmarshalString(broken, &got)); !ok || !reflect.DeepEqual(got, start) {
					t.Errorf("%q: got %#v, and a syntax error: %v", broken, got, ok)
				}
			}
		}
	})
}

type (
	wordPart    string
	numericPart struct{ Type int }
)

func (wordPart) isPart()    {}
func (numericPart) isPart() {}

func TestBadUnions(t *testing.T) {
	text := json.Case[textPart]("text")
	for complaint, option := range map[string]json.Option{
		"no cases":               json.Union[part]("type"),
		"cannot be the name":     json.Union[part]("", text),
		"both have the tag":      json.Union[part]("type", text, json.Case[breakPart]("text")),
		"stands for two cases":   json.Union[part]("type", text, json.Case[*textPart]("other")),
		"does not implement":     json.Union[part]("type", text, json.Case[account]("a")),
		"but *json_test.image":   json.Union[part]("type", text, json.Case[imagePart]("a")),
		"is not a struct":        json.Union[part]("type", text, json.Case[wordPart]("a")),
		"two OtherCases":         json.Union[part]("type", json.OtherCase[unknownPart](), json.OtherCase[loosePart]()),
		"not made by Case":       json.Union[part]("type", text, json.UnionCase{}),
		`the tag "\xff" is not `: json.Union[part]("type", json.Case[textPart]("\xff")),
	} {
		t.Run(complaint, func(t *testing.T) { checkRefusal[part](t, option, `{"type":"text"}`, "Union", complaint) })
	}
	checkRefusal[textPart](t, json.Union[textPart]("type", text), `{}`, "must be an interface")
	checkRefusal[textPart](t, json.Union[any]("type", text), `{}`, "other than any")
	checkRefusal[numericPart](t, json.Union[part]("type", json.Case[numericPart]("n")), `{}`, "field Type", "string")
}

// nestedGroups puts each tag last, so that a level's type is known only after all below it.
func nestedGroups(depth int, innermost string) []byte {
	return []byte(strings.Repeat(`{"parts":[`, depth) + innermost + strings.Repeat(`],"type":"group"}`, depth))
}

// A countedPart counts how often it is decoded.
type countedPart struct{ Leaf countedLeaf }

type countedLeaf struct{}

func (countedPart) isPart() {}

func TestRecursiveUnionDecodesEachValueOnce(t *testing.T) {
	calls := 0
	count := json.DecodeFunc(func(r *token.Reader, _ *countedLeaf) error {
		calls++
		return r.Skip()
	})
	inBothEngines(t, []json.Option{partUnion(json.Case[countedPart]("counted")), count}, func(api *json.Config) {
		cost := func(depth int) float64 {
			doc := nestedGroups(depth, `{"Leaf":1,"type":"counted"}`)
			return leastAllocations(func() {
				calls = 0
				if err := api.Unmarshal(doc, new(part)); err != nil || calls != 1 {
					t.Fatalf("depth %d: %d calls, %v", depth, calls, err)
				}
			})
		}
		if shallow, deep := cost(200), cost(2000); deep > 11*shallow {
			t.Errorf("%v allocations for 200 levels, and %v for 2000", shallow, deep)
		}
	})
}

// The time for one long string must hardly depend on the unions around it.
func BenchmarkNestedUnions(b *testing.B) {
	api, text := json.New(partUnion(json.OtherCase[otherGroup]())), `{"text":"`+strings.Repeat("a", 8<<20)+`","type":"text"}`
	for _, depth := range []int{10, 1000} {
		for name, doc := range map[string][]byte{
			"tag last":    nestedGroups(depth, text),
			"unknown tag": []byte(strings.Repeat(`{"type":"new","parts":[`, depth) + text + strings.Repeat(`]}`, depth)),
		} {
			b.Run(name+"/"+strconv.Itoa(depth), func(b *testing.B) {
				for b.Loop() {
					if err := api.Unmarshal(doc, new(part)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// An otherGroup has no slot that checks its tag, so each level looks for a second one.
type otherGroup struct {
	Type  string `json:"type"`
	Parts []part `json:"parts"`
}

func (otherGroup) isPart() {}

func TestMistakesBelowDeepUnions(t *testing.T) {
	const depth = 20
	before, after := strings.Repeat(`{"type":"new","parts":[`, depth), strings.Repeat(`]}`, depth)
	checkDecoding(t, partUnion(json.OtherCase[otherGroup]()), []decodeCase[part]{
		{name: "a second tag", doc: before + `{"type":"new","parts":[],§"type":"x"}` + after,
			errs: errs(`duplicate "` + strings.Repeat("/parts/0", depth) + `/type" type: duplicate name "type"`)},
	})
	var got part
	err := json.New(partUnion(json.OtherCase[otherGroup]())).Unmarshal([]byte(before+`nul`+after), &got)
	if _, ok := err.(*json.SyntaxError); !ok || got != nil {
		t.Errorf("got %v, %v", got, err)
	}
}
