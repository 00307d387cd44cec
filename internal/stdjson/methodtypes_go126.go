//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package stdjson

import "reflect"

// The interfaces of json/v2's streaming methods, which this dialect lacks.
var MarshalerToType, UnmarshalerFromType reflect.Type
