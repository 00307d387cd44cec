package quote

import (
	"encoding/base64"
	"slices"

	"github.com/saker-go/json/internal/simd"
)

// minBase64 is the length from which a kernel has a step to take.
const minBase64 = 32

// AppendBase64 is base64.StdEncoding.AppendEncode for at most simd.Window bytes.
func AppendBase64(dst, src []byte) []byte {
	if simd.Enabled() && len(src) >= minBase64 {
		dst = slices.Grow(dst, base64.StdEncoding.EncodedLen(len(src)))
		read := simd.EncodeBase64(dst[len(dst):cap(dst)], src)
		dst, src = dst[:len(dst)+read/3*4], src[read:]
	}
	return base64.StdEncoding.AppendEncode(dst, src)
}

// DecodeBase64 is base64.StdEncoding.Decode, but may write anywhere in dst.
func DecodeBase64(dst, src []byte) (int, error) {
	done := 0
	for simd.Enabled() && len(src)-done >= minBase64 {
		read := simd.DecodeBase64(dst[done/4*3:], src[done:][:min(len(src)-done, simd.Window)])
		done += read
		if read < simd.Window {
			break
		}
		simd.Yield()
	}
	n, err := base64.StdEncoding.Decode(dst[done/4*3:], src[done:])
	if offset, ok := err.(base64.CorruptInputError); ok {
		err = offset + base64.CorruptInputError(done)
	}
	return done/4*3 + n, err
}
