//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package stdjson

import (
	jsonv2 "encoding/json/v2"
	"reflect"
)

// The interfaces of json/v2's streaming methods.
var (
	MarshalerToType     = reflect.TypeFor[jsonv2.MarshalerTo]()
	UnmarshalerFromType = reflect.TypeFor[jsonv2.UnmarshalerFrom]()
)
