package encode

import "unsafe"

// A GenEncoder is a State as generated code sees it. Package codec wraps it, and
// says what each method is for. An error unwinds through generated code as a panic.
type GenEncoder State

// Reserve only makes space.
func (e *GenEncoder) Reserve(out OutputPtr) OutputPtr {
	if uintptr(out.p) > e.limit {
		return e.grow(out)
	}
	return out
}

// Open comes before an opening brace is written.
func (e *GenEncoder) Open(out OutputPtr) OutputPtr {
	e.depth++
	if uintptr(out.p) > e.limit {
		return e.grow(out)
	}
	return out
}

// Close comes after a closing brace is written.
func (e *GenEncoder) Close(out OutputPtr) OutputPtr {
	e.depth--
	if uintptr(out.p) > e.limit {
		return e.grow(out)
	}
	return out
}

// grow is out of line so that the methods above are cheap enough to inline.
//
//go:noinline
func (e *GenEncoder) grow(out OutputPtr) OutputPtr { return (*State)(e).grow(out, 0) }

// Member writes member k of the struct at p, with its comma and key, unless it is omitted.
func (e *GenEncoder) Member(t *GenPlan, k int, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return e.Reserve((*State)(e).members(t.members[k], p, out))
}

// Value writes the value of member k, whose field is at p.
func (e *GenEncoder) Value(t *GenPlan, k int, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return (*State)(e).value(t.values[k], p, e.Reserve(out))
}

// String writes a string.
func (e *GenEncoder) String(text string, out OutputPtr) OutputPtr {
	return (*State)(e).putString(text, out)
}
