package encode

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// caseOf returns the plan and the address of what the union at p holds, or nil if
// that is not one of its declared types.
func caseOf(n *plan.EncodePlan, p unsafe.Pointer) (held *plan.EncodePlan, at unsafe.Pointer) {
	words := (*[2]unsafe.Pointer)(p)
	for _, c := range n.Cases {
		if c.Word != words[0] {
			continue
		}
		if c.Value.Direct {
			return c.Value, unsafe.Pointer(&words[1])
		}
		return c.Value, words[1]
	}
	return nil, nil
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
