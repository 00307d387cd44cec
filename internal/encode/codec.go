package encode

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/token"
)

// maxCallbacks bounds the nesting of codecs and sequences. Their values come from the
// user's code, so a cycle among them cannot be found by address.
const maxCallbacks = scan.MaxDepth

var errEndlessCodec = errors.New("codecs hand values back too deeply; does one encode its own type?")

// codec runs an EncodeFunc or an EncodeJSON method.
func (s *State) codec(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if n.Type.Kind() == reflect.Interface && loadPointer(p) == nil {
		return append(b, "null"...)
	}
	if s.pieces >= maxCallbacks {
		s.fail(errEndlessCodec)
	}
	if s.handBack == nil {
		s.handBack = s.nested
	}
	return s.inOnePiece(b, func(b []byte) []byte {
		w := lex.BorrowWriter(b, s.engine.flags.Has(plan.EscapeHTML), s.handBack)
		var err error
		if n.Codec != nil {
			err = n.Codec((*token.Writer)(w), p)
		} else {
			err = receiver(n.Receiver, n.Type, p).(plan.TokenEncoder).EncodeJSON((*token.Writer)(w))
		}
		b, misuse := w.Finish()
		if err == nil {
			err = misuse
		}
		if err == nil {
			return b
		}
		if _, named := errors.AsType[*codecError](err); !named { // the innermost name is enough
			err = &codecError{n.Type, err}
		}
		s.fail(err)
		return nil
	})
}

// nested appends a value that a codec has passed to its Writer's Encode method. It returns
// an error and does not panic, since the codec's frames lie in between.
func (s *State) nested(b []byte, v any) ([]byte, error) {
	err := s.attempt(func() {
		n := s.engine.planner.Boxed(v)
		b = s.bytes(s.value(n, s.addressIn(n, v), s.after(b)))
	})
	return b, err
}

// apart returns the compact text of a value that a MarshalJSONTo method has passed to
// json/v2, which hands it back to this engine. The text goes to a buffer of its own, and
// the call's output is left as it was.
func (s *State) apart(v any) ([]byte, error) {
	if s.pieces >= maxCallbacks {
		return nil, errEndlessCodec
	}
	pieces, indented, untagged, bounds, nameText := s.pieces, s.indented, s.untagged, s.bufferBounds, s.nameText
	defer func() {
		s.pieces, s.indented, s.untagged, s.bufferBounds, s.nameText = pieces, indented, untagged, bounds, nameText
	}()
	s.pieces, s.indented, s.untagged, s.nameText = pieces+1, false, nil, nil
	text, err := s.nested(make([]byte, 0, 2*marginSize), v)
	if inner, ok := errors.AsType[handedBackError](err); ok { // each level would add two wrappers
		return nil, inner
	} else if err != nil {
		return nil, handedBackError{err}
	}
	return text, nil
}

// A handedBackError is the innermost error of the values that methods have handed back.
type handedBackError struct{ error }

func (e handedBackError) Unwrap() error { return e.error }

// A codecError is an error that a codec has returned, or its misuse of the Writer.
type codecError struct {
	typ reflect.Type
	err error
}

func (e *codecError) Error() string {
	return fmt.Sprintf("json: encoder for type %v: %s", e.typ, strings.TrimPrefix(e.err.Error(), "json: "))
}
func (e *codecError) Unwrap() error { return e.err }
