package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/simd/simdtest"
	"github.com/saker-go/json/internal/stdjson"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// randomText writes a value, with space between tokens if spaced.
func randomText(r *rand.Rand, depth int, spaced bool) string {
	space := func() string {
		if !spaced {
			return ""
		}
		return pick(r, "", "", " ", "\n  ", "\r\n\t", strings.Repeat(" ", r.IntN(100)))
	}
	text := func() string {
		s := `"`
		for range pick(r, 0, 1, 3, 6, r.IntN(100)) {
			s += pick(r, "a", "words", " ", `\\`, `\"`, `\n`, ",", ":", "{", "]", "<", ">", "&", "=", "é", "\u2028", "\u2029", "\u2027", "\xE2", "\xFB\xA0")
		}
		return s + `"`
	}
	kind := r.IntN(5)
	if depth == 0 || kind == 0 {
		return space() + pick(r, text(), "true", "false", "null", "0", "-12.5E+3") + space()
	}
	items := make([]string, r.IntN(5))
	for i := range items {
		items[i] = randomText(r, depth-1, spaced)
		if kind > 2 {
			items[i] = space() + text() + space() + ":" + items[i]
		}
	}
	if kind > 2 {
		return space() + "{" + strings.Join(items, ",") + space() + "}"
	}
	return "[" + space() + strings.Join(items, ",") + "]" + space()
}

var layouts = [][2]string{
	{"", "  "}, {"", "\t"}, {"", ""}, {" ", "    "}, {">", "ab\n"}, {"", strings.Repeat("-", 21)},
	{"", strings.Repeat(" ", 70)}, {strings.Repeat("p", 63), "i"},
}

func atEachLevel(t *testing.T, test func(t *testing.T, r *rand.Rand)) {
	simdtest.EachLevel(t, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
}

// checkAll compares every function with encoding/json on valid src.
func checkAll(t *testing.T, r *rand.Rand, src []byte) {
	layout := pick(r, layouts...)
	var compact, escaped, indented bytes.Buffer
	if err := errors.Join(json.Compact(&compact, src), json.Indent(&indented, src, layout[0], layout[1])); err != nil {
		t.Fatal(err)
	}
	json.HTMLEscape(&escaped, compact.Bytes())
	check := func(name string, want []byte, format func(dst []byte) []byte) {
		// The bytes past the capacity must stay as they are.
		size := 1 + r.IntN(2*len(want)+200)
		buf := bytes.Repeat([]byte("x"), size+200)
		if got := format(buf[:1:size]); string(got) != "x"+string(want) || len(bytes.TrimRight(buf, "x")) > size {
			t.Fatalf("%s of %q with %q:\ngot  %q\nwant %q", name, src, layout, got[1:], want)
		}
	}
	inPieces := func(f Formatter) func([]byte) []byte {
		return func(dst []byte) []byte {
			for rest, most := src, pick(r, 1, 5, 200, 2000); len(rest) > 0; {
				n := min(r.IntN(most+1), len(rest))
				dst, rest = append(dst, f.Append(nil, rest[:n])...), rest[n:]
			}
			return dst
		}
	}
	check("compact", compact.Bytes(), func(dst []byte) []byte { return AppendCompact(dst, src, false) })
	check("escape", escaped.Bytes(), func(dst []byte) []byte { return AppendCompact(dst, src, true) })
	check("indent", indented.Bytes(), func(dst []byte) []byte { return AppendIndent(dst, src, layout[0], layout[1], stdjson.Rules) })
	check("compact pieces", compact.Bytes(), inPieces(Formatter{}))
	trailing := len(src) - len(bytes.TrimRight(src, " \t\r\n"))
	check("indent pieces", indented.Bytes()[:indented.Len()-trailing], inPieces(Indenting(layout[0], layout[1])))
}

func TestRandomDocuments(t *testing.T) {
	atEachLevel(t, func(t *testing.T, r *rand.Rand) {
		for i := range 1500 {
			checkAll(t, r, []byte(randomText(r, r.IntN(6), i%2 == 0)))
		}
		for n := range 200 {
			checkAll(t, r, []byte(strings.Repeat("[", n)+"{},[ ],1"[:2+6*min(n, 1)]+strings.Repeat("]", n)))
			checkAll(t, r, []byte(`[ "`+strings.Repeat("a", n%2)+strings.Repeat(`\\`, n)+`\", ", 1]`))
		}
	})
}

func TestIsCompactAtEveryLength(t *testing.T) {
	atEachLevel(t, func(t *testing.T, _ *rand.Rand) {
		region := guard.New(t, 4096)
		for n := simd.MinInput; simd.Enabled() && n < 3*blockSize; n++ {
			for end, want := range map[string][2]bool{
				`\" \\",1]`: {true, true}, `\\" ]`: {}, `é"]` + "\n": {}, `<"]`: {true, false}, "\u2028\"]": {},
				"—’\u2027\xE2\"]": {true, true}, "—\u2029\"]": {}, "\xE2\"": {},
			} {
				text := []byte(`["` + strings.Repeat(" ", n) + end)
				if got := [2]bool{simd.IsCompact(region.AtStart(text), false), simd.IsCompact(region.AtEnd(text), true)}; got != want {
					t.Fatalf("%q: got %v without and with HTML, want %v", text, got, want)
				}
			}
		}
	})
}

func TestStaysInBoundsOnAnyText(t *testing.T) {
	atEachLevel(t, func(t *testing.T, r *rand.Rand) {
		input, output := guard.New(t, 1000), guard.New(t, 4000)
		for n := range 1000 {
			text := make([]byte, n)
			for i := range text {
				text[i] = pick(r, []byte("[[]]]{},:\"\\ \n\x0C\x1Aa\xE2")...)
			}
			for _, src := range [][]byte{input.AtStart(text), input.AtEnd(text)} {
				dst, layout := output.AtEnd(make([]byte, r.IntN(4000)))[:0], pick(r, layouts...)
				AppendIndent(dst, src, layout[0], layout[1], stdjson.Rules)
				if got := AppendCompact(dst, src, false); len(got) > n {
					t.Fatalf("%q grew to %q", src, got)
				}
			}
		}
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestWriter(t *testing.T) {
	src := []byte(strings.Repeat("[", 50) + strings.Repeat("1,", 20_000) + "1" + strings.Repeat("]", 50))
	var got []byte
	n, err := NewWriter(writerFunc(func(p []byte) (int, error) {
		if len(p) > 4*flushSize {
			t.Errorf("a write of %d bytes", len(p))
		}
		got = append(got, p...)
		return len(p), nil
	}), Indenting("", "  ")).Write(src)
	if n != len(src) || err != nil || !bytes.Equal(got, AppendIndent(nil, src, "", "  ", stdjson.Rules)) {
		t.Errorf("took %d bytes and wrote %d: %v", n, len(got), err)
	}
	for cause, want := range map[error]error{io.ErrClosedPipe: io.ErrClosedPipe, nil: io.ErrShortWrite} {
		failing := writerFunc(func([]byte) (int, error) { return 0, cause })
		if _, err := NewWriter(failing, Formatter{}).Write(src); err != want {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	src, dst := []byte(`{"a": [1, 2, {}]}`), make([]byte, 0, 1024)
	if n := testing.AllocsPerRun(10, func() { AppendIndent(dst, src, "", " ", stdjson.Rules); AppendCompact(dst, src, true) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkFormat(b *testing.B) {
	const record = `{"id":1234567,"name":"Ada Lovelace","tags":["a","b"],"links":{},"place":{"lat":51.5072,"lon":-0.1276}}`
	compact := []byte("[" + strings.Repeat(record+",", 100) + record + "]")
	indented := AppendIndent(nil, compact, "", "  ", stdjson.Rules)
	dst := make([]byte, 0, 2*len(indented))
	run := func(name string, src []byte, format func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				format()
			}
		})
	}
	run("indent", compact, func() { AppendIndent(dst, compact, "", "  ", stdjson.Rules) })
	run("compact", indented, func() { AppendCompact(dst, indented, false) })
	run("escape", compact, func() { AppendCompact(dst, compact, true) })
}
