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
	maxDepth int
	targets  *plan.DecodePlanner
	pointers typemap.Map[plan.DecodePlan]
	decoders sync.Pool
	compiler native.Compiler
	steps    map[*plan.DecodePlan]*GenPlan
}

// NewEngine returns an engine for the options, which must not change afterwards.
func NewEngine(options *plan.Options) *Engine {
	e := &Engine{options: options, maxDepth: scan.MaxDepth, targets: plan.NewDecodePlanner(options)}
	if options.MaxDepth > 0 {
		e.maxDepth = min(options.MaxDepth, scan.MaxDepth)
	}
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

// UnmarshalReadOnly is Unmarshal for bytes that users' methods must not get hold of.
func (e *Engine) UnmarshalReadOnly(data []byte, v any) error {
	_, err := e.run(data, v, call{readOnly: true})
	return err
}

// UnmarshalValid is UnmarshalReadOnly for data that is known to be one valid value.
func (e *Engine) UnmarshalValid(data []byte, v any) error {
	_, err := e.run(data, v, call{syntax: wellFormed, readOnly: true})
	return err
}

// UnmarshalPrefix decodes the value at the start of data and returns the offset
// after it. It returns 0, with v untouched, if the value is malformed or may not
// be complete, and if v is no pointer. Users' methods get copies of data.
func (e *Engine) UnmarshalPrefix(data []byte, v any) (int, error) {
	return e.run(data, v, call{syntax: uncheckedPrefix, readOnly: true})
}

// A call says how an input is to be taken.
type call struct {
	syntax   syntax
	readOnly bool
	handBack handBack
}

// run returns the offset after the value, or 0 if it has left v as it was.
func (e *Engine) run(data []byte, v any, c call) (int, error) {
	// A panic in a user's method drops the decoder instead of returning it to the pool.
	d := e.decoders.Get().(*decoder)
	d.data, d.depth, d.start = data, e.maxDepth, scan.Space(data, 0)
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
		return 0, e.refusal(data, v, c.syntax, isPointer)
	}
	return end, err
}

// refusal returns the error for a call that has decoded nothing.
func (e *Engine) refusal(data []byte, v any, state syntax, isPointer bool) error {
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
func (e *Engine) Valid(data []byte) bool {
	if e.maxDepth == scan.MaxDepth {
		return scan.Valid(data)
	}
	end := e.skip(data, scan.Space(data, 0))
	return end >= 0 && scan.Space(data, end) == len(data)
}

// Acceptable is Valid under the options that reject duplicates and bad text.
func (e *Engine) Acceptable(data []byte) bool {
	return e.Valid(data) &&
		(!e.options.Has(plan.RejectInvalidUTF8) || scan.ValidUTF8(data) && loneSurrogate(data) < 0) &&
		(!e.options.Has(plan.RejectDuplicates) || duplicateKey(data, scan.Space(data, 0)) < 0)
}

// Check is Valid with a reason.
func (e *Engine) Check(data []byte) error {
	if err := stdjson.SyntaxError(data); err != nil || e.maxDepth == scan.MaxDepth || e.Valid(data) {
		return err
	}
	var checker scan.Checker
	checker.Reset(e.maxDepth)
	at, _ := checker.Feed(data)
	return stdjson.FaultError(checker.Fault(), data[at:])
}

func (e *Engine) skip(data []byte, i int) int { return skip(data, i, e.maxDepth) }

func skip(data []byte, i, depth int) int {
	if i >= len(data) {
		return stop
	}
	return scan.Value(data, i, depth)
}
