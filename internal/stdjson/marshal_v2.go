//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
)

// A streamer is a MarshalJSONTo method.
type streamer func(*jsontext.Encoder) error

func (s streamer) MarshalJSONTo(enc *jsontext.Encoder) error { return s(enc) }

// CallMarshalJSONTo returns what the MarshalJSONTo method of receiver writes, or
// reports that the method declined with errors.ErrUnsupported.
func CallMarshalJSONTo(receiver any, blamed reflect.Type, escapeHTML, quoted bool) (text []byte, declined bool, err error) {
	call := streamer(func(enc *jsontext.Encoder) error {
		before := enc.OutputOffset()
		err := receiver.(jsonv2.MarshalerTo).MarshalJSONTo(enc)
		if declined = errors.Is(err, errors.ErrUnsupported) && enc.OutputOffset() == before; declined {
			return enc.WriteToken(jsontext.Null)
		}
		return err
	})
	var v any = call
	if quoted { // only a tag can tell the method of the option
		v = struct {
			V streamer `json:",string"` //nolint:staticcheck // the method reads the option
		}{call}
	}
	text, err = jsonv2.Marshal(v, json.DefaultOptionsV1(), jsontext.EscapeForHTML(escapeHTML))
	if err == nil && quoted {
		text = text[len(`{"V":`) : len(text)-len(`}`)]
	}
	return text, declined, blame(err, blamed)
}

func streamerError(t reflect.Type, cause error) error {
	_, err := json.Marshal(streamer(func(*jsontext.Encoder) error { return cause }))
	return blame(err, t)
}

// NameError returns the error for a map key at offset that cannot be written as
// a string. pointer leads to the map.
func NameError(offset int64, pointer string) error {
	cause := jsontext.SyntacticError{ByteOffset: offset + 1, JSONPointer: jsontext.Pointer(pointer), Err: jsontext.ErrNonStringName}
	return &json.UnsupportedValueError{Str: cause.Error()}
}

// RestError returns the error for a collecting RawMessage that is not an object.
func RestError(text []byte) error {
	_, err := json.Marshal(struct {
		Rest json.RawMessage `json:",embed"` //nolint:staticcheck // an option of json/v2
	}{text})
	return err
}
