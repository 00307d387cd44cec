package decode

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/token"
)

const (
	// maxRepeats bounds a chain of codecs that each hand back their whole value.
	maxRepeats = 100

	// measureDepth is the nesting of codecs at which their value is measured once
	// for all deeper ones. Until then, a scan at each level is cheaper.
	measureDepth = 4
)

var errEndlessCodec = errors.New("codecs hand one value back without end; does one decode its own type?")

// A handBack describes a call that decodes a value for a user's codec. The
// outermost call has checked the syntax, text and names of that value. The zero
// handBack stands for any other call.
type handBack struct {
	depth   int         // the codecs that are running
	repeats int         // how many of them in a row have handed back the same value
	extents lex.Extents // of the value, from measureDepth on
}

// decodeHandedBack decodes a value that a user's code has handed back. The
// offset in value is that of the error.
func (d *decoder) decodeHandedBack(value []byte, extents lex.Extents, v any) (offset int, err error) {
	inner := handBack{depth: d.handBack.depth + 1, extents: extents}
	if len(value) == len(d.data) { // a smaller value is progress, and the limit on depth ends that
		inner.repeats = d.handBack.repeats + 1
	}
	if inner.repeats > maxRepeats {
		return 0, errEndlessCodec
	}
	_, err = d.engine.run(value, v, call{syntax: wellFormed, handBack: inner, locate: d.flags.Has(plan.Locate), maxDepth: d.limit.maxDepth})
	if failure, ok := err.(*Failure); ok {
		return failure.Offset, failure.Err
	}
	return 0, err
}

// codec runs a DecodeFunc or a DecodeJSON method.
func (d *decoder) codec(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	extents := d.handBack.extents.From(i)
	end := i + extents.Length(0)
	if end == i {
		if end = d.rawForUser(i); end < 0 {
			return stop
		}
	}
	if d.handBack.depth == measureDepth {
		extents = lex.Measure(d.data[i:end])
	}
	at := i
	r := lex.BorrowReader(d.lend(i, end), extents, func(value []byte, start int, v any) error {
		offset, err := d.decodeHandedBack(value, extents.From(start), v)
		if err != nil {
			at = i + start + offset
		}
		return err
	})
	err := t.Codec((*token.Reader)(r), p)
	misuse := r.Finish()
	if errors.Is(err, io.EOF) { // a caller would take it for the clean end of a stream
		if err = nil; misuse != lex.ErrReadMore {
			err = io.ErrUnexpectedEOF
		}
	}
	switch {
	case err != nil:
		if _, nested := err.(*codecError); !nested { // naming every level would take quadratic space
			err = &codecError{t.Type, err}
		}
		return d.abort(err, at)
	case misuse != nil:
		return d.abort(fmt.Errorf("json: the decoder for type %v %w", t.Type, misuse), i)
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
