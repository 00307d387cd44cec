package plan

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/rules"
)

func withTag(tag string) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeFor[int](), Tag: reflect.StructTag(fmt.Sprintf("json:%q", tag))}})
}

func TestLayouts(t *testing.T) {
	type Left struct{ ID, Left int }
	type Right struct{ ID, Right int }
	type Deep struct{ UserId int }
	type Extras struct {
		Inner map[string]int `json:",unknown"`
	}
	lower := Options{Rules: rules.Go126, Naming: strings.ToLower}
	extended := Options{Rules: rules.Go126, Flags: ExtendedTags}
	for _, tt := range []struct {
		name    string
		typ     reflect.Type
		options Options
		want    string // the names, or a part of the refusal
	}{
		{"a tie removes the name", reflect.TypeFor[struct {
			Left
			Right
		}](), Options{Rules: rules.Go126}, "[Left Right]"},
		{"also under Naming", reflect.TypeFor[struct {
			Left
			Right
		}](), lower, "[left right]"},
		{"a tie that Naming makes", reflect.TypeFor[struct{ UserID, UserId int }](), lower, "fields UserID and UserId both get"},
		{"a field that Naming would hide", reflect.TypeFor[struct {
			Deep
			UserID int
		}](), lower, "fields UserID and UserId both get"},
		{"unknown on an int", withTag(",unknown"), extended, "field F has the tag option unknown"},
		{"is ignored without ExtendedTags", withTag(",unknown"), Options{Rules: rules.Go126}, "[F]"},
		{"two collectors of one depth", reflect.TypeFor[struct {
			A, B map[string]int `json:",unknown"`
		}](), extended, "fields A and B would both collect"},
		{"the shallower collector wins", reflect.TypeFor[struct {
			Extras
			Outer map[string]int `json:",unknown"`
		}](), extended, "[]"},
		{"Go 1.26 drops a name with a quote", withTag("a'b"), Options{Rules: rules.Go126}, "[F]"},
		{"Go 1.27 cuts it", withTag("a'b"), Options{Rules: rules.Go127}, "[a]"},
		{"json/v2 refuses it", withTag("a'b"), Options{Rules: rules.V2}, "invalid character '\\'' before next option"},
		{"a near miss", withTag(",omit_empty"), Options{Rules: rules.V2}, "specify `omitempty` instead"},
		{"the format option", withTag(",format:unix"), Options{Rules: rules.Go127}, "unsupported `format`"},
		{"nothing exported", reflect.TypeFor[struct{ _ int }](), Options{Rules: rules.V2}, "no exported fields"},
	} {
		layout, names := LayoutOf(tt.typ, &tt.options), []string{}
		for _, f := range layout.Fields {
			names = append(names, f.Name)
		}
		got := fmt.Sprint(names)
		if layout.Refusal != nil {
			got = layout.Refusal.Error()
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func FuzzParseTag(f *testing.F) {
	f.Add(`name,omitempty,case:ignore,format:'a\'b'`)
	f.Fuzz(func(t *testing.T, text string) {
		field := StructField{Name: "F", Exported: true, Tag: reflect.StructTag(fmt.Sprintf("json:%q", text))}
		old, current := (&Options{Rules: rules.Go126}).parseTag(field), (&Options{Rules: rules.V2}).parseTag(field)
		if current.problem == nil && !current.hasFormat && (old.omitEmpty != current.omitEmpty || old.name != "" && old.name != current.name) {
			t.Errorf("%q is %+v in Go 1.26, and %+v in json/v2", text, old, current)
		}
	})
}
