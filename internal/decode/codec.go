package decode

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/token"
)

const (
	// maxReentries is how many codecs in a row may hand back the same bytes; see
	// handBack.
	maxReentries = 100

	// measureDepth is the nesting depth of codecs or unions at which the extents of all
	// arrays and objects in the value are computed once. Each level must find the end of
	// its value, so scanning at every level would take quadratic time. At lower depths,
	// scanning is cheaper.
	measureDepth = 4

	// maxNativeHandBacks is the nesting depth of hand-backs beyond which no state is
	// allocated for native code. Each level has its own decoder, and that state takes 64
	// KB.
	maxNativeHandBacks = 16
)

var errEndlessCodec = &fault.Refusal{Message: "codecs hand one value back without end; does one decode its own type?"}

// A handBack describes a nested call of the engine. A user's codec or
// UnmarshalJSONFrom method "hands back" a value when it asks the engine to decode it:
// for example, a codec for Order that reads the key "items" itself, and then has its
// token.Reader decode the value into a []Item. The nested call takes its own decoder
// from the pool, and its input is just that value.
type handBack struct {
	depth int // the number of enclosing calls

	// reentryDepth counts the nested calls in a row on the same bytes. It stops a
	// codec that decodes its own type.
	reentryDepth int

	extents lex.Extents // the ends of the value's arrays and objects, once depth has reached measureDepth
	tagKey  int         // see decoder.tagKey; as an offset in the value
}

// level returns the number of outer calls. The nil handBack has none.
func (h *handBack) level() int {
	if h == nil {
		return 0
	}
	return h.depth
}

// A nestedFailure remembers the last hand-back that failed. If the user's code then
// returns an error, the fault can be placed inside the value instead of at its start.
type nestedFailure struct {
	*Failure
	value  []byte
	offset int // of that value in this call's input, or -1 if it is not from there
}

// decodeHandedBack decodes value into v for a user's code, and saves any failure in
// nested. offset is the value's position in d.data. It is negative if the bytes come
// from elsewhere, and so have not been validated.
func (d *decoder) decodeHandedBack(value []byte, offset int, extents lex.Extents, v any, nested *nestedFailure) error {
	c := d.call
	c.ReadOnly = c.Locate && c.handBack == nil // an error's place will be read from these bytes
	c.Input, c.Locate, c.Follower, c.Cut = ValidValue, true, nil, 0
	c.handBack = &handBack{depth: c.handBack.level() + 1, extents: extents}
	if offset < 0 {
		c.Input = Document
	} else {
		c.handBack.tagKey = d.tagKey - offset
	}
	if outer := d.call.handBack; outer != nil && len(value) >= len(d.data) { // a smaller value is progress
		c.handBack.reentryDepth = outer.reentryDepth + 1
	}
	if c.handBack.reentryDepth > maxReentries || c.handBack.depth > 4*scan.MaxDepth {
		return errEndlessCodec
	}
	_, err := d.engine.Decode(value, v, &c)
	if failure, ok := err.(*Failure); ok {
		*nested = nestedFailure{failure, value, offset}
		return failure.Errors[0]
	}
	return err
}

// failInUserCode calls record with f, the fault for a user's code that returned err.
// If a hand-back failed during that code, f first gets the offset of the nested
// fault. If err also wraps the nested error, every nested fault is recorded, and not
// only the first.
func (d *decoder) failInUserCode(f fault.Decoding, err error, nested nestedFailure, record func(fault.Decoding) int) (end int) {
	if nested.Failure == nil {
		return record(f)
	}
	start, passedOn := f.Offset, errors.Is(err, nested.Errors[0])
	if nested.offset < 0 {
		nested.offset = originalOf(nested.value, d.data[:f.End], start)
	}
	for k := range nested.Faults {
		inner := &nested.Faults[k]
		cause := cmp.Or(inner.Inner, inner)
		f.Offset = nested.offset + inner.Offset
		if nested.offset < 0 {
			f.Offset = start
			if cause.Foreign == nil {
				cause.Foreign = nested.value[inner.Offset:]
			}
		}
		if k > 0 {
			f.Cause = nested.Errors[k]
		}
		if passedOn {
			f.Inner = cause
		}
		end = record(f)
		if !passedOn {
			break
		}
	}
	return end
}

// originalOf searches data[start:] for the value that text, such as a RawMessage, was
// copied from. It returns the value's offset if exactly one value has the same bytes,
// and otherwise -1.
func originalOf(text, data []byte, start int) int {
	original := -1
	for i := start; ; i += len(text) {
		found := bytes.Index(data[i:], text)
		if found < 0 {
			return original
		}
		i += found
		before, after := bytes.TrimRight(data[start:i], " \t\r\n"), scan.Space(data, i+len(text))
		startsValue := len(before) == 0 || strings.IndexByte("[,:", before[len(before)-1]) >= 0
		endsValue := after == len(data) || strings.IndexByte("],}", data[after]) >= 0
		if startsValue && endsValue {
			if original >= 0 {
				return -1
			}
			original = i
		}
	}
}

// codec runs a DecodeFunc or a DecodeJSON method.
func (d *decoder) codec(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end, ok := d.valueForUser(i)
	if !ok {
		return end
	}
	d.beforeMethod(t, p)
	d.noteTagKey(t, i)
	extents := d.extents.From(i)
	if d.call.handBack.level() == measureDepth {
		extents = lex.Measure(d.data[i:end])
	}
	var nested nestedFailure
	r := lex.BorrowReader(d.lend(i, end), extents, func(value []byte, start int, v any) error {
		if start < 0 {
			return d.decodeHandedBack(value, -1, lex.Extents{}, v, &nested)
		}
		return d.decodeHandedBack(value, i+start, extents.From(start), v, &nested)
	})
	err := t.Codec((*token.Reader)(r), p)
	misuse := r.Finish()
	if errors.Is(err, io.EOF) { // a caller would take it for the clean end of a stream
		err = nil
		if misuse != lex.ErrReadMore {
			err = io.ErrUnexpectedEOF
		}
	}
	f := faultIn(fault.Codec, t, i, end)
	switch {
	case err != nil:
		f.Cause = err
		if _, wrapped := err.(*codecError); !wrapped { // naming every level would take quadratic space
			f.Cause = &codecError{t.Type, err}
		}
		return d.failInUserCode(f, err, nested, d.abort)
	case misuse != nil:
		f.Kind, f.Cause = fault.BadDeclaration, fmt.Errorf("json: the decoder for type %v %w", t.Type, misuse)
		return d.abort(f)
	}
	return end
}

// A codecError is the error of a user's codec.
type codecError struct {
	Type reflect.Type
	Err  error
}

func (e *codecError) Error() string {
	return fmt.Sprintf("json: decoding type %v: %s", e.Type, strings.TrimPrefix(e.Err.Error(), "json: "))
}

func (e *codecError) Unwrap() error { return e.Err }
