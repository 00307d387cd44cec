package encode

import (
	"bytes"
	"reflect"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// object writes a struct.
func (s *State) object(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if b = s.open(b, '{'); n.Rest != nil {
		b = s.membersAndRest(b, n, p)
	} else {
		b = s.members(b, n.Members, p)
	}
	return s.close(b, '}')
}

// members writes some members of the struct at p, whose object is open.
func (s *State) members(b []byte, members []plan.EncodedMember, p unsafe.Pointer) []byte {
	if s.suitsCursor() {
		return s.bytes(s.putMembers(members, p, s.cursor(b)))
	}
	for i := range members {
		b = s.member(b, &members[i], p)
	}
	return b
}

// member writes any member of the struct at p, unless it is omitted.
func (s *State) member(b []byte, m *plan.EncodedMember, p unsafe.Pointer) []byte {
	if m.Test != plan.TestNothing {
		if p = follow(p, m.Via); p == nil || isOmitted(m, p) {
			return b
		}
	}
	b = s.value(s.quotedKey(b, m.Key), m.Value, unsafe.Add(p, m.Offset))
	if m.Checks&plan.OmitIfEmptyOutput != 0 {
		return s.retractIfEmpty(b, m)
	}
	return b
}

// quotedKey writes a key that has its quotes and colon, with what precedes and follows it.
func (s *State) quotedKey(b []byte, key string) []byte {
	b = s.separate(b, isOpening(b))
	return s.afterColon(append(s.reserve(b, len(key)+itemSpace), key...))
}

// retractIfEmpty takes back the member m, which b ends with, if its value is null, "", {} or [].
func (s *State) retractIfEmpty(b []byte, m *plan.EncodedMember) []byte {
	var size int
	switch string(b[len(b)-2:]) {
	case "ll":
		size = len("null")
	case `""`, "{}", "[]":
		size = len("{}")
	}
	if size == 0 || b[len(b)-3] == '\\' { // as in "\""
		return b
	}
	b = bytes.TrimRight(b[:len(b)-size], " ")
	return trimSeparator(b[:len(b)-len(m.Key)])
}

// follow returns the struct that embedded pointers lead to, or nil.
func follow(p unsafe.Pointer, via []plan.Hop) unsafe.Pointer {
	for i := 0; i < len(via) && p != nil; i++ {
		p = loadPointer(unsafe.Add(p, via[i].Offset))
	}
	return p
}

// isOmitted runs the probes and checks of a member whose field the struct at base declares.
func isOmitted(m *plan.EncodedMember, base unsafe.Pointer) bool {
	if m.Probes != nil && allZero(m.Probes, base) {
		return true
	}
	switch p := unsafe.Add(base, m.Offset); {
	case m.Checks&plan.OmitBeforehand == 0:
		return false
	case m.Checks&plan.OmitIfEmptyMap != 0 && mapLen(m.Value, loadPointer(p)) == 0:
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
