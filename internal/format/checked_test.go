package format

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var unusual = regexp.MustCompile(`[\\<>&[:^ascii:]]`)

// checkPut demands that PutChecked takes just the texts that it says it does.
func checkPut(t *testing.T, src []byte) {
	var want bytes.Buffer
	if json.Compact(&want, src) != nil || len(src) > MaxChecked || unusual.Match(src) {
		want.Reset()
	}
	for _, left := range []string{`"]}`, "1"} { // what an earlier call has left must not matter
		dst := CheckedText([]byte(strings.Repeat(left, len(CheckedText{}))))
		if got := dst[:PutChecked(&dst, src, true)]; !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("%q gives %q, want %q", src, got, &want)
		}
	}
}

func TestPutCheckedOnAllShortTexts(t *testing.T) {
	tokens := []string{"{", "}", "[", "]", ",", ":", `"a"`, "1", " "}
	var extend func(text string, more int)
	extend = func(text string, more int) {
		checkPut(t, []byte(text))
		for i := 0; more > 0 && i < len(tokens); i++ {
			extend(text+tokens[i], more-1)
		}
	}
	extend("", 4)
	extend(`{"a":`, 4)
	extend(`[{"a":1`, 4)
}

func TestPutCheckedOnDamagedTexts(t *testing.T) {
	const sample = ` {"key of some length" :[true,false ,null,-0.5e+3,10,20],
"":{ }}`
	for i := range len(sample) {
		checkPut(t, []byte(sample[:i]))
		checkPut(t, []byte(sample[i:]))
		for c := range 256 {
			checkPut(t, append(append([]byte(sample[:i]), byte(c)), sample[i+1:]...))
		}
	}
	for n := range 2 * MaxChecked {
		checkPut(t, []byte(strings.Repeat("[", n)))
		checkPut(t, []byte(strings.Repeat("[", n)+strings.Repeat("]", n)))
		checkPut(t, []byte(strings.Repeat("[", n)+strings.Repeat("]", max(0, MaxChecked-n))))
		checkPut(t, []byte(strings.Repeat(" ", n/2)+`"`+strings.Repeat("x", n-n/2)+`"`))
	}
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		checkPut(t, []byte(randomText(r, r.IntN(3), i%2 == 0)))
	}
}

func TestPutCheckedCanDeclineKeys(t *testing.T) {
	for text, want := range map[string]int{`{"a":1}`: 0, `[{"a":1}]`: 0, `[{}, "a:"]`: 9} {
		if got := PutChecked(new(CheckedText), []byte(text), false); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

func FuzzPutChecked(f *testing.F) {
	f.Add([]byte(`{ "a":[true,-1.5e3,null,{}],"b":"c"}`))
	f.Fuzz(checkPut)
}
