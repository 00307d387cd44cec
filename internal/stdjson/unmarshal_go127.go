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
	"strconv"
	"sync"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// The texts of these are json/v2's.
var (
	errNotString     = errors.New("JSON value must be string type")
	errHiddenPointer = errors.New("cannot set embedded pointer to unexported struct type")
)

// private holds what only json/v2 can make: a SemanticError with its verb, and
// the causes that it recognises by their identity.
var private = sync.OnceValue(func() (p struct {
	semantic                                jsonv2.SemanticError
	notPointer, nilInterface, ambiguousName error
}) {
	provoke := func(input string, v any) *jsonv2.SemanticError {
		return jsonv2.Unmarshal([]byte(input), v, jsonv2.MatchCaseInsensitiveNames(true)).(*jsonv2.SemanticError)
	}
	p.semantic = *provoke("0", nil)
	p.notPointer, p.semantic.Err = p.semantic.Err, nil
	p.nilInterface = provoke("0", new(fmt.Stringer)).Err
	p.ambiguousName = provoke(`{"ab":0}`, new(struct{ AB, Ab int })).Err
	return p
})

// v2Error returns json/v2's error for f. Under the legacy rule it returns what Go
// 1.27's encoding/json makes of that.
func (s Source) v2Error(f *fault.Decoding) error {
	err := s.nativeError(f)
	if !s.isLegacy() {
		return err
	}
	if err == io.EOF { // from a method, which the standard library takes for the end of the input
		err = &jsontext.SyntacticError{ByteOffset: int64(len(s.Data)), Err: io.ErrUnexpectedEOF}
	}
	semantic, _ := err.(*jsonv2.SemanticError)
	err = translate(err)
	if semantic != nil && semantic.JSONPointer != "" {
		if mismatch, ok := err.(*json.UnmarshalTypeError); ok {
			mismatch.Struct = s.Root.Name()
		}
	}
	return err
}

func (s Source) isLegacy() bool { return s.Rules.Has(rules.ReportErrorsWithLegacySemantics) }

func (s Source) nativeError(f *fault.Decoding) error {
	switch f.Kind { // the others are saker's own, or Go 1.26's
	case fault.NotPointer:
		err := private().semantic
		err.GoType, err.Err = f.Type, private().notPointer
		return &err
	case fault.Mismatch, fault.BadBase64, fault.BadLength, fault.RefusedStruct, fault.BadString, fault.BadNumber, fault.AnyOverflow:
		return s.after(f, f.Cause)
	case fault.NotText:
		return s.after(f, errNotString)
	case fault.NotNumber:
		return s.notNumber(f)
	case fault.UnknownName:
		return s.after(f, jsonv2.ErrUnknownName)
	case fault.AmbiguousName:
		return s.after(f, private().ambiguousName)
	case fault.DuplicateName:
		return &jsontext.SyntacticError{
			ByteOffset: s.Offset + int64(f.Offset), JSONPointer: jsontext.Pointer(s.Pointer + f.Pointer), Err: jsontext.ErrDuplicateName,
		}
	case fault.NoConcreteType:
		return s.before(f, private().nilInterface)
	case fault.HiddenPointer:
		return s.before(f, errHiddenPointer)
	case fault.RefusedValue:
		return s.before(f, f.Cause)
	case fault.BadTime, fault.JSONMethod, fault.TextMethod, fault.FromMethod:
		return s.methodError(f)
	}
	panic(fmt.Sprint("saker: json/v2 has no error for the fault ", f.Kind))
}

// after returns the error for a value that json/v2 has read, or begun to.
func (s Source) after(f *fault.Decoding, cause error) *jsonv2.SemanticError {
	err, text := private().semantic, jsontext.Value(s.Data[f.Offset:f.End])
	err.ByteOffset, err.JSONPointer = s.Offset+int64(f.Offset), jsontext.Pointer(s.Pointer+f.Pointer)
	err.JSONKind, err.GoType, err.Err = text.Kind(), f.Type, cause
	if s.isLegacy() {
		err.ByteOffset = s.legacyOffset(f)
	}
	switch {
	case cause == io.EOF:
		err.Err = io.ErrUnexpectedEOF
	case f.Kind == fault.BadNumber, f.Kind == fault.AnyOverflow, f.Kind == fault.BadString && cause == strconv.ErrSyntax:
		err.JSONValue = text.Clone()
	}
	return &err
}

// before returns the error for a value that json/v2 refuses unread.
func (s Source) before(f *fault.Decoding, cause error) *jsonv2.SemanticError {
	err := private().semantic
	err.GoType, err.Err = f.Type, cause
	if !s.isLegacy() {
		// The value may be malformed or missing, and json/v2 knows best where it would be.
		decoder := replay(s.Rules, s.Data)
		_ = advance(decoder, int64(f.Offset))
		offset, pointer := NextPlace(decoder)
		err.ByteOffset, err.JSONPointer = s.Offset+offset, jsontext.Pointer(s.Pointer+pointer)
		return &err
	}
	text := s.Data[f.Offset:]
	err.ByteOffset, err.JSONPointer, err.JSONKind = int64(f.Offset), jsontext.Pointer(f.Pointer), jsontext.Value(text).Kind()
	if end := scan.Value(text, 0, 0); end > 0 && bytes.HasPrefix(text[scan.Space(text, end):], []byte(":")) {
		err.JSONPointer = err.JSONPointer.Parent() // a key is not part of the path until it is read
	}
	return &err
}

// notNumber returns the error of json.Number's own method, which knows no place.
func (s Source) notNumber(f *fault.Decoding) error {
	err := s.after(f, nil)
	if s.isLegacy() {
		err.ByteOffset, err.JSONPointer = 0, ""
	}
	if err.JSONKind == '"' {
		err.JSONValue, err.Err = jsontext.Value(f.Text), strconv.ErrSyntax
	}
	return err
}

// methodError wraps the error of a method as json/v2 does.
func (s Source) methodError(f *fault.Decoding) error {
	inner, isSemantic := f.Cause.(*jsonv2.SemanticError)
	switch {
	case s.isLegacy(), f.Kind == fault.FromMethod, f.Kind == fault.TextMethod && (isSemantic || IsSyntactic(f.Cause)):
		return f.Cause
	case f.Kind == fault.JSONMethod && isSemantic: // from a nested call, whose place counts from the method's value
		outer := s.after(f, nil)
		inner.ByteOffset, inner.JSONPointer = outer.ByteOffset+inner.ByteOffset, outer.JSONPointer+inner.JSONPointer
		*outer = *inner
		return outer
	}
	return s.after(f, f.Cause)
}

// IsSyntactic reports whether err is itself a jsontext.SyntacticError.
func IsSyntactic(err error) bool {
	_, ok := err.(*jsontext.SyntacticError)
	return ok
}

// UnquoteError returns the cause that json/v2 gives when text, the content of a
// field with the string option, is not itself a valid string.
func UnquoteError(text []byte) error {
	_, err := jsontext.AppendUnquote(nil, text)
	return err
}

// failing makes encoding/json treat an error as one from a user's method.
type failing struct{ err error }

func (f *failing) UnmarshalJSON([]byte) error { return f.err }

// translate turns one of json/v2's errors into encoding/json's, and returns any other as it is.
func translate(err error) error { return json.Unmarshal([]byte("0"), &failing{err}) }

// v2SyntaxError has jsontext read malformed data as json/v2 would, since only it
// can word the error. That is by tokens, but for a value that starts at brokenRead.
func v2SyntaxError(r rules.Set, data []byte, brokenRead int) error {
	decoder := replay(r, data)
	var err error
	for started := false; err == nil && (!started || decoder.StackDepth() > 0); started = true {
		if brokenRead >= 0 && nextOffset(decoder) >= int64(brokenRead) {
			_, err = decoder.ReadValue()
		} else {
			_, err = decoder.ReadToken()
		}
	}
	switch end := decoder.InputOffset(); err {
	case io.EOF:
		return &jsontext.SyntacticError{ByteOffset: int64(len(data)), Err: io.ErrUnexpectedEOF}
	case nil: // something follows the value
		const standIn = "[]"
		rest := data[scan.Space(data, int(end)):]
		err = jsonv2.Unmarshal(append([]byte(standIn), rest[:min(len(rest), 8)]...), new([]int))
		if syntactic, ok := err.(*jsontext.SyntacticError); ok {
			syntactic.ByteOffset += int64(len(data) - len(rest) - len(standIn))
		}
	}
	return err
}

// replay returns a decoder at the start of data, which it does not copy.
func replay(r rules.Set, data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data),
		jsontext.AllowDuplicateNames(r.Has(rules.AllowDuplicateNames)), jsontext.AllowInvalidUTF8(r.Has(rules.AllowInvalidUTF8)))
}
