//go:build sakerverify

package json

import (
	"encoding/json"
	"io"

	saker "github.com/saker-go/json"
	"github.com/saker-go/json/internal/verify"
)

func NewDecoder(r io.Reader) *Decoder {
	return saker.NewDecoder(verify.Reader("Decode", r, verify.StandardDecode))
}

func NewEncoder(w io.Writer) *Encoder { return saker.NewEncoder(verify.Writer(w)) }

func Marshal(v any) ([]byte, error) {
	return verify.Marshal("Marshal", v, saker.Marshal, json.Marshal)
}

func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return verify.Marshal("MarshalIndent", v,
		func(v any) ([]byte, error) { return saker.MarshalIndent(v, prefix, indent) },
		func(v any) ([]byte, error) { return json.MarshalIndent(v, prefix, indent) })
}

func Unmarshal(data []byte, v any) error {
	return verify.Unmarshal("Unmarshal", verify.Replaces, data, v, saker.Unmarshal, json.Unmarshal)
}
