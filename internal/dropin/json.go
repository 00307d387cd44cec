// Package json is what saker go gives to the importers of encoding/json. It exports
// exactly that package's names, so that saker's others cannot clash under a dot import,
// and code that builds with it also builds without. Its functions inline into saker's.
package json

import (
	"bytes"

	saker "github.com/saker-go/json"
)

type (
	Decoder = saker.Decoder
	Encoder = saker.Encoder

	Delim                 = saker.Delim
	InvalidUTF8Error      = saker.InvalidUTF8Error //nolint:staticcheck // part of the API being replaced
	InvalidUnmarshalError = saker.InvalidUnmarshalError
	Marshaler             = saker.Marshaler
	MarshalerError        = saker.MarshalerError
	Number                = saker.Number
	RawMessage            = saker.RawMessage
	SyntaxError           = saker.SyntaxError
	Token                 = saker.Token
	UnmarshalFieldError   = saker.UnmarshalFieldError //nolint:staticcheck // part of the API being replaced
	UnmarshalTypeError    = saker.UnmarshalTypeError
	Unmarshaler           = saker.Unmarshaler
	UnsupportedTypeError  = saker.UnsupportedTypeError
	UnsupportedValueError = saker.UnsupportedValueError
)

func Valid(data []byte) bool                      { return saker.Valid(data) }
func Compact(dst *bytes.Buffer, src []byte) error { return saker.Compact(dst, src) }
func HTMLEscape(dst *bytes.Buffer, src []byte)    { saker.HTMLEscape(dst, src) }

func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return saker.Indent(dst, src, prefix, indent)
}
