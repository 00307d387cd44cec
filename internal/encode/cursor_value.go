package encode

import (
	"math"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
)

// delegate leaves a value to State.value, which knows every kind and every fault.
func (s *State) delegate(n *plan.EncodePlan, p unsafe.Pointer, c Cursor) Cursor {
	return s.cursor(s.value(s.bytes(c), n, p))
}

// putValue writes any value, and the usual ones without leaving the cursor.
func (s *State) putValue(n *plan.EncodePlan, p unsafe.Pointer, c Cursor) Cursor {
	if s.isFull(c) {
		return s.delegate(n, p, s.grow(c))
	}
again:
	switch n.Kind {
	case plan.AsString:
		return s.putString(*(*string)(p), c)
	case plan.AsBool:
		return c.putBool(*(*bool)(p))
	case plan.AsInt64:
		return c.Int(*(*int64)(p))
	case plan.AsInt32:
		return c.Int(int64(*(*int32)(p)))
	case plan.AsUint32:
		return c.Int(int64(*(*uint32)(p)))
	case plan.AsUint64:
		if v := *(*int64)(p); v >= 0 {
			return c.Int(v)
		}
	case plan.AsFloat64:
		if f := *(*float64)(p); isFinite(f) {
			return c.plus(number.PutFloat64(c.p, math.Float64bits(f)))
		}
	case plan.AsTime:
		if size := putTime(c, p); size > 0 {
			return c.plus(size)
		}
	case plan.AsMethod:
		return s.cursor(s.method(s.bytes(c), n, p))
	case plan.AsMap:
		return s.cursor(s.mapping(s.bytes(c), n, loadPointer(p)))
	case plan.AsAny:
		if loadPointer(p) == nil {
			return c.putNull()
		}
		return s.cursor(s.any(s.bytes(c), *(*any)(p)))
	case plan.AsUnion:
		if held, at := caseOf(n, p); held != nil {
			return s.putValue(held, at, c)
		}
	case plan.AsOptional:
		if presenceOf(n, p) == plan.Present && !n.Receiver.Copy {
			return s.putValue(n.Elem, p, c)
		}
	case plan.AsPointer:
		if target := loadPointer(p); target == nil {
			return c.putNull()
		} else if n.Elem.Kind.Is(plan.WritesScalar) { // no cycle passes through it
			n, p = n.Elem, target
			goto again
		} else if s.refs < maxCursorNesting {
			s.refs++
			c = s.putValue(n.Elem, target, c)
			s.refs--
			return c
		}
	case plan.AsStruct:
		if s.mayRunNatively(n) {
			return s.cursor(s.composite(s.bytes(c), n, p))
		} else if s.refs|s.depth < maxCursorNesting && n.Rest == nil {
			return s.putStruct(n, p, c)
		}
	case plan.AsSlice, plan.AsArray:
		if s.refs|s.depth < maxCursorNesting && (isShortSlice(n, p) || !s.mayRunNatively(n)) {
			return s.putList(n, p, c)
		}
	}
	return s.delegate(n, p, c)
}

// isShortSlice reports whether a value is written faster than native code is entered.
func isShortSlice(n *plan.EncodePlan, p unsafe.Pointer) bool {
	return n.Kind == plan.AsSlice && (*sliceHeader)(p).len <= 2 && !n.Elem.Kind.Is(plan.WritesParts)
}

// putParts writes a struct without a Rest, an array or a slice.
func (s *State) putParts(n *plan.EncodePlan, p unsafe.Pointer, c Cursor) Cursor {
	if n.Kind == plan.AsStruct {
		return s.putStruct(n, p, c)
	}
	return s.putList(n, p, c)
}

func (s *State) putStruct(n *plan.EncodePlan, p unsafe.Pointer, c Cursor) Cursor {
	if n.Generated != nil {
		code := n.Generated.(*GenPlan)
		return code.encode((*GenEncoder)(s), code, p, c)
	}
	s.depth++
	c = s.putMembers(n.Members, p, c.putByte('{'))
	s.depth--
	return s.ensure(c.putByte('}'))
}

// putMembers writes some members of the struct at p, whose object is open.
func (s *State) putMembers(members []plan.EncodedMember, p unsafe.Pointer, c Cursor) Cursor {
	if len(members) == 0 {
		return c
	}
	// A pointer leaves less to reload after each call than a slice and an index.
	for m, last := &members[0], &members[len(members)-1]; ; m = (*plan.EncodedMember)(unsafe.Add(unsafe.Pointer(m), unsafe.Sizeof(*m))) {
		switch m.Test {
		case plan.TestNothing:
		case plan.TestWord:
			if *(*uintptr)(unsafe.Add(p, m.ProbeOffset)) == 0 {
				goto next
			}
		case plan.TestByte:
			if *(*byte)(unsafe.Add(p, m.ProbeOffset)) == 0 {
				goto next
			}
		case plan.TestAll:
			if isOmitted(m, p) {
				goto next
			}
		default:
			c = s.cursor(s.member(s.bytes(c), m, p))
			goto next
		}

		c = s.ensure(c).Comma().putKey(&m.Head, int(m.KeyLen))
		switch field := unsafe.Add(p, m.Offset); m.Kind {
		case plan.AsString:
			c = s.putString(*(*string)(field), c)
		case plan.AsInt64:
			c = c.Int(*(*int64)(field))
		case plan.AsBool:
			c = c.putBool(*(*bool)(field))
		default:
			c = s.putValue(m.Value, field, c)
		}
	next:
		if m == last {
			return c
		}
	}
}

// putList writes an array or slice.
func (s *State) putList(n *plan.EncodePlan, p unsafe.Pointer, c Cursor) Cursor {
	count, refs := n.Len, s.refs
	if n.Kind == plan.AsSlice {
		h := (*sliceHeader)(p)
		if p, count, refs = h.data, h.len, refs+1; p == nil && n.NilAsNull {
			return c.putNull()
		}
	}
	if c = c.putByte('['); count == 0 {
		return c.putByte(']')
	}
	s.refs, refs = refs, s.refs
	s.depth++
	// Each element is followed by a comma, and the last comma becomes the bracket.
	switch elem := n.Elem; elem.Kind {
	case plan.AsString:
		for i := range count {
			c = s.putString(*(*string)(unsafe.Add(p, uintptr(i)*unsafe.Sizeof(""))), c).putByte(',')
		}
	case plan.AsInt64:
		for _, v := range unsafe.Slice((*int64)(p), count) {
			c = s.ensure(c).Int(v).putByte(',')
		}
	case plan.AsFloat64:
		for i := range count {
			if f := (*float64)(unsafe.Add(p, 8*i)); isFinite(*f) && !s.isFull(c) {
				c = c.plus(number.PutFloat64(c.p, math.Float64bits(*f))).putByte(',')
			} else {
				c = s.putValue(elem, unsafe.Pointer(f), c).putByte(',')
			}
		}
	default:
		for i := range count {
			c = s.putValue(elem, unsafe.Add(p, uintptr(i)*elem.Size), c).putByte(',')
		}
	}
	s.refs = refs
	s.depth--
	return s.ensure(c.plus(-1).putByte(']'))
}

// putShapeKey writes what precedes the value of a map's entry.
func (s *State) putShapeKey(key *shapeKey, c Cursor) Cursor {
	if len(key.text) > len(key.head) || s.isFull(c) {
		return s.cursor(s.quotedKey(s.bytes(c), key.text))
	}
	return c.Comma().putKey(&key.head, len(key.text))
}
