package iregexp

import (
	"runtime"
	"strings"
	"testing"
)

func TestMatching(t *testing.T) {
	for _, c := range []struct{ pattern, yes, no string }{
		{``, "", "a"},
		{`a|b|`, "", "ab"},
		{`.`, "\u2028", "\r"},
		{`.`, "😀", "\n"},
		{`(ab){2}c{1,}d{0,02}`, "ababcd", "abc"},
		{`[^a-c\n]`, "\r", "\n"},
		{`[-a][a-][\]\\.^]`, "--^", "--a"},
		{`[\p{Lu}\P{L}]\p{Cn}`, "Ж\u0378", "ж\u0378"},
		{`\.\t\{\^`, ".\t{^", "a\t{^"},
		{`^a$`, "a", "^a$"},
		{`$[0-9]+^2`, "$10^2", "102"},
		{`([a-z]{1,63}[.]){1,20}`, "shop.example.", strings.Repeat("a.", 21)},
		{`([a-z]{1,63}[.]){0,20}`, "", strings.Repeat("a", 64) + "."},
		{`(a{40}){40}`, strings.Repeat("a", 1600), strings.Repeat("a", 1560)},
		{`(a{0,600}b){2,}`, "abbaab", "ab"},
		{`x((a{11}|b){10}c*){10}y`, "x" + strings.Repeat("b", 100) + "y", "x" + strings.Repeat("b", 90) + "y"},
		{`((a{600}){0}b){2}`, "bb", "b"},
	} {
		if re, err := Compile(c.pattern, true); err != nil || !re.MatchString(c.yes) || re.MatchString(c.no) {
			t.Errorf("%s: got %v, %v", c.pattern, re, err)
		}
	}
	if re, _ := Compile(`^a|b$`, false); !re.MatchString("ax") || !re.MatchString("xb") || re.MatchString("xa\nb\n") {
		t.Errorf("searching with %v", re)
	}
}

func TestRefusals(t *testing.T) {
	for want, patterns := range map[error]string{
		ErrSyntax: `\d \w \s \b \1 \$ \x41 \ (?i)a (?:a) a*? a** * ( ) [ ] { } [] [^] [b-a] [a-c-e] [[:alpha:]] [a-\p{L}] a{,1} a{2,1} a{1 ` +
			`\pL \p{Greek} \p{Cs} \p{L ` + "\xff",
		ErrTooLarge: `a{1001} a{99999999999999999999} (a{100}){100} ` + strings.Repeat("(", 101) + " " + strings.Repeat("a", 10001) +
			" " + strings.Repeat(`\p{L}`, 201) + " [" + strings.Repeat(`\P{L}`, 201) + "]",
	} {
		for pattern := range strings.FieldsSeq(patterns) {
			if _, err := Compile(pattern, true); err != want {
				t.Errorf("%.30s: got %v, want %v", pattern, err, want)
			}
		}
	}
}

func TestCostBoundsAllocation(t *testing.T) {
	const bytesPerUnit = 1 << 10
	for _, pattern := range []string{
		`\p{L}{900}`, `^\p{L}{900}$`, `(\p{L}|\p{N}x){200}`, strings.Repeat(`\P{L}`, 200), "[" + strings.Repeat(`\p{L}\p{Cn}`, 100) + "]", `(a{0,90}){100}`,
	} {
		for _, whole := range []bool{true, false} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			re, err := Compile(pattern, whole)
			runtime.ReadMemStats(&after)
			if err != nil {
				t.Fatalf("%.30s: %v", pattern, err)
			}
			if got := after.TotalAlloc - before.TotalAlloc; got > bytesPerUnit*uint64(re.Cost) {
				t.Errorf("%.30s: allocated %d bytes at a cost of %d", pattern, got, re.Cost)
			}
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`^(a|[^b-d\p{L}-]){1,3}\..*$`, "aa.x")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		whole, err := Compile(pattern, true)
		if err == ErrTooLarge && len(pattern) < maxNesting && !strings.Contains(pattern, "{") {
			t.Fatalf("package regexp refuses the translation of %q", pattern)
		}
		if part, partErr := Compile(pattern, false); err == nil && (partErr != nil || whole.MatchString(text) && !part.MatchString(text)) {
			t.Fatalf("%q matches all of %q, but no part", pattern, text)
		}
	})
}
