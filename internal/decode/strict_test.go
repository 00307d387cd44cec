package decode

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

// The keys share their ends, and so their hash, and there are more than the name stack takes of one object.
func TestDuplicatesInWideAndNestedObjects(t *testing.T) {
	object := func(count, repeat int, value string) string {
		var members []string
		for i := range count {
			members = append(members, fmt.Sprintf(`"%s%03d%[1]s":%[3]s`, strings.Repeat("k", i%2*8), i, []string{"0", value}[min(i%50, 1)^1]))
		}
		if repeat >= 0 {
			members = append(members, strings.Replace(members[repeat], `0`, `\u0030`, repeat%2))
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	defer jit.SetMode(jit.CurrentMode())
	for _, mode := range []jit.Mode{jit.Off, jit.Always} {
		jit.SetMode(mode)
		e := NewEngine(optionsWith(plan.DefaultFlags | plan.RejectDuplicates))
		for _, count := range []int{1, 9, 64, 65, 200} {
			for _, repeat := range []int{-1, 0, count / 2, count - 1} {
				unique := object(count, -1, "0")
				for _, doc := range []string{object(count, repeat, unique), object(count, -1, "["+unique+","+object(count, repeat, "0")+"]")} {
					for _, v := range []any{new(any), new(map[string]any), new(struct{ A int }), new(map[string]json.RawMessage)} {
						if err := e.Unmarshal([]byte(doc), v); (err != nil) != (repeat >= 0) || e.Accepts([]byte(doc), 0) != (repeat < 0) {
							t.Fatalf("JIT mode %d, %d keys, repeating %d, into %T: got %v", mode, count, repeat, v, err)
						}
					}
				}
			}
		}
	}
}
