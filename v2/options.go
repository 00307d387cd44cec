//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import std "encoding/json/v2"

// Options changes the behaviour of a call. Those of packages jsontext and
// encoding/json work too. Of two that conflict, the later wins.
type Options = std.Options

// JoinOptions returns one Options that stands for all the given ones.
func JoinOptions(srcs ...Options) Options { return std.JoinOptions(srcs...) }

// GetOption returns the value that opts gives to the option that setter makes,
// and whether it gives one.
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return std.GetOption(opts, setter)
}

// DefaultOptionsV2 turns off every option in which encoding/json differs from this package.
func DefaultOptionsV2() Options { return std.DefaultOptionsV2() }

// StringifyNumbers writes and reads numbers inside strings.
func StringifyNumbers(v bool) Options { return std.StringifyNumbers(v) }

// Deterministic writes the members of a map in a fixed order.
func Deterministic(v bool) Options { return std.Deterministic(v) }

// FormatNilSliceAsNull writes a nil slice as null, and not as [] or "".
func FormatNilSliceAsNull(v bool) Options { return std.FormatNilSliceAsNull(v) }

// FormatNilMapAsNull writes a nil map as null, and not as {}.
func FormatNilMapAsNull(v bool) Options { return std.FormatNilMapAsNull(v) }

// OmitZeroStructFields treats every field as if its tag had the option omitzero.
func OmitZeroStructFields(v bool) Options { return std.OmitZeroStructFields(v) }

// MatchCaseInsensitiveNames lets a key match a field whatever its case, dashes and underscores.
func MatchCaseInsensitiveNames(v bool) Options { return std.MatchCaseInsensitiveNames(v) }

// RejectUnknownMembers makes a key that matches no field of its struct an error.
func RejectUnknownMembers(v bool) Options { return std.RejectUnknownMembers(v) }

// WithMarshalers applies the functions in v. Only the standard package can look
// inside them, so it serves the whole call, at its own speed.
func WithMarshalers(v *Marshalers) Options { return std.WithMarshalers(v) }

// WithUnmarshalers applies the functions in v. Only the standard package can look
// inside them, so it serves the whole call, at its own speed.
func WithUnmarshalers(v *Unmarshalers) Options { return std.WithUnmarshalers(v) }
