package abi

import "github.com/saker-go/json/internal/plan"

// EncodeOptions are the choices that the plan leaves to a compiler.
type EncodeOptions struct {
	EscapeHTML bool
	Indented   bool
	PlainAny   bool // a string, bool, int or float64 in an interface is written as itself
}

// MaxInlineWeight is the most values in a struct that is written in place, and
// not by a function of its own.
const MaxInlineWeight = 24

// MaxProgramMembers bounds the size of a program. Once it covers so many members, it gets
// no more functions. The types left out are compiled when they get hot themselves.
const MaxProgramMembers = 1500

// ProgramMembers estimates how many members compiling n would cover: those of the structs
// that native code reaches from n, and that have no code yet.
func ProgramMembers(n *plan.EncodePlan, indented bool) (count int) {
	seen := make(map[*plan.EncodePlan]bool)
	var visit func(n *plan.EncodePlan)
	visit = func(n *plan.EncodePlan) {
		if !n.Kind.Is(plan.WritesParts) || AlwaysExits(n) || seen[n] || count >= MaxProgramMembers || n.Code(indented).Entry.Load() != 0 {
			return
		}
		seen[n], count = true, count+len(n.Members)
		for i := range n.Members {
			visit(n.Members[i].Value)
		}
		for _, c := range n.Cases {
			visit(c.Value)
		}
		if n.Elem != nil {
			visit(n.Elem)
		}
	}
	visit(n)
	return min(count, MaxProgramMembers)
}

// AlwaysExits reports whether native code leaves every value of n that is not
// null to Go. A kind that is not listed here needs no change in any compiler.
func AlwaysExits(n *plan.EncodePlan) bool {
	if n.Kind == plan.AsPointer {
		n = n.Elem
	}
	if n.Kind == plan.AsOptional && !n.Receiver.Copy {
		n = n.Elem
	}
	switch n.Kind {
	case plan.AsStruct:
		return n.Rest != nil
	case plan.AsQuoted:
		return n.Elem.Kind == plan.AsString
	case plan.AsNumber:
		return n.Quoted
	case plan.AsOptional:
		return n.Receiver.Copy
	case plan.AsConstant:
		return len(n.Literal) > MaxConstantText
	case plan.AsArray, plan.AsSlice, plan.AsPointer, plan.AsAny, plan.AsUnion:
		return false
	}
	return !n.Kind.Is(plan.WritesScalar)
}

// MaxConstantText is the length of the longest key or tag that is written natively.
const MaxConstantText = OutputSlack / 4

// MemberExits reports whether native code leaves a member to Go, key and all,
// once its probes have not ruled it out.
func MemberExits(m *plan.EncodedMember) bool {
	return m.Checks&plan.OmitBeforehand != 0 || len(m.Key) > MaxConstantText
}

// WorthCompiling reports whether code for a composite would save more than its exits cost.
func WorthCompiling(n *plan.EncodePlan) bool {
	if n.Kind != plan.AsStruct {
		elem := n.Elem
		for level := 0; level < MaxInlineLevel && elem.Kind.Is(plan.WritesComposite) && elem.Kind != plan.AsStruct; level++ {
			elem = elem.Elem // a list of lists would exit for each inner one
		}
		return !AlwaysExits(elem) && n.Elem.Kind != plan.AsAny
	}
	// An exit costs about what native code saves on four members. That of a time, or of a
	// member that may be omitted, counts half.
	cost := 0
	for i := range n.Members {
		switch m := &n.Members[i]; {
		case !MemberExits(m) && !AlwaysExits(m.Value):
		case m.Probes == nil && m.Value.Kind != plan.AsTime:
			cost += 4
		default:
			cost += 2
		}
	}
	return n.Rest == nil && cost < len(n.Members)
}
