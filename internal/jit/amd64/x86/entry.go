package x86

// The contract between jit.Enter and native code on amd64.
//
// Native code starts with the context pointer in [Context] and ends with RET,
// leaving its result in RAX. It may clobber every general register but RSP, and
// every vector register: Enter restores RBP, Go restores R14 and X15 after any
// assembly function, and a signal handler finds the goroutine through
// thread-local storage. It may use AVX2, BMI1, BMI2, LZCNT, POPCNT and PCLMULQDQ.
const (
	// Context is the register in which native code receives the context.
	Context = R15

	// MaxStack is how far native code may lower RSP with PUSH and CALL. It
	// comes out of the 800 bytes that Go's stack check leaves free.
	MaxStack = 512
)
