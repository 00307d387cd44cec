//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
)

// json/v2 keeps these errors to itself, so only their texts can be told apart.
var (
	errOutputCycle   = errors.New("encountered a cycle")
	errOutputTooDeep = errors.New("exceeded max depth")
	errOutputNotUTF8 = errors.New("invalid UTF-8")
)

// MarshalError returns the error that json/v2 has for a fault, or that
// encoding/json makes of it if the rules ask for legacy errors.
func MarshalError(f *fault.Encoding, set rules.Set, call MarshalCall) error {
	r := marshalReport{f, set, set.Has(rules.ReportErrorsWithLegacySemantics)}
	if call.Encoder != nil {
		if kind, _ := call.Encoder.StackIndex(call.Depth()); f.Place.Depth == call.Depth() {
			f.Place.InArray = kind == '['
		}
		offset, pointer := nextPlace(call.Encoder.Encoder)
		f.Place.Offset, f.Place.Previous, f.Place.Pointer = offset+f.Place.Offset, offset+f.Place.Previous, string(pointer)+f.Place.Pointer
	}
	if r.legacy {
		if err := sharedMarshalError(f); err != nil {
			return err
		}
		return toLegacy(r.render())
	}
	return r.render()
}

// A marshalReport words one fault.
type marshalReport struct {
	*fault.Encoding
	rules  rules.Set
	legacy bool
}

func (r marshalReport) render() error {
	switch r.Kind {
	case fault.UnsupportedType, fault.UnsupportedUse:
		return r.semantic(r.Cause)
	case fault.NonFinite:
		return r.semantic(fmt.Errorf("unsupported value: %v", r.Value.Float()))
	case fault.Cycle:
		return r.semantic(errOutputCycle)
	case fault.OutputTooDeep:
		if len(r.Text) == 1 {
			return r.syntactic(errOutputTooDeep)
		}
		return r.rejectedText()
	case fault.TimeOutOfRange:
		_, err := r.Value.Interface().(time.Time).MarshalJSON()
		return r.inMethod("MarshalJSON", errors.New(strings.TrimPrefix(err.Error(), "Time.MarshalJSON: ")))
	case fault.MalformedNumber:
		return r.inMethod("MarshalJSONTo", fmt.Errorf("cannot parse %q as JSON number: %w", r.Text, strconv.ErrSyntax))
	case fault.MarshalerFailed, fault.KeyMarshalerFailed:
		return r.methodFailure()
	case fault.MalformedOutput:
		return r.inMethod(r.Method, r.rejectedText())
	case fault.StringNotUTF8:
		if r.Type != nil && r.Method == "" {
			return r.semantic(&jsontext.SyntacticError{Err: errOutputNotUTF8})
		}
		return r.inMethod(r.Method, r.syntactic(errOutputNotUTF8))
	case fault.NameNotString:
		return r.semantic(r.syntactic(jsontext.ErrNonStringName))
	case fault.NameRepeated:
		err := r.syntactic(jsontext.ErrDuplicateName)
		err.JSONPointer = err.JSONPointer.AppendToken(string(r.Text))
		return r.inMethod(r.Method, err)
	case fault.RestMalformed:
		return r.semantic(restError(r.Text))
	case fault.RestNameNotUTF8:
		return r.semantic(errOutputNotUTF8)
	case fault.RestNameRepeated, fault.RestNameOfField:
		object := jsontext.Pointer(r.Place.Pointer)
		if r.Place.IsFirst { // json/v2 takes the parent of its latest value, and has none yet
			object = object.Parent()
		}
		return &jsontext.SyntacticError{ByteOffset: r.Place.Previous, JSONPointer: object.AppendToken(string(r.Text)), Err: jsontext.ErrDuplicateName}
	}
	panic("stdjson: no case for encoding fault " + strconv.Itoa(int(r.Kind)))
}

// newMarshalSemanticError returns an empty error with the verb "marshal", which is private.
func newMarshalSemanticError() *jsonv2.SemanticError {
	_, err := jsonv2.Marshal(complex64(0))
	semantic := err.(*jsonv2.SemanticError)
	semantic.GoType = nil
	return semantic
}

func (r marshalReport) semantic(cause error) *jsonv2.SemanticError {
	if cause == io.EOF {
		cause = io.ErrUnexpectedEOF
	}
	err := newMarshalSemanticError()
	err.ByteOffset, err.JSONPointer, err.GoType, err.Err = r.Place.Offset, jsontext.Pointer(r.Place.Pointer), r.Type, cause
	return err
}

func (r marshalReport) syntactic(cause error) *jsontext.SyntacticError {
	err := &jsontext.SyntacticError{ByteOffset: r.Place.Offset, JSONPointer: jsontext.Pointer(r.Place.Pointer), Err: cause}
	if r.legacy {
		err.ByteOffset++
	}
	return err
}

// inMethod wraps an error that arose in a method of r.Type, if there is a type.
func (r marshalReport) inMethod(method string, cause error) error {
	switch {
	case r.Type == nil:
		return cause
	case !r.legacy:
		return r.semantic(cause)
	}
	t := r.Type
	if t.Kind() != reflect.Interface {
		t = reflect.PointerTo(t)
	}
	return marshalerError(t, map[string]any{
		"MarshalJSON":   cannedJSON{err: cause},
		"MarshalText":   failingText{cause},
		"AppendText":    failingAppender{cause},
		"MarshalJSONTo": Streamer(func(*jsontext.Encoder) error { return cause }),
	}[method])
}

type failingAppender struct{ err error }

func (f failingAppender) AppendText([]byte) ([]byte, error) { return nil, f.err }

// methodFailure words the error that a user's method returned. A SemanticError
// from a text method stays as it is. One from MarshalJSON is taken to be about the
// method's own output, and is moved to where that would have stood.
func (r marshalReport) methodFailure() error {
	inner, isSemantic := r.Cause.(*jsonv2.SemanticError)
	switch failure, isStream := r.Cause.(*streamFailure); {
	case isStream:
		return failure.render(r)
	case r.legacy:
	case errors.Is(r.Cause, errors.ErrUnsupported):
		return r.semantic(errors.New(r.Method + " method may not return errors.ErrUnsupported"))
	case isSemantic && r.Method == "MarshalJSON":
		moved := *inner
		moved.ByteOffset, moved.JSONPointer = r.Place.Offset+inner.ByteOffset, jsontext.Pointer(r.Place.Pointer)+inner.JSONPointer
		return &moved
	case isSemantic:
		return inner
	}
	return r.inMethod(r.Method, r.Cause)
}

// rejectedText asks jsontext what is wrong with r.Text, at the same depth.
func (r marshalReport) rejectedText() error {
	enc := jsontext.NewEncoder(io.Discard, json.ReportErrorsWithLegacySemantics(r.legacy),
		jsontext.AllowDuplicateNames(r.rules.Has(rules.AllowDuplicateNames)), jsontext.AllowInvalidUTF8(r.rules.Has(rules.AllowInvalidUTF8)))
	for level := 1; level <= r.Place.Depth; level++ {
		if level == r.Place.Depth && r.Place.IsName {
			_ = enc.WriteToken(jsontext.BeginObject)
		} else {
			_ = enc.WriteToken(jsontext.BeginArray)
		}
	}
	outer := strings.Repeat("/0", max(r.Place.Depth-1, 0)) // the pointer of the innermost container
	start, here := enc.OutputOffset(), jsontext.Pointer(r.Place.Pointer)
	err, ok := enc.WriteValue(r.Text).(*jsontext.SyntacticError)
	if !ok {
		return errors.New("json: saker rejected text that jsontext accepts")
	}
	err.ByteOffset += r.Place.Offset - start
	switch inside := err.JSONPointer[len(outer):]; {
	case r.Place.Depth == 0 || r.Place.IsName:
		err.JSONPointer = here + inside
	case inside == "" && r.Place.InArray: // text after the value is the container's fault
		err.JSONPointer = here.Parent()
	default:
		err.JSONPointer = here + inside[min(len(inside), len("/0")):]
	}
	return err
}

// restError returns json/v2's reason for refusing a collecting raw value.
func restError(text []byte) error {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	token, err := dec.ReadToken()
	if err == nil && token.Kind() != '{' {
		return errRestNotObject
	}
	for err == nil && dec.PeekKind() != '}' {
		_, err = dec.ReadValue()
		if err == nil {
			_, err = dec.ReadValue()
		}
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	if err == nil { // something follows the object
		err = jsonv2.Unmarshal(text, new(jsontext.Value), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	}
	return err
}

// toLegacy turns an error of json/v2 into encoding/json's.
func toLegacy(err error) error {
	switch err := err.(type) {
	case *jsonv2.SemanticError:
		if err.Err == errOutputCycle {
			return &json.UnsupportedValueError{Str: "encountered a cycle via " + err.GoType.String()}
		}
		return &json.UnsupportedValueError{Str: err.Err.Error()}
	case *jsontext.SyntacticError: // encoding/json converts what it finds in a MarshalerError
		return errors.Unwrap(marshalerError(nil, cannedJSON{err: err}))
	}
	return err
}

// nextPlace returns the offset and the pointer of the value that enc would write
// next. An encoder tells them only in an error, so this provokes one.
func nextPlace(enc *jsontext.Encoder) (offset int64, pointer jsontext.Pointer) {
	err := jsonv2.MarshalEncode(enc, complex64(0), asWritten) // fails, and spoils no object
	if semantic, ok := err.(*jsonv2.SemanticError); ok {
		return semantic.ByteOffset, semantic.JSONPointer
	}
	return enc.OutputOffset(), enc.StackPointer()
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

// WriteError returns json/v2's error for a writer that returned err.
func WriteError(err error) error { return jsonv2.MarshalWrite(failingWriter{err}, nil) }
