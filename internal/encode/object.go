package encode

import (
	"bytes"
	"reflect"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/typemap"
)

// object writes a struct.
func (s *State) object(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if n.Generated != nil && !s.indented && s.depth < s.maxDepth { // generated code knows neither layout nor limit
		code := n.Generated.(*GenPlan)
		return code.encode((*GenEncoder)(s), code, p, out)
	}
	s.descend(out, '{')
	if n.Rest != nil {
		out = s.membersAndRest(n, p, out.putByte('{'))
	} else {
		out = s.members(n.Members, p, out.putByte('{'))
	}
	return s.ascend(out).putByte('}')
}

// members writes some members of the struct at p, whose object is open.
func (s *State) members(members []plan.EncodedMember, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if len(members) == 0 {
		return out
	}
	// A pointer leaves less to reload after each call than a slice and an index.
	for m, last := &members[0], &members[len(members)-1]; ; m = (*plan.EncodedMember)(unsafe.Add(unsafe.Pointer(m), unsafe.Sizeof(*m))) {
		if m.Test != plan.TestNothing {
			switch m.Test {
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
				out = s.irregularMember(m, p, out)
				goto next
			}
		}

		if uintptr(out.p) > s.compactLimit {
			out = s.quotedKey(out, m.Key)
		} else {
			out = out.Comma().putKey(&m.PaddedKey, int(m.KeyLen))
		}
		// The commonest kinds are written without a call through the table.
		switch field := unsafe.Add(p, m.Offset); m.Kind {
		case plan.AsString:
			out = s.putString(*(*string)(field), out)
		case plan.AsInt64:
			out = out.Int(*(*int64)(field))
		case plan.AsBool:
			out = out.putBool(*(*bool)(field))
		default:
			out = s.value(m.Value, field, out)
		}
	next:
		if m == last {
			return out
		}
	}
}

// irregularMember writes a member that lies behind an embedded pointer, has a long
// key, or has json/v2's omitempty, unless it is omitted.
func (s *State) irregularMember(m *plan.EncodedMember, p unsafe.Pointer, out OutputPtr) OutputPtr {
	p = follow(p, m.Via)
	if p == nil || isOmitted(m, p) {
		return out
	}
	out = s.value(m.Value, unsafe.Add(p, m.Offset), s.quotedKey(out, m.Key))
	if m.Checks&plan.OmitIfEmptyOutput != 0 {
		return s.retractIfEmpty(m, out)
	}
	return out
}

// retractIfEmpty takes back the member m, which the output ends with, if its value
// is null, "", {} or []. So {"a":1,"b":[] becomes {"a":1.
func (s *State) retractIfEmpty(m *plan.EncodedMember, out OutputPtr) OutputPtr {
	b, size := s.bytes(out), 0
	switch string(b[len(b)-2:]) {
	case "ll":
		size = len("null")
	case `""`, "{}", "[]":
		size = len("{}")
	}
	if size == 0 || b[len(b)-3] == '\\' { // the string "\"" also ends in two quotes
		return out
	}
	b = bytes.TrimRight(b[:len(b)-size], " ")
	return endOf(trimSeparator(b[:len(b)-len(m.Key)]))
}

// follow returns the struct that embedded pointers lead to, or nil.
func follow(p unsafe.Pointer, via []plan.Hop) unsafe.Pointer {
	for i := 0; i < len(via) && p != nil; i++ {
		p = loadPointer(unsafe.Add(p, via[i].Offset))
	}
	return p
}

// isOmitted reports whether a member is left out for its Go value. base is the
// struct that declares the field, after any embedded pointers.
func isOmitted(m *plan.EncodedMember, base unsafe.Pointer) bool {
	if m.Probes != nil && allZero(m.Probes, base) {
		return true
	}
	switch p := unsafe.Add(base, m.Offset); {
	case m.Checks&plan.OmitBeforehand == 0:
		return false
	case m.Checks&plan.OmitIfEmptyMap != 0 && isEmptyMap(m.Value, loadPointer(p)):
		return true
	case m.Checks&plan.OmitIfZeroTime != 0:
		return (*time.Time)(p).IsZero()
	case m.Checks&plan.OmitIfMethod != 0:
		return receiver(m.Zeroer, m.Value.Type, p).(plan.Zeroer).IsZero()
	case m.Checks&plan.OmitIfInterface != 0:
		v := loadInterface(m.Value.Type, p)
		return isNilPointer(v) || v.(plan.Zeroer).IsZero()
	default:
		return m.Checks&plan.OmitIfZero != 0 && reflect.NewAt(m.Value.Type, p).Elem().IsZero()
	}
}

// isEmptyMap is for any plan of a map type, which may be one that calls a method.
func isEmptyMap(n *plan.EncodePlan, m unsafe.Pointer) bool {
	if n.Kind == plan.AsMap {
		return mapLen(n, m) == 0
	}
	return valueOf(typemap.KeyOf(n.Type), m).Len() == 0
}

func allZero(probes []plan.Probe, base unsafe.Pointer) bool {
	for _, probe := range probes {
		var zero bool
		switch p := unsafe.Add(base, probe.Offset); probe.Size {
		case 8:
			zero = *(*uint64)(p) == 0 || probe.Float && *(*float64)(p) == 0
		case 4:
			zero = *(*uint32)(p) == 0 || probe.Float && *(*float32)(p) == 0
		case 2:
			zero = *(*uint16)(p) == 0
		case 1:
			zero = *(*uint8)(p) == 0
		}
		if !zero {
			return false
		}
	}
	return true
}
