// Package simdtest runs tests at every level of vector kernels.
package simdtest

import (
	"testing"

	"github.com/saker-go/json/internal/simd"
)

// EachLevel runs test once for each available level, Off included. It changes
// simd.Active, so no other test may run in parallel with it.
func EachLevel(t *testing.T, test func(*testing.T)) {
	t.Helper()
	defer func(level simd.Level) { simd.Active = level }(simd.Active)
	for _, simd.Active = range simd.Available() {
		t.Run(simd.Active.String(), test)
	}
}

// Rounds scales a number of random trials down for -test.short.
func Rounds(n int) int {
	if testing.Short() {
		return n / 8
	}
	return n
}
