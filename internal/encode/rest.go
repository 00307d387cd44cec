package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// A nameGuard holds the names that an open object has so far, in order to refuse a repeat.
// It serves a map whose keys may give equal names, and a struct with collected members: a
// field of type map or RawMessage whose entries are written as the struct's own.
type nameGuard struct {
	collector *plan.EncodePlan // the struct, or nil for a map
	written   []bool           // whether each member was written; nil if even an omitted field keeps its name
	seen      nameSet
}

// membersAndRest writes the members of a struct, and then those that it has collected.
func (s *State) membersAndRest(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	rest, guard := n.Rest, nameGuard{collector: n}
	if s.has(rules.AllowDuplicateNames) {
		out = s.members(n.Members, p, out)
	} else {
		guard.written = make([]bool, len(n.Members))
		for i := range n.Members {
			before := s.offset(out)
			out = s.members(n.Members[i:i+1], p, out)
			guard.written[i] = s.offset(out) > before
		}
	}
	p = follow(p, rest.Via)
	if p == nil {
		return out
	}
	p = unsafe.Add(p, rest.Offset)
	if rest.Value.Kind == plan.AsRaw {
		return s.rawMembers(*(*[]byte)(p), &guard, out)
	}
	m := loadPointer(p)
	size := mapLen(rest.Value, m)
	if size == 0 {
		return out
	}
	check := &guard
	if rest.Fields == nil && s.has(rules.AllowInvalidUTF8) { // every name is allowed
		check = nil
	}
	s.enter(rest.Value, m, 0, out)
	out = s.entries(rest.Value, m, size, nil, check, out)
	s.leave()
	return out
}

// checkCollected fails if a collected member must not have the name.
func (s *State) checkCollected(out OutputPtr, guard *nameGuard, name string) {
	fields := guard.collector.Rest.Fields
	if fields == nil {
		return
	}
	field, isField := fields.Find(name)
	switch {
	case guard.written == nil && isField:
		s.reportName(out, fault.Encoding{Kind: fault.RestNameOfField, Type: guard.collector.Type, Text: []byte(name)})
	case guard.written == nil: // only the fields' names are forbidden
	case isField && field.Member >= 0 && !guard.written[field.Member]: // the field was omitted, so its name is free
		guard.written[field.Member] = true
	case isField && field.Member < 0 && guard.seen.add(field.Name), !isField && guard.seen.add(name): // a new name
	default:
		s.reportName(out, fault.Encoding{Kind: fault.RestNameRepeated, Text: []byte(name)})
	}
}

// rawMembers writes the inside of the object in text. Like json/v2 it goes member
// by member, so that a fault has the same place.
func (s *State) rawMembers(text []byte, guard *nameGuard, out OutputPtr) OutputPtr {
	if len(text) == 0 {
		return out
	}
	malformed := fault.Encoding{Kind: fault.RestMalformed, Type: plan.RawMessageType, Text: text}
	i := 0
	next := func() byte { // passes over space
		i = scan.Space(text, i)
		if i < len(text) {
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
		s.reportName(out, malformed)
	}
	for first := true; !take('}'); first = false {
		if !first && !take(',') || next() != '"' {
			s.reportName(out, malformed)
		}
		end, flags := scan.String(text, i)
		if end < 0 {
			s.reportName(out, malformed)
		}
		name, _ := s.unquote(text[i:end], flags)
		s.checkCollected(out, guard, name)
		out = s.afterColon(s.raw(text[i:end], nil, s.separate(out)).putByte(':'))

		i = end
		if !take(':') || next() == 0 {
			s.report(s.bytes(out), malformed)
		}
		end = scan.Value(text, i, scan.MaxDepth-1)
		if end < 0 {
			s.report(s.bytes(out), malformed)
		}
		out, i = s.raw(text[i:end], nil, out), end
	}
	if scan.Space(text, i) < len(text) {
		s.reportName(out, malformed)
	}
	return out
}
