//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json_test

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"math"
	"strings"
	"testing"

	"github.com/saker-go/json"
)

// handsBack gives its content to json/v2, with any options of its own.
type handsBack struct {
	content any
	options jsonv2.Options
}

func (h handsBack) MarshalJSONTo(enc *jsontext.Encoder) error {
	return jsonv2.MarshalEncode(enc, h.content, h.options)
}

func TestOptionsReachThroughMarshalJSONTo(t *testing.T) {
	type user struct {
		UserID int64
		Tags   []string
	}
	snake, quoted := json.Naming(json.SnakeCase), jsonv2.StringifyNumbers(true)
	endless := &handsBack{}
	endless.content = endless
	for _, c := range []struct {
		name   string
		option json.Option
		value  handsBack
		want   string // the output, or a part of the error
	}{
		{"Naming", snake, handsBack{content: handsBack{content: user{}}}, `[{"user_id":0,"tags":null}]`},
		{"NilAsEmpty", json.NilAsEmpty(true), handsBack{content: user{}}, `[{"UserID":0,"Tags":[]}]`},
		{"OmitEmpty", json.OmitEmpty(true), handsBack{content: &user{}}, `[{}]`},
		{"Int64AsString", json.Int64AsString(true), handsBack{content: 1}, `["1"]`},
		{"NonFiniteAsNull", json.NonFiniteAsNull(true), handsBack{content: math.NaN()}, `[null]`},
		{"the method's own options", snake, handsBack{1, quoted}, `["1"]`},
		{"both on a struct", snake, handsBack{user{}, quoted}, "the option Naming cannot be combined"},
		{"a method that hands itself back", snake, *endless, "encountered a cycle"},
	} {
		got, err := json.New(c.option).Marshal([]handsBack{c.value})
		if string(got) != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %s, %.200v", c.name, got, err)
		}
	}
}

func TestCasesNestThroughMarshalJSONTo(t *testing.T) {
	empty := codecPart{objectOf()}
	got, err := json.New(codecUnions...).Marshal(codecPart{objectOf("a", empty, "b", handsBack{content: empty}, "c", empty)})
	if want := strings.ReplaceAll(`{@,"a":{@},"b":{@},"c":{@}}`, "@", `"type":"codec"`); err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

// A keepsText appends its text, and keeps the result.
type keepsText struct {
	text string
	kept *[]byte
}

func (k keepsText) AppendText(b []byte) ([]byte, error) {
	*k.kept = append(b, k.text...)
	return *k.kept, nil
}

func TestKeptTextShowsNoOtherCall(t *testing.T) {
	var first, second []byte
	_, _ = json.Marshal(keepsText{"public", &first})
	_, _ = json.Marshal(keepsText{"secret", &second})
	if string(first) != "public" {
		t.Errorf("the first method now sees %q", first)
	}
}
