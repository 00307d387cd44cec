package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

type (
	compiler struct{}
	machine  struct{}
)

func (*compiler) init(plan.Flags)                                                {}
func (*compiler) precompile(*plan.Encoding, bool, bool, map[*plan.Encoding]bool) {}
func (*machine) height() int                                                     { return 0 }
func (*machine) unwind(int)                                                      {}

func (s *State) composite(b []byte, n *plan.Encoding, p unsafe.Pointer) []byte {
	return s.walk(b, n, p)
}
