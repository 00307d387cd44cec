//go:build !amd64

package decode

import (
	"sync/atomic"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	"github.com/saker-go/json/internal/plan"
)

// compileNative stands where this architecture's back end would.
func compileNative(*jit.Owner, *atomic.Pointer[abi.DecodeCode], *plan.DecodePlan, *plan.Options) error {
	return jit.ErrOff
}
