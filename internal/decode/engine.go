// Package decode turns JSON into Go values, following the plans of package plan.
//
// The portable engine, which is the plain Go code of this package, defines all
// behaviour and produces every error. Two fast paths handle the common values and
// call it for each unusual one: native code from the JIT (jit_*.go) and code from
// saker gen (generated.go). The files any*.go decode into empty interfaces.
//
// Most functions have the shape of a decodeFunc, and use its parameter names:
//
//   - t is the plan for the Go type;
//   - p is the address of the variable to fill;
//   - i is the input offset of the value's first byte.
//
// They return the offset after the value's last byte, or [stop].
//
// Three terms recur. The root is the variable that the caller's pointer points to. A
// fault is a problem recorded by its offset, which becomes an error when the call
// ends. The rules say whose behaviour is reproduced: that of encoding/json (the
// "legacy" rules) in Go 1.26 or 1.27, or that of json/v2.
package decode

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// stop is returned in place of an offset to end decoding, because the input is
// malformed or a fault is fatal.
const stop = -1

// An Engine decodes under one set of options. It is safe for concurrent use.
type Engine struct {
	options  *plan.Options
	planner  *plan.DecodePlanner
	pointers typemap.Map[plan.DecodePlan] // the plans of pointer types
	decoders sync.Pool
	compiler compiler
}

// NewEngine returns an engine for the options, which must not change afterwards.
func NewEngine(options *plan.Options) *Engine {
	e := &Engine{options: options, planner: plan.NewDecodePlanner(options)}
	e.compiler.owner = jit.NewOwner(options.IsTransient())
	e.decoders.New = func() any { return newDecoder(e) }
	return e
}

// Rules returns the rules that e decodes under.
func (e *Engine) Rules() rules.Set { return e.options.Rules }

// An Input says what is known of the bytes that a call is given.
type Input uint8

// The inputs.
const (
	// Document must be one value, with nothing but space around it.
	Document Input = iota
	// Prefix must start with a value. If that is malformed or may not be complete,
	// or if the target is no pointer, the call returns 0 and no error, and has changed nothing.
	Prefix
	// ValidValue is known to be one well-formed value.
	ValidValue

	malformed // what a Document or Prefix has turned out to be
)

// A Call holds the options that change no plan. The zero Call is Unmarshal's.
type Call struct {
	Input     Input
	ReadOnly  bool // the bytes are a string's or a reused buffer's, so users' code gets copies
	Locate    bool // any error but one of syntax or a bad target is a *Failure
	AllErrors bool // the Failure has up to MaxFaults faults, and no fault ends decoding
	MaxDepth  int  // 0 means scan.MaxDepth, which is also the most

	// Cut, if not 0, is the offset at which a partial document really ended. The caller
	// has added the bytes from there on to close it, so no fault is reported in them.
	Cut int

	// Follower calls UnmarshalJSONFrom methods. If it is nil, one is made from the engine's options.
	Follower *stdjson.Follower

	handBack *handBack // set if a user's code has handed this value back to its engine
}

// Unmarshal is Decode with the zero Call.
func (e *Engine) Unmarshal(data []byte, v any) error {
	if mayBeLone(data) && e.decodeLone(data, v) {
		return nil
	}
	_, err := e.decoders.Get().(*decoder).run(data, v)
	return err
}

// Decode decodes data into v, and returns the offset after the value. That is 0
// if the input is malformed or v is no pointer.
func (e *Engine) Decode(data []byte, v any, c *Call) (end int, err error) {
	if c.Input != Prefix && mayBeLone(data) && e.decodeLone(data, v) {
		return len(data), nil
	}
	d := e.decoders.Get().(*decoder)
	d.setCall(c)
	return d.run(data, v)
}

// run decodes into v, and returns d to its pool. A panic in a user's method drops d instead.
func (d *decoder) run(data []byte, v any) (end int, err error) {
	d.setInput(data)
	d.start, d.allocated = scan.Space(data, 0), int64(len(data))
	words := typemap.Split(v)
	isTarget := words.Data != nil && (words.Type == d.rootType || d.setRoot(v))
	if isTarget {
		end = d.document(words.Data)
	}
	switch {
	case !isTarget:
		err = d.refuseTarget(v)
	case end < 0:
		end, err = 0, d.syntaxError()
	case len(d.faults) > 0:
		err = d.failure(end)
	case d.strict.listed != nil:
		err = d.strict.listed
	}
	d.finish()
	d.engine.decoders.Put(d)
	return end, err
}

// Accepts reports whether data is one value that meets the options for input, as
// far as they apply without a type.
func (e *Engine) Accepts(data []byte, maxDepth int) bool {
	d := e.decoders.Get().(*decoder)
	d.setCall(&Call{MaxDepth: maxDepth})
	d.setInput(data)
	d.start = scan.Space(data, 0)
	ok := d.isAcceptable()
	d.finish()
	e.decoders.Put(d)
	return ok
}

// MayCallFrom reports whether decoding into v could call an UnmarshalJSONFrom
// method, of a type in its plan or of a value that one of its interfaces holds.
// It is also true if v is no pointer.
func (e *Engine) MayCallFrom(v any) bool {
	root, p := e.pointer(v)
	return root == nil || root.CallsFrom || root.HasInterfaces && !isZero(root.Elem.Footprint(), p)
}

// pointer returns the plan for v's pointer type, and the pointer that v holds. The
// plan is nil if v is not a pointer or is a nil pointer.
func (e *Engine) pointer(v any) (*plan.DecodePlan, unsafe.Pointer) {
	words := typemap.Split(v)
	if words.Data == nil {
		return nil, nil
	}
	if known := e.pointers.Get(words.Type); known != nil {
		return known, words.Data
	}
	if reflect.TypeOf(v).Kind() != reflect.Pointer {
		return nil, nil
	}
	return e.pointers.Add(words.Type, e.planner.Pointer(reflect.TypeOf(v))), words.Data
}

// depthLimit returns the limit on nesting that a Call's MaxDepth stands for.
func depthLimit(maxDepth int) int {
	if uint(maxDepth-1) < scan.MaxDepth {
		return maxDepth
	}
	return scan.MaxDepth
}

// A Failure is the error of a call that has Locate set.
type Failure struct {
	Faults []fault.Decoding // at least one, in the order of the input
	Errors []error          // for each fault, the error of a call without Locate
	Input  []byte           // what the faults' offsets refer to, even if the target has overwritten the caller's bytes
}

func (f *Failure) Error() string { return f.Errors[0].Error() }
func (f *Failure) Unwrap() error { return f.Errors[0] }
