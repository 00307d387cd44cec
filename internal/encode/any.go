package encode

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/typemap"
)

// any writes an interface without methods. The scalars that decoding puts in one
// need no plan. Comparing their types in turn is cheaper than a type switch's hashing.
func (s *State) any(_ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	v := *(*any)(p)
	if v == nil {
		return out.putNull()
	}
	if s.plainAny {
		if text, ok := v.(string); ok {
			return s.putString(text, out)
		}
		if f, ok := v.(float64); ok && isFinite(f) {
			// Up to 2^53, a whole number's own digits are its shortest form. Zero may have a sign.
			if i := int64(f); float64(i) == f && i != 0 && -1<<53 < i && i < 1<<53 {
				return out.Int(i)
			}
			return out.plus(number.PutFloat64(out.p, math.Float64bits(f)))
		}
		if truth, ok := v.(bool); ok {
			return out.putBool(truth)
		}
	}
	typ := typemap.Split(v).Type
	recent := &s.recentPlans[uintptr(typ)/32%uintptr(len(s.recentPlans))]
	if recent.typ != typ {
		recent.typ, recent.plan = typ, s.engine.planner.Boxed(v)
	}
	return s.value(recent.plan, s.addressIn(recent.plan, v), out)
}

// A recentPlan spares the planner's lookup for a type that an interface has held before.
type recentPlan struct {
	typ  typemap.Key
	plan *plan.EncodePlan
}

// addressIn returns the address of the value in the interface v, which n is the plan
// of. A value that is the interface's data word has no address, and so is copied.
func (s *State) addressIn(n *plan.EncodePlan, v any) unsafe.Pointer {
	data := typemap.Split(v).Data
	switch {
	case !n.Direct:
		return data
	case n.Kind == plan.AsPointer || n.Kind == plan.AsMap: // their writers read it once, before all else
		s.word = data
		return unsafe.Pointer(&s.word)
	}
	return unsafe.Pointer(new(data))
}

// loadInterface reads an interface of the type t. All interfaces with methods have
// one layout, so error can stand in for any of them.
func loadInterface(t reflect.Type, p unsafe.Pointer) any {
	if t.NumMethod() == 0 {
		return *(*any)(p)
	}
	return *(*error)(p)
}

func isNilPointer(v any) bool {
	return typemap.Split(v).Data == nil && reflect.TypeOf(v).Kind() == reflect.Pointer
}

// specialInterface writes an interface that has methods, is a union or has the string
// option. If the interface type itself has a marshaling method, Go 1.26 always calls that
// method. Go 1.27 calls it only if the interface holds a nil pointer.
func (s *State) specialInterface(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	v := loadInterface(n.Type, p)
	if v == nil {
		return out.putNull()
	}
	held := s.engine.planner.Boxed(v)
	if n.Quoted {
		held = s.engine.planner.QuotedOf(held.Type)
	}
	if n.Union != nil {
		s.checkCase(n.Union, held.Type)
	}
	if n.Method != 0 && (s.has(rules.Go126Methods) || isNilPointer(v)) && !outranksMethods(held) {
		if out, ok := s.callMethod(n, v, out); ok {
			return out
		}
	}
	return s.value(held, s.addressIn(held, v), out)
}

// outranksMethods reports whether one of saker's own options decides how n is written.
func outranksMethods(n *plan.EncodePlan) bool {
	if n.Kind == plan.AsPointer {
		n = n.Elem
	}
	return n.Kind == plan.AsCodec || n.Kind == plan.AsTagged || n.Kind == plan.AsOptional
}
