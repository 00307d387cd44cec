//go:build !purego

//nolint:unused // the linter does not see the calls from assembly
package simd

// Each kernel is written once, in a header, in terms of the macros that
// avx2_amd64.s and avx512_amd64.s define. dispatch_amd64.s jumps to these.

func tokensAVX2(data []byte, i int, stack, ceiling uint64, after Operator) (next int, nextStack uint64)
func tokensAVX512(data []byte, i int, stack, ceiling uint64, after Operator) (next int, nextStack uint64)

func stringBodyAVX2(data []byte, i int) (next int, escaped, nonASCII bool)
func stringBodyAVX512(data []byte, i int) (next int, escaped, nonASCII bool)

func plainAVX2(data []byte, i int) int
func plainAVX512(data []byte, i int) int

func validUTF8AVX2(data []byte) bool
func validUTF8AVX512(data []byte) bool

func escapeAVX2(dst []byte, src string, html bool) (next, written int, done bool)
func escapeAVX512(dst []byte, src string, html bool) (next, written int, done bool)

func unescapeAVX2(dst, src []byte, i int) (next, written int, nonASCII bool)
func unescapeAVX512(dst, src []byte, i int) (next, written int, nonASCII bool)

func isCompactAVX2(data []byte, html bool) bool
func isCompactAVX512(data []byte, html bool) bool
