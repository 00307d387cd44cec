//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package stdjson

import (
	"encoding/json"
	"reflect"
)

// CallMarshalJSONTo declines every value: this dialect has no such method.
func CallMarshalJSONTo(any, reflect.Type, bool, bool) (text []byte, declined bool, err error) {
	return nil, true, nil
}

func streamerError(_ reflect.Type, cause error) error { return cause }

// NameError is not reached in this dialect, which refuses such maps by type.
func NameError(int64, string) error {
	return &json.UnsupportedValueError{Str: "object member name must be a string"}
}

// RestError returns the error for a collecting RawMessage that is not an object.
func RestError([]byte) error {
	return &json.UnsupportedValueError{Str: "embedded raw value must be a JSON object"}
}
