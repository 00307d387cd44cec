package scan

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/simd/simdtest"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func appendRandomString(dst []byte, r *rand.Rand) []byte {
	dst = append(dst, '"')
	for range pick(r, 0, 1, 2, 3, 5, 40) {
		dst = append(dst, pick(r, "a", "name", " ", "é", "世界", "\xff", "\x7f", `\n`, `\"`, `\\`, `\/`, `\u00e9`,
			`\uD83D\ude00`, "{", "]", ",", ":", "1.5", "u", "a longer run of plain text", strings.Repeat(pick(r, "x", " "), r.IntN(pick(r, 1, 1, 200))))...)
	}
	return append(dst, '"')
}

func appendRandomValue(dst []byte, r *rand.Rand, depth int) []byte {
	space := func() {
		dst = append(dst, pick(r, "", "", "", "", "", " ", "\r\n\t", "\n"+strings.Repeat(" ", r.IntN(pick(r, 20, 70, 300))))...)
	}
	switch kind := r.IntN(3 + 2*min(depth, 2)); kind {
	case 0:
		return appendRandomString(dst, r)
	case 1:
		return append(dst, pick(r, "true", "false", "null")...)
	case 2:
		return append(dst, pick(r, "", "-")+pick(r, "0", "7", "10", "9007199254740993")+
			pick(r, "", "", ".0", ".00123456789")+pick(r, "", "", "", "e0", "E+01", "e-308")...)
	default:
		dst = append(dst, "[{"[kind&1])
		space()
		for i := range r.IntN(5) {
			if i > 0 {
				dst = append(dst, ',')
				space()
			}
			if kind&1 == 1 {
				dst = appendRandomString(dst, r)
				space()
				dst = append(dst, ':')
				space()
			}
			dst = appendRandomValue(dst, r, depth-1)
			space()
		}
		return append(dst, "]}"[kind&1])
	}
}

func mutate(doc []byte, r *rand.Rand) []byte {
	const alphabet = "{}[],:\"\\ \n\x00\x0c\x1a\x1f019-+.eEutfnlx/\x80\xdb\xfd"
	i, c := r.IntN(len(doc)), []byte{alphabet[r.IntN(len(alphabet))]}
	before, after := doc[:i:i], doc[i:]
	return bytes.Join(pick(r,
		[][]byte{before, c, after}, [][]byte{before, c, after[1:]}, [][]byte{before, after[1:]},
		[][]byte{before}, [][]byte{before, doc[r.IntN(len(doc)):]}), nil)
}

// byBytes is the twin at its plainest: no kernel and no whole tokens.
func byBytes(data []byte, depth int) (end int, status Status, fault Fault) {
	return inPieces(data, depth, func() int { return 1 })
}

func inPieces(data []byte, depth int, size func() int) (end int, status Status, fault Fault) {
	var c Checker
	c.Reset(depth)
	for status == More && end < len(data) {
		var n int
		n, status = c.Feed(data[end:min(len(data), end+size())])
		end += n
	}
	if status == More {
		status = c.End()
	}
	if status == Failed {
		fault = c.Fault()
		if fault.State != InLiteral && fault.State != InUnicode {
			fault.partial = partial{}
		}
	}
	return end, status, fault
}

// sameBySkeleton reports whether the way for long documents gives the right answer for this one.
func sameBySkeleton(data []byte, want bool) bool {
	return !simd.HasSkeleton() || validBySkeleton(data) == want
}

func checkDocument(t *testing.T, data []byte, r *rand.Rand) {
	t.Helper()
	valid := json.Valid(data)
	if _, ok := Check(data); ok != valid || Valid(data) != valid || !sameBySkeleton(data, valid) {
		t.Fatalf("%.999q: Valid = %v, Check = %v, want %v", data, Valid(data), ok, valid)
	}
	depth := pick(r, MaxDepth, MaxDepth, r.IntN(5), r.IntN(200))
	wantEnd, wantStatus, wantFault := byBytes(data, depth)
	for _, most := range []int{20, 300, 1 << 30} {
		end, status, fault := inPieces(data, depth, func() int { return 1 + r.IntN(most) })
		if end != wantEnd || status != wantStatus || fault != wantFault {
			t.Fatalf("%.999q in pieces of %d: %d %v %+v, want %d %v %+v", data, most, end, status, fault, wantEnd, wantStatus, wantFault)
		}
	}
	if wantStatus != Done {
		wantEnd = -1
	}
	start := Space(data, 0)
	if end := Value(data, start, depth); end != wantEnd {
		t.Fatalf("Value(%.999q, %d, %d) = %d, want %d", data, start, depth, end, wantEnd)
	}
	// Otherwise a kernel that always gave up would pass.
	if simd.Enabled() && valid && data[start]|0x20 == '{' && len(data) >= simd.MinInput && len(data) <= simd.Window {
		if end, status, _ := byBytes(data, nearMax); status == Done {
			if next, near := simd.Tokens(data, start, noLevels, ceiling(nearMax), simd.Colon); next != end || near != noLevels {
				t.Fatalf("the kernel gave up on %q at %d", data, next)
			}
		}
	}
}

func TestRandomDocuments(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		r, region := rand.New(rand.NewPCG(1, 2)), guard.New(t, 1<<20)
		for range simdtest.Rounds(1500) {
			doc := appendRandomValue(nil, r, 3)
			checkDocument(t, region.AtStart(doc), r)
			checkDocument(t, region.AtEnd(doc), r)
			for range 8 {
				checkDocument(t, region.AtEnd(mutate(doc, r)), r)
			}
		}
	})
}

// Every short sequence of pieces lies across a block boundary in every way.
func TestEverySequenceAtEveryBoundary(t *testing.T) {
	for _, c := range []struct {
		name, open, close string
		pieces            []string
	}{
		{"numbers", "[", "]", []string{"0", "1", "-", "+", ".", "e", ",", " "}},
		{"elements", "[", "]", []string{"[", "]", "{", "}", ",", ":", `""`, "1", " "}},
		{"members", `{"":`, "}", []string{"[]", "{", "}", ",", ":", `""`, `"":`, "null"}},
		{"literals", "[", "]", []string{"true", "fals", "e", "null", "n", "1", ",", `""`}},
		{"escapes", `["`, `"]`, []string{`\`, `"`, "u", `\u`, "0a", "F", "n", "\n"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			simdtest.EachLevel(t, func(t *testing.T) {
				var extend func(text string, more int)
				extend = func(text string, more int) {
					want := json.Valid([]byte(c.open + text + c.close))
					doc := []byte("[" + strings.Repeat(" ", simd.Block) + c.open + text + c.close + "]")
					for cut := range len(text) + 2 {
						start := 1 + len(c.open) + cut
						doc[start] = '['
						if got := Valid(doc[start:]); got != want && got != json.Valid(doc[start:]) || !sameBySkeleton(doc[start:], got) {
							t.Fatalf("Valid(%q) = %v", doc[start:], got)
						}
					}
					for _, p := range c.pieces {
						if more > 0 {
							extend(text+p, more-1)
						}
					}
				}
				if testing.Short() {
					extend("", 4)
				} else {
					extend("", 5)
				}
			})
		})
	}
}

func TestEveryByteInEveryPlace(t *testing.T) {
	const doc = `{"a\n\u12aB":[-0.5e+10,12E3,0,true,false,null,{},[]], "k" : {"":1.25}}`
	simdtest.EachLevel(t, func(t *testing.T) {
		for i := range len(doc) {
			for c := range 256 {
				data := []byte(doc)
				data[i] = byte(c)
				if got := Valid(data); got != json.Valid(data) || !sameBySkeleton(data, got) {
					t.Fatalf("Valid(%q) = %v", data, got)
				}
			}
		}
	})
}

func TestEveryLengthBeforeGuardPage(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		r, region := rand.New(rand.NewPCG(3, 4)), guard.New(t, 4096)
		for _, last := range []string{"false]", "null]", "-1.5e+10]", `"\u1234"]`, `{"":[]}]x`} {
			for pad := range 2*simd.Block + 2 {
				doc := []byte("[" + strings.Repeat(" ", pad) + last)
				for cut := range len(last) {
					checkDocument(t, region.AtEnd(doc[:len(doc)-cut]), r)
				}
				checkDocument(t, region.AtStart(doc), r)
			}
		}
	})
}

func TestDeepNesting(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(5, 6))
		for range simdtest.Rounds(100) {
			var doc, closers []byte
			for range 6 {
				for target := r.IntN(200); len(closers) < target; {
					open := pick(r, "[", "[0, ", `{"key":`)
					doc, closers = append(doc, open...), append(closers, open[0]+2)
				}
				doc = append(doc, '0')
				for target := r.IntN(200); len(closers) > target || len(closers) > 0 && closers[len(closers)-1] == '}'; {
					doc, closers = append(doc, closers[len(closers)-1]), closers[:len(closers)-1]
				}
				doc = append(doc, ',')
			}
			doc = append(append([]byte("["), doc...), '0')
			for i := range closers {
				doc = append(doc, closers[len(closers)-1-i])
			}
			doc = append(doc, ']')
			if !Valid(doc) {
				t.Fatalf("Valid(%q) = false", doc)
			}
			checkDocument(t, doc, r)
			checkDocument(t, mutate(doc, r), r)
		}
		for depth := range 140 {
			doc := []byte(strings.Repeat("[ ", depth+1) + strings.Repeat("]", depth+1))
			if Value(doc, 0, depth) >= 0 || Value(doc, 0, depth+1) != len(doc) {
				t.Fatalf("the limit is wrong at depth %d", depth)
			}
		}
	})
}

func TestLongerThanWindow(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for _, c := range [][3]string{
			{`["`, `\u1234\\x`, `"]`}, {`"`, `\u1234é\"`, `"`}, {"[1", "0", "]"}, {"[1e", "0", "]"}, {"[", " ", "]"},
			{"[", `{"a":-1.5e3,"b":[false]},`, "0]"},
		} {
			for shift := range min(len(c[1]), simdtest.Rounds(25)) {
				doc := []byte(c[0] + strings.Repeat(c[1], 2*simd.Window/len(c[1])+9) + c[2])
				if c[0][0] == '[' {
					doc = append([]byte("["+strings.Repeat(" ", shift)), doc[1:]...)
				}
				if !Valid(doc) {
					t.Fatalf("%q repeated is not valid", c[1])
				}
				at := simd.Window + shift - 3
				doc[at] = 1
				if fault, ok := Check(doc); ok || fault.Offset != int64(at) || Valid(doc) {
					t.Fatalf("%q repeated: fault %+v, want one at %d", c[1], fault, at)
				}
			}
		}
	})
}

// Long documents pass through many pieces of skeleton, and give up on it where it does not pay.
func TestLongDocuments(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		r, region := rand.New(rand.NewPCG(11, 12)), guard.New(t, 1<<20)
		for range simdtest.Rounds(48) {
			doc, filler := []byte("["), pick(r, "", `"`+strings.Repeat("x", 300)+`",`, strings.Repeat("-1.5,", 80))
			for size := r.IntN(60_000); len(doc) < size; {
				doc = append(appendRandomValue(append(doc, filler...), r, 2), ',')
			}
			doc = append(doc, "0]"+strings.Repeat(" ", pick(r, 0, 1, 9000))...)
			for _, data := range [][]byte{doc, append(doc, '0'), mutate(doc, r), mutate(doc, r), mutate(doc, r)} {
				if got := Valid(region.AtEnd(data)); got != json.Valid(data) {
					t.Fatalf("Valid(%q) = %v", data, got)
				}
			}
		}
	})
}

func TestSkeletonStaysInsideItsOutput(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		region := guard.New(t, 4096)
		src, want := strings.Repeat(`[1,  "ab\"", 23]`, 64), strings.Repeat(`[1, "", 23]`, 64)
		for room := simd.Block; simd.HasSkeleton() && room < 4*simd.Block; room++ {
			dst := region.AtEnd(make([]byte, room))
			read, written := simd.Skeleton(dst, []byte(src), new(simd.SkeletonState))
			if read == 0 || written <= room-simd.Block || string(dst[:written]) != want[:written] {
				t.Fatalf("room for %d: read %d, and wrote %q", room, read, dst[:written])
			}
		}
	})
}

func TestCause(t *testing.T) {
	for doc, want := range map[string]string{
		`[1,]`: "trailing comma", `{"a":1, }`: "trailing comma", `[1 /* one */]`: "comment", `// c`: "comment",
		`{'a':1}`: "single quotes", `{a:1}`: "unquoted key", `[NaN]`: "NaN or Infinity", `-Infinity`: "NaN or Infinity",
		"\xEF\xBB\xBF{}": "byte order mark", `{"a":1 "b":2}`: "missing comma", `"\x"`: "invalid escape",
		"\"\n\"": "unescaped control character", `[1`: "", `[}`: "",
	} {
		fault, ok := Check([]byte(doc))
		if got := fault.Cause([]byte(doc[fault.Offset:])); ok || got != want {
			t.Errorf("%q: cause %q, want %q", doc, got, want)
		}
	}
}

func TestValidDoesNotAllocate(t *testing.T) {
	doc := []byte(`[` + strings.Repeat(`{"a":[1,"b"]},`, 10000) + `0]`)
	if n := testing.AllocsPerRun(2, func() { Valid(doc) }); n != 0 {
		t.Errorf("Valid allocates %v times", n)
	}
}

func FuzzValid(f *testing.F) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 20 {
		f.Add(appendRandomValue(nil, r, 2))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkDocument(t, data, rand.New(rand.NewPCG(9, 10))) })
}

func BenchmarkValid(b *testing.B) {
	list := func(element string) string { return "[" + strings.Repeat(element+",", 2000) + element + "]" }
	for _, c := range [][2]string{
		{"tiny", `{"id":123,"name":"benchmark","rate":12.456}`},
		{"compact", list(`{"name":"reader.go","tags":[],"weight":3.8622766,"count":11,"owner":null}`)},
		{"indented", list("\n        {\n            \"id\": 337184268,\n            \"title\": \"An evening of song\"\n        }")},
		{"numbers", list(`[-66.282775999999956,44.289719000000105]`)},
		{"escapes", list(`"\u5c71\u6d77\u7ecf <a href=\"http:\/\/example.com\/\">\n"`)},
	} {
		b.Run(c[0], func(b *testing.B) {
			doc := []byte(c[1])
			b.SetBytes(int64(len(doc)))
			for b.Loop() {
				if !Valid(doc) {
					b.Fatal("not valid")
				}
			}
		})
	}
}
