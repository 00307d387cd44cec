package lex

import (
	"strings"
	"testing"
)

func TestExtents(t *testing.T) {
	long := `{"]\"":"` + strings.Repeat("}", shortestExtent) + `"}`
	text := `[[1],` + long + `,[` + long + `]]`
	extents := Measure([]byte(text))
	if inner := Measure([]byte(text[1:])).From(-1); inner.Length(1) != len("[1]") || inner.Covers(0) || !inner.Covers(3) || inner.Covers(4) {
		t.Errorf("a short array at the start of longer text: got %+v", inner)
	}
	for _, c := range []struct {
		name           string
		offset, length int
	}{
		{"root", 0, len(text)},
		{"short array", 1, 0},
		{"scalar", 2, 0},
		{"brackets in strings", 5, len(long)},
		{"outer of two", 6 + len(long), len(long) + 2},
		{"inner of two", 7 + len(long), len(long)},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, shifted := extents.Length(c.offset), extents.From(c.offset).Length(0); got != c.length || shifted != c.length {
				t.Errorf("got %d and %d, want %d", got, shifted, c.length)
			}
		})
	}
}
