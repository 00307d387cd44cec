//go:build !sakerverify

package json

import (
	"io"

	saker "github.com/saker-go/json"
)

func NewDecoder(r io.Reader) *Decoder    { return saker.NewDecoder(r) }
func NewEncoder(w io.Writer) *Encoder    { return saker.NewEncoder(w) }
func Marshal(v any) ([]byte, error)      { return saker.Marshal(v) }
func Unmarshal(data []byte, v any) error { return saker.Unmarshal(data, v) }

func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return saker.MarshalIndent(v, prefix, indent)
}
