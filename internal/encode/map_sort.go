package encode

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// sortByName puts order, which holds indexes of names, in the order of those names.
// spare is working memory of at least the same length.
//
// It sorts words that hold some bytes of a name above its index. With up to 256
// names, "timestamp" at index 3 gives the word "timesta\x03". Names whose words tie
// are then sorted by their next bytes. Maps iterate in random order, which no branch
// predictor can follow, so the words are compared without branches.
func sortByName(order, spare []uint64, names []string) {
	sortFrom(order, spare, names, 0, (bits.Len(uint(len(names)))+7)/8)
}

// maxSortedPrefix is how far names are compared a word at a time.
const maxSortedPrefix = 32

// sortFrom is sortByName for names that agree before offset. An index takes indexBytes of a word.
func sortFrom(order, spare []uint64, names []string, offset, indexBytes int) {
	if len(order) == 2 {
		if names[order[0]] > names[order[1]] {
			order[0], order[1] = order[1], order[0]
		}
		return
	}
	if offset > maxSortedPrefix {
		slices.SortFunc(order, func(i, j uint64) int { return strings.Compare(names[i], names[j]) })
		return
	}

	indexMask := uint64(1)<<(8*indexBytes&63) - 1
	spare = spare[:len(order)]
	for k, i := range order {
		spare[k] = wordAt(names[i], offset)&^indexMask | i
	}
	sortInto(order, spare)

	for k := 0; k < len(order); {
		first, start := order[k], k
		order[k] = first & indexMask
		for k++; k < len(order) && order[k]^first <= indexMask; k++ { // a run of words that tie
			order[k] &= indexMask
		}
		if k-start > 1 {
			sortFrom(order[start:k], spare, names, offset+8-indexBytes, indexBytes)
		}
	}
}

// wordAt returns eight bytes of name from offset on, big-endian and padded with zeros.
func wordAt(name string, offset int) uint64 {
	b := viewBytes(name)
	switch n := len(b) - offset; {
	case n <= 0:
		return 0
	case len(b) >= 8:
		at := min(offset, len(b)-8)
		return binary.BigEndian.Uint64(b[at:]) << (8 * (offset - at) & 63)
	case n >= 4:
		return uint64(binary.BigEndian.Uint32(b[offset:]))<<32 | uint64(binary.BigEndian.Uint32(b[len(b)-4:]))<<((64-8*n)&63)
	default:
		b = b[offset:]
		return uint64(b[0])<<56 | uint64(b[n/2])<<((56-8*(n/2))&63) | uint64(b[n-1])<<((64-8*n)&63)
	}
}

// maxRanked is the most words that are placed by counting, for each, the smaller ones.
const maxRanked = 12

// sortInto puts the distinct words of src into dst in order, and overwrites src. It is a merge sort.
func sortInto(dst, src []uint64) {
	if len(src) <= maxRanked {
		for _, w := range src {
			var rank uint64
			for _, other := range src {
				_, less := bits.Sub64(other, w, 0)
				rank, _ = bits.Add64(rank, 0, less)
			}
			dst[rank] = w
		}
		return
	}
	half := len(src) / 2
	sortInto(dst[:half], src[:half])
	sortInto(dst[half:], src[half:])
	copy(src, dst)

	// Merging from both ends at once needs no test for a half that runs out.
	left, right, leftEnd, rightEnd := 0, half, half-1, len(src)-1
	for k := range half {
		_, fromRight := bits.Sub64(src[right], src[left], 0)
		dst[k] = min(src[left], src[right])
		left, right = left+1-int(fromRight), right+int(fromRight)

		_, fromLeft := bits.Sub64(src[rightEnd], src[leftEnd], 0)
		dst[len(src)-1-k] = max(src[leftEnd], src[rightEnd])
		leftEnd, rightEnd = leftEnd-int(fromLeft), rightEnd-1+int(fromLeft)
	}
	if len(src)%2 == 1 {
		if left > leftEnd {
			left = right
		}
		dst[half] = src[left]
	}
}
