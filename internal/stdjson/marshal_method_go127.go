//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"
)

// An Option is one of json/v2, which the engine passes along without looking into it.
type Option = jsonv2.Options

// A MarshalCall is what json/v2 would keep in its encoder during a call.
type MarshalCall struct {
	Options []Option     // a MarshalJSONTo method sees them
	Encoder *TextEncoder // that the output is bound for, or nil
}

// Depth returns how many objects and arrays are open around the call's value.
func (c MarshalCall) Depth() int {
	if c.Encoder == nil {
		return 0
	}
	return c.Encoder.StackDepth()
}

// LegacyMarshalCall returns the call that encoding/json would make with the given choices.
func LegacyMarshalCall(escapeHTML, sortKeys, nilAsEmpty bool) MarshalCall {
	return MarshalCall{Options: []Option{jsonv2.JoinOptions(json.DefaultOptionsV1(), jsontext.EscapeForHTML(escapeHTML),
		jsonv2.Deterministic(sortKeys), jsonv2.FormatNilMapAsNull(!nilAsEmpty), jsonv2.FormatNilSliceAsNull(!nilAsEmpty))}}
}

// valueOptions are those that change how json/v2 writes a Go value.
var valueOptions = [...]func(bool) jsonv2.Options{
	jsonv2.StringifyNumbers, jsonv2.FormatNilMapAsNull, jsonv2.FormatNilSliceAsNull, jsonv2.OmitZeroStructFields,
	json.CallMethodsWithLegacySemantics, json.FormatByteArrayAsArray, json.FormatBytesWithLegacySemantics,
	json.FormatDurationAsNano, json.OmitEmptyWithLegacySemantics, json.StringifyWithLegacySemantics,
}

// HandingBack returns the legacy call c, changed so that encode writes each value that a
// MarshalJSONTo method gives to json/v2. That carries through the options which
// json/v2 cannot express, of which option names one.
//
// A method may add options of its own. A scalar is then left to json/v2, and
// anything else is an error, since neither package knows both sets.
func (c MarshalCall) HandingBack(option string, encode func(any) ([]byte, error)) MarshalCall {
	handBack := func(enc *jsontext.Encoder, v any) error {
		t := reflect.TypeOf(v).Elem()
		if kind, length := enc.StackIndex(enc.StackDepth()); kind == '{' && length%2 == 0 || isStreamCall(t) {
			return errors.ErrUnsupported
		}
		for _, setter := range valueOptions {
			now, _ := jsonv2.GetOption(enc.Options(), setter)
			if before, _ := jsonv2.GetOption(c.Options[0], setter); now == before {
				continue
			}
			if kind := t.Kind(); kind == reflect.Struct || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map {
				return fmt.Errorf("the option %s cannot be combined with those that a MarshalJSONTo method gives json/v2 for %v", option, t)
			}
			return errors.ErrUnsupported
		}
		text, err := encode(v)
		if err != nil {
			return err
		}
		return enc.WriteValue(text)
	}
	return MarshalCall{Options: []Option{c.Options[0], jsonv2.WithMarshalers(jsonv2.MarshalToFunc(handBack))}}
}

// A Streamer is a MarshalJSONTo method.
type Streamer func(*jsontext.Encoder) error

// MarshalJSONTo calls s.
func (s Streamer) MarshalJSONTo(enc *jsontext.Encoder) error { return s(enc) }

// A streamCall runs a user's MarshalJSONTo method inside a call of json/v2, since
// only that can set up the encoder as a method expects it. Nobody can seed an
// encoder's stack, so the method writes as if its value were the whole document.
type streamCall struct {
	method   jsonv2.MarshalerTo
	nested   int // see MethodNesting
	start    int64
	end      int64
	margin   string // what starts a line at the level of the value, or ""
	indent   string
	declined bool
	failure  *streamFailure
}

// These put the method in a field with the string option, and in a key.
type (
	quotedStreamCall struct {
		V *streamCall `json:",string"` //nolint:staticcheck // the method reads the option
	}
	nameStreamCall map[*streamCall]bool
)

func isStreamCall(t reflect.Type) bool {
	return t == reflect.TypeFor[streamCall]() || t == reflect.TypeFor[*streamCall]() || t == reflect.TypeFor[quotedStreamCall]()
}

var streamCalls = sync.Pool{New: func() any { return new(streamCall) }}

// CallMarshalJSONTo returns what the MarshalJSONTo method of receiver writes for a
// place depth levels deep, or reports that it declined with errors.ErrUnsupported.
// The error is for [MarshalError], and comes with what was written before it.
func CallMarshalJSONTo(receiver any, call MarshalCall, position Position, depth int) (text []byte, declined bool, err error) {
	c := streamCalls.Get().(*streamCall)
	c.method = receiver.(jsonv2.MarshalerTo)
	if call.Encoder != nil {
		c.nested = 1 + MethodNesting(call.Encoder.Encoder)
	}
	valueDepth := depth
	var v any = c
	switch position {
	case AsQuotedValue:
		v, depth = quotedStreamCall{c}, depth-1
	case AsName:
		v, depth = nameStreamCall{c: true}, depth-1
	}
	text, err = jsonv2.Marshal(v, call.Options...)
	done := *c
	*c = streamCall{}
	streamCalls.Put(c)
	if done.declined {
		return nil, true, nil
	} else if err != nil && done.failure == nil {
		return nil, false, err
	}

	lead := int(done.start)
	text = text[min(lead, len(text)):min(int(done.end), len(text))]
	if position != AsValue {
		trimmed := bytes.TrimLeft(text, ": \t\n")
		lead, text = lead+len(text)-len(trimmed), trimmed
		if position == AsQuotedValue && len(text) == 0 && done.end > done.start {
			lead += len(":") // a legacy error comes without the text
		}
	}
	length, deeper := len(text), strings.Repeat(done.indent, max(depth, 0))
	if deeper != "" {
		text = bytes.ReplaceAll(text, []byte(done.margin), []byte(done.margin+deeper))
	}
	if f := done.failure; f != nil {
		f.shift = int64(len(text) - length - lead)
		if f.startsLine {
			f.shift += int64(len(deeper))
		}
		for level := f.open; level > f.open-f.closable; level-- {
			call.Encoder.EnterCheckedObject(valueDepth + level)
		}
		return text, false, f
	}
	return text, false, nil
}

// StreamMarshalJSONTo is [CallMarshalJSONTo] for a plain value that needs no deeper
// indentation. It passes the text on to w while the method runs.
func StreamMarshalJSONTo(w io.Writer, receiver any, call MarshalCall) (declined bool, err error) {
	c := streamCalls.Get().(*streamCall)
	c.method = receiver.(jsonv2.MarshalerTo)
	err = jsonv2.MarshalWrite(w, c, call.Options...)
	if c.failure != nil {
		err = c.failure
	}
	declined, *c = c.declined, streamCall{}
	streamCalls.Put(c)
	return declined, err
}

// json/v2's own errors for a method's misuse of its encoder or decoder.
var (
	errNotOneValue       = errors.New("must read or write exactly one value")
	errDeclinedTooLate   = errors.New("unsupported calls must not read or write any tokens")
	errStreamCallIsEnded = errors.New("the method has ended the call")
)

func (c *streamCall) MarshalJSONTo(enc *jsontext.Encoder) error {
	if c.nested > 0 {
		methodNestings.Store(enc, c.nested)
		defer methodNestings.Delete(enc)
	}
	if multiline, _ := jsonv2.GetOption(enc.Options(), jsontext.Multiline); multiline {
		prefix, _ := jsonv2.GetOption(enc.Options(), jsontext.WithIndentPrefix)
		c.indent, _ = jsonv2.GetOption(enc.Options(), jsontext.WithIndent)
		c.margin = "\n" + prefix
	}
	depth := enc.StackDepth()
	_, before := enc.StackIndex(depth)
	c.start = enc.OutputOffset()
	err := c.method.MarshalJSONTo(enc)
	c.end = enc.OutputOffset()

	written := int64(-1) // whole values, if the method has left nothing open
	if enc.StackDepth() == depth {
		_, after := enc.StackIndex(depth)
		written = after - before
	}
	switch {
	case err == nil && written == 1:
		return nil
	case err == nil:
		err = errNotOneValue
	case errors.Is(err, errors.ErrUnsupported):
		c.declined = written == 0
		if c.declined {
			return errStreamCallIsEnded
		}
		err = errDeclinedTooLate
	}
	c.failure = newStreamFailure(enc, err, written, depth)
	if c.nested > 0 { // the text is bound for a caller's Encoder, whose state must match
		c.failure.open = enc.StackDepth() - depth
		c.failure.closable = closeLevels(enc, depth)
	}
	return errStreamCallIsEnded
}

var methodNestings sync.Map // *jsontext.Encoder → int

// MethodNesting returns how many calls of MarshalEncode have led to the
// MarshalJSONTo method that was given enc, each through such a method.
func MethodNesting(enc *jsontext.Encoder) int {
	if n, ok := methodNestings.Load(enc); ok {
		return n.(int)
	}
	return 0
}

// A streamFailure is the error of a MarshalJSONTo method, with the state of its
// encoder. Offsets and pointers are still those of the method's own document.
type streamFailure struct {
	cause      error
	written    int64 // whole values, or -1 if something is left open
	wrapped    bool  // the document has an object around the method's value
	startsLine bool  // the next token would, in indented output
	end        int64
	nextOffset int64            // of the token that would have come next
	next       jsontext.Pointer // likewise
	pointer    jsontext.Pointer // of the innermost thing that is open
	shift      int64            // makes an offset count from the start of the value, in its true layout

	// For MarshalEncode: the objects and arrays that the method has left open, and
	// how many of those, from the inside, are not spoiled. See [TextEncoder].
	open, closable int
}

func (f *streamFailure) Error() string { return f.cause.Error() }

func newStreamFailure(enc *jsontext.Encoder, cause error, written int64, depth int) *streamFailure {
	f := &streamFailure{cause: cause, written: written, wrapped: depth > 0, end: enc.OutputOffset(), pointer: enc.StackPointer()}
	kind, length := enc.StackIndex(enc.StackDepth())
	afterName := kind == '{' && length%2 == 1
	f.startsLine = kind != 0 && written != 0 && !afterName
	if length > 0 && !afterName {
		f.pointer = f.pointer.Parent()
	}
	f.nextOffset, f.next = nextPlace(enc)
	return f
}

// render words f as json/v2 would have, had the method written into the whole document.
func (f *streamFailure) render(r marshalReport) error {
	here := jsontext.Pointer(r.Place.Pointer)
	move := func(offset *int64, pointer *jsontext.Pointer) {
		*offset += r.Place.Offset + f.shift
		if f.written == 0 && f.wrapped {
			*offset -= f.nextOffset - f.end // the separator that the method never wrote
		}
		if f.wrapped && !r.Place.IsName {
			*pointer = jsontext.Pointer(strings.TrimPrefix(string(*pointer), "/V"))
		}
		*pointer = here + *pointer
	}
	// An error is this encoder's only if it lies in what would have come next.
	f.cause = amendChain(f.cause, func(err error) {
		if e, ok := err.(*jsontext.SyntacticError); ok && e.ByteOffset >= f.end && (e.JSONPointer == f.pointer || f.next.Contains(e.JSONPointer)) {
			move(&e.ByteOffset, &e.JSONPointer)
		} else if e, ok := err.(*jsonv2.SemanticError); ok && (e.ByteOffset == f.nextOffset || e.ByteOffset > f.nextOffset && f.written != 0) && e.GoType != nil {
			move(&e.ByteOffset, &e.JSONPointer)
		}
	})
	if r.legacy {
		return r.inMethod("MarshalJSONTo", f.cause)
	}

	offset, pointer := f.nextOffset, f.pointer
	move(&offset, &pointer)
	if f.written >= 0 {
		pointer = here
	}
	if f.written > 0 && !f.wrapped {
		offset += int64(r.Place.Gap)
	}
	err := r.semantic(f.cause)
	if own, ok := f.cause.(*jsonv2.SemanticError); ok {
		// Passing it through json/v2 gives it a verb if it has none.
		err.ByteOffset, err.JSONPointer, err.GoType = own.ByteOffset, own.JSONPointer, cmp.Or(own.GoType, r.Type)
		_ = jsonv2.MarshalWrite(io.Discard, Streamer(func(*jsontext.Encoder) error { return own }))
		own.ByteOffset, own.JSONPointer, own.GoType = cmp.Or(err.ByteOffset, offset), cmp.Or(err.JSONPointer, pointer), err.GoType
		return own
	}
	err.ByteOffset, err.JSONPointer = offset, pointer
	return err
}

var wrapperType = reflect.TypeOf(fmt.Errorf("%w", io.EOF))

// amendChain calls amend on err and on each error that it wraps. A wrapper from
// fmt.Errorf has copied the old text of its cause, so it is made again.
func amendChain(err error, amend func(error)) error {
	amend(err)
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			_ = amendChain(part, amend)
		}
	}
	cause := errors.Unwrap(err)
	switch semantic, isSemantic := err.(*jsonv2.SemanticError); {
	case cause == nil:
	case isSemantic:
		if amended := amendChain(cause, amend); reflect.TypeOf(cause) == wrapperType && amended != cause {
			semantic.Err = amended
		}
	case reflect.TypeOf(err) == wrapperType:
		old := cause.Error()
		cause = amendChain(cause, amend)
		if before, after, found := strings.Cut(err.Error(), old); found && cause.Error() != old {
			return fmt.Errorf("%s%w%s", before, cause, after)
		}
	default:
		_ = amendChain(cause, amend)
	}
	return err
}
