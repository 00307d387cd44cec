package encode

import "slices"

// anyEntries writes the entries of m into an open object.
func (s *State) anyEntries(b []byte, m map[string]any) []byte {
	if len(m) == 0 {
		return b
	}
	var set *shapeSet
	if len(m) <= maxShapeKeys && isOpening(b) {
		set = s.shapesFor(s.site, len(m))
		if out, ok := s.shapedAny(b, set, m); ok {
			return out
		}
	}
	return s.unshapedAny(b, set, m)
}

// shapedAny writes the entries of m into an object that has just been opened, if it has a known shape.
func (s *State) shapedAny(b []byte, set *shapeSet, m map[string]any) (_ []byte, ok bool) {
	var few [8]any
	values, base := few[:min(len(m), len(few))], len(s.values)
	if len(m) > len(few) {
		s.values = append(s.values, make([]any, len(m))...)
		values = s.values[base:]
	}
	keys, site := match(set, s.style, m, values), s.site
	for i := range keys {
		key := &keys[i]
		if !s.indented && len(key.text) <= len(key.head) && cap(b)-len(b) >= itemSpace {
			comma := min(i, 1)
			endOf(b).putByte(',').plus(comma-1).putKey(&key.head, 0)
			b = b[:len(b)+comma+len(key.text)]
		} else {
			b = s.quotedKey(b, key.text)
		}
		s.site = key.site
		b = s.any(b, values[i])
	}
	s.site = site
	if len(values) > len(few) {
		clear(s.values[base:])
		s.values = s.values[:base]
	}
	return b, keys != nil
}

// unshapedAny writes the entries of m. set, if not nil, had no shape for them.
func (s *State) unshapedAny(b []byte, set *shapeSet, m map[string]any) []byte {
	s.site++
	if set = set.missed(); set == nil && s.unordered(len(m)) {
		for name, value := range m {
			b = s.any(s.key(b, name), value)
		}
	} else {
		base := len(s.entries)
		s.entries = slices.Grow(s.entries, len(m))
		for name, value := range m {
			s.entries = append(s.entries, entry{name, value})
		}
		order := s.sort(base)
		set.learn(s.entries[base:], order, s.style)
		for k, i := range order {
			s.readAhead(base, order, k)
			e := &s.entries[base+int(i)]
			b = s.any(s.key(b, e.name), e.value)
		}
		s.pop(base)
	}
	s.site--
	return b
}
