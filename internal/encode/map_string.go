package encode

import "github.com/saker-go/json/internal/plan"

// fewStrings is the size up to which a map of strings is sorted on the stack.
const fewStrings = maxRanked

// stringEntries is typedEntries for headers and labels, the commonest maps of all.
func (s *State) stringEntries(b []byte, n *plan.EncodePlan, m map[string]string) []byte {
	if len(m) == 0 || len(m) > fewStrings || s.indented {
		return typedEntries(s, b, n, m, &s.mapValues.strings)
	}
	var values [fewStrings]string
	set := s.shapesFor(siteOf(n), len(m))
	if keys := match(set, s.style, m, values[:len(m)]); keys != nil {
		c := s.cursor(b)
		for i := range keys {
			c = s.putString(values[i], s.putShapeKey(&keys[i], c))
		}
		return s.bytes(c)
	}
	if set.isDue() {
		return typedEntries(s, b, n, m, &s.mapValues.strings)
	}
	set.missed()

	// The first seven bytes of the names nearly always settle their order.
	var names [fewStrings]string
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
