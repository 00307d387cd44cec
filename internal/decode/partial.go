package decode

import "github.com/saker-go/json/internal/plan"

// PlanOf returns the plan for the value that v points to. v is a pointer other than nil.
func (e *Engine) PlanOf(v any) *plan.DecodePlan {
	root, _ := e.pointer(v)
	return root.Elem
}

// isPastCut reports whether the offset lies in the ending that was made up for a text
// which has not fully arrived. A member or an element that is missing there may still come.
func (d *decoder) isPastCut(offset int) bool { return d.call.Cut > 0 && offset >= d.call.Cut }
