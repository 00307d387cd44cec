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

// AppendBase64 is base64.StdEncoding.AppendEncode for at most simd.Window bytes. It may
// write to the four bytes after its result.
func AppendBase64(dst, src []byte) []byte {
	at, read := len(dst), 0
	end := at + int(uint(len(src)+2)/3*4)
	dst = slices.Grow(dst, end+4-at)[:end+4]
	if simd.Enabled() && len(src) >= minBase64 {
		read = simd.EncodeBase64(dst[at:], src)
		at += read / 3 * 4
	}
	for ; read < len(src); read, at = read+6, at+8 {
		var bits uint64 // the next six bytes at the top, or zeros for those that src lacks
		if last := len(src) - 8; last >= 0 {
			from := min(read, last)
			bits = binary.BigEndian.Uint64(src[from:from+8]) << (8 * (read - from) & 63)
		} else {
			for k, b := range src[read:] {
				bits |= uint64(b) << ((56 - 8*k) & 63)
			}
		}
		binary.LittleEndian.PutUint64(dst[at:at+8], pairAt(bits, 52)|pairAt(bits, 40)<<16|pairAt(bits, 28)<<32|pairAt(bits, 16)<<48)
	}
	switch uint(len(src)) % 3 {
	case 1:
		dst[end-2], dst[end-1] = '=', '='
	case 2:
		dst[end-1] = '='
	}
	return dst[:end]
}

// pairAt returns the two characters for the 12 bits from the given one up.
func pairAt(bits uint64, shift int) uint64 { return uint64(base64Pairs[bits>>shift&0xFFF]) }

// base64Pairs holds the two characters for each value of 12 bits, the first in the low byte.
var base64Pairs [1 << 12]uint16

func init() {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for i := range base64Pairs {
		base64Pairs[i] = uint16(alphabet[i>>6]) | uint16(alphabet[i&63])<<8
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
