//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	"encoding/json/jsontext"
	std "encoding/json/v2"
)

type (
	// Marshaler is a type that returns its own JSON.
	Marshaler = std.Marshaler
	// MarshalerTo is a type that writes itself as tokens.
	MarshalerTo = std.MarshalerTo
	// Unmarshaler is a type that is given its JSON.
	Unmarshaler = std.Unmarshaler
	// UnmarshalerFrom is a type that reads itself from tokens.
	UnmarshalerFrom = std.UnmarshalerFrom

	// Marshalers is a list of functions that replace the encoding of types.
	Marshalers = std.Marshalers
	// Unmarshalers is a list of functions that replace the decoding of types.
	Unmarshalers = std.Unmarshalers

	// A SemanticError says that a JSON value and a Go type do not fit each other.
	SemanticError = std.SemanticError
)

// ErrUnknownName is the cause of a [SemanticError] under [RejectUnknownMembers].
var ErrUnknownName = std.ErrUnknownName

// JoinMarshalers returns one list of all the functions. Earlier ones are tried first.
func JoinMarshalers(ms ...*Marshalers) *Marshalers { return std.JoinMarshalers(ms...) }

// JoinUnmarshalers returns one list of all the functions. Earlier ones are tried first.
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers { return std.JoinUnmarshalers(us...) }

// MarshalFunc makes fn return the JSON of values of type T.
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers { return std.MarshalFunc(fn) }

// MarshalToFunc makes fn write values of type T as tokens.
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return std.MarshalToFunc(fn)
}

// UnmarshalFunc makes fn decode into the pointers or interfaces of type T.
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers { return std.UnmarshalFunc(fn) }

// UnmarshalFromFunc makes fn read tokens into the pointers or interfaces of type T.
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return std.UnmarshalFromFunc(fn)
}
