package jit

import "github.com/saker-go/json/internal/jit/amd64/x86"

// The contract between [Enter] and native code.
//
// Native code starts with the context pointer in [Context] and ends with RET,
// leaving its result in RAX. It may clobber every general register but RSP, and
// every vector register: Enter restores RBP, Go restores R14 and X15 after any
// assembly function, and a signal handler finds the goroutine through
// thread-local storage. It may use AVX2, BMI1, BMI2, LZCNT, POPCNT and PCLMULQDQ.
//
// The runtime does not know its addresses, so it never preempts it, never scans
// or moves the stack under it, and charges its profile samples to external
// code. It must therefore return soon, and keep alive nothing by registers
// alone. Each Enter is a point where the goroutine can be preempted.
const (
	// Context is the register in which native code receives the context.
	Context = x86.R15

	// ScratchSize is the number of bytes at [Scratch]. They are uninitialised,
	// invisible to the collector, and lost on return.
	ScratchSize = 128

	// StackRoom is how far native code may lower RSP with PUSH and CALL. It
	// comes out of the 800 bytes that Go's stack check leaves free.
	StackRoom = 512
)

// Scratch addresses the scratch frame while RSP is as it was on entry.
func Scratch(offset int) x86.Mem { return x86.Ptr(x86.RSP, 8+offset) }
