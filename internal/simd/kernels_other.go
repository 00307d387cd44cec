//go:build purego || !(amd64 || arm64)

package simd

// Built reports whether this build has kernels at all.
const Built = false

// These let callers compile. Enabled is always false here, so none is reached.

const noKernels = "saker: this build has no vector kernels"

func Tokens([]byte, int, uint64, uint64, Operator) (int, uint64) { panic(noKernels) }
func StringBody([]byte, int) (int, bool, bool)                   { panic(noKernels) }
func Plain([]byte, int) int                                      { panic(noKernels) }
func ValidUTF8([]byte) bool                                      { panic(noKernels) }
func CopyPlain(*byte, string) bool                               { panic(noKernels) }
func Escape([]byte, string, bool) (int, int, bool)               { panic(noKernels) }
func Unescape([]byte, []byte, int) (int, int, bool)              { panic(noKernels) }
func IsCompact([]byte, bool) bool                                { panic(noKernels) }
func EncodeBase64([]byte, []byte) int                            { panic(noKernels) }
func DecodeBase64([]byte, []byte) int                            { panic(noKernels) }
