package plan

import (
	"reflect"
	"strings"
	"unicode"

	"github.com/saker-go/json/internal/rules"
)

// A tag is a field's parsed struct tag.
type tag struct {
	name    string // "" if the tag gives no usable name
	present bool   // the field has a tag under one of the keys in use
	ignored bool   // the tag is "-"
	tagOptions

	// saker's own.
	required bool
	unknown  bool
	format   string // from the jsonformat key

	// problem is the first thing that json/v2 finds wrong with the tag.
	problem error
}

// tagOptions are the options that the standard packages know.
type tagOptions struct {
	omitEmpty, omitZero, quoted bool

	// From Go 1.27 on.
	embed, ignoreCase, strictCase, hasFormat bool
}

func (o *Options) parseTag(f StructField) (t tag) {
	var text string
	text, t.present = o.tagText(f.Tag)
	switch {
	case text == "-":
		t.ignored = true
	case !f.Exported && !f.Embedded:
		t.ignored = true
		if t.present {
			t.problem = standardError("unexported Go struct field %s cannot have non-ignored `json:%q` tag", f.Name, text)
		}
	case o.Rules.Has(rules.Go126Fields):
		t.parseGo126(text)
	default:
		(&tagParser{tag: &t, field: f.Name, rest: text}).parse()
	}
	t.required = t.required && o.Has(ExtendedTags|EnforceRequired)
	t.unknown = t.unknown && o.Has(ExtendedTags)
	if o.Has(ExtendedTags) {
		t.format = f.Tag.Get("jsonformat")
	}
	return t
}

func (o *Options) tagText(all reflect.StructTag) (text string, present bool) {
	if o.TagKeys == nil {
		return all.Lookup("json")
	}
	for _, key := range o.TagKeys {
		if text, ok := all.Lookup(key); ok {
			return text, true
		}
	}
	return "", false
}

// set turns on an option that has no value.
func (t *tag) set(option string) {
	switch option {
	case "omitempty":
		t.omitEmpty = true
	case "omitzero":
		t.omitZero = true
	case "string":
		t.quoted = true
	case "required":
		t.required = true
	case "unknown":
		t.unknown = true
	}
}

// parseGo126 drops a name that has a forbidden character, as in `json:"a\\b"`,
// and keeps the options.
func (t *tag) parseGo126(text string) {
	name, options, _ := strings.Cut(text, ",")
	if !strings.ContainsFunc(name, forbiddenInGo126Name) {
		t.name = name
	}
	for option := range strings.SplitSeq(options, ",") {
		t.set(option)
	}
}

func forbiddenInGo126Name(r rune) bool {
	if ' ' <= r && r <= '~' {
		return strings.ContainsRune(reservedInName, r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

const reservedInName = "\\'\"`"
