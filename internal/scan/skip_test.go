package scan

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/simd/simdtest"
)

func compareSearch(t *testing.T, data []byte, question search) {
	t.Helper()
	want := question
	wantStop := want.runPlain(data)
	got := question
	stop := got.run(data)
	if stop != wantStop || got.pos != want.pos || stop == AtClose && got.commas != want.commas {
		t.Fatalf("%+v in %.300q:\n got stop %d at %d, %d commas left\nwant stop %d at %d, %d commas left",
			question, data, stop, got.pos, got.commas, wantStop, want.pos, want.commas)
	}
}

func TestSkipToKey(t *testing.T) {
	tests := []struct {
		name, before, after, key string
		want                     Stop
	}{
		{"first", ``, `"a":1}`, "a", AtKey},
		{"after nested namesakes", `"x":{"a":1},"y":["a"],`, `"a":1}`, "a", AtKey},
		{"after a longer and a shorter key", `"abc":1,"a":1,`, `"ab":1}`, "ab", AtKey},
		{"after brackets in a string", `"x":"}\"]\\",`, `"a":1}`, "a", AtKey},
		{"long", `"a_long_key_indeeD":1,`, `"a_long_key_indeed":1}`, "a_long_key_indeed", AtKey},
		{"a value counts", `"x":`, `"a"}`, "a", AtKey},
		{"escaped at the start", ``, `"\u0061b":1}`, "ab", AtEscape},
		{"escaped later", `"b\u0062":1,`, `"a\u0062":1}`, "ab", AtEscape},
		{"absent", `"x":{"a":1}`, `},"a":1`, "a", AtClose},
		{"after slashes in a string", `"x":"//#'",`, `"a":1}`, "a", AtKey},
		{"in a comment", `"x":1,`, `/* "a":1 */}`, "a", AtStray},
		{"after a nested comment", `"x":[[1`, `// ]],"a":1`, "a", AtStray},
		{"after a hash", ``, `# "a":1}`, "a", AtStray},
		{"in single quotes", `"x":`, `'"a":1'}`, "a", AtStray},
		{"cut short", `"x":{"a":1},"a`, ``, "a", AtEnd},
	}
	simdtest.EachLevel(t, func(t *testing.T) {
		for _, tt := range tests {
			for pad := range 130 {
				before := strings.Repeat(" ", pad) + tt.before
				if pos, stop := SkipToKey([]byte(before+tt.after), 0, tt.key); pos != len(before) || stop != tt.want {
					t.Fatalf("%s: got stop %d at %d, want %d at %d", tt.name, stop, pos, tt.want, len(before))
				}
			}
		}
	})
}

func TestSkipToCommaAndClose(t *testing.T) {
	const element = `{"a":[1,2],"b":",]\""},`
	const n = 3 * simd.Window / len(element)
	data := []byte("[" + strings.Repeat(element, n) + "0],1")
	simdtest.EachLevel(t, func(t *testing.T) {
		for _, k := range []int{1, 2, 3, n / 2, n} {
			if pos, stop := SkipToComma(data, 1, k); pos != k*len(element) || stop != AtComma {
				t.Errorf("comma %d: got stop %d at %d", k, stop, pos)
			}
		}
		if pos, commas := SkipToClose(data, 1); pos != len(data)-3 || commas != n {
			t.Errorf("got close at %d after %d commas", pos, commas)
		}
		if pos, _ := SkipToClose(data, 0); pos >= 0 {
			t.Errorf("got close at %d where there is none", pos)
		}
	})
}

func TestSearchKernelsMatchTheirTwin(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		keys := []string{"a", "ab", "abababab", "abababababababab_"}
		pieces := []string{
			`"`, `\`, `\\`, `\"`, `{`, `[`, `{`, `}`, `]`, `,`, `,`, `:`, ` `, `/`, `"/#'"`, "\x00", "\x02", "|", "w", `"\\\"]"`, "\xfb", "\xa2", `[]`, `{"a":1}`,
			`"a"`, `"ab"`, `"a\u0062"`, `"abababab"`, `"abababa\n"`, `"abababababababab_"`, `"abababababababab\t"`,
			strings.Repeat("x", 40), strings.Repeat(`\`, 33),
		}
		rng := rand.New(rand.NewPCG(1, 2))
		region := guard.New(t, 1024)
		for length := range 330 {
			for range 12 {
				// A few kinds of piece at a time give long runs of each.
				var data []byte
				some := rng.Perm(len(pieces))[:2+rng.IntN(8)]
				for len(data) < length {
					data = append(data, pieces[some[rng.IntN(len(some))]]...)
				}
				data = data[:length]
				for _, place := range []func([]byte) []byte{region.AtStart, region.AtEnd} {
					data := place(data)
					for _, pos := range []int{0, rng.IntN(length + 1)} {
						compareSearch(t, data, search{pos: pos, commas: 1 + rng.IntN(20)})
						compareSearch(t, data, search{pos: pos, commas: math.MaxInt})
						compareSearch(t, data, search{pos: pos, commas: math.MaxInt, anyBracket: math.MaxUint64})
						compareSearch(t, data, search{pos: pos, key: keys[rng.IntN(len(keys))]})
					}
				}
			}
		}
	})
}

func TestSearchClassifiesEveryByte(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for c := range 256 {
			b := string([]byte{byte(c)})
			data := []byte(`[` + b + `],"` + b + `",` + strings.Repeat(" ", 64) + `]]`)
			compareSearch(t, data, search{commas: math.MaxInt})
		}
	})
}

func TestSearchCarriesAcrossWindows(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		const seam = `[["\\\"]\\"]],"key","k\u0065y"]`
		for shift := range len(seam) + 1 {
			data := append(bytes.Repeat([]byte{' '}, simd.Window-shift), seam...)
			compareSearch(t, data, search{commas: 2})
			compareSearch(t, data, search{commas: math.MaxInt})
			compareSearch(t, data, search{key: "key"})
		}
	})
}

func FuzzSearch(f *testing.F) {
	f.Add([]byte(strings.Repeat(`"a":[{"key":"\\\"}"}],`, 9)+`"key":1}`), "key", uint8(0), uint8(3))
	f.Fuzz(func(t *testing.T, data []byte, key string, pos, commas uint8) {
		start := min(int(pos), len(data))
		compareSearch(t, data, search{pos: start, commas: int(commas) + 1})
		if key != "" && len(key) <= MaxSoughtKey && !strings.ContainsAny(key, `"\`) {
			compareSearch(t, data, search{pos: start, key: key})
		}
	})
}

func BenchmarkSkipToClose(b *testing.B) {
	data := []byte(`[` + strings.Repeat(`{"id":12345,"name":"some text","tags":["a","b"],"at":{"x":1.5,"y":2.5}},`, 2000) + `0]]`)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		SkipToClose(data, 0)
	}
}
