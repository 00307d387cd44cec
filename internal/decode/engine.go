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

	"github.com/saker-go/json/internal/dialect"
	native "github.com/saker-go/json/internal/jit/decoder"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/typemap"
)

// stop ends decoding: the input is malformed, or an error is fatal.
const stop = -1

// An Engine decodes under one set of options. It is safe for concurrent use.
type Engine struct {
	options  *plan.Options
	maxDepth int
	targets  *plan.Targets
	pointers typemap.Map[plan.Target]
	decoders sync.Pool
	compiler native.Compiler
	steps    map[*plan.Target]*Step
}

// NewEngine returns an engine for the options, which must not change afterwards.
func NewEngine(options *plan.Options) *Engine {
	e := &Engine{options: options, maxDepth: scan.MaxDepth, targets: plan.NewTargets(options)}
	if options.MaxDepth > 0 {
		e.maxDepth = min(options.MaxDepth, scan.MaxDepth)
	}
	e.targets.Adopt = e.adopt
	e.decoders.New = func() any { return &decoder{engine: e, flags: options.Flags} }
	return e
}

// pointer returns the target for the pointer that v holds, and that pointer. The
// target is nil unless v holds a pointer other than nil.
func (e *Engine) pointer(v any) (*plan.Target, unsafe.Pointer) {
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
func (e *Engine) Unmarshal(data []byte, v any) error { return e.unmarshal(data, v, false) }

// UnmarshalReadOnly is Unmarshal for bytes that users' methods must not get hold of.
func (e *Engine) UnmarshalReadOnly(data []byte, v any) error { return e.unmarshal(data, v, true) }

func (e *Engine) unmarshal(data []byte, v any, readOnly bool) error {
	root, p := e.pointer(v)
	if root == nil {
		if err := e.Check(data); err != nil && !dialect.V2 {
			return err
		}
		return &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	start := scan.Space(data, 0)
	if cutShort(data, start) {
		return e.Check(data)
	}
	end, err := e.run(data, start, root, p, unchecked, readOnly, 0)
	if end < 0 {
		return e.Check(data)
	}
	return err
}

// UnmarshalValid decodes data, which is known to be one valid value, into v.
func (e *Engine) UnmarshalValid(data []byte, v any) error { return e.unmarshalValid(data, v, 0) }

func (e *Engine) unmarshalValid(data []byte, v any, codecs int) error {
	root, p := e.pointer(v)
	if root == nil {
		return &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	end, err := e.run(data, scan.Space(data, 0), root, p, wellFormed, false, codecs)
	if end < 0 {
		return e.Check(data) // valid, but deeper than this engine's limit
	}
	return err
}

// UnmarshalPrefix decodes the value at the start of data and returns the offset
// after it. It returns 0, with v untouched, if the value is malformed or may not
// be complete, and if v is no pointer.
func (e *Engine) UnmarshalPrefix(data []byte, v any) (int, error) {
	root, p := e.pointer(v)
	start := scan.Space(data, 0)
	if root == nil || startsNumber(peek(data, start)) && scan.Number(data, start) == len(data) {
		return 0, nil
	}
	end, err := e.run(data, start, root, p, uncheckedPrefix, false, 0)
	return max(end, 0), err
}

// run returns a negative end if the text is malformed, and has then left the target as it was.
func (e *Engine) run(data []byte, start int, root *plan.Target, p unsafe.Pointer, state syntax, readOnly bool, codecs int) (int, error) {
	// A panic in a user's method drops the decoder instead of returning it to the pool.
	d := e.decoders.Get().(*decoder)
	d.begin(data, start, root, state)
	d.readOnly, d.codecs = readOnly, codecs
	if d.flags.Has(plan.RejectInvalidUTF8) {
		d.rejectInvalidUTF8()
	}
	end, protection := stop, validated
	if state != wellFormed {
		protection = d.protect(root.Elem, p)
	}
	if d.err == nil && (protection != validated || d.validate()) {
		end = d.enter(root.Elem, p, start)
	}
	switch {
	case end < 0:
		if d.err != nil && d.validate() { // a fatal error, which a syntax error would outrank
			end = e.skip(data, start)
		}
	case d.syntax == malformed, d.syntax == unchecked && scan.Space(data, end) != len(data):
		end = stop
	}
	err := d.err
	if end >= 0 {
		d.rootRoom.lastLength = end
	} else if err = nil; protection == zeroAgain {
		zeroFootprint(root.Elem.Footprint(), p)
	} else if protection == restoreSnapshot {
		d.snapshot.restore(root.Elem, p)
	}
	if protection == restoreSnapshot {
		d.snapshot.release()
	}
	d.finish()
	e.decoders.Put(d)
	return end, err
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
	if err := dialect.SyntaxError(data); err != nil || e.maxDepth == scan.MaxDepth || e.Valid(data) {
		return err
	}
	var checker scan.Checker
	checker.Reset(e.maxDepth)
	at, _ := checker.Feed(data)
	return dialect.FaultError(checker.Fault(), data[at:])
}

func (e *Engine) skip(data []byte, i int) int { return skip(data, i, e.maxDepth) }

func skip(data []byte, i, depth int) int {
	if i >= len(data) {
		return stop
	}
	return scan.Value(data, i, depth)
}

// cutShort reports whether an object or array plainly lacks its end, as a
// truncated body does. Decoding it would be wasted.
func cutShort(data []byte, start int) bool {
	opener := peek(data, start)
	if opener != '{' && opener != '[' {
		return false
	}
	last := data[len(data)-1]
	return last != opener+2 && !scan.IsSpace(last) // '}' and ']' stand two after their openers
}
