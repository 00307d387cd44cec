package number

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"unsafe"
)

func TestShortDecimal(t *testing.T) {
	r, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		var text [16]byte
		for i := range text {
			const alphabet = "00123456789123456789...eE-,}"
			text[i] = alphabet[r.IntN(len(alphabet))]
		}
		got, n := ShortDecimal(unsafe.Pointer(&text))
		if n == 0 {
			continue
		}
		accepted++
		want, _ := strconv.ParseFloat(string(text[:n]), 64)
		if _, end := ParseFloat64(text[:], 0); got != want || end != n || !json.Valid(text[:n]) {
			t.Fatalf("%s: got %v from %d bytes, want %v from %d", text, got, n, want, end)
		}
	}
	if accepted < 10_000 {
		t.Errorf("only %d numbers were short", accepted)
	}
}

func TestPutInt(t *testing.T) {
	values := []int64{math.MinInt64, math.MaxInt64}
	for power := int64(1); power < 1e18; power *= 10 {
		values = append(values, power-1, power, -power, 10*power-1)
	}
	for _, v := range values {
		var text [Room]byte
		n := uintptr(PutInt(unsafe.Pointer(&text), v)) - uintptr(unsafe.Pointer(&text))
		if got := string(text[:n]); got != strconv.FormatInt(v, 10) {
			t.Errorf("%d is written as %s", v, got)
		}
	}
}
