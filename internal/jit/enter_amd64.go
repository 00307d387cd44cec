//go:build amd64 && (linux || darwin || windows) && !nojit && !purego && !race && !msan && !asan

package jit

import "unsafe"

// Supported reports whether this build can run native code. Where it is false,
// code that it guards drops out of the binary.
const Supported = true

// Enter runs the native code at the given address, with ctx in [Context], and
// returns what it leaves in RAX.
func Enter(code uintptr, ctx unsafe.Pointer) uint64

// hasScalarExtensions reports whether the CPU has LZCNT, the one extension in
// use that the vector level does not imply.
func hasScalarExtensions() bool
