package encode

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// union writes an interface that has declared cases. Comparing its first word with
// theirs finds the plan without a lookup.
func (s *State) union(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	words := (*[2]unsafe.Pointer)(p)
	for _, c := range n.Cases {
		if c.Word != words[0] {
			continue
		}
		if c.Value.Direct {
			return s.value(c.Value, unsafe.Pointer(&words[1]), out)
		}
		return s.value(c.Value, words[1], out)
	}
	return s.specialInterface(n, p, out)
}

// checkCase fails unless t, or what it points to, is a case of the union. Any
// other type would be written without a tag, and could not be read back.
func (s *State) checkCase(union *plan.Union, t reflect.Type) {
	for i := range union.Cases {
		if union.Cases[i].Type == t {
			return
		}
	}
	pointee := plan.UnionCase{Type: t}.Pointee()
	if !slices.ContainsFunc(union.Cases, func(c plan.UnionCase) bool { return c.Pointee() == pointee }) {
		s.fail(fmt.Errorf("json: cannot write %v as a %v: it is not a case of that Union", t, union.Interface))
	}
}
