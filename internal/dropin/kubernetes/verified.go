//go:build sakerverify

package json

import (
	"io"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/verify"
)

// Original is the fork's own Unmarshal, with CaseSensitive and PreserveInts. Only its
// module may import the fork, so saker go adds a file there that sets this.
var Original func(data []byte, v any, disallowDuplicates, disallowUnknown bool) error

func original(data []byte, v any, flags plan.Flags) error {
	return Original(data, v, flags.Has(plan.RejectDuplicates), flags.Has(plan.RejectUnknown))
}

// Unmarshal decodes data into v.
func Unmarshal(data []byte, v any, options ...UnmarshalOpt) error {
	flags := flagsOf(options)
	return verify.Unmarshal("sigs.k8s.io/json's Unmarshal", verify.Replaces, data, v,
		func(data []byte, v any) error { return unmarshal(data, v, flags) },
		func(data []byte, v any) error { return original(data, v, flags) })
}

func source(r io.Reader) io.Reader { return verify.Reader("sigs.k8s.io/json's Decode", r, original) }
