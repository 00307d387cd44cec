//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"strings"
	"sync"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
)

// A Follower calls UnmarshalJSONFrom methods. They may ask their decoder for its
// offset, path and options, so one decoder follows the engine through the whole
// document. The zero Follower has json/v2's default options.
type Follower struct {
	Options []jsonv2.Options

	decoder *jsontext.Decoder
	legacy  bool
}

// NewFollower returns a follower with the options of encoding/json and the given ones.
func NewFollower(o FollowerOptions) *Follower {
	f := &Follower{Options: []jsonv2.Options{json.DefaultOptionsV1()}}
	if o.UseNumber {
		f.Options[0] = useNumberOptions()
	}
	if o.RejectUnknown {
		f.Options = append(f.Options, jsonv2.RejectUnknownMembers(true))
	}
	if o.CaseSensitive {
		f.Options = append(f.Options, jsonv2.MatchCaseInsensitiveNames(false))
	}
	if o.Hook != nil {
		f.Options = append(f.Options, jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(func(d *jsontext.Decoder, v any) error {
			return f.handBack(d, v, o)
		})))
	}
	return f
}

// These options have no public constructor. Each is copied from the decoder that a
// method is given, as any method could do.
var (
	// useNumberOptions returns encoding/json's options after Decoder.UseNumber.
	useNumberOptions = sync.OnceValue(func() (options jsonv2.Options) {
		decoder := json.NewDecoder(strings.NewReader("0"))
		decoder.UseNumber()
		_ = decoder.Decode(new(copyOptionsTo(&options))) // cannot fail
		return options
	})

	// stringTagOption returns what json/v2 sets for a field with the tag option string.
	// Unlike StringifyNumbers, it covers booleans and strings under encoding/json's
	// rules, and ends at the first bracket.
	stringTagOption = sync.OnceValue(func() (option jsonv2.Options) {
		holder := struct {
			V callback `json:",string"` //nolint:staticcheck // the method reads the option
		}{copyOptionsTo(&option)}
		_ = jsonv2.Unmarshal([]byte(`{"V":0}`), &holder) // cannot fail
		return option
	})
)

func copyOptionsTo(options *jsonv2.Options) callback {
	return func(d *jsontext.Decoder) error {
		*options = jsonv2.JoinOptions(d.Options())
		return d.SkipValue()
	}
}

// A callback is an UnmarshalJSONFrom method.
type callback func(*jsontext.Decoder) error

func (c *callback) UnmarshalJSONFrom(d *jsontext.Decoder) error { return (*c)(d) }

// HasStarted reports whether Start has been called.
func (f *Follower) HasStarted() bool { return f.decoder != nil }

// Start puts the follower at the start of data.
func (f *Follower) Start(data []byte, r rules.Set) {
	f.decoder, f.legacy = jsontext.NewDecoder(bytes.NewBuffer(data), f.Options...), r.Has(rules.ReportErrorsWithLegacySemantics)
}

// Stop drops the input, so that Start must be called again.
func (f *Follower) Stop() { f.decoder = nil }

// Reset drops the input and the options.
func (f *Follower) Reset() {
	clear(f.Options)
	f.Options, f.decoder = f.Options[:0], nil
}

// Unmarshal calls the method of v on the value at the given offset, which lies
// after that of every earlier call, and returns the offset after that value.
func (f *Follower) Unmarshal(v any, offset int) (end int, declined bool, err error) {
	d := f.decoder
	_ = advance(d, int64(offset)) // the method meets the same error
	if f.legacy {
		declined, err = callMethod(d, v)
	} else {
		err = jsonv2.UnmarshalDecode(d, v) // json/v2 places the method's errors by its decoder's private state
	}
	return int(d.InputOffset()), declined, err
}

// WithStringOption calls decode, during which methods see the value at the given
// offset as that of a field with the tag option string.
func (f *Follower) WithStringOption(offset int, decode func()) {
	_ = advance(f.decoder, int64(offset))
	// A decoder's options can only be changed for the length of a call of json/v2.
	_ = jsonv2.UnmarshalDecode(f.decoder, new(callback(func(*jsontext.Decoder) error {
		decode()
		return errStop
	})), stringTagOption())
}

// errStop ends a call of json/v2, which reads no further after an error of this type.
var errStop = &jsontext.SyntacticError{Err: errors.New("stop")}

// callMethod calls v's UnmarshalJSONFrom, and checks as json/v2 does that it reads one value or declines.
func callMethod(d *jsontext.Decoder, v any) (declined bool, err error) {
	depth := d.StackDepth()
	_, before := d.StackIndex(depth)
	err = v.(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(d)
	read := int64(-1)
	if d.StackDepth() == depth {
		_, after := d.StackIndex(depth)
		read = after - before
	}
	switch {
	case errors.Is(err, errors.ErrUnsupported) && read == 0:
		return true, nil
	case errors.Is(err, errors.ErrUnsupported):
		return false, errDeclinedTooLate
	case err == nil && read != 1:
		return false, errNotOneValue
	}
	return false, err
}

// overridable lists the options that change how json/v2 reads a value, and that a method may add to its decoder's.
var overridable = map[string]func(bool) jsonv2.Options{
	"StringifyNumbers": jsonv2.StringifyNumbers, "RejectUnknownMembers": jsonv2.RejectUnknownMembers,
	"MatchCaseInsensitiveNames": jsonv2.MatchCaseInsensitiveNames, "MatchCaseSensitiveDelimiter": json.MatchCaseSensitiveDelimiter,
	"MergeWithLegacySemantics": json.MergeWithLegacySemantics, "FormatByteArrayAsArray": json.FormatByteArrayAsArray,
	"UnmarshalArrayFromAnyLength": json.UnmarshalArrayFromAnyLength, "AllowDuplicateNames": jsontext.AllowDuplicateNames,
	"AllowInvalidUTF8": jsontext.AllowInvalidUTF8, "CallMethodsWithLegacySemantics": json.CallMethodsWithLegacySemantics,
	"FormatBytesWithLegacySemantics": json.FormatBytesWithLegacySemantics, "FormatDurationAsNano": json.FormatDurationAsNano,
	"ParseBytesWithLooseRFC4648": json.ParseBytesWithLooseRFC4648, "ParseTimeWithLooseRFC3339": json.ParseTimeWithLooseRFC3339,
	"StringifyWithLegacySemantics": json.StringifyWithLegacySemantics, "ReportErrorsWithLegacySemantics": json.ReportErrorsWithLegacySemantics,
}

// handBack gives the hook the value that a method has asked json/v2 to decode into v.
// A key or a scalar under the method's own options stays with json/v2.
func (f *Follower) handBack(d *jsontext.Decoder, v any, o FollowerOptions) error {
	if _, own := v.(*callback); own || AtName(d) {
		return errors.ErrUnsupported
	}
	kind := d.PeekKind()
	isScalar := kind != '{' && kind != '['
	if quoted, _ := jsonv2.GetOption(d.Options(), jsonv2.StringifyNumbers); quoted && isScalar {
		return errors.ErrUnsupported
	}
	// The tag option string means nothing for an object or array. It shows as
	// StringifyNumbers only while that has no value of its own.
	given, now := jsonv2.JoinOptions(f.Options...), jsonv2.JoinOptions(jsonv2.StringifyNumbers(false), d.Options())
	for name, option := range overridable {
		ours, _ := jsonv2.GetOption(given, option)
		if theirs, _ := jsonv2.GetOption(now, option); theirs == ours {
			continue
		}
		if !o.NeedsHook || isScalar {
			return errors.ErrUnsupported
		}
		return &fault.Refusal{Message: "json: an UnmarshalJSONFrom method sets json/v2's option " + name + ", which cannot be combined with this Config's options"}
	}
	value, err := d.ReadValue()
	switch {
	case err != nil:
		return err
	case d != f.decoder:
		return o.Hook(value.Clone(), -1, v)
	}
	return o.Hook(value, int(d.InputOffset())-len(value), v)
}
