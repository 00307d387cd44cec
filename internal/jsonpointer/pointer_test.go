package jsonpointer

import (
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	for _, tt := range []struct {
		name, pointer string
		want          []string
		invalid       bool
	}{
		{name: "whole document"},
		{name: "empty keys", pointer: "//", want: []string{"", ""}},
		{name: "escapes", pointer: "/a~1b/~0/0", want: []string{"a/b", "~", "0"}},
		{name: "escapes are undone once", pointer: "/~01", want: []string{"~1"}},
		{name: "no slash", pointer: "a", invalid: true},
		{name: "unknown escape", pointer: "/~2", invalid: true},
		{name: "tilde at the end", pointer: "/a~", invalid: true},
	} {
		if got, err := Parse(tt.pointer); !slices.Equal(got, tt.want) || (err != nil) != tt.invalid {
			t.Errorf("%s: got %q, %v", tt.name, got, err)
		}
	}
}

func TestIndex(t *testing.T) {
	for token, want := range map[string]int{"0": 0, "7": 7, "120": 120} {
		if got, ok := Index(token); !ok || got != want {
			t.Errorf("%q: got %d, %v", token, got, ok)
		}
	}
	for _, token := range []string{"", End, "-0", "-1", "+1", "00", "01", "1e0", "1_0", " 1", "99999999999999999999"} {
		if got, ok := Index(token); ok {
			t.Errorf("%q is index %d", token, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("/a~1b/~01/10/-")
	f.Fuzz(func(t *testing.T, pointer string) {
		tokens, err := Parse(pointer)
		var again []byte
		for _, token := range tokens {
			if index, ok := Index(token); ok {
				again = AppendIndex(again, int64(index))
			} else {
				again = AppendKey(again, token)
			}
		}
		if err == nil && string(again) != pointer {
			t.Errorf("%q came back as %q", pointer, again)
		}
	})
}
