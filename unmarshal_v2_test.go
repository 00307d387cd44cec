//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/saker-go/json"
	sakerv2 "github.com/saker-go/json/v2"
)

// A viaV2 gives its content to json/v2.
type viaV2[T any] struct{ content T }

func (v *viaV2[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return jsonv2.UnmarshalDecode(d, &v.content)
}

func TestOptionsReachThroughUnmarshalJSONFrom(t *testing.T) {
	type user struct {
		Admin  bool
		UserID int64 `db:"uid,required"`
		Point  [2]int
		Any    any
		Part   part
		Home   json.Optional[postalAddress]
	}
	type list = []viaV2[viaV2[user]]
	one := func(u user) list { return list{{viaV2[user]{u}}} }
	strict := json.Strict()
	checkDecoding(t, nil, []decodeCase[list]{
		{name: "none", doc: `[{"Admin":false,"admin":true}]`, want: one(user{Admin: true})},
		{name: "Naming", option: json.Naming(json.SnakeCase), doc: `[{"user_id":1}]`, want: one(user{UserID: 1})},
		{name: "TagKey", option: json.TagKey("db"), doc: `[{"uid":1}]`, want: one(user{UserID: 1})},
		{name: "Coerce", option: json.Coerce(true), doc: `[{"Admin":"true"}]`, want: one(user{Admin: true})},
		{name: "UseInt64", option: json.UseInt64(true), doc: `[{"Any":1}]`, want: one(user{Any: int64(1)})},
		{name: "Union", option: partUnion(), doc: `[{"Part":{"type":"break"}}]`, want: one(user{Part: breakPart{}})},
		{name: "Strict", option: strict, doc: `[{"Admin":false,§"admin":true}]`,
			errs: errs(`unknown_field "/0" admin: unknown field "admin" (did you mean "Admin"?)`)},
		{name: "RejectDuplicates", option: json.RejectDuplicates(true), doc: `[{"Admin":false,§"admin":true}]`,
			errs: errs(`duplicate "/0/admin" admin: duplicate name "admin"`)},
		{name: "AllErrors", option: json.New(strict, json.TagKey("db"), json.AllErrors(true)), doc: `[{"Point":[1§]§},{"uid":§null}]`, errs: errs(
			`invalid "/0/Point" Point: expected an array of length 2`,
			`missing_field "/0" uid: missing required field "uid"`,
			`type "/1/uid" uid: expected an integer, found null`)},

		// json/v2 has these options itself, but could not place the errors.
		{name: "a wrong type", doc: `[{"Admin":§1}]`, errs: errs(`type "/0/Admin" Admin: expected true or false, found a number`)},
		{name: "RejectUnknown", option: json.RejectUnknown(true), doc: `[{"Home":{§"x":1}}]`, errs: errs(`unknown_field "/0/Home" x: unknown field "x"`)},
	})
}

func (viaV2[T]) isPart() {}

func TestStrictKnowsTheTagInsideUnmarshalJSONFrom(t *testing.T) {
	type wrapped = viaV2[postalAddress]
	checkDecoding(t, json.New(partUnion(json.Case[wrapped]("home")), json.Strict()), []decodeCase[[]part]{
		{name: "last", doc: `[null,{"City":"a","type":"home"}]`, want: []part{nil, wrapped{postalAddress{City: "a"}}}},
	})
}

type nestedV2 struct{ Next *viaV2[nestedV2] }

// A quotingV2 adds an option of its own.
type quotingV2[T any] struct{ content T }

func (q *quotingV2[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	return jsonv2.UnmarshalDecode(d, &q.content, jsonv2.StringifyNumbers(true))
}

func TestWhatUnmarshalJSONFromCannotCarryIsRefused(t *testing.T) {
	nest := func(depth int) []byte {
		return []byte(strings.Repeat(`{"Next":`, depth+1) + "null" + strings.Repeat("}", depth+1))
	}
	if _, err := json.Parse[nestedV2](nest(100), json.Strict()); err != nil {
		t.Error(err)
	}
	if _, err := json.Parse[nestedV2](nest(101)); err != nil {
		t.Error(err)
	}
	if _, err := json.Parse[nestedV2](nest(101), json.Strict()); err == nil || !strings.Contains(err.Error(), "100 deep") || json.Errors(err)[0].Code != json.CodeTooDeep {
		t.Errorf("got %v, %s", err, briefs(err))
	}

	if got, err := json.Parse[quotingV2[int]]([]byte(`"1"`), json.Strict()); got.content != 1 {
		t.Errorf("a scalar: got %v, %v", got, err)
	}
	if got, err := json.Parse[quotingV2[[]int]]([]byte(`["1"]`)); len(got.content) != 1 {
		t.Errorf("an array under options that json/v2 has: got %v, %v", got, err)
	}
	_, err := json.Parse[quotingV2[[]int]]([]byte(`["1"]`), json.Strict())
	if err == nil || !strings.Contains(err.Error(), "StringifyNumbers") || json.Errors(err)[0].Code != json.CodeInternal {
		t.Errorf("an array: got %v, %s", err, briefs(err))
	}
}

func TestOptionalUnderJSONv2(t *testing.T) {
	type body struct {
		Home   json.Optional[postalAddress] `json:",omitzero"`
		Tags   json.Optional[[]string]      `json:",omitzero"`
		Quoted json.Optional[int]           `json:",omitzero,string"` //nolint:staticcheck // the option is misplaced on purpose
	}
	sameText := strings.NewReplacer("unable to", "cannot") // json/v2 picks one at random
	for _, doc := range []string{
		`{}`, `{"Home":null,"Tags":null,"Quoted":null}`, `{"Home":{"City":"a","city":"b","ZipCode":1},"Tags":["<"]}`,
		`{"Home":{"ZipCode":"1"}}`, `{"Home":nul}`, `{"Tags":[1,`, `{"Quoted":"1"}`, `{"Quoted":1}`,
	} {
		for _, option := range []jsonv2.Options{nil, jsonv2.RejectUnknownMembers(true), jsonv2.StringifyNumbers(true)} {
			var ours, theirs body
			a, b := sakerv2.Unmarshal([]byte(doc), &ours, option), jsonv2.Unmarshal([]byte(doc), &theirs, option)
			if !reflect.DeepEqual(ours, theirs) || sameText.Replace(fmt.Sprint(a)) != sameText.Replace(fmt.Sprint(b)) {
				t.Errorf("%s: got %+v, %v; json/v2 %+v, %v", doc, ours, a, theirs, b)
			}
			if city, _ := theirs.Home.Get(); city.City == "b" {
				t.Errorf("%s: json/v2's rules do not reach inside", doc)
			}
		}
	}

	var ours, theirs body
	if doc := []byte(`{"Quoted":1}`); json.Unmarshal(doc, &ours) != nil || stdjson.Unmarshal(doc, &theirs) != nil || !reflect.DeepEqual(ours, theirs) {
		t.Errorf("the string option: got %+v; encoding/json %+v", ours, theirs)
	}

	value := body{json.Some(postalAddress{City: "<"}), json.Some[[]string](nil), json.Some(1)}
	for name, c := range map[string]struct {
		ours, theirs func() ([]byte, error)
		want         string
	}{
		"v2": {func() ([]byte, error) { return sakerv2.Marshal(value) }, func() ([]byte, error) { return jsonv2.Marshal(value) },
			`{"Home":{"City":"<"},"Tags":[],"Quoted":"1"}`},
		"v1": {func() ([]byte, error) { return json.Marshal(value) }, func() ([]byte, error) { return stdjson.Marshal(value) },
			`{"Home":{"City":"\u003c"},"Tags":null,"Quoted":1}`},
	} {
		for _, marshal := range []func() ([]byte, error){c.ours, c.theirs} {
			if got, err := marshal(); string(got) != c.want {
				t.Errorf("%s: got %s, %v", name, got, err)
			}
		}
	}
}

// These decline every value, which then goes to their kind.
type (
	decliningInt   int
	decliningBool  bool
	decliningSlice []viaV2[int]
)

func (*decliningInt) UnmarshalJSONFrom(*jsontext.Decoder) error   { return errors.ErrUnsupported }
func (*decliningBool) UnmarshalJSONFrom(*jsontext.Decoder) error  { return errors.ErrUnsupported }
func (*decliningSlice) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

func TestStringOptionReachesThroughUnmarshalJSONFrom(t *testing.T) {
	types := []any{
		viaV2[int]{}, viaV2[any]{}, viaV2[bool]{}, viaV2[string]{}, viaV2[*int]{}, viaV2[[]int]{}, viaV2[map[string]int]{},
		viaV2[json.Number]{}, viaV2[viaV2[bool]]{}, new(viaV2[int]), new(viaV2[[]int]), decliningInt(0), decliningBool(false), decliningSlice{},
	}
	for _, zero := range types {
		holder := reflect.StructOf([]reflect.StructField{
			{Name: "V", Type: reflect.TypeOf(zero), Tag: `json:",string"`}, {Name: "Next", Type: reflect.TypeFor[viaV2[int]]()},
		})
		for _, value := range []string{`12`, `"12"`, `true`, `"true"`, `"\"a\""`, `"a"`, `null`, `"null"`, `[1,2]`, `["1"]`, `{"a":1}`} {
			doc := []byte(`{"V":` + value + `,"Next":3}`)
			compare := func(api string, unmarshal, oracle func(any) error, sameText bool) {
				got, want := reflect.New(holder).Interface(), reflect.New(holder).Interface()
				err, wantErr := unmarshal(got), oracle(want)
				if !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) || sameText && fmt.Sprint(err) != fmt.Sprint(wantErr) {
					t.Errorf("%s, %T, %s: got %+v, %v\nwant %+v, %v", api, zero, value, got, err, want, wantErr)
				}
			}
			standard := func(v any) error { return stdjson.Unmarshal(doc, v) }
			compare("root", func(v any) error { return json.Unmarshal(doc, v) }, standard, true)
			compare("an option that json/v2 lacks", func(v any) error { return json.New(json.ExtendedTags(true)).Unmarshal(doc, v) }, standard, false)
			compare("v2", func(v any) error { return sakerv2.Unmarshal(doc, v) }, func(v any) error { return jsonv2.Unmarshal(doc, v) }, true)
		}
	}
}
