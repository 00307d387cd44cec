// Package encode is the portable encoder. It follows the graph that package
// plan makes for a type, finds every fault, and hands hot types to native code.
//
// One walk writes every value: value.go has a table with a function for each kind
// of plan. Indentation, a full buffer and faults are its slow branches. Files that
// start with jit run native code, those with gen serve generated code, and those
// with map write maps.
package encode

import (
	"io"
	"reflect"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

// An Engine encodes with one set of options. It is safe for concurrent use.
type Engine struct {
	planner plan.EncodePlanner
	flags   plan.Flags
	rules   rules.Set
	style   quote.Style
	owner   *jit.Owner // of the native code; a State keeps it alive through its engine

	// plainAny is true if no option changes how a string, bool, float64 or int in an interface
	// is written.
	plainAny bool
}

// NewEngine returns an Engine for options, which must not change afterwards.
func NewEngine(options *plan.Options) *Engine {
	e := &Engine{
		flags:    options.Flags,
		rules:    options.Rules,
		style:    quote.StyleOf(options.Rules, options.Has(plan.EscapeHTML)),
		owner:    jit.NewOwner(options.IsTransient()),
		plainAny: options.WritesAnyPlainly(),
	}
	e.planner.Options, e.planner.Complete = options, e.complete
	return e
}

// complete adds the engine's own part to the new plan of a struct or a map.
func (e *Engine) complete(n *plan.EncodePlan) {
	if n.Kind == plan.AsMap {
		n.MapType = mapTypeOf(n.Type)
	} else {
		e.attachGenerated(n)
	}
}

// Marshal returns the encoding of v. A nil layout means compact output, here and
// in the other methods.
func (e *Engine) Marshal(v any, layout *Layout) ([]byte, error) {
	return e.marshal(v, layout, false, nil, nil)
}

// MarshalString returns the encoding of v.
func (e *Engine) MarshalString(v any, layout *Layout) (string, error) {
	s := e.acquire(layout)
	b, err := s.document(s.buf, e.planner.Boxed(v), v)
	out := string(b)
	s.release(b)
	return out, err
}

// Append appends the encoding of v to dst. The engines store whole words past
// the end of their output, so they never work in the caller's memory.
func (e *Engine) Append(dst []byte, v any, layout *Layout) ([]byte, error) {
	s := e.acquire(layout)
	b, err := s.document(s.buf, e.planner.Boxed(v), v)
	dst = append(dst, b...)
	s.release(b)
	return dst, err
}

// Encode writes v and a newline in one call of w.Write, or nothing if v cannot
// be encoded. broken reports that the error is the writer's.
func (e *Engine) Encode(w io.Writer, v any, layout *Layout) (broken bool, err error) {
	s := e.acquire(layout)
	b, err := s.document(s.buf, e.planner.Boxed(v), v)
	if err == nil {
		b = append(b, '\n')
		_, err = w.Write(b)
		broken = err != nil
	}
	s.release(b)
	return broken, err
}

// Write writes v and a newline through a bounded buffer, and accepts sequences.
func (e *Engine) Write(w io.Writer, v any, layout *Layout) error {
	s := e.acquire(layout)
	s.sequences = true
	return s.stream(w, v, "\n")
}

// MarshalCall is Marshal for the json/v2 API. MarshalJSONTo methods get the options. into
// is the encoder to which the caller will write the result, or nil. As in json/v2, an
// error comes with the output that precedes it, unless the rules ask for encoding/json's
// errors.
func (e *Engine) MarshalCall(v any, layout *Layout, options []stdjson.Option, into *stdjson.TextEncoder) ([]byte, error) {
	return e.marshal(v, layout, true, options, into)
}

// WriteCall is Write for the json/v2 API, without the newline and the sequences.
func (e *Engine) WriteCall(w io.Writer, v any, layout *Layout, options []stdjson.Option) error {
	s := e.acquire(layout)
	s.beginCall(options, nil)
	return s.stream(w, v, "")
}

// Precompile plans t and *t, and compiles them if the JIT is on. Its error is
// the one that every value of the type would get.
func (e *Engine) Precompile(t reflect.Type, indented bool) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	pointer, value := e.planner.Of(reflect.PointerTo(t)), e.planner.Of(t)
	if jit.Enabled() {
		seen := make(map[visit]bool)
		e.precompile(pointer, indented, false, seen)
		e.precompile(value, indented, false, seen)
	}
	if n := pointer.Elem; n != nil && (n.Kind == plan.AsUnsupported || n.Kind == plan.AsRefused) {
		s := e.acquire(nil)
		defer s.release(nil)
		return s.attempt(func() { s.refuse(n, nil, s.after(s.buf)) })
	}
	return nil
}
