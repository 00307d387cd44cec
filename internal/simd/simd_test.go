package simd

import (
	"os"
	"testing"
)

func TestChoose(t *testing.T) {
	for _, c := range []struct {
		available []Level
		slow      bool
		name      string
		want      Level
	}{
		{[]Level{Off, AVX2, AVX512}, false, "", AVX512},
		{[]Level{Off, AVX2, AVX512}, false, "avx2", AVX2},
		{[]Level{Off, AVX2, AVX512}, false, "off", Off},
		{[]Level{Off, AVX2, AVX512}, true, "", AVX2},
		{[]Level{Off, AVX2, AVX512}, true, "avx512", AVX512},
		{[]Level{Off}, true, "", Off},
		{[]Level{Off, AVX2}, false, "avx512", AVX2},
		{[]Level{Off, NEON}, false, "avx2", NEON},
		{[]Level{Off}, false, "avx2", Off},
	} {
		if got := choose(c.available, c.slow, c.name); got != c.want {
			t.Errorf("choose(%v, %v, %q) = %v, want %v", c.available, c.slow, c.name, got, c.want)
		}
	}
}

// Under an emulator, a level that goes undetected would pass its tests unrun.
func TestExpectedLevel(t *testing.T) {
	want := os.Getenv("SAKER_EXPECT_SIMD")
	if want == "" {
		t.Skip("SAKER_EXPECT_SIMD is not set")
	}
	if Active.String() != want {
		t.Errorf("Active = %v, want %v", Active, want)
	}
}
