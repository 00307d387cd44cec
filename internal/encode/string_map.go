package encode

import (
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// fewStrings is the size up to which a map of strings is sorted on the stack.
const fewStrings = maxRanked

// stringEntries is typedEntries for headers and labels, the commonest maps of all.
func (s *State) stringEntries(b []byte, n *plan.EncodePlan, m map[string]string) []byte {
	if len(m) > fewStrings {
		return typedEntries(s, b, n, m)
	}
	var names, values [fewStrings]string
	set := s.shapesFor(uint32(uintptr(unsafe.Pointer(n))), len(m))
	if keys := match(set, s.escapeHTML, m, values[:len(m)]); keys != nil {
		for i := range keys {
			b = s.text(s.shapeKey(b, &keys[i], i), values[i])
		}
		return b
	}
	if set.isDue() {
		return typedEntries(s, b, n, m)
	}
	set.missed()

	// The first seven bytes of the names nearly always settle their order.
	var words, order [fewStrings]uint64
	count := 0
	for name, value := range m {
		names[count], values[count], words[count] = name, value, wordAt(name, 0)&^0xff|uint64(count)
		count++
	}
	sortInto(order[:count], words[:count])
	for i := 1; i < count; i++ {
		for j := i; j > 0 && order[j]^order[j-1] <= 0xff && names[uint8(order[j])] < names[uint8(order[j-1])]; j-- {
			order[j], order[j-1] = order[j-1], order[j]
		}
	}
	for _, word := range order[:count] {
		b = s.text(s.key(b, names[uint8(word)]), values[uint8(word)])
	}
	return b
}
