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

// A Cursor calls UnmarshalJSONFrom methods. They may ask their decoder for its
// offset, path and options, so one decoder follows the engine through the whole
// document. The zero Cursor has json/v2's default options.
type Cursor struct {
	Options []jsonv2.Options

	decoder *jsontext.Decoder
	legacy  bool
}

// NewCursor returns a cursor with the options of encoding/json and the given ones.
func NewCursor(o CursorOptions) *Cursor {
	c := &Cursor{Options: []jsonv2.Options{json.DefaultOptionsV1()}}
	if o.UseNumber {
		c.Options[0] = useNumberOptions()
	}
	if o.RejectUnknown {
		c.Options = append(c.Options, jsonv2.RejectUnknownMembers(true))
	}
	if o.CaseSensitive {
		c.Options = append(c.Options, jsonv2.MatchCaseInsensitiveNames(false))
	}
	if o.Hook != nil {
		c.Options = append(c.Options, jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(func(d *jsontext.Decoder, v any) error {
			return c.handBack(d, v, o)
		})))
	}
	return c
}

// useNumberOptions gets the option behind Decoder.UseNumber, which has no public
// constructor, in the way that any method could.
var useNumberOptions = sync.OnceValue(func() (options jsonv2.Options) {
	decoder := json.NewDecoder(strings.NewReader("0"))
	decoder.UseNumber()
	_ = decoder.Decode(new(callback(func(d *jsontext.Decoder) error { // cannot fail
		options = jsonv2.JoinOptions(d.Options())
		return d.SkipValue()
	})))
	return options
})

// A callback is an UnmarshalJSONFrom method.
type callback func(*jsontext.Decoder) error

func (f *callback) UnmarshalJSONFrom(d *jsontext.Decoder) error { return (*f)(d) }

// HasStarted reports whether Start has been called.
func (c *Cursor) HasStarted() bool { return c.decoder != nil }

// Start puts the cursor at the start of data.
func (c *Cursor) Start(data []byte, r rules.Set) {
	c.decoder, c.legacy = jsontext.NewDecoder(bytes.NewBuffer(data), c.Options...), r.Has(rules.ReportErrorsWithLegacySemantics)
}

// Reset drops the input and the options.
func (c *Cursor) Reset() {
	clear(c.Options)
	c.Options, c.decoder = c.Options[:0], nil
}

// Unmarshal calls the method of v on the value at the given offset, which lies
// after that of every earlier call, and returns the offset after that value.
// stringOption says that the value's field has that option.
func (c *Cursor) Unmarshal(v any, offset int, stringOption bool) (end int, declined bool, err error) {
	d := c.decoder
	_ = advance(d, int64(offset)) // the method meets the same error
	var options []jsonv2.Options
	if kind := d.PeekKind(); stringOption && kind != '{' && kind != '[' { // a method sees the tag as this option
		options = append(options, jsonv2.StringifyNumbers(true))
	}
	switch {
	case !c.legacy: // json/v2 places the method's errors by its decoder's private state
		err = jsonv2.UnmarshalDecode(d, v, options...)
	case options == nil:
		declined, err = callMethod(d, v)
	default:
		_ = jsonv2.UnmarshalDecode(d, new(callback(func(d *jsontext.Decoder) error {
			declined, err = callMethod(d, v)
			return errStop
		})), options...)
	}
	return int(d.InputOffset()), declined, err
}

var (
	errStop = &jsontext.SyntacticError{Err: errors.New("stop")} // json/v2 reads no further after this type

	// The texts of these are json/v2's.
	errNotOneValueRead = errors.New("must read or write exactly one value")
	errDeclinedTooLate = errors.New("unsupported calls must not read or write any tokens")
)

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
		return false, errNotOneValueRead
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
func (c *Cursor) handBack(d *jsontext.Decoder, v any, o CursorOptions) error {
	if _, own := v.(*callback); own || AtName(d) {
		return errors.ErrUnsupported
	}
	given := jsonv2.JoinOptions(c.Options...)
	for name, option := range overridable {
		ours, _ := jsonv2.GetOption(given, option)
		if theirs, _ := jsonv2.GetOption(d.Options(), option); theirs == ours {
			continue
		}
		if kind := d.PeekKind(); !o.NeedsHook || kind != '{' && kind != '[' {
			return errors.ErrUnsupported
		}
		return &fault.Refusal{Message: "json: an UnmarshalJSONFrom method sets json/v2's option " + name + ", which cannot be combined with this Config's options"}
	}
	value, err := d.ReadValue()
	switch {
	case err != nil:
		return err
	case d != c.decoder:
		return o.Hook(value.Clone(), -1, v)
	}
	return o.Hook(value, int(d.InputOffset())-len(value), v)
}
