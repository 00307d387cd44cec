package plan

import (
	"reflect"
	"strings"
	"unicode"
)

// A tag is a field's parsed struct tag.
type tag struct {
	name      string // "" if the tag gives no usable name
	ignored   bool
	omitEmpty bool
	omitZero  bool
	quoted    bool

	// With ExtendedTags.
	required bool
	unknown  bool

	// In the json/v2 dialect.
	embed      bool
	ignoreCase bool
	strictCase bool
	format     bool
}

func (r Rules) parseTag(all reflect.StructTag) (t tag) {
	text := r.tagText(all)
	switch {
	case text == "-":
		t.ignored = true
	case r.V2:
		t.parseV2(text)
	default:
		t.parseV1(text)
	}
	if !r.Has(ExtendedTags) {
		t.required, t.unknown = false, false
	}
	return t
}

func (r Rules) tagText(all reflect.StructTag) string {
	if r.TagKeys == nil {
		return all.Get("json")
	}
	for _, key := range r.TagKeys {
		if text, ok := all.Lookup(key); ok {
			return text
		}
	}
	return ""
}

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

func (t *tag) parseV1(text string) {
	name, options, _ := strings.Cut(text, ",")
	if !strings.ContainsFunc(name, forbiddenInV1Name) {
		t.name = name
	}
	for option := range strings.SplitSeq(options, ",") {
		t.set(option)
	}
}

func forbiddenInV1Name(r rune) bool {
	if ' ' <= r && r <= '~' {
		return strings.ContainsRune(reservedInName, r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

const reservedInName = "\\'\"`"

// parseV2 follows json/v2, which reads as much of a malformed tag as it can.
func (t *tag) parseV2(text string) {
	name, _, _ := strings.Cut(text, ",")
	if strings.ContainsAny(name, reservedInName) {
		name, text = cutWord(text)
	} else {
		text = text[len(name):]
	}
	t.name = string([]rune(name)) // replaces bad UTF-8

	for text != "" {
		var option string
		option, text = cutWord(strings.TrimPrefix(text, ","))
		value, hasValue := strings.CutPrefix(text, ":")
		switch {
		case option == "embed":
			t.embed = true
		case option == "case" && hasValue:
			text = value
			if value, rest := cutWord(value); value != "" {
				t.ignoreCase = t.ignoreCase || value == "ignore"
				t.strictCase = t.strictCase || value == "strict"
				text = rest
			}
		case option == "format" && hasValue:
			text = value
			if value, rest := cutFormat(value); value != "" {
				t.format, text = true, rest
			}
		default:
			t.set(option)
		}
	}
}

// cutWord cuts the identifier at the start of text. If there is none, it drops
// everything up to the next comma.
func cutWord(text string) (word, rest string) {
	end := len(text)
	for i, r := range text {
		if r == '_' || unicode.IsLetter(r) || i > 0 && unicode.IsNumber(r) {
			continue
		}
		if end = i; i == 0 {
			junk, _, _ := strings.Cut(text, ",")
			return "", text[len(junk):]
		}
		break
	}
	return text[:end], text[end:]
}

// cutFormat cuts an identifier, or a text in single quotes.
func cutFormat(text string) (format, rest string) {
	if !strings.HasPrefix(text, "'") {
		return cutWord(text)
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\'':
			return text[1:i], text[i+1:]
		}
	}
	return "", text
}
