package decode

import (
	"unsafe"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// syntax is what is known of the input's grammar.
type syntax uint8

const (
	unchecked       syntax = iota // must be one whole document
	uncheckedPrefix               // must start with one value
	wellFormed
	malformed
)

// A decoder is the state of one call. Between calls it waits in a pool, and
// holds nothing of the caller's.
type decoder struct {
	data    []byte
	depth   int // the levels of nesting that are left
	flags   plan.Flags
	syntax  syntax
	engine  *Engine
	limit   depthLimit
	root    *plan.DecodePlan // a pointer's
	rootKey typemap.Key
	start   int

	memory
	direct
	generic  genericMemory
	native   machine
	snapshot snapshot
	buffer   []byte // for unescaping

	err    error
	faults int                // errors met, of which err is the one to report
	held   []*plan.DecodePlan // the pointers in the interfaces being decoded into, outermost first

	namesChecked bool
	prefix       bool // data may go on after the value
	readOnly     bool // data is a string's memory or a reused buffer, so users' code gets copies
	handBack     handBack
	cursor       *stdjson.Cursor
}

// setRoot prepares for decoding into v, unless that is no pointer.
func (d *decoder) setRoot(v any) bool {
	root, _ := d.engine.pointer(v)
	if root == nil {
		return false
	}
	d.root, d.rootKey, d.rootRoom = root, typemap.Split(v).Type, d.room(root)
	return true
}

// cutShort reports whether the input's value plainly lacks its end, as that of a
// truncated body does, or may lack it. Decoding it would be wasted.
func (d *decoder) cutShort() bool {
	data := d.data
	first := peek(data, d.start)
	if d.prefix {
		return startsNumber(first) && scan.Number(data, d.start) == len(data)
	}
	last := peek(data, len(data)-1)
	return first|0x20 == '{' && last != first+2 && last > ' ' // '}' and ']' stand two after their openers
}

// document decodes the input into the root, which is at p. If the input is
// malformed, it leaves the root as it was and returns stop.
func (d *decoder) document(p unsafe.Pointer) int {
	if d.flags.Has(plan.RejectInvalidUTF8) && d.handBack.depth == 0 {
		d.rejectInvalidUTF8()
	}
	t, end, protection := d.root.Elem, stop, validated
	if d.syntax != wellFormed {
		protection = d.protect(t, p)
	}
	if d.err == nil && (protection != validated || d.validate()) {
		if code := t.Code.Load(); jit.Supported && code != 0 { // saves a call
			end = d.runNative(code, t, p, d.start)
		} else {
			end = d.enter(t, p, d.start)
		}
	}
	switch {
	case end < 0:
		if d.err != nil && d.handBack.depth > 0 {
			end = len(d.data)
		} else if d.err != nil && d.validate() { // a fatal error, which a syntax error would outrank
			end = d.limit.skip(d.data, d.start)
		}
	case d.syntax == malformed, d.syntax == unchecked && scan.Space(d.data, end) != len(d.data):
		end = stop
	}

	if end >= 0 {
		d.rootRoom.lastLength = end
	} else if protection == zeroAgain {
		zeroFootprint(t.Footprint(), p)
	} else if protection == restoreSnapshot {
		d.snapshot.restore(t, p)
	}
	if protection == restoreSnapshot {
		d.snapshot.release()
	}
	return end
}

func (d *decoder) finish() {
	if d.chunk.Size != 0 {
		// Messages vary, and too large a chunk costs less than a second one.
		d.rootRoom.lastChunk = max(d.chunk.Release(), d.rootRoom.lastChunk/8*7)
	}
	if len(d.inUse)+len(d.stocks) > 0 {
		d.release()
	}
	if d.generic.used {
		d.generic.release(d.rootRoom)
	}
	if d.Input != nil {
		d.Input = nil
	}
	d.native.release()
	d.data, d.namesChecked, d.handBack = nil, false, handBack{}
	if d.err != nil || d.cursor != nil {
		d.err, d.cursor = nil, nil
	}
	if cap(d.buffer) > maxKeptBytes {
		d.buffer = nil
	}
}

// validate reports whether all of the input is well formed.
func (d *decoder) validate() bool {
	if d.syntax < wellFormed {
		whole := d.syntax == unchecked
		if d.syntax = malformed; whole && d.limit.Valid(d.data) || !whole && d.limit.skip(d.data, d.start) >= 0 {
			d.syntax = wellFormed
		}
	}
	return d.syntax == wellFormed
}

// value decodes into the memory at p, whose type is t's.
func (d *decoder) value(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	switch t.Kind {
	case plan.IntoBool:
		return d.bool(t, p, i)
	case plan.IntoInt:
		return d.int(t, p, i)
	case plan.IntoUint:
		return d.uint(t, p, i)
	case plan.IntoFloat32:
		return d.float32(t, p, i)
	case plan.IntoFloat64:
		return d.float64(t, p, i)
	case plan.IntoString:
		return d.string(t, p, i)
	case plan.IntoNumber:
		return d.number(t, p, i)
	case plan.IntoRaw:
		return d.raw(p, i)
	case plan.IntoTime:
		return d.time(t, p, i)
	case plan.IntoStruct:
		return d.object(t, p, i)
	case plan.IntoSlice:
		return d.slice(t, p, i)
	case plan.IntoArray:
		return d.array(t, p, i)
	case plan.IntoMap:
		return d.mapValue(t, p, i)
	case plan.IntoPointer:
		return d.pointer(t, p, i)
	case plan.IntoAny, plan.IntoInterface:
		return d.iface(t, p, i)
	case plan.IntoQuoted:
		return d.quoted(t, p, i)
	case plan.IntoUnmarshalJSON:
		return d.unmarshalJSON(t, p, i)
	case plan.IntoUnmarshalText:
		return d.unmarshalText(t, p, i)
	case plan.IntoUnmarshalFrom:
		return d.unmarshalFrom(t, p, i)
	case plan.IntoCodec:
		return d.codec(t, p, i)
	}
	return d.other(t, p, i)
}

// other deals with a value that is not of the kind that t stores.
func (d *decoder) other(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if isNull(d.data, i) {
		zeroIfNillable(t, p)
		return i + len("null")
	}
	end := d.skip(i)
	if end >= 0 && !d.coerce(t, p, i, end) {
		d.mismatch(t.Type, i, end, nil)
	}
	return end
}

// skip passes over a value that is not decoded.
func (d *decoder) skip(i int) int {
	if d.flags.Has(plan.RejectDuplicates) && peek(d.data, i)|0x20 == '{' { // or '['
		d.rejectDuplicates()
	}
	return skip(d.data, i, d.depth)
}

// open enters the array or object at i. It returns the offset of the first item
// and true, or what the decoding of an empty or too deep value returns and false.
func (d *decoder) open(i int, closer byte) (int, bool) {
	if d.depth == 0 {
		return stop, false
	}
	if i = scan.Space(d.data, i+1); peek(d.data, i) == closer {
		return i + 1, false
	}
	d.depth--
	return i, true
}

// next follows an item that ended at i. It returns the offset of the next item
// and true, or what the decoding of the whole array or object returns and false.
func (d *decoder) next(i int, closer byte) (int, bool) {
	if i < 0 {
		return stop, false
	}
	data := d.data
	switch i = scan.Space(data, i); peek(data, i) {
	case ',':
		return scan.Space(data, i+1), true
	case closer:
		d.depth++
		return i + 1, false
	}
	return stop, false
}

// colon returns the offset of the value that follows a key that ended at i.
func colon(data []byte, i int) int {
	if i < 0 {
		return stop
	}
	if i = scan.Space(data, i); peek(data, i) != ':' {
		return stop
	}
	return scan.Space(data, i+1)
}

// peek returns data[i], or 0 past the end.
func peek(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

func isNull(data []byte, i int) bool  { return len(data)-i >= 4 && string(data[i:i+4]) == "null" }
func isTrue(data []byte, i int) bool  { return len(data)-i >= 4 && string(data[i:i+4]) == "true" }
func isFalse(data []byte, i int) bool { return len(data)-i >= 5 && string(data[i:i+5]) == "false" }
func startsNumber(c byte) bool        { return c == '-' || c-'0' <= 9 }
