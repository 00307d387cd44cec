package json

import "encoding/json"

// These types are encoding/json's own, so values and errors pass freely between
// code that imports one package and code that imports the other.
type (
	// RawMessage is an encoded value, for delaying its decoding or writing it as it is.
	RawMessage = json.RawMessage
	// Number is the text of a number.
	Number = json.Number
	// Delim is one of the four brackets, as a [Token].
	Delim = json.Delim
	// Token is what [Decoder.Token] returns.
	Token = json.Token

	// Marshaler is a type that encodes itself.
	Marshaler = json.Marshaler
	// Unmarshaler is a type that decodes itself.
	Unmarshaler = json.Unmarshaler

	// SyntaxError reports input that is not JSON.
	SyntaxError = json.SyntaxError
	// UnmarshalTypeError reports a value that does not fit its Go type.
	UnmarshalTypeError = json.UnmarshalTypeError
	// InvalidUnmarshalError reports a target that is nil or no pointer.
	InvalidUnmarshalError = json.InvalidUnmarshalError
	// MarshalerError reports the failure of a type's own method for encoding.
	MarshalerError = json.MarshalerError
	// UnsupportedTypeError reports a type that has no JSON form.
	UnsupportedTypeError = json.UnsupportedTypeError
	// UnsupportedValueError reports a value that has no JSON form.
	UnsupportedValueError = json.UnsupportedValueError

	// InvalidUTF8Error is never returned.
	//
	// Deprecated: it exists because encoding/json has it.
	InvalidUTF8Error = json.InvalidUTF8Error //nolint:staticcheck // part of the API being replaced
	// UnmarshalFieldError is never returned.
	//
	// Deprecated: it exists because encoding/json has it.
	UnmarshalFieldError = json.UnmarshalFieldError //nolint:staticcheck // part of the API being replaced
)
