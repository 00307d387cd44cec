//go:build sakerverify && (go1.28 || (go1.27 && goexperiment.jsonv2))

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/saker-go/json/internal/verify"
	saker "github.com/saker-go/json/v2"
)

// Marshal sorts the members of maps, since two runs could not be compared otherwise.
func Marshal(in any, opts ...Options) ([]byte, error) {
	joined := JoinOptions(opts...)
	if functions, _ := GetOption(joined, WithMarshalers); functions != nil {
		verify.Skip(verify.HasFunctions)
		return saker.Marshal(in, opts...)
	}
	return verify.Marshal("v2.Marshal", in,
		func(in any) ([]byte, error) { return saker.Marshal(in, joined, Deterministic(true)) },
		func(in any) ([]byte, error) { return json.Marshal(in, joined, Deterministic(true)) })
}

func Unmarshal(in []byte, out any, opts ...Options) error {
	if functions, _ := GetOption(JoinOptions(opts...), WithUnmarshalers); functions != nil {
		verify.Skip(verify.HasFunctions)
		return saker.Unmarshal(in, out, opts...)
	}
	return verify.Unmarshal("v2.Unmarshal", verify.Merges, in, out,
		func(in []byte, out any) error { return saker.Unmarshal(in, out, opts...) },
		func(in []byte, out any) error { return json.Unmarshal(in, out, opts...) })
}

func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) error {
	verify.Skip(verify.Streams)
	return saker.MarshalEncode(out, in, opts...)
}

func MarshalWrite(out io.Writer, in any, opts ...Options) error {
	verify.Skip(verify.Streams)
	return saker.MarshalWrite(out, in, opts...)
}

func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) error {
	verify.Skip(verify.Streams)
	return saker.UnmarshalDecode(in, out, opts...)
}

func UnmarshalRead(in io.Reader, out any, opts ...Options) error {
	verify.Skip(verify.Streams)
	return saker.UnmarshalRead(in, out, opts...)
}
