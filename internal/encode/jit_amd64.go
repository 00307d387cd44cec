package encode

import (
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/jit/amd64/encoder"
	"github.com/saker-go/json/internal/plan"
)

// This is the only file that knows an instruction set.

func compileNative(owner *jit.Owner, n *plan.EncodePlan, options abi.EncodeOptions) error {
	return encoder.Compile(owner, n, options)
}

func resumeAddress() uintptr { return encoder.ResumeAddress() }
