package stdjson

import (
	"encoding/json"
	"strings"
)

// A Misstep is a fault that only a Decoder reports, because it is met between
// tokens. Its value is a text that ends in that fault.
type Misstep string

// The missteps of Go 1.26.
const (
	NoComma    Misstep = `["" 0` // Decode after an element
	NoColon    Misstep = `{"" 0` // Decode after a key
	NotAtValue Misstep = `{ 0`   // Decode where a key belongs
)

// The missteps of Go 1.27.
const (
	KeyNotString Misstep = `{ 0`
	MissingValue Misstep = `{"": }`
)

// MisstepError returns the Decoder's error for a misstep, with the given offset.
func MisstepError(m Misstep, offset int64) error {
	dec := json.NewDecoder(strings.NewReader(string(m)))
	if m == MissingValue {
		return tokenError(dec, offset)
	}
	for range 1 + strings.Count(string(m), `""`) {
		_, _ = dec.Token() // the bracket and the string are valid
	}
	return withOffset(dec.Decode(new(json.RawMessage)), offset)
}

// FirstKeyError returns the error of Go 1.26's Token for the byte c right after
// an opening brace, which unlike the others names no context.
func FirstKeyError(c byte, offset int64) error {
	return tokenError(json.NewDecoder(strings.NewReader(string([]byte{'{', c}))), offset)
}

func tokenError(dec *json.Decoder, offset int64) error {
	for {
		if _, err := dec.Token(); err != nil {
			return withOffset(err, offset)
		}
	}
}

func withOffset(err error, offset int64) error {
	if syntax, ok := err.(*json.SyntaxError); ok {
		syntax.Offset = offset
	}
	return err
}
