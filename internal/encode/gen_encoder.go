package encode

import "unsafe"

// A GenEncoder is a State as generated code sees it. Package codec wraps it, and
// says what each method is for. An error unwinds through generated code as a panic.
type GenEncoder State

// Reserve only makes space.
func (e *GenEncoder) Reserve(c Cursor) Cursor {
	if uintptr(c.p) > e.bounds.limit {
		return e.grow(c)
	}
	return c
}

// Open comes before an opening brace is written.
func (e *GenEncoder) Open(c Cursor) Cursor {
	if e.depth++; uintptr(c.p) > e.bounds.limit {
		return e.grow(c)
	}
	return c
}

// Close comes after a closing brace is written.
func (e *GenEncoder) Close(c Cursor) Cursor {
	if e.depth--; uintptr(c.p) > e.bounds.limit {
		return e.grow(c)
	}
	return c
}

// grow is out of line so that the methods above are cheap enough to inline.
//
//go:noinline
func (e *GenEncoder) grow(c Cursor) Cursor { return (*State)(e).grow(c) }

// Member writes member k of the struct at p, with its comma and key, unless it is omitted.
func (e *GenEncoder) Member(t *GenPlan, k int, p unsafe.Pointer, c Cursor) Cursor {
	return e.Reserve((*State)(e).putMembers(t.members[k], p, c))
}

// Value writes the value of member k, whose field is at p.
func (e *GenEncoder) Value(t *GenPlan, k int, p unsafe.Pointer, c Cursor) Cursor {
	return (*State)(e).putValue(t.values[k], p, c)
}

// String writes a string.
func (e *GenEncoder) String(text string, c Cursor) Cursor { return (*State)(e).putString(text, c) }
