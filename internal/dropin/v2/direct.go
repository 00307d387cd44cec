//go:build !sakerverify && (go1.28 || (go1.27 && goexperiment.jsonv2))

package json

import saker "github.com/saker-go/json/v2"

func Marshal(in any, opts ...Options) ([]byte, error)     { return saker.Marshal(in, opts...) }
func Unmarshal(in []byte, out any, opts ...Options) error { return saker.Unmarshal(in, out, opts...) }
