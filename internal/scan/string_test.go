package scan

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/simd/simdtest"
)

// checkText compares the string scanners with loops over bytes.
func checkText(t *testing.T, data []byte) {
	t.Helper()
	plain := 1
	for plain < len(data) && !isStop(data[plain]) && data[plain] < utf8.RuneSelf {
		plain++
	}
	if got := Plain(data, 1); got != plain {
		t.Fatalf("Plain(%.999q, 1) = %d, want %d", data, got, plain)
	}
	if got := ValidUTF8(data); got != utf8.Valid(data) {
		t.Fatalf("ValidUTF8(%.999q) = %v", data, got)
	}
	if data[0] != '"' {
		return
	}
	end, flags := String(data, 0)
	wantEnd, status, _ := byBytes(data, 0)
	textEnd, verbatim := Text(data, 0)
	if textEnd != end || verbatim != (end > 0 && flags&Escaped == 0 && utf8.Valid(data[:end])) {
		t.Fatalf("Text(%.999q) = %d, %v", data, textEnd, verbatim)
	}
	if status != Done {
		if end >= 0 {
			t.Fatalf("String(%.999q) = %d, want a failure", data, end)
		}
		return
	}
	var want StringFlags
	for _, c := range data[:wantEnd] {
		if c == '\\' {
			want |= Escaped
		} else if c >= utf8.RuneSelf {
			want |= NonASCII
		}
	}
	if end != wantEnd || flags != want {
		t.Fatalf("String(%.999q) = %d, %b, want %d, %b", data, end, flags, wantEnd, want)
	}
}

func TestTextAtEveryLength(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		region := guard.New(t, 4096)
		for _, piece := range []string{"", `\"`, `\\`, `\\\"`, `\u00e9`, `\u00g9`, `\x`, "\x1f", "\x7f", "é", "世", "😀", "\x80", "\xe4\xb8"} {
			for n := range 2*simd.Block + shortRun + 8 {
				doc := []byte(`"` + strings.Repeat("a", n) + piece + `"`)
				for cut := range len(piece) + 2 {
					checkText(t, region.AtEnd(doc[:len(doc)-cut]))
				}
				checkText(t, region.AtStart(doc))
				checkText(t, append(doc, `é\n\x and then more than a block of text that is none of its business`...))
			}
		}
	})
}

func TestRandomText(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 2))
		for range simdtest.Rounds(10000) {
			doc := appendRandomString(nil, r)
			checkText(t, doc)
			checkText(t, append(mutate(doc, r), ' '))
		}
	})
}

func TestLongText(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		for _, piece := range []string{"a", "😀", `\u1234`, "\x80"} {
			for shift := range len(piece) {
				checkText(t, []byte(`"`+strings.Repeat("a", shift)+strings.Repeat(piece, simd.Window/len(piece)+40)+`"`))
			}
		}
	})
}

// The edges of the byte ranges that UTF-8 tells apart, across each kind of boundary.
func TestValidUTF8Sequences(t *testing.T) {
	edges := []byte("\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xee\xf0\xf1\xf4\xf5\xff")
	simdtest.EachLevel(t, func(t *testing.T) {
		for _, at := range []int{14, 30, 47, 61, 62, 63} {
			data := bytes.Repeat([]byte("a"), at+4)
			for _, data[at] = range edges {
				for _, data[at+1] = range edges {
					for _, data[at+2] = range []byte("a\x80\xbf\xc2\xe1") {
						for _, data[at+3] = range []byte("a\x80\xbf\xc2") {
							if got := ValidUTF8(data); got != utf8.Valid(data) {
								t.Fatalf("ValidUTF8(%q) = %v", data, got)
							}
						}
					}
				}
			}
		}
	})
}

func TestShortText(t *testing.T) {
	for lead := byte(0x7F); lead != 0; lead++ {
		for _, rest := range []string{"", "\x80", "\xbf", "\xc0", "\x80\x80", "\x9f\xbf", "\xa0\x80", "\x80\xc0", "\x7f\x80", "\x90\x80\x80"} {
			text := string([]byte{lead}) + rest
			checkText(t, []byte(text))
			checkText(t, []byte(`"`+text+`"        `))
		}
	}
}

func TestSpaceAndNumber(t *testing.T) {
	space := regexp.MustCompile(`^[ \t\r\n]*`)
	number := regexp.MustCompile(`^-?(?:0|[1-9]\d*)(\.\d*)?([eE][-+]?\d*)?`)
	r := rand.New(rand.NewPCG(1, 2))
	for range simdtest.Rounds(20000) {
		var data []byte
		for range r.IntN(6) {
			data = append(data, pick(r, "0", "9", "1234567", "-", "+", ".", "e", "E", "/", ":", "\xb5", "\x00", " ", "\n", "\t\r", "       ")...)
		}
		if got, want := Space(data, 0), len(space.Find(data)); got != want {
			t.Fatalf("Space(%q) = %d, want %d", data, got, want)
		}
		if got, want := SpaceBefore(data, len(data)), len(strings.TrimRight(string(data), " \t\r\n")); got != want {
			t.Fatalf("SpaceBefore(%q) = %d, want %d", data, got, want)
		}
		want := -1
		if m := number.FindSubmatch(data); m != nil && len(m[1]) != 1 && isDigit(m[0][len(m[0])-1]) {
			want = len(m[0])
		}
		if got := Number(data, 0); got != want {
			t.Fatalf("Number(%q) = %d, want %d", data, got, want)
		}
	}
}
