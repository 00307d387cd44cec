package encode

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// sort pushes onto s.order, and returns, the indexes from base of the entries
// in the order of their names.
//
// It sorts words that hold some bytes of a name above the entry's index. Maps
// iterate in random order, so the comparisons are made without branches.
func (s *State) sort(base int) []uint64 {
	entries := s.entries[base:]
	start, n := len(s.order), len(entries)
	s.order = slices.Grow(s.order, 2*n)[:start+n]
	order, spare := s.order[start:], s.order[start+n:start+2*n]
	if n <= maxCompared {
		var ranks [maxCompared]uint8
		for i := range entries {
			for j := range i {
				var less uint8
				if entries[i].name < entries[j].name {
					less = 1
				}
				ranks[i], ranks[j] = ranks[i]+1-less, ranks[j]+less
			}
		}
		for i := range order {
			order[ranks[i]] = uint64(i)
		}
		return order
	}
	for i := range order {
		order[i] = uint64(i)
	}
	indexBytes := (bits.Len(uint(n)) + 7) / 8
	s.sortFrom(order, spare, entries, 0, indexBytes)
	return order
}

// maxCompared is the most names for which comparing all pairs is quicker than making words.
const maxCompared = 4

// maxSortedPrefix is how far names are compared a word at a time.
const maxSortedPrefix = 32

// sortFrom orders the indexes of entries whose names agree before offset.
func (s *State) sortFrom(order, spare []uint64, entries []entry, offset, indexBytes int) {
	switch {
	case len(order) < 2:
		return
	case len(order) == 2 && offset > 0:
		if entries[order[0]].name > entries[order[1]].name {
			order[0], order[1] = order[1], order[0]
		}
		return
	case offset > maxSortedPrefix:
		slices.SortFunc(order, func(i, j uint64) int { return strings.Compare(entries[i].name, entries[j].name) })
		return
	}

	index := uint64(1)<<(8*indexBytes&63) - 1
	spare = spare[:len(order)]
	for k, i := range order {
		spare[k] = wordAt(entries[i].name, offset)&^index | i
	}
	sortInto(order, spare)

	for k, touched := 0, 0; k < len(order); {
		if len(order) >= minTouched && k >= touched {
			touched = min(k+touchBatch, len(order))
			for _, word := range order[k:touched] {
				s.touchName(&entries[word&index])
			}
		}
		first, start := order[k], k
		order[k] = first & index
		for k++; k < len(order) && order[k]^first <= index; k++ {
			order[k] &= index
		}
		if k-start > 1 {
			s.sortFrom(order[start:k], spare, entries, offset+8-indexBytes, indexBytes)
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

// maxRanked is the most words that are sorted by counting the smaller ones.
const maxRanked = 12

// sortInto puts the distinct words of src into dst in order, and spoils src.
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

// The entries of a map too large for the cache lie all over memory. Touching a
// batch of them in a tight loop lets the processor wait for all at once.
const (
	minTouched = 8 << 10
	touchBatch = 64
)

// readAhead is called before the entry order[k] is written.
func (s *State) readAhead(base int, order []uint64, k int) {
	if len(order) >= minTouched && k%touchBatch == 0 {
		s.touch(s.entries[base:], order[k:])
	}
}

func (s *State) touch(entries []entry, order []uint64) {
	for _, i := range order[:min(len(order), touchBatch)] {
		e := &entries[i]
		s.touchName(e)
		switch v := e.value.(type) {
		case float64:
			s.touched += byte(math.Float64bits(v))
		case string:
			s.touched += byte(len(v))
		}
	}
}

func (s *State) touchName(e *entry) {
	if e.name != "" {
		s.touched += e.name[0]
	}
}
