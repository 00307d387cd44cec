//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package json

import (
	std "encoding/json/v2"
	"io"
)

// Marshal returns the JSON encoding of in. The rules, the bytes and the errors are
// those of [encoding/json/v2.Marshal].
func Marshal(in any, opts ...Options) (out []byte, err error) {
	if len(opts) == 0 {
		return defaultEncoder().MarshalCall(in, nil, nil, nil)
	}
	o := outputFor(opts)
	if o.needsStandard() {
		return std.Marshal(in, opts...)
	}
	return o.engine().MarshalCall(in, o.layout(), opts, nil)
}

// MarshalWrite writes what [Marshal] returns for in to out, through a buffer of
// 64 KB. After an error, out may hold the first part of the value.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	o := outputFor(opts)
	if o.needsStandard() {
		return std.MarshalWrite(out, in, opts...)
	}
	return o.engine().WriteCall(out, in, o.layout(), opts)
}
