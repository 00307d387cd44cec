//go:build !sakerverify && (go1.28 || (go1.27 && goexperiment.jsonv2))

package json

import (
	"encoding/json/jsontext"
	"io"

	saker "github.com/saker-go/json/v2"
)

func Marshal(in any, opts ...Options) ([]byte, error)     { return saker.Marshal(in, opts...) }
func Unmarshal(in []byte, out any, opts ...Options) error { return saker.Unmarshal(in, out, opts...) }

func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) error {
	return saker.MarshalEncode(out, in, opts...)
}

func MarshalWrite(out io.Writer, in any, opts ...Options) error {
	return saker.MarshalWrite(out, in, opts...)
}

func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) error {
	return saker.UnmarshalDecode(in, out, opts...)
}

func UnmarshalRead(in io.Reader, out any, opts ...Options) error {
	return saker.UnmarshalRead(in, out, opts...)
}
