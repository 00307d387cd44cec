package quote

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"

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
	start := len(dst)
	dst = slices.Grow(dst, (len(src)+2)/3*4)[:start+(len(src)+2)/3*4]
	out := dst[start:]
	for ; len(src) > 8 && len(out) > 8; src, out = src[6:], out[8:] {
		bits := binary.BigEndian.Uint64(src)
		putGroup((*[4]byte)(out), uint32(bits>>40))
		putGroup((*[4]byte)(out[4:]), uint32(bits>>16))
	}
	for ; len(src) >= 3; src, out = src[3:], out[4:] {
		putGroup((*[4]byte)(out), uint32(src[0])<<16|uint32(src[1])<<8|uint32(src[2]))
	}
	switch len(src) {
	case 1:
		putGroup((*[4]byte)(out), uint32(src[0])<<16)
		out[2], out[3] = '=', '='
	case 2:
		putGroup((*[4]byte)(out), uint32(src[0])<<16|uint32(src[1])<<8)
		out[3] = '='
	}
	return dst
}

// putGroup writes the four characters for 24 bits, two at a time.
func putGroup(dst *[4]byte, bits uint32) {
	*(*[2]byte)(dst[:]), *(*[2]byte)(dst[2:]) = base64Pairs[bits>>12&0xFFF], base64Pairs[bits&0xFFF]
}

// base64Pairs holds the two characters for each value of 12 bits.
var base64Pairs [1 << 12][2]byte

func init() {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for i := range base64Pairs {
		base64Pairs[i] = [2]byte{alphabet[i>>6], alphabet[i&63]}
	}
}

// sextets maps a byte to its value in base64, or to -1.
var sextets = func() (values [256]int8) {
	for c := range values {
		values[c] = int8(strings.IndexByte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", byte(c)))
	}
	return values
}()

// decodeGroups decodes groups of four characters for as long as they are well formed.
// Only the last of src may have padding.
func decodeGroups(dst, src []byte) (read, written int) {
	for ; len(src) >= 4 && len(dst) >= 3; src, dst = src[4:], dst[3:] {
		high, third, fourth := int32(sextets[src[0]])<<18|int32(sextets[src[1]])<<12, int32(sextets[src[2]])<<6, int32(sextets[src[3]])
		v := high | third | fourth
		if v >= 0 {
			dst[0], dst[1], dst[2] = byte(v>>16), byte(v>>8), byte(v)
			read += 4
			continue
		}
		switch {
		case len(src) > 4 || high < 0 || src[3] != '=':
		case src[2] == '=':
			dst[0] = byte(high >> 16)
			return read + 4, read/4*3 + 1
		case third >= 0:
			dst[0], dst[1] = byte(high>>16), byte((high|third)>>8)
			return read + 4, read/4*3 + 2
		}
		break
	}
	return read, read / 4 * 3
}

// DecodeBase64 is base64.StdEncoding.Decode, but may write anywhere in dst,
// which must have the DecodedLen of src.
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
	read, written := decodeGroups(dst[done/4*3:], src[done:])
	if done+read == len(src) {
		return done/4*3 + written, nil
	}
	done += read // at a line break or a mistake, which package base64 deals with
	n, err := base64.StdEncoding.Decode(dst[done/4*3:], src[done:])
	if offset, ok := err.(base64.CorruptInputError); ok {
		err = offset + base64.CorruptInputError(done)
	}
	return done/4*3 + n, err
}
