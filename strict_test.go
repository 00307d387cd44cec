package json_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/saker-go/json"
)

type lineItem struct {
	SKU string `json:"sku,required"`
}

func TestRequiredAndNull(t *testing.T) {
	type order struct {
		ID     int                 `json:"id,required"`
		Quoted int                 `json:"quoted,string,required"`
		Note   *string             `json:"note,required"`
		Tags   []string            `json:"tags,required"`
		Any    any                 `json:"any,required"`
		Main   lineItem            `json:"main"`
		Spare  *lineItem           `json:"spare"`
		Items  []lineItem          `json:"items"`
		ByName map[string]lineItem `json:"by_name"`
	}
	const rest = `"quoted":"2","note":null,"tags":null,"any":null`
	cases := []decodeCase[order]{
		{name: "null for types that can be nil", doc: `{"id":1,"spare":null,` + rest + `}`, want: order{ID: 1, Quoted: 2}},
		{name: "a missing member", doc: `{` + rest + `§}`, errs: errs(`missing_field "" id: missing required field "id"`)},
		{name: "null for a number", doc: `{"id":§null,` + rest + `}`, errs: errs(`type "/id" id: expected an integer, found null`)},
		{name: "null in quotes", doc: `{"id":1,"quoted":§"null",` + rest[len(`"quoted":"2",`):] + `}`,
			errs: errs(`type "/quoted" quoted: expected a string that holds an integer`)},
		{name: "null for the root", doc: `§null`, errs: errs(`type "": expected an object, found null`)},
		{name: "null for structs with required members", option: json.AllErrors(true),
			doc: `{"id":1,"main":§null,"items":[§null,{§}],"by_name":{"a":§null},` + rest + `}`, errs: errs(
				`type "/main" main: expected an object, found null`,
				`type "/items/0" items: expected an object, found null`,
				`missing_field "/items/1" sku: missing required field "sku"`,
				`type "/by_name/a" a: expected an object, found null`)},
	}
	t.Run("ExtendedTags", func(t *testing.T) { checkDecoding(t, json.ExtendedTags(true), cases) })
	t.Run("Strict", func(t *testing.T) { checkDecoding(t, json.Strict(), cases) })
	checkDecoding(t, nil, []decodeCase[order]{{name: "neither", doc: `{"id":null,"main":null}`}})
}

func TestRequiredAndMethods(t *testing.T) {
	type event struct {
		Own  methodPart `json:"own,required"`
		At   time.Time  `json:"at,required"`
		Peer netip.Addr `json:"peer,required"`
	}
	checkDecoding(t, json.Strict(), []decodeCase[event]{
		{name: "a method judges null", doc: `{"own":null,"at":null,"peer":null}`, want: event{Own: methodPart{"null"}}},
	})
}

func TestStrictArrayLengths(t *testing.T) {
	type shape struct{ Point [2]int }
	checkDecoding(t, json.Strict(), []decodeCase[shape]{
		{name: "exact", doc: `{"Point":[1,2]}`, want: shape{[2]int{1, 2}}},
		{name: "short", doc: `{"Point":[1§]}`, errs: errs(`invalid "/Point" Point: expected an array of length 2`)},
		{name: "empty", doc: `{"Point":[ §]}`, errs: errs(`invalid "/Point" Point: expected an array of length 2`)},
		{name: "long", doc: `{"Point":[1,2,[3]§]}`, errs: errs(`invalid "/Point" Point: expected an array of length 2`)},
	})
	checkDecoding(t, nil, []decodeCase[shape]{{name: "without Strict", doc: `{"Point":[1,2,3]}`, want: shape{[2]int{1, 2}}}})
}

func TestStrictChecksReachEveryValue(t *testing.T) {
	type holder struct {
		Map    map[int]string
		Any    any
		Raw    json.RawMessage
		Method methodPart
	}
	checkDecoding(t, json.New(json.Strict(), json.AllErrors(true)), []decodeCase[holder]{
		{name: "duplicates", doc: `{"Map":{"1":"",§"1":""},"Any":[{"a":1,§"\u0061":2}],"Raw":{"b":1,§"b":2},"Method":{"c":1,§"c":2}}`, errs: errs(
			`duplicate "/Map/1" 1: duplicate name "1"`,
			`duplicate "/Any/0/a" a: duplicate name "a"`,
			`duplicate "/Raw/b" b: duplicate name "b"`,
			`duplicate "/Method/c" c: duplicate name "c"`)},
		{name: "surrogates", doc: `{"Map":{"1":"a§\ud800"},"Any":"§\udc00","Raw":["§\ud800"]}`, errs: errs(
			`syntax "/Map/1" 1: unpaired surrogate escape in string`,
			`syntax "/Any" Any: unpaired surrogate escape in string`,
			`syntax "/Raw/0" Raw: unpaired surrogate escape in string`)},
	})
}

func TestCoerceTakesAnEmptyArrayForAMap(t *testing.T) {
	type page struct {
		Meta  map[string]int
		Owner struct{}
	}
	checkDecoding(t, json.Coerce(true), []decodeCase[page]{
		{name: "empty", doc: `{"Meta":[ ]}`, want: page{Meta: map[string]int{}}},
		{name: "after members", doc: `{"Meta":{"a":1},"Meta":[]}`, want: page{Meta: map[string]int{"a": 1}}},
		{name: "not empty", doc: `{"Meta":§[1]}`, errs: errs(`type "/Meta" Meta: expected an object, found an array`)},
		{name: "a struct", doc: `{"Owner":§[]}`, errs: errs(`type "/Owner" Owner: expected an object, found an array`)},
		{name: "without Coerce", option: json.Coerce(false), doc: `{"Meta":§[]}`, errs: errs(`type "/Meta" Meta: expected an object, found an array`)},
	})
}

func TestFieldsThatWouldVanishAreErrors(t *testing.T) {
	type (
		left struct {
			A map[string]any `json:",unknown"`
		}
		right struct {
			B map[string]any `json:",unknown"`
		}
	)
	snake, tags := json.Naming(json.SnakeCase), json.ExtendedTags(true)
	checkRefusal[struct{ UserID, UserId int }](t, snake, `{}`, "UserID", "UserId", "user_id")
	checkRefusal[struct {
		UserID int
		Other  int `json:"user_id"`
	}](t, snake, `{}`, "UserID", "Other")
	checkRefusal[struct {
		Rest []string `json:",unknown"`
	}](t, tags, `{}`, "Rest", "unknown")
	checkRefusal[struct {
		Rest map[int]any `json:",unknown"`
	}](t, tags, `{}`, "Rest", "unknown")
	checkRefusal[struct {
		left
		right
	}](t, tags, `{}`, "A", "B", "unknown")
}

func TestZeroConfig(t *testing.T) {
	var api json.Config
	var v struct{ A int }
	if err := api.UnmarshalString(`{"a":1,"b":2}`, &v); err != nil || !api.Valid([]byte("1")) || api.Precompile(v) != nil {
		t.Fatal(err)
	}
	if got, err := api.With(json.Naming(json.SnakeCase), &api).MarshalString(map[string]any{"<": v}); got != `{"\u003c":{"a":1}}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOptionsForEachCallShareTheirPlans(t *testing.T) {
	doc, size := []byte(`{"type":"text","text":"a"}`), int64(100)
	parse := func() {
		size++
		if _, err := json.Parse[part](doc, json.New(json.Strict(), json.Naming(json.SnakeCase)), json.MaxValueBytes(size),
			json.Union[part]("type", json.Case[textPart]("text"))); err != nil {
			t.Fatal(err)
		}
	}
	if allocations := leastAllocations(parse); allocations > 30 { // planning takes over a hundred
		t.Errorf("%v allocations for each call", allocations)
	}
}
