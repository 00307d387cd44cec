// Package jit is what the compilers of decoders and encoders share: whether to
// compile at all, installing a program, and entering it.
//
// Three environment variables control it:
//
//	SAKER_JIT=off|on|always  see [Mode]
//	SAKER_JIT_DUMP=dir       write each program to dir, for objdump
//	SAKER_JIT_PERF=1         name each program in /tmp/perf-PID.map, for Linux perf
package jit

import (
	"os"
	"runtime"
	"sync/atomic"

	"github.com/saker-go/json/internal/jit/execmem"
	"github.com/saker-go/json/internal/simd"
)

// A Mode says when types are compiled.
type Mode uint32

// The modes.
const (
	Off    Mode = iota // never
	On                 // once a type is hot
	Always             // on first use
)

var mode atomic.Uint32

func init() { SetMode(chooseMode(os.Getenv("SAKER_JIT"), runtime.GOOS)) }

func chooseMode(setting, goos string) Mode {
	switch {
	case setting == "off":
		return Off
	case setting == "always":
		return Always
	case setting == "on" || goos == "linux":
		return On
	}
	return Off
}

// CurrentMode returns the mode in force. It is Off if the build or the CPU
// rules native code out, and from the moment executable memory is refused.
func CurrentMode() Mode {
	if !Supported {
		return Off
	}
	return Mode(mode.Load())
}

// Enabled reports whether the current mode allows compiling.
func Enabled() bool { return Supported && mode.Load() != uint32(Off) }

// Compiles reports whether a type that gets hot now would be compiled: the mode
// allows it, and the space for code is not used up.
func Compiles() bool { return Enabled() && !execmem.IsFull(execmem.Lasting) }

// SetMode changes the mode and returns the previous one. On a machine that cannot
// run native code, the mode stays Off. Tests use it to choose an engine.
func SetMode(m Mode) (previous Mode) {
	if !Supported || simd.Active == simd.Off || !hasScalarExtensions() {
		m = Off
	}
	return Mode(mode.Swap(uint32(m)))
}
