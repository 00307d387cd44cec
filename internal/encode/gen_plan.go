package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// A GeneratedFunc is generated code that writes the struct at p, compactly.
type GeneratedFunc = func(e *GenEncoder, t *GenPlan, p unsafe.Pointer, out OutputPtr) OutputPtr

// A GenPlan is the plan of a struct in the form that its generated code uses: the slices
// are indexed by the numbers that the generator gave to the members.
type GenPlan struct {
	encode  GeneratedFunc
	values  []*plan.EncodePlan     // nil for a member whose field the code does not touch
	members [][]plan.EncodedMember // for each, a slice of one member, or an empty one if it is always omitted
}

// attachGenerated gives a struct its generated code, if there is any that fits.
// Native code still takes over once the struct is hot.
func (e *Engine) attachGenerated(n *plan.EncodePlan) {
	for _, code := range plan.GeneratedCodecsFor(n.Type) {
		encode, _ := code.Encode.(GeneratedFunc)
		members, ok := code.Encodes(n, e.planner.Options)
		if encode == nil || !ok {
			continue
		}
		t := &GenPlan{encode, make([]*plan.EncodePlan, len(members)), members}
		for k, a := range code.Members {
			if a.Field != "" {
				t.values[k] = members[k][0].Value
			}
		}
		n.Generated = t
		return
	}
}
