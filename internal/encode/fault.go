package encode

import (
	"bytes"
	"slices"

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
func (s *State) reportName(b []byte, f fault.Encoding) {
	f.Place.IsName = true
	s.report(s.separate(b, isOpening(b)), f)
}

// locate fills in the part of a place that takes a look at all the output. The
// engine keeps no path while it writes, so success pays nothing for it.
func (s *State) locate(place *fault.OutputPlace, b []byte) {
	path := s.path.clone()
	path.advance(b)
	path.describe(place)
	place.Previous = place.Offset - int64(len(b)-len(trimSeparator(b)))
	if place.Gap = min(s.depth, len(",")); s.indented && s.depth > 0 {
		place.Gap += len(s.afterComma(nil)) + len(s.margin())
	}
}

// trimSeparator cuts the space and the comma or colon off the end of b.
func trimSeparator(b []byte) []byte { return bytes.TrimRight(bytes.TrimRight(b, whiteSpace), ",:") }

// refuse fails for a value whose plan has no way to write it.
func (s *State) refuse(b []byte, n *plan.EncodePlan) {
	if n.Kind == plan.AsRefused && n.ErrorType == nil {
		s.fail(n.Refusal)
	}
	s.report(b, refusal(n))
}

func refusal(n *plan.EncodePlan) fault.Encoding {
	if n.Kind == plan.AsRefused {
		return fault.Encoding{Kind: fault.UnsupportedUse, Type: n.ErrorType, Cause: n.Refusal}
	}
	return fault.Encoding{Kind: fault.UnsupportedType, Type: n.Type}
}
