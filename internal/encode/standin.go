package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// A StandIn is generated code that writes the members of the struct at p in the
// engine's place, compactly. b ends with the object's opening brace; the engine
// adds collected members and the closing brace. Whatever the code does not write
// itself, every error included, it leaves to [State.Member].
type StandIn func(s *State, b []byte, p unsafe.Pointer) []byte

// FindStandIn, if set during initialization, is asked once about each struct
// that an Engine plans. It returns nil unless it has code for exactly n.Members
// and these options. Native code still takes over from a StandIn that gets hot.
var FindStandIn func(n *plan.Encoding, options *plan.Options) StandIn

func (e *Engine) adopt(n *plan.Encoding) {
	if FindStandIn != nil {
		if code := FindStandIn(n, e.planner.Options); code != nil {
			n.StandIn = code
		}
	}
}

// Member writes member i of the struct at p, with its comma and key, unless it
// is omitted. An error unwinds through the caller as a panic.
func (s *State) Member(b []byte, n *plan.Encoding, i int, p unsafe.Pointer) []byte {
	return s.members(b, n.Members[i:i+1], p)
}

// Reserve returns b with room for n more bytes, and keeps Write's buffer
// bounded. Only the last byte of the output so far is sure to remain in it.
func (s *State) Reserve(b []byte, n int) []byte { return s.reserve(b, n) }
