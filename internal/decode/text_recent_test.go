package decode

import (
	"fmt"
	"strings"
	"testing"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

func TestRepeatedLongStrings(t *testing.T) {
	defer jit.SetMode(jit.CurrentMode())
	// These differ only in bytes that the hash does not read, so they all have one place in the table.
	link := func(i int) string { return fmt.Sprint(i, strings.Repeat("/path", 20)) }
	want := []string{link(1), link(1), link(2), link(2), link(1)}
	doc := []byte(`["` + strings.Join(want, `","`) + `"]`)
	for _, mode := range []jit.Mode{jit.Off, jit.Always} {
		jit.SetMode(mode)
		for _, shares := range []bool{true, false} {
			flags := plan.DefaultFlags
			if !shares {
				flags &^= plan.ShareMemory
			}
			e := NewEngine(optionsWith(flags))
			var got, again []string
			if err := e.Unmarshal(doc, &got); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("mode %v: got %q, %v", mode, got, err)
			}
			if shared := unsafe.StringData(got[0]) == unsafe.StringData(got[1]); shared != shares {
				t.Errorf("mode %v: a repeat shares its memory: %v, want %v", mode, shared, shares)
			}
			if err := e.Unmarshal(doc, &again); err != nil || unsafe.StringData(again[0]) == unsafe.StringData(got[4]) {
				t.Errorf("mode %v: a later call has an earlier one's string, or fails: %v", mode, err)
			}
		}
	}
}
