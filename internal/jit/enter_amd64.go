//go:build amd64 && (linux || darwin || windows) && !nojit && !purego && !race && !msan && !asan

package jit

import "unsafe"

// Supported reports whether this build can run native code. Where it is false,
// code that it guards drops out of the binary.
const Supported = true

// Enter runs the native code at the given address, gives it ctx, and returns its
// result. Package x86 describes the registers.
//
// The runtime does not know the addresses of native code. It never preempts that
// code, never scans or moves the stack under it, and counts its profile samples as
// external code. So native code must return soon, and every object that it uses must
// also be reachable from Go. The goroutine can be preempted at each call of Enter.
func Enter(code uintptr, ctx unsafe.Pointer) uint64

// hasScalarExtensions reports whether the CPU has LZCNT, the one extension in
// use that the vector level does not imply.
func hasScalarExtensions() bool
