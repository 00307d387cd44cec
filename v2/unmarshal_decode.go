//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"cmp"
	"encoding"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"math"
	"reflect"
	"time"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// UnmarshalDecode decodes the next value of in into the value that out points to,
// as [encoding/json/v2.UnmarshalDecode] does.
//
// Only the standard package can change a Decoder's state, so in still scans each
// value, and the gain is smaller than that of [Unmarshal].
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) error {
	d := decodingFor([]Options{in.Options()})
	own := d.choice
	for _, opt := range opts {
		d.apply(opt)
	}
	value := d.bufferedValue(in, out, own)
	if value == nil {
		return std.UnmarshalDecode(in, out, opts...)
	}
	call := readOnlyCall
	call.Locate = true
	err := d.decode(value, out, call, nil)
	if err == nil {
		_, err = in.ReadValue()
		return err
	}

	start, pointer := stdjson.NextPlace(in)
	failure, ok := err.(*decode.Failure)
	if !ok { // bad text, which the decoder finds too
		return cmp.Or(retrace(in, out, opts, math.MaxInt64), err)
	}
	source, f := stdjson.Source{Rules: d.rules, Data: value, Offset: start, Pointer: pointer}, &failure.Faults[0]
	if _, own := f.Cause.(*SemanticError); own && f.Kind == fault.JSONMethod {
		// Rendering has moved the method's own error to its place in the value already.
		placed := failure.Errors[0].(*SemanticError)
		placed.ByteOffset, placed.JSONPointer = start+placed.ByteOffset, jsontext.Pointer(pointer)+placed.JSONPointer
		err = placed
	} else {
		err = source.Error(f)
	}
	_ = retrace(in, out, opts, start+int64(f.End))
	return err
}

// retrace leaves in as a failed call of the standard package does, by making that
// call with a spare value of out's type.
//
// The engine has called the methods already, so their values are only read, and
// the one that ends at the offset failedAt fails. Only the methods of map keys run
// again, since the standard package compares the keys that they make.
func retrace(in *jsontext.Decoder, out any, opts []Options, failedAt int64) error {
	skip := func(in *jsontext.Decoder, v any) error {
		switch v.(type) {
		case *time.Time, UnmarshalerFrom: // the engine has called no method of these
			return errors.ErrUnsupported
		}
		if stdjson.AtName(in) {
			return errors.ErrUnsupported
		}
		if _, err := in.ReadValue(); err != nil || in.InputOffset() < failedAt {
			return err
		}
		return errors.New("the method failed")
	}
	methods := WithUnmarshalers(std.JoinUnmarshalers(
		std.UnmarshalFromFunc(func(in *jsontext.Decoder, v Unmarshaler) error { return skip(in, v) }),
		std.UnmarshalFromFunc(func(in *jsontext.Decoder, v encoding.TextUnmarshaler) error { return skip(in, v) }),
		std.UnmarshalFromFunc(func(in *jsontext.Decoder, v plan.TokenDecoder) error { return skip(in, v) }),
	))
	return std.UnmarshalDecode(in, reflect.New(reflect.TypeOf(out).Elem()).Interface(), JoinOptions(opts...), methods)
}

// bufferedValue returns the next value of in if the engine can serve the call, and
// otherwise nil. Own holds the options of in itself.
func (d *decoding) bufferedValue(in *jsontext.Decoder, out any, own choice) []byte {
	const text = rules.AllowDuplicateNames | rules.AllowInvalidUTF8
	switch {
	case d.needsStandard(), stdjson.AtName(in), own.rules&text != d.rules&text:
		return nil
	case (own.rules | d.rules).Has(rules.ReportErrorsWithLegacySemantics): // it goes on after an error
		return nil
	case d.engine().MayCallFrom(out), in.PeekKind() == 0: // such a method needs in itself
		return nil
	}
	unread := stdjson.Unread(in)
	end := scan.Value(unread, 0, scan.MaxDepth-in.StackDepth())
	if end < 0 || end == len(unread) && in.PeekKind() == '0' { // more digits may follow
		return nil
	}
	return unread[:end]
}
