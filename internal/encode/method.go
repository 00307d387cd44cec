package encode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// receiver returns the value of type t at p as the interface value on which its method is
// called.
func receiver(r plan.Receiver, t reflect.Type, p unsafe.Pointer) any {
	switch {
	case r.Load:
		p = loadPointer(p)
	case r.Copy:
		p = copyOf(t, p)
	}
	return typemap.Join(typemap.Words{Type: r.Type, Data: p})
}

func (s *State) method(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if end, ok := s.callMethod(n, receiver(n.Receiver, n.Type, p), out); ok {
		return end
	}
	return s.value(n.Elem, p, out)
}

// callMethod writes the result of n.Method on v. ok is false if the method declines,
// as MarshalJSONTo may.
func (s *State) callMethod(n *plan.EncodePlan, v any, out OutputPtr) (_ OutputPtr, ok bool) {
	switch n.Method {
	case plan.MarshalJSON:
		text, err := v.(json.Marshaler).MarshalJSON()
		if err != nil {
			s.reportMethod(n, fault.MarshalerFailed, err, out)
		}
		if len(text) > 0 && scan.IsOpener(text[0]) {
			s.mayHaveNested = true
		}
		return s.raw(text, n.ErrorType, out), true
	case plan.MarshalJSONTo:
		b, ok := s.streamedValue(s.bytes(out), n, v)
		return s.after(b), ok
	}
	text, err := s.callText(n, v)
	if err != nil {
		s.reportMethod(n, fault.MarshalerFailed, err, out)
	} else if s.rejects(text) {
		s.reportMethod(n, fault.StringNotUTF8, nil, out)
	}
	return s.putString(viewString(text), out), true
}

func (s *State) reportMethod(n *plan.EncodePlan, kind fault.EncodeKind, cause error, out OutputPtr) {
	s.report(s.bytes(out), methodFault(n, kind, cause))
}

// rejects reports whether text is not UTF-8, and the rules make that an error.
func (s *State) rejects(text []byte) bool {
	return s.style.Has(quote.RejectInvalid) && !scan.ValidUTF8(text)
}

var methodNames = map[plan.Methods]string{
	plan.MarshalJSON: "MarshalJSON", plan.MarshalJSONTo: "MarshalJSONTo", plan.MarshalText: "MarshalText", plan.AppendText: "AppendText",
}

func methodFault(n *plan.EncodePlan, kind fault.EncodeKind, cause error) fault.Encoding {
	return fault.Encoding{Kind: kind, Type: n.ErrorType, Method: methodNames[n.Method], Cause: cause}
}

// An AppendText method gets the next lentSize bytes of a block to append to. The bytes
// that it fills are never given out again, so a method that keeps its result sees no later
// data in it.
const (
	lentSize      = 64
	lentBlockSize = 1024
)

// callText returns the result of MarshalText or AppendText.
func (s *State) callText(n *plan.EncodePlan, v any) ([]byte, error) {
	if n.Method == plan.MarshalText {
		return v.(encoding.TextMarshaler).MarshalText()
	}
	if len(s.lendable) < lentSize {
		s.lendable = make([]byte, lentBlockSize)
	}
	text, err := v.(encoding.TextAppender).AppendText(s.lendable[:0:lentSize])
	s.lendable = s.lendable[min(len(text), lentSize):]
	return text, err
}

// streamedValue writes what a MarshalJSONTo method writes, unless it declines.
func (s *State) streamedValue(b []byte, n *plan.EncodePlan, v any) (_ []byte, ok bool) {
	if s.passesThrough(n) {
		return s.passThrough(b, n, v)
	}
	position := stdjson.AsValue
	if n.Quoted {
		position = stdjson.AsQuotedValue
	}
	text, declined, err := stdjson.CallMarshalJSONTo(v, s.standardCall(), position, s.depth)
	if err != nil {
		f := methodFault(n, fault.MarshalerFailed, err)
		f.Text = text
		s.report(b, f)
	} else if declined {
		return b, false
	}
	// jsontext has checked the text, and under json/v2 has laid it out as well.
	if !s.has(rules.Go126Nesting) {
		s.checkDepth(b, text)
	}
	b = s.reserve(b, len(text)+itemSpace)
	if s.indented && s.layout.Counted {
		return s.settle(append(b, text...)), true
	}
	return s.settle(s.indentFrom(append(b, text...), len(b))), true
}

// standardCall returns the json/v2 options under which a MarshalJSONTo method runs. If the
// engine has an option that json/v2 lacks, such as Naming, they make json/v2 hand each
// nested value back to the engine.
func (s *State) standardCall() stdjson.MarshalCall {
	if s.isCall {
		return s.call
	}
	if e := s.engine; s.defaultCall.Options == nil {
		s.defaultCall = stdjson.LegacyMarshalCall(e.flags.Has(plan.EscapeHTML), e.flags.Has(plan.SortKeys), e.flags.Has(plan.NilAsEmpty))
		if option := e.planner.Options.FirstNonstandardForEncoding(); option != "" {
			s.defaultCall = s.defaultCall.HandingBack(option, s.apart)
		}
	}
	return s.defaultCall
}
