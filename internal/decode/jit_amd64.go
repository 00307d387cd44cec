package decode

import (
	"sync/atomic"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/jit/abi"
	amd64 "github.com/saker-go/json/internal/jit/amd64/decoder"
	"github.com/saker-go/json/internal/plan"
)

// compileNative is this architecture's back end.
func compileNative(owner *jit.Owner, code *atomic.Pointer[abi.DecodeCode], t *plan.DecodePlan, options *plan.Options) error {
	if !jit.Supported { // lets the linker drop the back end
		return jit.ErrOff
	}
	return amd64.Compile(owner, code, t, options)
}
