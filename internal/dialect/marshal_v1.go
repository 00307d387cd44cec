//go:build !go1.27 || !goexperiment.jsonv2

package dialect

import (
	"encoding/json"
	"reflect"
)

// CallMarshalJSONTo is reached only under Go 1.26's experimental json/v2.
func CallMarshalJSONTo(receiver any, _ reflect.Type, _, _ bool) (text []byte, declined bool, err error) {
	text, err = json.Marshal(receiver)
	return text, false, err
}

func streamerError(_ reflect.Type, cause error) error { return cause }

// NameError is reached only under that experiment: Go 1.26 refuses such maps by type.
func NameError(int64, string) error {
	return &json.UnsupportedValueError{Str: "object member name must be a string"}
}

// RestError returns the error for a collecting RawMessage that is not an object.
func RestError([]byte) error {
	return &json.UnsupportedValueError{Str: "embedded raw value must be a JSON object"}
}
