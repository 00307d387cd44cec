//go:build !sakerverify

package json

import "io"

// Unmarshal decodes data into v.
func Unmarshal(data []byte, v any, options ...UnmarshalOpt) error {
	return unmarshal(data, v, flagsOf(options))
}

func source(r io.Reader) io.Reader { return r }
