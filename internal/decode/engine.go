// Package decode is the portable engine for decoding. It owns all semantics and
// every error: the JIT and generated code hand it whatever is unusual.
//
// Its functions take the offset of a value's first byte and return the offset
// after its last one, or [stop].
package decode

import (
	"encoding/json"
	"reflect"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	native "github.com/saker-go/json/internal/jit/amd64/decoder"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// stop ends decoding: the input is malformed, or an error is fatal.
const stop = -1

// An Engine decodes under one set of options. It is safe for concurrent use.
type Engine struct {
	options  *plan.Options
	targets  *plan.DecodePlanner
	pointers typemap.Map[plan.DecodePlan]
	decoders sync.Pool
	compiler native.Compiler
	steps    map[*plan.DecodePlan]*GenPlan
}

// NewEngine returns an engine for the options, which must not change afterwards.
func NewEngine(options *plan.Options) *Engine {
	e := &Engine{options: options, targets: plan.NewDecodePlanner(options)}
	e.compiler.Owner = jit.NewOwner(options.IsTransient())
	e.targets.Adopt = e.adopt
	e.decoders.New = func() any { return &decoder{engine: e, flags: options.Flags} }
	return e
}

// pointer returns the target for the pointer that v holds, and that pointer. The
// target is nil unless v holds a pointer other than nil.
func (e *Engine) pointer(v any) (*plan.DecodePlan, unsafe.Pointer) {
	words := typemap.Split(v)
	if words.Data == nil {
		return nil, nil
	}
	if target := e.pointers.Get(words.Type); target != nil {
		return target, words.Data
	}
	t := reflect.TypeOf(v)
	if t.Kind() != reflect.Pointer {
		return nil, nil
	}
	return e.pointers.Add(words.Type, e.targets.Pointer(t)), words.Data
}

// Unmarshal decodes a whole document into v.
func (e *Engine) Unmarshal(data []byte, v any) error {
	_, err := e.run(data, v, call{})
	return err
}

// An Input says what is known of a call's input.
type Input = syntax

// The inputs.
const (
	Document   = unchecked
	Prefix     = uncheckedPrefix
	ValidValue = wellFormed
)

// A Call holds the options that change no plan.
type Call struct {
	Input                       Input
	ReadOnly, Locate, AllErrors bool
	MaxDepth                    int
}

// Decode decodes data into v, and returns the offset after the value.
func (e *Engine) Decode(data []byte, v any, c Call) (int, error) {
	return e.run(data, v, call{syntax: c.Input, readOnly: c.ReadOnly, locate: c.Locate, maxDepth: c.MaxDepth})
}

// Accepts reports whether data is one value that meets the options for input.
func (e *Engine) Accepts(data []byte, maxDepth int) bool {
	return limit(maxDepth).Valid(data) &&
		(!e.options.Has(plan.RejectInvalidUTF8) || scan.ValidUTF8(data) && loneSurrogate(data) < 0) &&
		(!e.options.Has(plan.RejectDuplicates) || duplicateKey(data, scan.Space(data, 0)) < 0)
}

type depthLimit struct{ maxDepth int }

func limit(depth int) depthLimit {
	if depth <= 0 {
		return depthLimit{scan.MaxDepth}
	}
	return depthLimit{min(depth, scan.MaxDepth)}
}

// A call says how an input is to be taken.
type call struct {
	syntax           syntax
	readOnly, locate bool
	maxDepth         int
	handBack         handBack
}

// run returns the offset after the value, or 0 if it has left v as it was.
func (e *Engine) run(data []byte, v any, c call) (int, error) {
	// A panic in a user's method drops the decoder instead of returning it to the pool.
	d := e.decoders.Get().(*decoder)
	d.limit, d.flags = limit(c.maxDepth), d.flags.With(plan.Locate, c.locate)
	d.data, d.depth, d.start = data, d.limit.maxDepth, scan.Space(data, 0)
	d.syntax, d.prefix, d.readOnly, d.handBack = c.syntax, c.syntax == uncheckedPrefix, c.readOnly, c.handBack

	end, words := stop, typemap.Split(v)
	isPointer := words.Data != nil && (words.Type == d.rootKey || d.setRoot(v))
	if isPointer && !d.cutShort() {
		end = d.document(words.Data)
	}
	data, err := d.data, d.err
	d.finish()
	e.decoders.Put(d)
	if end < 0 {
		return 0, limit(c.maxDepth).refusal(data, v, c.syntax, isPointer)
	}
	return end, err
}

// refusal returns the error for a call that has decoded nothing.
func (e depthLimit) refusal(data []byte, v any, state syntax, isPointer bool) error {
	if state == uncheckedPrefix {
		return nil
	}
	if isPointer || state == unchecked && !stdjson.V2 {
		// Even a valid value can be deeper than this engine's limit.
		if err := e.Check(data); err != nil {
			return err
		}
	}
	return &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
}

// Valid reports whether data is one valid document within the limit on depth.
func (e depthLimit) Valid(data []byte) bool {
	if e.maxDepth == scan.MaxDepth {
		return scan.Valid(data)
	}
	end := e.skip(data, scan.Space(data, 0))
	return end >= 0 && scan.Space(data, end) == len(data)
}

// Check is Valid with a reason.
func (e depthLimit) Check(data []byte) error {
	if err := stdjson.SyntaxError(data); err != nil || e.maxDepth == scan.MaxDepth || e.Valid(data) {
		return err
	}
	var checker scan.Checker
	checker.Reset(e.maxDepth)
	at, _ := checker.Feed(data)
	return stdjson.FaultError(checker.Fault(), data[at:])
}

func (e depthLimit) skip(data []byte, i int) int { return skip(data, i, e.maxDepth) }

func skip(data []byte, i, depth int) int {
	if i >= len(data) {
		return stop
	}
	return scan.Value(data, i, depth)
}
