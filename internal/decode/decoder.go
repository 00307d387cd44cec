package decode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/arena"
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/typemap"
)

// A decoder is the state of one call. Between calls it sits in its engine's pool.
// There it is set up for the zero Call, so that Unmarshal has little to initialize,
// and it holds no reference to any caller's input or values.
type decoder struct {
	data []byte // the input
	paddedInput
	depth int // the levels of nesting that are left
	start int // the offset of the root's value

	// The engine's options, copied here to save a load.
	flags      plan.Flags
	rules      rules.Set
	sharesText bool // short strings are copied to blocks

	call     Call
	known    Input // call.Input at first; ValidValue or malformed once validate has run
	validEnd int   // the end of a Prefix's value, once it has been validated

	engine    *Engine
	root      *plan.DecodePlan // for the pointer that the call was given
	rootType  typemap.Key      // of root, which the next call often has too
	rootState *typeState

	memory
	untyped untypedMemory
	native  nativeRun
	saved   savedMemory
	strict  strictState
	buffer  []byte   // for unescaping
	seen    []uint64 // for each open struct that tracks its members, a bit for each slot

	lent     []byte // see noteLent
	lastLent int

	keysRepeat bool // see isOversized
	declined   bool // see GenDecoder

	// needsReset says that the call has changed more than most do; see reset.
	needsReset bool

	faults           []recordedFault
	faultCount       int  // also counts those that were not recorded
	aborted          bool // a fault has ended decoding
	malformedValueAt int  // the Offset for a fault.Syntax

	held     []*plan.DecodePlan // the pointers in the interfaces being decoded into, outermost first
	extents  lex.Extents        // of the value being decoded, once nested codecs or unions have measured it
	nested   nestedFailure      // of the UnmarshalJSONFrom method that is running
	lateTags int                // how many of the open unions had to search past their first member for a tag

	// tagKey is the offset of the tag's key while the codec or method of a union's case
	// runs; 0 or less means none. That code may hand the object back to be decoded as a
	// type without a tag field. RejectUnknown must then not reject this key.
	tagKey int

	recent recentTexts // last, since it is large
}

func newDecoder(e *Engine) *decoder {
	d := &decoder{engine: e, flags: e.options.Flags, rules: e.options.Rules, needsReset: true}
	d.setSharing(d.flags)
	d.sharesText = d.maxShared >= shortText && !d.flags.Has(plan.AliasInput)
	d.indent = simd.Ones * ' '
	d.finish()
	return d
}

// setCall applies c to a decoder that has just come from the pool.
func (d *decoder) setCall(c *Call) {
	d.call.Input, d.call.ReadOnly, d.call.Locate, d.call.AllErrors = c.Input, c.ReadOnly, c.Locate, c.AllErrors
	d.known = c.Input
	if c.MaxDepth == 0 && c.Cut == 0 && c.Follower == nil && c.handBack == nil {
		return
	}
	d.call, d.depth, d.needsReset = *c, depthLimit(c.MaxDepth), true
	if c.handBack != nil && c.Input == ValidValue { // the outer call has checked it
		d.strict.skipChecks, d.extents = 0, c.handBack.extents
	}
}

// setRoot prepares for decoding into v. It returns false if that is nil or no pointer.
func (d *decoder) setRoot(v any) bool {
	root, _ := d.engine.pointer(v)
	if root == nil {
		return false
	}
	d.root, d.rootType, d.rootState = root, typemap.Split(v).Type, d.stateOf(root)
	d.rootState.zeroTestSize = d.zeroTestSizeOf(root.Elem)
	return true
}

// document decodes the input into the root, which is at p. It returns stop if
// the input is malformed. encoding/json's rules then leave the root as it was;
// json/v2's leave whatever came before the mistake.
func (d *decoder) document(p unsafe.Pointer) int {
	t, protection := d.root.Elem, unprotected
	if d.known != ValidValue && d.rules.Has(rules.ReportErrorsWithLegacySemantics) {
		if (len(d.data) > shortInput || !scan.IsOpener(peek(d.data, d.start))) && d.isCutShort() {
			return stop
		}
		if size := d.rootState.zeroTestSize; size >= 0 && allZero(p, uintptr(size)) {
			protection = wasZero
		} else {
			protection = d.protect(t, p)
		}
		if protection == unprotected && !d.validate() {
			return stop
		}
	}

	var end int
	if code := t.Code.Load(); jit.Supported && code != 0 { // saves a call
		end = d.runNative(code, t, p, d.start)
	} else {
		if !t.Kind.Is(plan.DecodeUserCode) {
			d.padInput()
		}
		end = d.enter(t, p, d.start)
	}
	if end >= 0 && d.known != malformed && (d.known != Document || scan.Space(d.data, end) == len(d.data)) {
		d.rootState.lastLength = end
	} else {
		end = d.stopped(p, protection)
	}
	if protection == saved {
		d.saved.release()
	}
	return end
}

// shortInput is the input length up to which little is lost by decoding a truncated
// array or object and undoing that, so isCutShort is not worth calling.
const shortInput = 256

// isCutShort reports whether a quick look shows that the input is truncated, so that
// decoding it would be wasted. That is so for the document `{"a":1`, whose last byte
// does not close its first. It is also so for the Prefix `12`, since more digits may
// follow in the stream.
func (d *decoder) isCutShort() bool {
	data := d.data
	first := peek(data, d.start)
	if d.known == Prefix {
		return startsNumber(first) && scan.Number(data, d.start) == len(data)
	}
	return scan.IsOpener(first) && data[scan.SpaceBefore(data, len(data))-1] != first+2 // '}' and ']' stand two after their openers
}

// stopped computes the result of document when decoding did not end cleanly. After a
// fatal fault it returns the end of the input. After a syntax error it undoes the
// writes to the root at p, if that is protected, and returns stop. Under
// encoding/json's rules a syntax error anywhere in the input takes precedence over a
// fatal fault.
func (d *decoder) stopped(p unsafe.Pointer, how protection) int {
	d.needsReset = true
	if d.aborted && (!d.rules.Has(rules.ReportErrorsWithLegacySemantics) || d.validate()) {
		return d.inputEnd()
	}
	if how != unprotected {
		d.undo(d.root.Elem, p, how)
	}
	return stop
}

// inputEnd returns the length of the valid input, without what follows a stream's value.
func (d *decoder) inputEnd() int {
	switch {
	case d.call.Input != Prefix:
		return len(d.data)
	case d.known == ValidValue: // a user's method may have changed the input since
		return d.validEnd
	}
	return scan.Value(d.data, d.start, scan.MaxDepth)
}

// validate reports whether the whole input is well formed. It scans the input at most
// once in a call, and keeps the answer in d.known. No more snapshots are needed after
// that.
func (d *decoder) validate() bool {
	if d.known == Document || d.known == Prefix {
		if d.saved.needsSnapshots {
			d.rootState.pausedCalls = snapshotPause
		}
		if d.isWellFormed() {
			d.known, d.saved.needsSnapshots = ValidValue, false
		} else { // decoding may go a little further before it stops, so snapshots are still needed
			d.known = malformed
		}
	}
	return d.known == ValidValue
}

func (d *decoder) isWellFormed() bool {
	switch limit := depthLimit(d.call.MaxDepth); {
	case d.known == Prefix:
		d.validEnd = scan.Value(d.data, d.start, limit)
		return d.validEnd >= 0
	case limit == scan.MaxDepth:
		return scan.Valid(d.data)
	default:
		return d.isAllInput(scan.Value(d.data, d.start, limit))
	}
}

// isAcceptable reports whether the input is one value that passes the strict checks.
func (d *decoder) isAcceptable() bool {
	d.needsReset = true
	if d.strict.skipChecks == 0 && d.depth == scan.MaxDepth {
		return scan.Valid(d.data)
	}
	return d.isAllInput(d.pass(d.start)) && d.faultCount == 0
}

// isAllInput reports whether only space follows a value that ended at the offset end.
func (d *decoder) isAllInput(end int) bool { return end >= 0 && scan.Space(d.data, end) == len(d.data) }

// refuseTarget returns the error for a target that is nil or no pointer. Go 1.26
// looks at the syntax first.
func (d *decoder) refuseTarget(v any) error {
	if d.known == Prefix || d.rules.Has(rules.Go126Errors) && !d.validate() {
		return d.syntaxError()
	}
	return d.render(&fault.Decoding{Kind: fault.NotPointer, Type: reflect.TypeOf(v)}, d.data)
}

// finish drops every reference to the call's input and results, and makes d ready for
// the pool.
func (d *decoder) finish() {
	d.data, d.Input, d.block, d.targets = nil, nil, arena.Block{}, arena.Block{}
	d.lent, d.lastLent = d.lent[:0], 0
	d.recent.forget()
	d.known, d.depth, d.malformedValueAt = Document, scan.MaxDepth, -1
	d.native.window, d.native.steppedValue, d.strict.checkedTo = window{}, 0, 0
	d.call.Input, d.call.ReadOnly, d.call.Locate, d.call.AllErrors = Document, false, false, false
	if d.needsReset || d.grown || d.faultCount|d.native.pinned != 0 {
		d.reset()
	}
}

// reset is the slow part of finish. It is needed only after a call that failed, grew
// a buffer, pinned objects for native code, or changed a field that finish does not
// restore.
func (d *decoder) reset() {
	if d.grown {
		d.dropLargeBuffers()
	}
	d.native.unpin()
	if d.faultCount > 0 {
		clear(d.faults)
		d.faults, d.faultCount, d.aborted = d.faults[:0], 0, false
	}
	if d.needsReset {
		d.call, d.extents, d.keysRepeat = Call{}, lex.Extents{}, false
	}
	d.strict.release()
	d.strict.skipChecks = d.engine.options.SkipChecks()
	d.needsReset = false
}
