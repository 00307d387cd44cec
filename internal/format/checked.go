package format

import (
	"encoding/binary"

	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
)

// MaxChecked is the length of the longest text that PutChecked takes. From about
// there on the kernels are faster.
const MaxChecked = 127

// A CheckedText has space for a word at any index that fits in a byte, which spares
// PutChecked its bounds checks.
type CheckedText = [256 + 8]byte

// PutChecked copies a short value, checks and compacts it in one pass, and returns
// its length. It declines with 0 if src is malformed, and also if some option might
// change or reject it: if a string has an escape, or a byte that is not ASCII or
// that HTML would escape, or if there is a key and keys is false.
func PutChecked(dst *CheckedText, src []byte, keys bool) int {
	if len(src) > MaxChecked {
		return 0
	}
	var (
		end   = uint8(copy(dst[:], src))
		i     uint8
		open  = uint64(1) // after this 1, a bit for each open bracket: 1 for a brace
		isKey bool        // a key is due, or has just been read
	)
	dst[end] = 0 // is in no token, and so ends every loop

item:
	switch c := dst[i]; {
	case c == '"':
		marks := uint64(0)
		for i -= 8 - 1; marks == 0; {
			i += 8
			marks = simd.MayEscape(binary.LittleEndian.Uint64(dst[i:])) & simd.Marks
		}
		i += uint8(simd.First(marks))
		if dst[i] != '"' {
			return 0
		}
		i++
	case c|0x20 == '{' && !isKey && open < 1<<63: // valid text this short is never deeper
		i, open, isKey = i+1, open<<1|uint64(c>>5&1), c == '{'
		goto item
	case c|0x20 == '}' && i > 0 && dst[i-1] == c-2: // right after its opening bracket
		isKey = false
	case scan.IsSpace(c):
		end = deleteByte(dst, i, end)
		goto item
	case isKey:
		return 0
	case string(dst[i:int(i)+4]) == "true" || string(dst[i:int(i)+4]) == "null":
		i += 4
	case string(dst[i:int(i)+5]) == "false":
		i += 5
	default:
		start := i
		for dst[i]-'0' <= 9 {
			i++
		}
		if i == start || c == '0' || dst[i] == '.' || dst[i]|0x20 == 'e' { // more than a plain integer
			next := scan.Number(dst[:], int(start))
			if next < 0 {
				return 0
			}
			i = uint8(next)
		}
	}

	for {
		switch c := dst[i]; {
		case c == ':' && isKey && keys:
			i, isKey = i+1, false
			goto item
		case c == ',' && !isKey && open > 1:
			i, isKey = i+1, open&1 != 0
			goto item
		case c == ']'|byte(open&1)<<5 && !isKey && open > 1:
			i, open = i+1, open>>1
		case i == end && open == 1:
			return int(end)
		case scan.IsSpace(c):
			end = deleteByte(dst, i, end)
		default:
			return 0
		}
	}
}

// deleteByte deletes the byte at i from the text before end, and returns the new end.
func deleteByte(text *CheckedText, i, end uint8) uint8 {
	for ; i < end; i += 8 {
		*(*[8]byte)(text[i:]) = [8]byte(text[i+1:])
	}
	return end - 1
}
