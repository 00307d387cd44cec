package suite

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// TestRandomTags glues tags together from pieces that one dialect or the other gives a meaning.
func TestRandomTags(t *testing.T) {
	pieces := []string{",", ",", ",", ",", "a", "B", "-", "'", `\`, " ", ":", "é", "\xff", "1", "omitempty", "omitzero", "string",
		"embed", "inline", "unknown", "required", "case:strict", "case:ignore", "case", "format:x", "format:'a,b'", "format"}
	types := typesOf(0, "", Left{}, &Left{}, map[string]int(nil), &map[string]any{}, map[stringText]int(nil), json.RawMessage(nil), ptrText{})
	docs := []string{`{"a":1,"A":2,"b":3,"B":"4","Name":"n","other":[5],"other":6}`, `{"A":{"Name":"x"},"é":"1","-":1,"":2}`, `{}`, `null`}
	ta := newTally(t)
	for i := range uint64(1500) {
		r := newRand(8<<32 + i)
		fields := make([]reflect.StructField, 1+r.IntN(2))
		for j := range fields {
			var tag strings.Builder
			for range r.IntN(5) {
				tag.WriteString(pick(r, pieces...))
			}
			if oneIn(r, 6) {
				tag.WriteString(",embed")
			}
			fields[j] = reflect.StructField{Name: "AB"[j : j+1], Type: pick(r, types...), Tag: reflect.StructTag(fmt.Sprintf("json:%q", tag.String()))}
		}
		typ, doc := reflect.StructOf(fields), []byte(pick(r, docs...))
		filled := func() any {
			v := randomValue(typ, i)
			for _, field := range v.Elem().Fields() {
				if raw, ok := field.Addr().Interface().(*json.RawMessage); ok {
					*raw = []byte(`{"x": 0 } `) // Go 1.27 panics if an embedded one is no object
				}
			}
			return v.Interface()
		}
		ta.check("tags", label("%s, %s", typ, doc), func() *fault {
			return cmp.Or(diffUnmarshal(doc, func() any { return reflect.New(typ).Interface() }),
				diffUnmarshal(doc, filled),
				diffMarshal(reflect.New(typ).Interface()), diffMarshal(randomValue(typ, i).Interface()))
		})
	}
}
