// Package simd chooses, once at start-up, which vector kernels run.
package simd

import "os"

// A Level is a set of vector kernels.
type Level uint8

// The levels. Off means that the kernels' plain Go twins do the work.
const (
	Off Level = iota
	AVX2
	AVX512
	NEON
)

// Window is the most input that one call of a kernel may take. Assembly cannot
// be preempted, so a longer call would hold up the garbage collector.
const Window = 64 << 10

// Active is the level in use: the best that the machine has, unless the
// environment variable SAKER_SIMD names a lower one. Only tests change it.
var Active = choose(Available(), os.Getenv("SAKER_SIMD"))

// String returns the level's name, as SAKER_SIMD spells it.
func (l Level) String() string {
	return [...]string{Off: "off", AVX2: "avx2", AVX512: "avx512", NEON: "neon"}[l]
}

// choose returns the level of that name if it is available, and else the best.
func choose(available []Level, name string) Level {
	for _, l := range available {
		if l.String() == name {
			return l
		}
	}
	return available[len(available)-1]
}
