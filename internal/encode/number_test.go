package encode

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

func TestPlainNumbersAreThoseWithoutAnExponent(t *testing.T) {
	defer jit.SetMode(jit.SetMode(jit.Always))
	e := NewEngine(optionsWith(plan.DefaultFlags))
	r, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		text := make([]byte, r.IntN(33))
		for i := range text {
			text[i] = "0123456789"[r.IntN(10)]
		}
		for n := r.IntN(3); n > 0 && len(text) > 0; n-- {
			text[r.IntN(len(text))/(1+r.IntN(2)*40)] = "..--e+/:\xb0\x00"[r.IntN(10)]
		}
		var out [64]byte
		got := putPlainNumber(string(text), OutputPtr{unsafe.Pointer(&out)})
		if want := len(text) > 0 && isNumber(string(text)) && !strings.Contains(string(text), "e"); got != want {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
		if r.IntN(4) == 0 { // native code, where there is some, must agree too
			v := &struct{ N json.Number }{json.Number(text)}
			want, wantErr := json.Marshal(v)
			if got, err := e.Marshal(v, nil); string(got) != string(want) || (err == nil) != (wantErr == nil) {
				t.Fatalf("%q: got %s, %v; want %s, %v", text, got, err, want, wantErr)
			}
		}
		if got {
			accepted++
			if string(out[:len(text)]) != string(text) {
				t.Fatalf("%q was copied as %q", text, out[:len(text)])
			}
		}
	}
	if accepted < 10_000 {
		t.Errorf("only %d numbers were plain", accepted)
	}
}
