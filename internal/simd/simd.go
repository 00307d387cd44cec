// Package simd holds the vector kernels, and chooses their level at start-up.
//
// A kernel does the common case and says how far it got. Its plain Go twin, in
// package scan or quote, does the rest and has the last word on errors.
//
// Call a kernel only if Enabled, with an input of at least MinInput bytes in
// all, of which at most Window lie after the starting position. Kernels never
// touch memory outside the slices that they are given.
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

const (
	// Block is the number of bytes that kernels take at a time.
	Block = 64

	// MinInput is the shortest input that a kernel can load. A last, partial
	// block is read as vectors that overlap what comes before.
	MinInput = 16

	// MaxPlain bounds the work that CopyPlain wastes on text that needs Escape after all.
	MaxPlain = 256

	// Window is the most input that one call of a kernel may take. Assembly cannot
	// be preempted, so a longer call would hold up the garbage collector.
	Window = 64 << 10

	// UnescapeRoom is the space that Unescape needs in order to take a block.
	UnescapeRoom = 2 * Block
)

// An Operator is the kind of token after which Tokens starts. Its value is the
// kernel's eight carries, a byte each, with 0 for a carry and 1 for none.
type Operator uint64

// The operators. The start of a document counts as a colon.
const (
	Opening Operator = Ones &^ 0x0001
	Colon   Operator = Ones &^ 0x0100
	Comma   Operator = Opening & Colon
)

// Yield lets the scheduler in between two calls of a kernel. A preemption signal
// almost never lands in the few instructions there, but the stack check on entry
// to a function that calls another sees the request.
//
//go:noinline
func Yield() { notInlined() }

//go:noinline
func notInlined() {}

// Enabled reports whether kernels may be called.
func Enabled() bool { return Built && Active != Off }

// Active is the level in use: the fastest on this machine, unless the
// environment variable SAKER_SIMD names another. Only tests change it.
var Active = choose(Available(), slowAVX512(), os.Getenv("SAKER_SIMD"))

// String returns the level's name, as SAKER_SIMD spells it.
func (l Level) String() string {
	return [...]string{Off: "off", AVX2: "avx2", AVX512: "avx512", NEON: "neon"}[l]
}

// choose returns the level of that name if it is available, and else the fastest.
func choose(available []Level, slowAVX512 bool, name string) Level {
	for _, l := range available {
		if l.String() == name {
			return l
		}
	}
	widest := available[len(available)-1]
	if widest == AVX512 && slowAVX512 {
		return AVX2
	}
	return widest
}
