package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// A nameGuard keeps the entries of a map, or the members that a struct has
// collected, from repeating a name.
type nameGuard struct {
	collector *plan.EncodePlan // the struct, or nil for a map
	written   []bool           // by member; nil if a field's name is taken even when it is omitted
	seen      nameSet
}

// membersAndRest writes the members of a struct, and then those that it has collected.
func (s *State) membersAndRest(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	rest, guard := n.Rest, nameGuard{collector: n}
	if s.has(rules.AllowDuplicateNames) {
		b = s.members(b, n.Members, p)
	} else {
		guard.written = make([]bool, len(n.Members))
		for i := range n.Members {
			before := s.flushed + int64(len(b))
			b = s.member(b, &n.Members[i], p)
			guard.written[i] = s.flushed+int64(len(b)) > before
		}
	}
	if p = follow(p, rest.Via); p == nil {
		return b
	}
	if p = unsafe.Add(p, rest.Offset); rest.Value.Kind == plan.AsRaw {
		return s.rawMembers(b, *(*[]byte)(p), &guard)
	}
	m := loadPointer(p)
	if m == nil {
		return b
	}
	if s.refs++; s.watching() {
		guard := guard // only this copy escapes
		b = s.watch(b, reference{rest.Value.Type, m, 0}, func(b []byte) []byte { return s.collectedEntries(b, m, &guard) })
	} else {
		b = s.collectedEntries(b, m, &guard)
	}
	s.refs--
	return b
}

func (s *State) collectedEntries(b []byte, m unsafe.Pointer, guard *nameGuard) []byte {
	rest := guard.collector.Rest
	if rest.Fields == nil && s.has(rules.AllowInvalidUTF8) {
		return s.mapEntries(b, rest.Value, m)
	}
	return s.reflectedEntries(b, rest.Value, m, guard)
}

// checkCollected fails if a collected member must not have the name.
func (s *State) checkCollected(b []byte, guard *nameGuard, name string) {
	fields := guard.collector.Rest.Fields
	if fields == nil {
		return
	}
	field, isField := fields.Find(name)
	switch {
	case guard.written == nil && isField:
		s.reportName(b, fault.Encoding{Kind: fault.RestNameOfField, Type: guard.collector.Type, Text: []byte(name)})
	case guard.written == nil:
	case isField && field.Member >= 0 && !guard.written[field.Member]:
		guard.written[field.Member] = true
	case isField && field.Member < 0 && guard.seen.add(field.Name), !isField && guard.seen.add(name):
	default:
		s.reportName(b, fault.Encoding{Kind: fault.RestNameRepeated, Text: []byte(name)})
	}
}

// rawMembers writes the inside of the object in text. Like json/v2 it goes member
// by member, so that a fault has the same place.
func (s *State) rawMembers(b, text []byte, guard *nameGuard) []byte {
	if len(text) == 0 {
		return b
	}
	malformed := fault.Encoding{Kind: fault.RestMalformed, Type: plan.RawMessageType, Text: text}
	i := 0
	next := func() byte { // passes over space
		if i = scan.Space(text, i); i < len(text) {
			return text[i]
		}
		return 0
	}
	take := func(c byte) bool {
		found := next() == c
		if found {
			i++
		}
		return found
	}
	if !take('{') {
		s.reportName(b, malformed)
	}
	for first := true; !take('}'); first = false {
		if !first && !take(',') || next() != '"' {
			s.reportName(b, malformed)
		}
		end, flags := scan.String(text, i)
		if end < 0 {
			s.reportName(b, malformed)
		}
		name, _ := s.unquote(text[i:end], flags)
		s.checkCollected(b, guard, name)
		b = s.afterColon(append(s.raw(s.separate(b, isOpening(b)), text[i:end], nil), ':'))

		if i = end; !take(':') || next() == 0 {
			s.report(b, malformed)
		}
		if end = scan.Value(text, i, scan.MaxDepth-1); end < 0 {
			s.report(b, malformed)
		}
		b, i = s.raw(b, text[i:end], nil), end
	}
	if scan.Space(text, i) < len(text) {
		s.reportName(b, malformed)
	}
	return b
}
