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
// It is a radix sort of words that hold some bytes of a name above its index. With
// up to 256 names, "timestamp" at index 3 gives the word "timesta\x03". Names whose
// words tie are then sorted by their next bytes. Maps iterate in random order, which
// no branch predictor can follow, so the words are moved without branches.
func sortByName(order, spare []uint64, names []string) {
	indexBytes := (bits.Len(uint(len(names))) + 7) / 8
	s := nameSorter{names, spare, 1<<(8*indexBytes&63) - 1, 8 - indexBytes}
	s.sortFrom(order, 0)
}

type nameSorter struct {
	names     []string
	spare     []uint64
	indexMask uint64 // the bits of a word that hold the index
	nameBytes int    // the number of its bytes that hold the name
}

const (
	maxSortedPrefix = 32 // how far names are sorted by words, which bounds the recursion
	maxRanked       = 12 // the most words that are placed by counting the smaller ones
)

// sortFrom sorts the indexes of names that agree before offset.
func (s *nameSorter) sortFrom(order []uint64, offset int) {
	names, mask := s.names, s.indexMask
	switch {
	case len(order) == 2:
		if names[order[0]] > names[order[1]] {
			order[0], order[1] = order[1], order[0]
		}
	case offset > maxSortedPrefix:
		slices.SortFunc(order, func(i, j uint64) int { return strings.Compare(names[i], names[j]) })
	default:
		words := s.spare[:len(order)]
		for k, i := range order {
			if k%fetchedEntries == 0 && len(names) >= minUncached {
				fetchNames(names, order[k:min(k+fetchedEntries, len(order))])
			}
			words[k] = wordAt(names[i], offset)&^mask | i
		}
		s.sortWords(order, words)
		for k := 0; k < len(order); {
			first, start := order[k], k
			order[k] = first & mask
			for k++; k < len(order) && order[k]^first <= mask; k++ { // a run of words that tie
				order[k] &= mask
			}
			if k-start > 1 {
				s.sortFrom(order[start:k], offset+s.nameBytes)
			}
		}
	}
}

// sortWords puts the words of src into dst in the order of their names' bytes, and overwrites src.
func (s *nameSorter) sortWords(dst, src []uint64) {
	if len(src) > maxRanked {
		s.distribute(dst, src)
		return
	}
	for _, w := range src {
		var rank uint64
		for _, other := range src {
			_, less := bits.Sub64(other, w, 0)
			rank, _ = bits.Add64(rank, 0, less)
		}
		dst[rank] = w
	}
}

// distribute is sortWords for many words. It groups them by the first byte in
// which they differ, and sorts each group.
func (s *nameSorter) distribute(dst, src []uint64) {
	inAll, inAny := ^uint64(0), uint64(0)
	for _, w := range src {
		inAll, inAny = inAll&w, inAny|w
	}
	if inAll^inAny <= s.indexMask { // they all tie
		copy(dst, src)
		return
	}
	shift := (bits.Len64(inAll^inAny) - 1) & 56
	var places [256]int // for each byte: the size of its group, then its start, and at last its end
	for _, w := range src {
		places[byte(w>>shift)]++
	}
	used, start := places[byte(inAll>>shift):int(byte(inAny>>shift))+1], 0
	for i, size := range used {
		used[i], start = start, start+size
	}
	for _, w := range src {
		place := &places[byte(w>>shift)]
		dst[*place] = w
		*place++
	}
	copy(src, dst)
	start = 0
	for _, end := range used {
		if end-start > 1 {
			s.sortWords(dst[start:end], src[start:end])
		}
		start = end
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
