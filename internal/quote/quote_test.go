package quote

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/simd/simdtest"
)

var (
	textPieces = []string{"a", "plain text, ", `"`, `\`, "/", "\n", "\x00", "\x1f", "\x7f", "<", ">", "&", "é", "世界", "😀", "\u2027",
		"\uFFFD", "\u2028", "\u2029", "\x80", "\xe2\x80", "\xf0\x9f\x98", "\xed\xa0\x80"}
	bodyPieces = []string{"a", "plain text, ", "u", `\"`, `\\`, `\/`, `\b\f\n\r\t`, `\u0000`, `\u007f`, `\u0080`, `\u07FF`, `\u0800`,
		`\uffff`, `\ud83d\uDE00`, `\uDBFF\uDFFF`, `\ud800`, `\udc00`, "é", "世界", "😀", "\x80", "\xe4\xb8"}
)

// A fixture puts inputs and outputs against guard pages.
type fixture struct {
	*testing.T
	in, out guard.Region
}

func eachLevel(t *testing.T, test func(fixture)) {
	simdtest.EachLevel(t, func(t *testing.T) { test(fixture{t, guard.New(t, 1<<20), guard.New(t, 1<<20)}) })
}

// check runs f on input with various amounts of room, and expects it to use
// that room if there are at least fits bytes.
func (x fixture) check(input string, want []byte, fits int, f func(dst, input []byte) []byte) {
	x.Helper()
	for i, room := range []int{0, fits, fits + simd.Block, fits + 3*simd.Block} {
		place := x.in.AtEnd
		if i == 2 {
			place = x.in.AtStart
		}
		dst := x.out.AtEnd(bytes.Repeat([]byte("#"), 1+room))[:1]
		got := f(dst, place([]byte(input)))
		if got[0] != '#' || !bytes.Equal(got[1:], want) {
			x.Fatalf("%.999q with room for %d:\n got %.999q\nwant %.999q", input, room, got[1:], want)
		}
		if room >= fits && &got[0] != &dst[0] {
			x.Fatalf("%.999q: room for %d was not used", input, room)
		}
	}
}

func (x fixture) checkAppend(s string) {
	x.Helper()
	for _, html := range []bool{false, true} {
		var buf bytes.Buffer
		enc := json.NewEncoder(&buf)
		enc.SetEscapeHTML(html)
		if err := enc.Encode(s); err != nil {
			x.Fatal(err)
		}
		want := buf.Bytes()[:buf.Len()-1]
		x.check(s, want, len(want), func(dst, in []byte) []byte {
			return Append(dst, unsafe.String(unsafe.SliceData(in), len(in)), toolchainStyle(html))
		})
		// Otherwise a kernel that always gave up would pass.
		if fitsKernel(s) && !strings.ContainsAny(s, "\u2028\u2029") {
			if next, _, done := simd.Escape(make([]byte, 6*len(s)+simd.Block), s, html); !done {
				x.Fatalf("the kernel gave up on %q at %d", s, next)
			}
		}
	}
}

func (x fixture) checkUnquote(body string) {
	x.Helper()
	var want string
	if err := json.Unmarshal([]byte(`"`+body+`"`), &want); err != nil {
		x.Fatal(err)
	}
	x.check(body, []byte(want), max(len(body), len(want)), AppendUnquoted)
	if fitsKernel(body) {
		const longestEscape = 12
		if next, _, _ := simd.Unescape(make([]byte, len(body)+simd.UnescapeRoom), []byte(body), 0); next <= len(body)-longestEscape {
			x.Fatalf("the kernel gave up on %q at %d", body, next)
		}
	}
}

func fitsKernel(s string) bool {
	return simd.Enabled() && len(s) >= simd.MinInput && len(s) <= simd.Window && utf8.ValidString(s)
}

// variations calls check with each piece at every position, with random runs of
// pieces, and with runs that cross the kernels' window.
func variations(pieces []string, check func(string)) {
	for _, piece := range pieces {
		for n := range 2*simd.Block + 4 {
			if !testing.Short() || (n+4)%simd.Block < 8 || n%7 == 0 {
				check(strings.Repeat("x", n) + piece)
				check(strings.Repeat("x", n) + piece + strings.Repeat("y", n%5*20+1))
			}
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range simdtest.Rounds(3000) {
		var s strings.Builder
		some := pieces[:1+r.IntN(len(pieces))]
		for range r.IntN(100) {
			s.WriteString(some[r.IntN(len(some))])
		}
		check(s.String())
	}
	for _, piece := range pieces[13:15] {
		for shift := range min(len(piece), simdtest.Rounds(16)) {
			check(strings.Repeat("x", shift) + strings.Repeat(piece, simd.Window/len(piece)+30))
		}
	}
}

func TestAppend(t *testing.T) {
	eachLevel(t, func(x fixture) {
		variations(textPieces, x.checkAppend)
		for c := range 256 {
			for _, n := range []int{0, 2, 5, 12, 20, 40, simd.MaxPlain - 1, simd.MaxPlain} {
				x.checkAppend(strings.Repeat("x", n) + string([]byte{byte(c)}))
				x.checkAppend(string([]byte{byte(c)}) + strings.Repeat("x", n))
			}
			for _, rest := range []string{"\x80", "\x80\xa8", "\xa0\x80", "\xbf\xc0", "x\x80"} {
				x.checkAppend(string([]byte{byte(c)}) + rest)
			}
		}
	})
}

func TestAppendUnquoted(t *testing.T) {
	eachLevel(t, func(x fixture) { variations(bodyPieces, x.checkUnquote) })
}

func FuzzQuote(f *testing.F) {
	f.Add(strings.Join(textPieces, ""))
	f.Add(strings.Join(bodyPieces, ""))
	in, out := guard.New(f, 1<<16), guard.New(f, 1<<20)
	f.Fuzz(func(t *testing.T, s string) {
		s = s[:min(len(s), 1<<16)]
		x := fixture{t, in, out}
		x.checkAppend(s)
		if json.Valid([]byte(`"` + s + `"`)) {
			x.checkUnquote(s)
		} else {
			AppendUnquoted(nil, in.AtEnd([]byte(s))) // any result will do, but no fault
		}
	})
}

func BenchmarkQuote(b *testing.B) {
	for _, c := range [][2]string{
		{"short", "created_at"},
		{"url", "https://example.com/images/themes/theme1/bg.png"},
		{"prose", strings.Repeat("Some plain words, and then some more. ", 30)},
		{"markup", strings.Repeat("<a href=\"/a?b&c\">link</a>\n", 40)},
		{"cjk", strings.Repeat("山海经图说，古籍与地理。", 30)},
	} {
		buf, quoted := make([]byte, 0, 8<<10), Append(nil, c[1], toolchainStyle(true))
		b.Run("Append/"+c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			for b.Loop() {
				Append(buf, c[1], toolchainStyle(true))
			}
		})
		b.Run("AppendUnquoted/"+c[0], func(b *testing.B) {
			b.SetBytes(int64(len(quoted)))
			for b.Loop() {
				AppendUnquoted(buf, quoted[1:len(quoted)-1])
			}
		})
	}
}

// toolchainStyle asks encoding/json how it writes invalid UTF-8.
func toolchainStyle(escapeHTML bool) Style {
	if text, _ := json.Marshal("\xff"); string(text) == `"\ufffd"` {
		return StyleOf(rules.Go126, escapeHTML)
	}
	return StyleOf(rules.Go127, escapeHTML)
}

func TestStyles(t *testing.T) {
	for _, c := range []struct {
		name       string
		style      Style
		text, want string // want is "" for a rejection
	}{
		{"bare", 0, "<\u2028\xff", "<\u2028\ufffd"},
		{"HTML", EscapeHTML, "<\u2028", `\u003c` + "\u2028"},
		{"separators", EscapeSeparators, "<\u2028\u2029", `<\u2028\u2029`},
		{"invalid escaped", EscapeInvalid, "\xff\ufffd", `\ufffd` + "\ufffd"},
		{"invalid rejected", RejectInvalid, "\xe2\x80", ""},
		{"U+FFFD is valid", RejectInvalid, "\ufffd", "\ufffd"},
	} {
		for _, pad := range []string{"", strings.Repeat("x", 20), strings.Repeat("é", 200)} {
			want := `"` + pad + c.want + pad + `"`
			if c.want == "" {
				want = ""
			}
			if got := Append(make([]byte, 0, 64), pad+c.text+pad, c.style); string(got) != want {
				t.Errorf("%s: got %q, want %q", c.name, got, want)
			}
		}
	}
}
