//go:build amd64 && (linux || darwin || windows) && !nojit && !purego && !race && !msan && !asan

package jit

import "unsafe"

// Supported reports whether this build can run native code. Where it is false,
// code that it guards drops out of the binary.
const Supported = true

// Enter runs the native code at the given address, gives it ctx, and returns its
// result. Package x86 describes the registers.
//
// The runtime does not know the addresses of native code, so it never preempts
// it, never scans or moves the stack under it, and charges its profile samples
// to external code. It must therefore return soon, and keep alive nothing by
// registers alone. Each Enter is a point where the goroutine can be preempted.
func Enter(code uintptr, ctx unsafe.Pointer) uint64

// hasScalarExtensions reports whether the CPU has LZCNT, the one extension in
// use that the vector level does not imply.
func hasScalarExtensions() bool
