//go:build !(amd64 && (linux || darwin || windows) && !nojit && !purego && !race && !msan && !asan)

package jit

import "unsafe"

// Supported reports whether this build can run native code. Where it is false,
// code that it guards drops out of the binary.
const Supported = false

// Enter is never reached in this build, because [Install] always fails.
func Enter(uintptr, unsafe.Pointer) uint64 { panic("jit: no native code in this build") }

func hasScalarExtensions() bool { return false }
