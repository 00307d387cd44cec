//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

// Package json is a faster drop-in for [encoding/json/v2]. It gives the same
// bytes, values, errors and partly filled targets:
//
//	import "github.com/saker-go/json/v2"
//
// Its types, options and errors are the standard package's own, so values pass
// freely between the two, and methods take the standard [jsontext.Encoder] and
// [jsontext.Decoder]. It needs Go 1.27.
package json
