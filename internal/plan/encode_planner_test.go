package plan

import (
	"encoding/json"
	"fmt"
	"iter"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json/internal/rules"
)

type (
	writesByValue   struct{}
	writesByPointer struct{ N int }
	writesText      string
	namedOctet      byte
	zeroByMethod    struct{ N int }
)

func (writesByValue) MarshalJSON() ([]byte, error)    { return nil, nil }
func (*writesByPointer) MarshalJSON() ([]byte, error) { return nil, nil }
func (writesText) MarshalText() ([]byte, error)       { return nil, nil }
func (zeroByMethod) IsZero() bool                     { return true }

func encodePlanOf(set rules.Set, flags Flags, t reflect.Type) *EncodePlan {
	return (&EncodePlanner{Options: &Options{Flags: flags, Rules: set}}).Of(t)
}

// kindsOf spells the kinds along Elem and through first members, such as "pointer struct int8".
func kindsOf(e *EncodePlan) string {
	switch {
	case len(e.Members) > 0:
		return "struct " + kindsOf(e.Members[0].Value)
	case e.Elem != nil && e.Kind.Is(WritesParts):
		return e.Kind.String() + " " + kindsOf(e.Elem)
	}
	return e.Kind.String()
}

func taggedField[T any](tag string) reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeFor[T](), Tag: reflect.StructTag(tag)}})
}

func TestEveryEncodeKindHasTraits(t *testing.T) {
	for k := range encodeKindCount {
		if k.String() == "" || k.Is(WritesNumber) && !k.Is(WritesScalar) || k.Is(WritesComposite) && !k.Is(WritesParts) {
			t.Errorf("kind %d has the row %+v", k, encodeKinds[k])
		}
	}
}

func TestEncodeKinds(t *testing.T) {
	const quoted = `json:",string"`
	for _, c := range []struct {
		name  string
		rules rules.Set
		flags Flags
		typ   reflect.Type
		want  string
	}{
		{"a value's method", rules.Go126, 0, reflect.TypeFor[writesByValue](), "method"},
		{"a pointer's method needs an address", rules.Go127, 0, reflect.TypeFor[[1]writesByPointer](), "array struct " + scalarKind(reflect.TypeFor[int]()).String()},
		{"elements of a slice have one", rules.Go127, 0, reflect.TypeFor[[]writesByPointer](), "slice method"},
		{"v2 makes one", rules.V2, 0, reflect.TypeFor[[1]writesByPointer](), "array method"},
		{"known methods", rules.Go126, 0, reflect.TypeFor[map[string]*time.Time](), "map pointer time"},
		{"raw text", rules.V2, 0, reflect.TypeFor[json.RawMessage](), "raw"},
		{"bytes", rules.V2, 0, reflect.TypeFor[[]byte](), "base64"},
		{"named bytes", rules.Go126, 0, reflect.TypeFor[[]namedOctet](), "base64"},
		{"named bytes in v2", rules.V2, 0, reflect.TypeFor[[]namedOctet](), "slice uint8"},
		{"an array of bytes", rules.Go127, 0, reflect.TypeFor[[2]byte](), "array uint8"},
		{"an array of bytes in v2", rules.V2, 0, reflect.TypeFor[[2]byte](), "base64 array"},
		{"bytes stay bytes among quoted numbers", rules.StringifyNumbers, 0, reflect.TypeFor[[]byte](), "base64"},
		{"a duration", rules.Go127, 0, reflect.TypeFor[time.Duration](), "int64"},
		{"a duration in v2", rules.V2, 0, reflect.TypeFor[time.Duration](), "refused"},
		{"a quoted bool", rules.Go126, 0, taggedField[*bool](quoted), "struct pointer quoted bool"},
		{"a quoted bool in v2", rules.V2, 0, taggedField[bool](quoted), "struct refused"},
		{"a quoted slice", rules.Go127, 0, taggedField[[]int8](quoted), "struct slice int8"},
		{"two pointers stop the string option", rules.Go127, 0, taggedField[**int8](quoted), "struct pointer pointer int8"},
		{"but not in v2", rules.V2, 0, taggedField[**int8](quoted), "struct pointer pointer quoted int8"},
		{"Int64AsString", rules.Go126, Int64AsString, reflect.TypeFor[[]uint64](), "slice quoted uint64"},
		{"float keys", rules.Go126, 0, reflect.TypeFor[map[float64]bool](), "unsupported"},
		{"float keys in Go 1.27", rules.Go127, 0, reflect.TypeFor[map[float64]bool](), "map bool"},
		{"a sequence with errors", rules.Go126, 0, reflect.TypeFor[iter.Seq2[bool, error]](), "sequence bool"},
		{"a sequence of pairs", rules.Go126, 0, reflect.TypeFor[iter.Seq2[bool, bool]](), "unsupported"},
		{"a format reaches through a pointer", rules.Go126, ExtendedTags, taggedField[*time.Time](`jsonformat:"unix"`), "struct pointer formatted"},
		{"an interface with methods", rules.Go126, 0, reflect.TypeFor[[]fmt.Stringer](), "slice interface"},
	} {
		if got := kindsOf(encodePlanOf(c.rules, c.flags, c.typ)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if e := encodePlanOf(rules.Go126, 0, reflect.TypeFor[netip.Addr]()); e.Method != AppendText {
		t.Errorf("an address is written by method %d", e.Method)
	}
}

func TestEncodeOmission(t *testing.T) {
	const empty, zero = `json:",omitempty"`, `json:",omitzero"`
	type always struct{ N int }
	for _, c := range []struct {
		name   string
		rules  rules.Set
		typ    reflect.Type
		test   MemberTest
		checks OmitCheck
	}{
		{"no option", rules.Go126, taggedField[string](""), TestNothing, 0},
		{"a string", rules.Go126, taggedField[string](empty), TestWord, 0},
		{"a bool", rules.Go126, taggedField[bool](empty), TestByte, 0},
		{"a float has two zeros", rules.Go126, taggedField[float64](empty), TestAll, 0},
		{"a map", rules.Go126, taggedField[map[int]int](empty), TestAll, OmitIfEmptyMap},
		{"a struct is never empty", rules.Go126, taggedField[struct{}](empty), TestNothing, 0},
		{"a time", rules.Go126, taggedField[time.Time](zero), TestAll, OmitIfZeroTime},
		{"IsZero", rules.Go126, taggedField[zeroByMethod](zero), TestAll, OmitIfMethod},
		{"a wide value", rules.Go126, taggedField[[40]int](zero), TestAll, OmitIfZero},
		{"a long key", rules.Go126, taggedField[int](`json:"` + strings.Repeat("k", 40) + `"`), TestIrregular, 0},
		{"v2 writes 0", rules.V2, taggedField[int](empty), TestNothing, 0},
		{"v2 knows a pointer to a number", rules.V2, taggedField[*int](empty), TestWord, 0},
		{"and a struct with content", rules.V2, taggedField[*always](empty), TestWord, 0},
		{"v2 must see a pointer to a string", rules.V2, taggedField[*string](empty), TestIrregular, OmitIfEmptyOutput},
		{"and a method's output", rules.V2, taggedField[writesText](empty), TestIrregular, OmitIfEmptyOutput},
	} {
		if m := encodePlanOf(c.rules, 0, c.typ).Members[0]; m.Test != c.test || m.Checks != c.checks {
			t.Errorf("%s: test %d and checks %b, want %d and %b", c.name, m.Test, m.Checks, c.test, c.checks)
		}
	}
}

func TestEncodeMaps(t *testing.T) {
	for _, c := range []struct {
		name       string
		rules      rules.Set
		typ        reflect.Type
		checkNames bool
	}{
		{"named keys", rules.Go126, reflect.TypeFor[map[writesText]string](), false},
		{"strings differ", rules.V2, reflect.TypeFor[map[string]any](), false},
		{"unless they are repaired", rules.AllowInvalidUTF8, reflect.TypeFor[map[string]any](), true},
		{"quoted integers differ", rules.StringifyNumbers, reflect.TypeFor[map[int]any](), false},
		{"a method may repeat itself", rules.V2, reflect.TypeFor[map[writesText]any](), true},
	} {
		if e := encodePlanOf(c.rules, 0, c.typ); e.CheckNames != c.checkNames {
			t.Errorf("%s: checks names: %t", c.name, e.CheckNames)
		}
	}
}
