package encode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// object writes a struct.
func (s *State) object(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if code, ok := n.Generated.(*Step); ok && !s.indented && s.depth < maxDirectNesting {
		return s.standIn(b, code, p)
	}
	b = s.members(s.open(b, '{'), n.Members, p)
	if n.Rest != nil {
		b = s.rest(b, n.Rest, p)
	}
	return s.close(b, '}')
}

// members writes some members of the struct at p, whose object is open.
func (s *State) members(b []byte, members []plan.EncodedMember, p unsafe.Pointer) []byte {
	comma := 1
	if isOpening(b) {
		comma = 0
	}
	for i := range members {
		m, base := &members[i], p
		if !m.Plain {
			if m.Via != nil {
				if base = follow(p, m.Via); base == nil {
					continue
				}
			}
			if len(m.Probes) == 1 {
				if isZero(m.Probes[0], base) {
					continue
				}
			} else if m.Probes != nil && allZero(m.Probes, base) {
				continue
			}
			if m.Ask != plan.AskNothing && omits(m, unsafe.Add(base, m.Offset)) {
				continue
			}
		}

		if s.isShortKey(b, m.Key) {
			b = appendKey(b, &m.Head, len(m.Key), comma)
		} else {
			b = s.longKey(b, m.Key)
		}
		comma = 1

		switch field := unsafe.Add(base, m.Offset); m.Kind {
		case plan.AsString:
			if text := *(*string)(field); hasRoomFor(b, text) {
				b = quote.Append(b, text, s.escapeHTML)
			} else {
				b = s.text(b, text)
			}
		case plan.AsInt64:
			b = number.AppendInt(b, *(*int64)(field))
		case plan.AsBool:
			b = appendBool(b, *(*bool)(field))
		default:
			b = s.value(b, m.Value, field)
		}
	}
	return b
}

// A keyHead is the start of a quoted key, to be stored in whole words.
type keyHead = [32]byte

// isShortKey reports whether appendKey may write key.
func (s *State) isShortKey(b []byte, key string) bool {
	return !s.indented && len(key) <= len(keyHead{}) && cap(b)-len(b) >= itemRoom
}

// appendKey appends 0 or 1 commas and the first n bytes of head. b has itemRoom to spare.
func appendKey(b []byte, head *keyHead, n, comma int) []byte {
	type half = [len(keyHead{}) / 2]byte // the most that is copied without a call of memmove
	end := unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b))
	*(*byte)(end) = ','
	from, to := (*[2]half)(unsafe.Pointer(head)), (*[2]half)(unsafe.Add(end, comma))
	to[0] = from[0]
	to[1] = from[1]
	return b[:len(b)+comma+n]
}

// longKey writes any quoted key, with what precedes and follows it.
func (s *State) longKey(b []byte, key string) []byte {
	b = s.separate(b, isOpening(b))
	return s.afterColon(append(s.reserve(b, len(key)+itemRoom), key...))
}

// follow returns the struct that embedded pointers lead to, or nil.
func follow(p unsafe.Pointer, via []plan.Hop) unsafe.Pointer {
	for i := 0; i < len(via) && p != nil; i++ {
		p = loadPointer(unsafe.Add(p, via[i].Offset))
	}
	return p
}

func isZero(probe plan.Probe, base unsafe.Pointer) bool {
	p := unsafe.Add(base, probe.Offset)
	switch probe.Size {
	case 8:
		return *(*uint64)(p) == 0 || probe.Float && *(*float64)(p) == 0
	case 1:
		return *(*uint8)(p) == 0
	case 4:
		return *(*uint32)(p) == 0 || probe.Float && *(*float32)(p) == 0
	}
	return *(*uint16)(p) == 0
}

func allZero(probes []plan.Probe, base unsafe.Pointer) bool {
	for _, probe := range probes {
		if !isZero(probe, base) {
			return false
		}
	}
	return true
}

// omits answers the questions of a member whose field is at p.
func omits(m *plan.EncodedMember, p unsafe.Pointer) bool {
	switch {
	case m.Ask&plan.AskLength != 0 && mapValue(m.Value, loadPointer(p)).Len() == 0:
		return true
	case m.Ask&plan.AskMethod != 0:
		return receiver(m.Zeroer, m.Value.Type, p).(plan.Zeroer).IsZero()
	case m.Ask&plan.AskInterface != 0:
		v := loadInterface(p)
		return isNilPointer(v) || v.(plan.Zeroer).IsZero()
	}
	return m.Ask&plan.AskReflect != 0 && reflect.NewAt(m.Value.Type, p).Elem().IsZero()
}

// rest writes the members that a struct has collected.
func (s *State) rest(b []byte, rest *plan.EncodedRest, p unsafe.Pointer) []byte {
	if p = follow(p, rest.Via); p == nil {
		return b
	}
	n, p := rest.Value, unsafe.Add(p, rest.Offset)
	if n.Kind == plan.AsRaw {
		return s.rawMembers(b, *(*[]byte)(p))
	}
	m := loadPointer(p)
	if m == nil {
		return b
	}
	if s.refs++; s.watching() {
		b = s.watch(n.Type, m, 0, func() []byte { return s.mapEntries(b, n, m) })
	} else {
		b = s.mapEntries(b, n, m)
	}
	s.refs--
	return b
}

// rawMembers writes the inside of the object in text.
func (s *State) rawMembers(b, text []byte) []byte {
	if len(text) == 0 {
		return b
	}
	if !scan.Valid(text) || text[scan.Space(text, 0)] != '{' {
		s.fail(stdjson.RestError(text))
	}
	b = s.reserve(b, len(text)+itemRoom)
	start, first := len(b), isOpening(b)
	s.depth-- // the braces of text stand for the struct's own
	b = s.indentFrom(s.compact(b, text), start)
	closing := len("}")
	if s.indented && !isOpening(b[:len(b)-1]) {
		closing += len(s.margin())
		s.padding -= int64(len(s.margin()))
	}
	s.depth++

	if b = b[:len(b)-closing]; first || len(b) == start+1 {
		b = append(b[:start], b[start+1:]...)
	} else {
		b[start] = ','
	}
	return s.settle(b)
}
