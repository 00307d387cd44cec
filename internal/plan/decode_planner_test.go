package plan

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/saker-go/json/internal/rules"
)

func TestEveryDecodeKindHasOneRole(t *testing.T) {
	for kind := range decodeKindCount {
		role := decodeKinds[kind].traits & (DecodeLeaf | DecodeHolder | DecodeWrapper | DecodeUserCode)
		if kind.String() == "" || bits.OnesCount8(uint8(role)) != 1 {
			t.Errorf("kind %d (%q) has the roles %04b", kind, kind, role)
		}
	}
}

func decodePlanOf(v any, flags Flags, r rules.Set) *DecodePlan {
	return NewDecodePlanner(&Options{Flags: flags, Rules: r}).Pointer(reflect.PointerTo(reflect.TypeOf(v))).Elem
}

// outline spells a plan's kinds, following the first slot or the element.
func outline(t *DecodePlan) string {
	text := t.Kind.String()
	for note, on := range map[string]bool{"+staged": t.Staged, "+base64": t.Base64 && !t.Staged} {
		if on {
			text += note
		}
	}
	switch {
	case t.Object != nil && len(t.Object.Slots) > 0:
		return text + " " + outline(t.Object.Slots[0].Plan)
	case t.Elem != nil:
		return text + " " + outline(t.Elem)
	}
	return text
}

type (
	withStringOption[T any] struct {
		V T `json:",string"` //nolint:staticcheck // the cases include types that it does not suit
	}
	withRequired[T any] struct {
		V T `json:",required"`
	}
)

func TestDecodeKinds(t *testing.T) {
	for _, tt := range []struct {
		name  string
		value any
		flags Flags
		rules rules.Set
		want  string
	}{
		{"a plain slice is staged", []string{}, 0, rules.Go126, "slice+staged string"},
		{"a method at any depth prevents that", []*map[string]netip.Addr{}, 0, rules.Go126, "slice pointer map UnmarshalText"},
		{"times and raw messages are no methods", map[string][]time.Time{}, 0, rules.Go126, "map+staged slice+staged time"},
		{"integer keys are staged too", map[int]json.RawMessage{}, 0, rules.Go126, "map+staged raw"},
		{"unless they must not repeat", map[int]json.RawMessage{}, RejectDuplicates, rules.Go126, "map raw"},
		{"repeated keys merge in json/v2", map[string]int{}, 0, rules.AllowDuplicateNames, "map int"},
		{"an array of bytes in encoding/json", [2]byte{}, 0, rules.Go127, "array uint"},
		{"an array of bytes in json/v2", [2]byte{}, 0, rules.V2, "array+base64 uint"},
		{"a duration in encoding/json", time.Second, 0, rules.Go127, "int"},
		{"a duration in json/v2", time.Second, 0, rules.V2, "refused"},
		{"a channel takes null in encoding/json", make(chan int), 0, rules.Go127, "nothing"},
		{"and nothing in json/v2", make(chan int), 0, rules.V2, "refused"},
		{"a quoted pointer in Go 1.26", withStringOption[*int]{}, 0, rules.Go126, "struct quoted pointer int"},
		{"a quoted pointer in Go 1.27", withStringOption[*int]{}, 0, rules.Go127, "struct quoted pointer quoted int"},
		{"a quoted pointer in json/v2", withStringOption[*int]{}, 0, rules.V2, "struct pointer quoted int"},
		{"a quoted bool in json/v2", withStringOption[bool]{}, 0, rules.V2, "struct refused"},
		{"StringifyNumbers reaches any depth", [][]float64{}, 0, rules.StringifyNumbers, "slice+staged slice+staged quoted float64"},
		{"required is off by default", withRequired[int]{}, 0, rules.Go126, "struct int"},
		{"a required int refuses null", withRequired[int]{}, EnforceRequired, rules.Go126, "struct required int"},
		{"a required pointer takes it", withRequired[*int]{}, ExtendedTags, rules.Go126, "struct pointer int"},
		{"and so does a method", withRequired[netip.Addr]{}, ExtendedTags, rules.Go126, "struct UnmarshalText"},
		{"Go 1.26 calls no method of an unnamed struct", []struct{ netip.Addr }{}, 0, rules.Go126, "slice+staged struct"},
		{"Go 1.27 does", []struct{ netip.Addr }{}, 0, rules.Go127, "slice UnmarshalText"},
	} {
		if got := outline(decodePlanOf(tt.value, tt.flags, tt.rules)); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestUnknownKeys(t *testing.T) {
	type plain struct{ A, B int }
	type collecting struct {
		Rest map[string]int `json:",unknown"`
	}
	for _, tt := range []struct {
		name          string
		value         any
		flags         Flags
		rules         rules.Set
		skips, tracks bool
	}{
		{"by default", plain{}, 0, rules.Go126, true, false},
		{"RejectUnknown", plain{}, RejectUnknown | RejectDuplicates, rules.Go126, false, false},
		{"RejectDuplicates", plain{}, RejectDuplicates, rules.Go126, true, true},
		{"a collecting field", collecting{}, ExtendedTags | RejectUnknown | RejectDuplicates, rules.Go126, false, true},
		{"k matches the Kelvin sign", structWithNames("\u212a"), 0, rules.Go126, false, false},
		{"but not if case counts", structWithNames("\u212a"), CaseSensitive, rules.Go126, true, false},
		{"a_ matches A in json/v2", plain{}, 0, rules.V2, false, false},
	} {
		if o := decodePlanOf(tt.value, tt.flags, tt.rules).Object; o.SkipsUnknown != tt.skips || o.TracksNames != tt.tracks {
			t.Errorf("%s: skips %v, tracks %v", tt.name, o.SkipsUnknown, o.TracksNames)
		}
	}
}

func structWithNames(names ...string) any {
	var fields []reflect.StructField
	for i, name := range names {
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: reflect.StructTag(`json:"` + name + `"`)})
	}
	return reflect.Zero(reflect.StructOf(fields)).Interface()
}

func TestFindKey(t *testing.T) {
	var alike []string
	for i := range 100 {
		alike = append(alike, fmt.Sprintf("prefixxx%03dsuffixxx", i))
	}
	for _, tt := range []struct {
		name  string
		names []string
		flags Flags
		rules rules.Set
		key   string
		want  int
	}{
		{"exact", []string{"a", "b"}, 0, rules.Go126, "b", 1},
		{"folded", []string{"a", "name"}, 0, rules.Go126, "NAME", 1},
		{"case-sensitive", []string{"name"}, CaseSensitive, rules.Go126, "NAME", NoSlot},
		{"exact before folded", []string{"id", "ID"}, 0, rules.Go126, "ID", 1},
		{"the first of two folded", []string{"id", "ID"}, 0, rules.Go126, "Id", 0},
		{"which json/v2 refuses", []string{"id", "ID"}, 0, rules.V2, "Id", AmbiguousSlot},
		{"the long s is an s", []string{"size"}, 0, rules.Go126, "\u017fize", 0},
		{"delimiters count", []string{"user_id"}, 0, rules.Go127, "userID", NoSlot},
		{"but not in json/v2", []string{"user_id"}, 0, rules.V2, "user-ID", 0},
		{"names that crowd the table", alike, 0, rules.Go126, strings.ToUpper(alike[77]), 77},
		{"and a key that is none of them", alike, 0, rules.Go126, "prefixxx###suffixxx", NoSlot},
	} {
		if got := decodePlanOf(structWithNames(tt.names...), tt.flags, tt.rules).Object.Keys.Find(tt.key, false); got != tt.want {
			t.Errorf("%s: got %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestLookahead(t *testing.T) {
	var got []uint8
	for _, s := range decodePlanOf(structWithNames("a,omitempty", "b,omitzero", "c", "d,omitempty", "e,omitempty"), 0, rules.Go126).Object.KeyOrder().Keys {
		got = append(got, s.Lookahead)
	}
	if want := []uint8{2, 1, 0, 1, 0}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
