//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

// Package json is what saker go gives to the importers of encoding/json/v2. It is
// saker's package v2, with a place for the checking mode.
package json

import (
	"encoding/json/jsontext"

	saker "github.com/saker-go/json/v2"
)

type (
	Marshaler       = saker.Marshaler
	MarshalerTo     = saker.MarshalerTo
	Marshalers      = saker.Marshalers
	Options         = saker.Options
	SemanticError   = saker.SemanticError
	Unmarshaler     = saker.Unmarshaler
	UnmarshalerFrom = saker.UnmarshalerFrom
	Unmarshalers    = saker.Unmarshalers
)

var ErrUnknownName = saker.ErrUnknownName

func Deterministic(v bool) Options             { return saker.Deterministic(v) }
func FormatNilMapAsNull(v bool) Options        { return saker.FormatNilMapAsNull(v) }
func FormatNilSliceAsNull(v bool) Options      { return saker.FormatNilSliceAsNull(v) }
func MatchCaseInsensitiveNames(v bool) Options { return saker.MatchCaseInsensitiveNames(v) }
func OmitZeroStructFields(v bool) Options      { return saker.OmitZeroStructFields(v) }
func RejectUnknownMembers(v bool) Options      { return saker.RejectUnknownMembers(v) }
func StringifyNumbers(v bool) Options          { return saker.StringifyNumbers(v) }
func DefaultOptionsV2() Options                { return saker.DefaultOptionsV2() }
func JoinOptions(srcs ...Options) Options      { return saker.JoinOptions(srcs...) }
func WithMarshalers(v *Marshalers) Options     { return saker.WithMarshalers(v) }
func WithUnmarshalers(v *Unmarshalers) Options { return saker.WithUnmarshalers(v) }

func JoinMarshalers(ms ...*Marshalers) *Marshalers                { return saker.JoinMarshalers(ms...) }
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers          { return saker.JoinUnmarshalers(us...) }
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers   { return saker.MarshalFunc(fn) }
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers { return saker.UnmarshalFunc(fn) }

func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return saker.GetOption(opts, setter)
}

func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return saker.MarshalToFunc(fn)
}

func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return saker.UnmarshalFromFunc(fn)
}
