package encode

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

const whiteSpace = " \t\r\n"

// report fails with the error for a fault. b ends where the value at fault was to
// start, or the name if f.Place.IsName is set.
func (s *State) report(b []byte, f fault.Encoding) {
	place := &f.Place
	place.Offset, place.Depth = s.flushed+int64(len(b)), s.depth
	if !s.indented || !s.layout.Counted {
		place.Offset -= s.padding
	}
	if s.isCall || f.Kind == fault.NameNotString && s.writer == nil {
		s.locate(place, b)
	}
	if s.isCall && !s.has(rules.ReportErrorsWithLegacySemantics) && s.writer == nil {
		s.partial = slices.Clone(b)
		if f.Kind == fault.MarshalerFailed && len(f.Text) > 0 {
			s.partial = append(s.partial, f.Text...)
		} else {
			s.partial = trimSeparator(s.partial)
		}
	}
	s.fail(stdjson.MarshalError(&f, s.engine.rules, s.call))
}

// reportName is report for the name of the next member of the open object.
func (s *State) reportName(out OutputPtr, f fault.Encoding) {
	f.Place.IsName = true
	s.report(s.bytes(s.separate(out)), f)
}

// locate fills in a fault's JSON Pointer and its other facts about the output, by
// reading b. The engine keeps no path while it writes, so success pays nothing for it.
func (s *State) locate(place *fault.OutputPlace, b []byte) {
	path := s.path.clone()
	path.advance(b)
	path.describe(place)
	place.Previous = place.Offset - int64(len(b)-len(trimSeparator(b)))
	place.Gap = min(s.depth, len(","))
	if s.indented && s.depth > 0 {
		place.Gap += len(s.margin())
		if s.layout.Spacing&SpaceAfterComma != 0 {
			place.Gap++
		}
	}
}

// trimSeparator cuts the space and the comma or colon off the end of b.
func trimSeparator(b []byte) []byte { return bytes.TrimRight(bytes.TrimRight(b, whiteSpace), ",:") }

// refuse fails for a value whose plan has no way to write it.
func (s *State) refuse(n *plan.EncodePlan, _ unsafe.Pointer, out OutputPtr) OutputPtr {
	if n.Kind == plan.AsRefused && n.ErrorType == nil {
		s.fail(n.Refusal)
	}
	s.report(s.bytes(out), refusal(n))
	return out
}

func refusal(n *plan.EncodePlan) fault.Encoding {
	if n.Kind == plan.AsRefused {
		return fault.Encoding{Kind: fault.UnsupportedUse, Type: n.ErrorType, Cause: n.Refusal}
	}
	return fault.Encoding{Kind: fault.UnsupportedType, Type: n.Type}
}
