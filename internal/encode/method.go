package encode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
	"github.com/saker-go/json/token"
)

// maxCallbacks bounds the nesting of codecs and sequences, whose cycles cannot be seen.
const maxCallbacks = scan.MaxDepth

var errEndlessCodec = errors.New("codecs hand values back too deeply; does one encode its own type?")

// receiver returns the value of type t at p, in the shape that a method needs.
func receiver(r plan.Receiver, t reflect.Type, p unsafe.Pointer) any {
	switch {
	case r.Load:
		p = loadPointer(p)
	case r.Copy:
		clone := reflect.New(t)
		clone.Elem().Set(reflect.NewAt(t, p).Elem())
		p = clone.UnsafePointer()
	}
	return typemap.Join(typemap.Words{Type: r.Type, Data: p})
}

// loadInterface reads an interface with methods. Which ones does not matter to the conversion.
func loadInterface(p unsafe.Pointer) any { return *(*fmt.Stringer)(p) }

func isNilPointer(v any) bool {
	return typemap.Split(v).Data == nil && reflect.TypeOf(v).Kind() == reflect.Pointer
}

// nonEmptyInterface writes an interface that has methods. If one of them is a
// marshaling method, Go 1.26 always calls that, and Go 1.27 does on a nil pointer.
func (s *State) nonEmptyInterface(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	v := loadInterface(p)
	if v == nil {
		return append(b, "null"...)
	}
	if n.Method != 0 && (!stdjson.V2 || isNilPointer(v)) && !hasCodec(s.engine.planner.Boxed(v)) {
		if out, ok := s.call(b, n, v); ok {
			return out
		}
	}
	return s.boxed(b, v)
}

func hasCodec(n *plan.EncodePlan) bool {
	return n.Kind == plan.AsCodec || n.Kind == plan.AsPointer && n.Elem.Kind == plan.AsCodec
}

func (s *State) method(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if out, ok := s.call(b, n, receiver(n.Receiver, n.Type, p)); ok {
		return out
	}
	return s.value(b, n.Elem, p)
}

// call writes the result of n.Method on v, unless the method declines.
func (s *State) call(b []byte, n *plan.EncodePlan, v any) (_ []byte, ok bool) {
	switch n.Method {
	case plan.MarshalJSON:
		text, err := v.(json.Marshaler).MarshalJSON()
		if err != nil {
			s.fail(stdjson.MarshalerError(n.ErrorType, stdjson.MarshalJSON, err))
		}
		return s.raw(b, text, n.ErrorType), true
	case plan.MarshalJSONTo:
		text, declined, err := stdjson.CallMarshalJSONTo(v, n.ErrorType, s.escapeHTML, n.Quoted)
		if err != nil {
			s.fail(err)
		} else if declined {
			return b, false
		}
		return s.raw(b, text, n.ErrorType), true
	}
	return s.text(b, viewString(s.callText(n, v))), true
}

// callText returns the result of MarshalText or AppendText, valid until the next use of s.scratch.
func (s *State) callText(n *plan.EncodePlan, v any) []byte {
	if n.Method == plan.MarshalText {
		text, err := v.(encoding.TextMarshaler).MarshalText()
		if err != nil {
			s.fail(stdjson.MarshalerError(n.ErrorType, stdjson.MarshalText, err))
		}
		return text
	}
	if cap(s.scratch) < itemRoom {
		s.scratch = make([]byte, 0, itemRoom)
	}
	// The result is not kept as scratch, since it may be the method's own memory.
	text, err := v.(encoding.TextAppender).AppendText(s.scratch[:0])
	if err != nil {
		s.fail(stdjson.MarshalerError(n.ErrorType, stdjson.AppendText, err))
	}
	return text
}

// raw checks and writes the JSON that a method of the type blamed returned.
func (s *State) raw(b, text []byte, blamed reflect.Type) []byte {
	depth := scan.MaxDepth
	if stdjson.V2 {
		depth -= s.depth
	}
	end := -1
	if start := scan.Space(text, 0); start < len(text) {
		end = scan.Value(text, start, depth)
	}
	if end < 0 || scan.Space(text, end) != len(text) {
		s.fail(stdjson.OutputError(blamed, text, s.offset(b), s.depth))
	}
	b = s.reserve(b, len(text)+itemRoom)
	return s.settle(s.indentFrom(s.compact(b, text), len(b)))
}

// compact appends valid JSON without its white space.
func (s *State) compact(b, text []byte) []byte {
	if stdjson.V2 && !s.escapeHTML && bytes.Contains(text, []byte("\xe2\x80")) {
		// json/v2 escapes the line and paragraph separators regardless.
		text = bytes.ReplaceAll(text, []byte("\u2028"), []byte(`\u2028`))
		text = bytes.ReplaceAll(text, []byte("\u2029"), []byte(`\u2029`))
	}
	return format.AppendCompact(b, text, s.escapeHTML)
}

// indentFrom lays out the compact value b[start:], if the output is indented.
func (s *State) indentFrom(b []byte, start int) []byte {
	if !s.indented || !isOpening(b[:start+1]) {
		return b
	}
	if s.depth+len(b)-start > scan.MaxDepth && scan.Value(b, start, scan.MaxDepth-s.depth) < 0 {
		s.fail(stdjson.NestedDepthError(b[start:], s.offset(b[:start]), s.depth))
	}
	s.scratch = append(s.scratch[:0], b[start:]...)
	b = format.AppendIndent(b[:start], s.scratch, viewString(s.margin()[1:]), s.layout.Indent)
	s.padding += int64(len(b) - start - len(s.scratch))
	return b
}

// codec runs an EncodeFunc or an EncodeJSON method. Its value is gathered whole and compact.
func (s *State) codec(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if s.codecs++; s.codecs > maxCallbacks {
		s.fail(errEndlessCodec)
	}
	if s.handBack == nil {
		s.handBack = s.nested
	}
	start, sink, indented := len(b), s.sink, s.indented
	s.sink, s.indented = nil, false
	w := lex.BorrowWriter(b, s.escapeHTML, s.handBack)
	var err error
	if n.Codec != nil {
		err = n.Codec((*token.Writer)(w), p)
	} else {
		err = receiver(n.Receiver, n.Type, p).(plan.TokenEncoder).EncodeJSON((*token.Writer)(w))
	}
	b, misuse := w.Finish()
	s.sink, s.indented = sink, indented
	s.codecs--

	if err == nil {
		err = misuse
	}
	if err != nil {
		if _, named := errors.AsType[*codecError](err); !named { // the innermost name is enough
			err = &codecError{n.Type, err}
		}
		s.fail(err)
	}
	return s.settle(s.indentFrom(b, start))
}

// nested writes a value that a codec hands back.
func (s *State) nested(b []byte, v any) ([]byte, error) {
	err := s.attempt(func() { b = s.any(b, v) })
	return b, err
}

// A codecError is the error or mistake of a codec.
type codecError struct {
	typ reflect.Type
	err error
}

func (e *codecError) Error() string {
	return fmt.Sprintf("json: encoder for type %v: %s", e.typ, strings.TrimPrefix(e.err.Error(), "json: "))
}
func (e *codecError) Unwrap() error { return e.err }
