package json_test

import (
	stdjson "encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json"
)

type postalAddress struct {
	City    string
	ZipCode json.Optional[int64] `json:",omitzero"`
}

type profilePatch struct {
	Name  json.Optional[string]             `json:",omitzero"`
	Age   json.Optional[uint8]              `json:",omitzero"`
	Tags  json.Optional[[]string]           `json:",omitzero"`
	Home  json.Optional[postalAddress]      `json:",omitzero"`
	Work  json.Optional[*postalAddress]     `json:",omitzero"`
	Seen  json.Optional[time.Time]          `json:",omitzero"`
	Extra json.Optional[any]                `json:",omitzero"`
	Raw   json.Optional[json.RawMessage]    `json:",omitzero"`
	List  []json.Optional[int]              `json:",omitzero"`
	ByKey map[string]json.Optional[float64] `json:",omitzero"`
}

func TestOptionalStates(t *testing.T) {
	for name, c := range map[string]struct {
		optional           json.Optional[int]
		value              int
		ok, isNull, isZero bool
	}{
		"absent":       {isZero: true},
		"null":         {optional: json.Null[int](), isNull: true},
		"a zero value": {optional: json.Some(0), ok: true},
		"a value":      {optional: json.Some(7), value: 7, ok: true},
	} {
		if value, ok := c.optional.Get(); value != c.value || ok != c.ok || c.optional.IsNull() != c.isNull || c.optional.IsZero() != c.isZero {
			t.Errorf("%s: got %v, %v, null %v, zero %v", name, value, ok, c.optional.IsNull(), c.optional.IsZero())
		}
	}
}

func TestDecodeOptional(t *testing.T) {
	type p = profilePatch
	checkDecoding(t, nil, []decodeCase[p]{
		{name: "absent", doc: `{}`},
		{name: "null", doc: `{"Name":null,"Tags": null,"Home":null,"Work":null,"Extra":null,"Raw":null}`, want: p{
			Name: json.Null[string](), Tags: json.Null[[]string](), Home: json.Null[postalAddress](),
			Work: json.Null[*postalAddress](), Extra: json.Null[any](), Raw: json.Null[json.RawMessage](),
		}},
		{name: "zero values", doc: `{"Name":"","Age":0,"Tags":[],"Home":{}}`,
			want: p{Name: json.Some(""), Age: json.Some[uint8](0), Tags: json.Some([]string{}), Home: json.Some(postalAddress{})}},
		{name: "elements and entries", doc: `{"List":[1,null],"ByKey":{"a":null,"b":0.5}}`, want: p{
			List:  []json.Optional[int]{json.Some(1), json.Null[int]()},
			ByKey: map[string]json.Optional[float64]{"a": json.Null[float64](), "b": json.Some(0.5)},
		}},
		{name: "null after a value", doc: `{"Name":"a","Home":{"City":"b"},"Name":null,"Home":null}`,
			want: p{Name: json.Null[string](), Home: json.Null[postalAddress]()}},
		{name: "a value after null", doc: `{"Name":null,"Name":"a"}`, want: p{Name: json.Some("a")}},

		{name: "Naming", option: json.Naming(json.SnakeCase), doc: `{"work":{"zip_code":5}}`,
			want: p{Work: json.Some(&postalAddress{ZipCode: json.Some[int64](5)})}},
		{name: "Coerce", option: json.Coerce(true), doc: `{"Name":12,"Age":"7"}`, want: p{Name: json.Some("12"), Age: json.Some[uint8](7)}},
		{name: "Int64AsString", option: json.Int64AsString(true), doc: `{"List":["3"]}`, want: p{List: []json.Optional[int]{json.Some(3)}}},
		{name: "UseNumber", option: json.UseNumber(true), doc: `{"Extra":1.0}`, want: p{Extra: json.Some[any](json.Number("1.0"))}},
		{name: "AllowComments", option: json.AllowComments(true), doc: `{"Name":/**/null,}`, want: p{Name: json.Null[string]()}},

		{name: "wrong kind", doc: "{\n\"Home\":{\n\"ZipCode\":§\"x\"}}",
			errs: errs(`type "/Home/ZipCode" ZipCode: expected an integer, found a string`)},
		{name: "out of range", doc: `{"Age":§256}`, errs: errs(`range "/Age" Age: expected an integer from 0 to 255`)},
		{name: "Strict", option: json.Strict(), doc: `{"Home":{§"city":"a"}}`,
			errs: errs(`unknown_field "/Home" city: unknown field "city" (did you mean "City"?)`)},
		{name: "a repeated null", option: json.Strict(), doc: `{"Name":null,§"Name":null}`, errs: errs(`duplicate "/Name" Name: duplicate name "Name"`)},
	})
}

func TestRequiredOptional(t *testing.T) {
	type reply struct {
		Next json.Optional[string] `json:"next,required"`
	}
	checkDecoding(t, json.ExtendedTags(true), []decodeCase[reply]{
		{name: "null", doc: `{"next":null}`, want: reply{json.Null[string]()}},
		{name: "absent", doc: `{§}`, errs: errs(`missing_field "" next: missing required field "next"`)},
	})
}

func TestOptionalKeepsWhatTheInputLeavesAlone(t *testing.T) {
	before := profilePatch{Name: json.Some("a"), Age: json.Null[uint8](), Home: json.Some(postalAddress{City: "b"})}
	inBothEngines(t, nil, func(api *json.Config) {
		for _, start := range []profilePatch{{}, before} {
			got := start
			if err := api.UnmarshalString(`{"Name":null,"Age":1,"Tags":[],"Home":{"ZipCode":1},"List":nul}`, &got); err == nil || !reflect.DeepEqual(got, start) {
				t.Errorf("after a syntax error: %+v, %v", got, err)
			}
		}
		got, want := before, before
		want.Home = json.Some(postalAddress{"b", json.Some[int64](1)})
		if err := api.UnmarshalString(`{"Home":{"ZipCode":1}}`, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("after a merge: %+v, %v", got, err)
		}
	})
}

var patchBodies = []string{
	`{}`,
	`{"Name":null,"Age":null,"Tags":null,"Home":null,"Work":null,"Seen":null,"Extra":null,"Raw":null}`,
	`{"Name":"","Age":0,"Tags":[],"Home":{"City":""},"Extra":false}`,
	`{"Name":"\u003c","Work":{"City":"a","ZipCode":null},"Seen":"2026-01-02T03:04:05Z","Raw":[1.0],"List":[null,1],"ByKey":{"a":null}}`,
}

func TestPatchMakesTheRoundTripHereAndInEncodingJSON(t *testing.T) {
	inBothEngines(t, nil, func(api *json.Config) {
		for _, body := range patchBodies {
			var ours, theirs profilePatch
			if a, b := api.UnmarshalString(body, &ours), stdjson.Unmarshal([]byte(body), &theirs); a != nil || b != nil || !reflect.DeepEqual(ours, theirs) {
				t.Errorf("%s: got %+v, %v; encoding/json %+v, %v", body, ours, a, theirs, b)
			}
			for _, marshal := range []func(any) ([]byte, error){api.Marshal, stdjson.Marshal} {
				if got, err := marshal(ours); string(got) != body {
					t.Errorf("%s came back as %s, %v", body, got, err)
				}
			}
		}
		for _, marshal := range []func(any) ([]byte, error){api.Marshal, stdjson.Marshal} {
			if got, err := marshal(struct{ A json.Optional[int] }{}); err == nil || !strings.Contains(err.Error(), "omitzero") {
				t.Errorf("an absent one: got %s, %v", got, err)
			}
		}
	})
}

func TestOptionalDoesNotAllocate(t *testing.T) {
	type counters struct {
		A, B, C json.Optional[int64]           `json:",omitzero"`
		D       json.Optional[struct{ X int }] `json:",omitzero"`
	}
	inBothEngines(t, nil, func(api *json.Config) {
		v, doc, buffer := new(counters), []byte(`{"A":1000,"B":null,"D":{"X":1000}}`), make([]byte, 0, 256)
		allocations := leastAllocations(func() {
			*v = counters{}
			if err := api.Unmarshal(doc, v); err != nil {
				t.Fatal(err)
			}
			if got, err := api.Append(buffer, v); string(got) != string(doc) {
				t.Fatal(string(got), err)
			}
		})
		if allocations != 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

// leastAllocations is the best of several tries, since under -race a sync.Pool drops items at random.
func leastAllocations(work func()) float64 {
	least := testing.AllocsPerRun(1, work)
	for range 20 {
		least = min(least, testing.AllocsPerRun(1, work))
	}
	return least
}
