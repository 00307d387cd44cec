//go:build !amd64

package encode

import (
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

func compileNative(*jit.Owner, *plan.EncodePlan, abi.EncodeOptions) error { return jit.ErrOff }

func resumeAddress() uintptr { return 0 }
