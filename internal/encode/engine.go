// Package encode is the portable encoder. It follows the graph that package
// plan makes for a type, owns every error, and hands hot types to native code.
package encode

import (
	"io"
	"reflect"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
)

// An Engine encodes with one set of options. It is safe for concurrent use.
type Engine struct {
	planner plan.EncodePlanner
	flags   plan.Flags
	owner   *jit.Owner // of the native code; a State keeps it alive through its engine

	// plainAny is true if no codec replaces a type that decoding into any yields.
	plainAny bool

	steps steps
}

// A Layout asks for indented output, as json.MarshalIndent's arguments do. It is
// given to each call, where nil means compact output.
type Layout struct{ Prefix, Indent string }

// NewEngine returns an Engine for options, which must not change afterwards.
func NewEngine(options *plan.Options) *Engine {
	e := &Engine{flags: options.Flags, plainAny: true, owner: jit.NewOwner(options.IsTransient())}
	e.planner.Options, e.planner.Adopt = options, e.adopt
	for _, t := range [...]reflect.Type{anyType, boolType, float64Type, stringType, anySliceType, anyMapType} {
		e.plainAny = e.plainAny && options.Encoders[t] == nil
	}
	return e
}

// MarshalString returns the encoding of v.
func (e *Engine) MarshalString(v any, layout *Layout) (string, error) {
	s := e.acquire(layout)
	b, err := s.document(s.buf, v)
	out := string(b)
	s.release(b)
	return out, err
}

// Append appends the encoding of v to dst. The engines store whole words past
// the end of their output, so they never work in the caller's memory.
func (e *Engine) Append(dst []byte, v any, layout *Layout) ([]byte, error) {
	s := e.acquire(layout)
	b, err := s.document(s.buf, v)
	dst = append(dst, b...)
	s.release(b)
	return dst, err
}

// Encode writes v and a newline in one call of w.Write, or nothing if v cannot
// be encoded. broken reports that the error is the writer's.
func (e *Engine) Encode(w io.Writer, v any, layout *Layout) (broken bool, err error) {
	s := e.acquire(layout)
	b, err := s.document(s.buf, v)
	if err == nil {
		b = append(b, '\n')
		_, err = w.Write(b)
		broken = err != nil
	}
	s.release(b)
	return broken, err
}

// Write writes v and a newline through a bounded buffer, and accepts iter.Seq values.
func (e *Engine) Write(w io.Writer, v any, layout *Layout) error {
	s := e.acquire(layout)
	if cap(s.buf) < streamSize {
		s.buf = make([]byte, 0, streamSize)
	}
	s.sink, s.sequences = w, true
	b, err := s.document(s.streamBuffer(), v)
	if err == nil {
		err = writeAll(w, append(b, '\n'))
	}
	s.sink, s.sequences = nil, false
	s.release(s.streamBuffer())
	return err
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
	return typeError(pointer.Elem)
}
