package jsonpointer

import (
	"strings"
	"testing"
)

func TestPointerAtEachPlace(t *testing.T) {
	const doc = ` {"a":[10, {"b/\u007e":true},[]], "c" : "x,]"}`
	for at, want := range map[string]string{
		`{"a"`: "", `"a"`: "/a", `[10`: "/a", `0,`: "/a/0", `{"b`: "/a/1", `"b/`: "/a/1/b~1~0", `rue`: "/a/1/b~1~0",
		`},`: "/a/1", `[]`: "/a/2", `]]`: "/a/2", `"c"`: "/c", `,]"`: "/c",
	} {
		if got := Format(AtOffset([]byte(doc), strings.Index(doc, at))); got != want {
			t.Errorf("at %s: got %q, want %q", at, got, want)
		}
	}
}

func FuzzTo(f *testing.F) {
	f.Add([]byte(`{"a":[1,{"b":"c`), 12)
	f.Fuzz(func(t *testing.T, data []byte, offset int) {
		for _, s := range AtOffset(data, offset) {
			if s.Value > offset {
				t.Errorf("step %v starts after offset %d", s, offset)
			}
		}
	})
}
