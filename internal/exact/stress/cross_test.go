package suite

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestEveryValueIntoEveryField(t *testing.T) {
	ta := newTally(t)
	crossValuesAndFields(func(target reflect.Type, doc string) {
		ta.check("cross", label("%s into %s", doc, target), func() *fault {
			return diffUnmarshal([]byte(doc), func() any { return reflect.New(target).Interface() })
		})
	})
}

// crossValuesAndFields tries awkward values with awkward types, tags and map keys.
func crossValuesAndFields(try func(target reflect.Type, doc string)) {
	type definedPointer *recorder
	type definedInt *int
	type textAndJSON = bothWays
	values := []string{`null`, `true`, `1`, `-0`, `1.5`, `300`, `1e999`, `[]`, `[1]`, `{}`, `{"a":1}`, `""`, `"a"`, `"1"`, `"+1"`, `"01"`,
		`"1.5"`, `"-"`, `"1e999"`, `"null"`, `"nul"`, `"true"`, `"tru"`, `"false"`, `"\"a\""`, `"\"1\""`, `"\"a"`, `"\"\\'\""`, `"\"\\ud800\""`, `"\"a\"b"`,
		`"\"<1>\""`, `"<1>"`, `" 1"`, `"0x10"`, `"Inf"`, `"QQ=="`, `"2020-01-02T03:04:05Z"`, `"2020-01-02T03:04:05\u005a"`,
		`"2020-01-02T3:04:05Z"`, `"2020-01-02T03:04:05,5Z"`, `"2020-01-02T03:04:05+24:00"`, `"2020-01-02T03:04:05-01:60"`, `"QQ\n=="`, `99999999999999999999.5`}
	types := append(typesOf(false, int8(0), uint(0), float32(0), "", json.Number(""), json.RawMessage(nil), time.Time{}, time.Second, []byte(nil),
		[1]byte{}, []int(nil), map[string]int(nil), Left{}, valText(0), stringText(""), textAndJSON(0), recorder{}, ptrText{},
		definedPointer(nil), definedInt(nil), struct{ time.Time }{}, complex64(0)), anyType, reflect.TypeFor[error]())
	for _, plain := range types {
		for _, typ := range []reflect.Type{plain, reflect.PointerTo(plain), reflect.PointerTo(reflect.PointerTo(plain))} {
			for _, v := range values {
				try(typ, v)
				for _, tag := range []reflect.StructTag{"", `json:",string"`} {
					fields := []reflect.StructField{{Name: "A", Type: typ, Tag: tag}, {Name: "Z", Type: reflect.TypeFor[int]()}}
					try(reflect.StructOf(fields), `{"A":`+v+`,"Z":1}`)
				}
				// A time in an odd zone has a Location of its own, so two such keys are never equal.
				if v[0] == '"' && !strings.HasSuffix(v, `+24:00"`) && typ.Kind() != reflect.Pointer && typ.Comparable() {
					try(reflect.MapOf(typ, reflect.TypeFor[int]()), `{`+v+`:1}`)
				}
			}
		}
	}
}
