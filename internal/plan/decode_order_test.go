package plan

import (
	"strings"
	"testing"
)

func TestCorrectOrder(t *testing.T) {
	const names = "abcd"
	for _, c := range []struct {
		name      string
		documents string // each a word of keys
		want      string
	}{
		{"as declared", "abcd", "abcd"},
		{"absent keys contradict nothing", "ad bc", "abcd"},
		{"one key comes early", "dabc", "dabc"},
		{"reversed", "dcba", "dcba"},
		{"a key that was absent keeps its place", "cad", "bcad"},
		{"the latest document wins", "dcba abcd", "abcd"},
		{"until the corrections are used up", strings.Repeat("ba ab ", 8) + "dcba", "abcd"},
	} {
		o := &Object{Slots: make([]Slot, len(names))}
		for i := range o.Slots {
			o.Slots[i].Name, o.Slots[i].Plan = names[i:i+1], &DecodePlan{Kind: IntoPointer}
		}
		o.expectDeclaredOrder()
		for keys := range strings.FieldsSeq(c.documents) {
			for i := 1; i < len(keys); i++ {
				o.CorrectOrder(int32(keys[i-1]-'a'), int32(keys[i]-'a'))
			}
		}
		got := ""
		for rank, key := range o.KeyOrder().Keys {
			got += key.Slot.Name
			if int(o.KeyOrder().Ranks[key.Index]) != rank || int(key.Lookahead) != len(names)-1-rank {
				t.Errorf("%s: %s has the rank %d and the lookahead %d", c.name, key.Slot.Name, o.KeyOrder().Ranks[key.Index], key.Lookahead)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
