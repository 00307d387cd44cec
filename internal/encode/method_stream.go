package encode

import (
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

// passesThrough reports whether the output of n's MarshalJSONTo method can leave
// for json/v2's MarshalWrite while the method runs, which may be for good. Nested
// indented text cannot: it must be seen whole to be shifted, with its errors' offsets.
func (s *State) passesThrough(n *plan.EncodePlan) bool {
	return s.isCall && s.writer != nil && s.pieces == 0 && !n.Quoted && (!s.indented || s.depth == 0)
}

// passThrough is streamedValue in bounded memory.
func (s *State) passThrough(b []byte, n *plan.EncodePlan, v any) (_ []byte, ok bool) {
	out := &methodOutput{state: s, b: b, start: len(b)}
	declined, err := stdjson.StreamMarshalJSONTo(out, v, s.call)
	switch f := methodFault(n, fault.MarshalerFailed, err); {
	case out.err != nil:
		s.fail(out.err)
	case declined:
		return b, false
	case err != nil && out.place == nil:
		s.report(b, f)
	case err != nil:
		f.Place = *out.place
		s.fail(stdjson.MarshalError(&f, s.engine.rules, s.call))
	case out.place == nil:
		s.checkDepth(b, out.b[out.start:])
	}
	return s.settle(s.reserve(out.b, itemSpace)), true
}

// A methodOutput appends what a MarshalJSONTo method writes to the call's output.
type methodOutput struct {
	state *State
	b     []byte
	start int                // of the method's value in b, until some of that is flushed
	place *fault.OutputPlace // of that value, from then on
	err   error              // of the call's writer
}

func (o *methodOutput) Write(text []byte) (int, error) {
	if o.err != nil {
		return 0, o.err
	}
	s := o.state
	if o.b = append(o.b, text...); len(o.b) < o.start+streamSize {
		return len(text), nil
	}
	if o.place == nil {
		o.place = &fault.OutputPlace{Offset: s.flushed + int64(o.start), Depth: s.depth}
		s.locate(o.place, o.b[:o.start])
		o.start = 0
	}
	o.err = s.attempt(func() { o.b = s.settle(o.b) }) // a failure must not unwind the method
	return len(text), o.err
}
