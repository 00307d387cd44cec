//go:build !purego && (amd64 || arm64)

package simd

// Built reports whether this build has kernels at all.
const Built = true

// Tokens validates tokens from data[i] on, a block of 64 bytes at a time.
//
// stack holds one bit for each open container, 1 for an object, the innermost
// lowest, below a 1 that marks their end. If it has no containers, data[i] must
// open one. after is the operator before i.
//
// It stops when the stack empties, and gives up at a block that is malformed or
// cut short or that makes the stack touch the bits of ceiling, which must include
// bit 63. It returns the position after the last bracket, comma or colon that it
// vouches for, or i, and the stack there.
//
//go:noescape
func Tokens(data []byte, i int, stack, ceiling uint64, after Operator) (next int, nextStack uint64)

// StringBody passes over text and whole escapes from data[i] on. It stops at a
// quote, a control byte or the end of data, or up to a block short of a bad or
// unfinished escape. It says whether it passed escapes and non-ASCII bytes.
//
//go:noescape
func StringBody(data []byte, i int) (next int, escaped, nonASCII bool)

// Plain returns the index of the first quote, backslash, control or non-ASCII
// byte at or after i, or len(data).
//
//go:noescape
func Plain(data []byte, i int) int

// ValidUTF8 reports whether data is valid UTF-8.
//
//go:noescape
func ValidUTF8(data []byte) bool

// CopyPlain copies src to dst, which has space for it, and reports whether it is
// all ASCII that no option escapes. If not, it may have copied only a part. It
// takes up to MaxPlain bytes, and has far less to set up than Escape.
//
//go:noescape
func CopyPlain(dst *byte, src string) bool

// Escape copies src to dst, escaping ASCII as encoding/json does, and may
// write anywhere in dst. It gives up at a block with invalid UTF-8, U+2028 or
// U+2029, or when dst is nearly full; next may then be inside a character.
//
//go:noescape
func Escape(dst []byte, src string, html bool) (next, written int, done bool)

// Unescape copies src[i:], part of a well-formed string's body, to dst and
// decodes its escapes. It may write anywhere in dst. It gives up at an escape too
// near the end of src to be sure of, or when less than UnescapeRoom of dst is
// left. nonASCII is true if it copied such bytes, which it does not check.
//
//go:noescape
func Unescape(dst, src []byte, i int) (next, written int, nonASCII bool)

// IsCompact reports whether the valid JSON in data has no space between tokens,
// neither U+2028 nor U+2029, and if html is set no <, > or &. It also says
// no if one of the last two bytes is 0xE2.
//
//go:noescape
func IsCompact(data []byte, html bool) bool

// EncodeBase64 encodes as many whole groups of src as suits it and fits in dst.
// Like DecodeBase64, it takes input of any length up to Window.
//
//go:noescape
func EncodeBase64(dst, src []byte) (read int)

// DecodeBase64 decodes whole groups up to some way before the first byte that is
// not in the alphabet. It may write anywhere in dst.
//
//go:noescape
func DecodeBase64(dst, src []byte) (read int)
