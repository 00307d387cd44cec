package query

// A pathsReader holds the state of one call of Paths.All. It walks the trie and the text together.
//
// Most of its methods return the end of the value that they were given, or a negative number
// if the input is malformed or the caller has stopped. If needEnd is false, nothing after
// that value is wanted. They then return as soon as its paths are answered, and only the
// sign of the result matters.
type pathsReader struct {
	data     []byte
	finished bitSet // the paths that have had all their answers
	stopped  bool
}

// A yieldFunc is the body of the caller's loop. It is passed as an argument, and not stored in
// the pathsReader, so that it does not escape to the heap.
type yieldFunc = func(int, Value) bool

// answer yields v for each of paths, which end at place or go through it.
func (r *pathsReader) answer(place *trieNode, paths []int, v *Value, yield yieldFunc) bool {
	for _, id := range paths {
		if !place.repeated {
			r.finished.add(id)
		}
		if !yield(id, *v) {
			r.stopped = true
			return false
		}
	}
	return true
}

// answerFailure yields an error for all the paths of place, whose step leads nowhere from
// the value at data[i].
func (r *pathsReader) answerFailure(place *trieNode, i int, yield yieldFunc) bool {
	v := Value{numberedStep: place.numberedStep}
	if !place.step.fits(r.data[i]) {
		v.fail(wrongKind, r.data, i)
	}
	return r.answer(place, place.ends, &v, yield) && r.answer(place, place.through, &v, yield)
}

// visit answers the paths of place, which is the value at data[i]. closer is the closing
// bracket of that value's container.
func (r *pathsReader) visit(place *trieNode, i int, closer byte, needEnd bool, yield yieldFunc) int {
	if len(place.ends) == 0 {
		return r.enter(place, i, needEnd, yield)
	}
	v := Value{numberedStep: place.numberedStep}
	end := v.check(r.data, i, closer)
	if end < 0 || !r.answer(place, place.ends, &v, yield) || len(place.through) > 0 && r.enter(place, i, false, yield) < 0 {
		return -1
	}
	return end
}

// enter answers the paths that go through place, which is the value at data[i].
func (r *pathsReader) enter(place *trieNode, i int, needEnd bool, yield yieldFunc) (end int) {
	var seen bitSet
	seen.reset(len(place.children))
	switch r.data[i] {
	case '{':
		end = r.object(place, i+1, &seen, needEnd, yield)
	case '[':
		end = r.array(place, i+1, &seen, needEnd, yield)
	default:
		end = skipValue(r.data, i)
	}
	if end < 0 {
		return -1
	}
	if place.each != nil && r.data[i] != '[' && !r.answerFailure(place.each, i, yield) {
		return -1
	}
	if place.each != nil && !place.repeated {
		for _, paths := range [...][]int{place.each.ends, place.each.through} {
			for _, id := range paths {
				r.finished.add(id)
			}
		}
	}
	for _, child := range place.children {
		if !seen.has(child.ordinal) && !r.answerFailure(child, i, yield) {
			return -1
		}
	}
	return end
}

// object visits the children of place that it finds among the members from i on, and adds
// their ordinals to seen.
func (r *pathsReader) object(place *trieNode, i int, seen *bitSet, needEnd bool, yield yieldFunc) int {
	for left := place.keyed; left > 0; {
		var it item
		var key string
		var o outcome
		if left == 1 { // searching for a single key is faster than reading each
			key = place.unseenKey(seen)
			it, o = findMember(r.data, i, key)
		} else {
			it, key, o = nextMember(r.data, i)
		}
		if o != found {
			return closedEnd(it, o)
		}
		visited := false
		for child := *place.bucket(key); child != nil; child = child.nextInHash {
			if child.step.key != key || seen.has(child.ordinal) {
				continue
			}
			seen.add(child.ordinal)
			left, visited = left-1, true
			i = r.visit(child, it.value, '}', needEnd || left > 0, yield)
			if i < 0 {
				return -1
			}
		}
		if !visited {
			i = skipValue(r.data, it.value)
			if i < 0 {
				return -1
			}
		}
	}
	return r.leave(i, '}', needEnd)
}

// unseenKey returns the key of the first child that is not in seen.
func (n *trieNode) unseenKey(seen *bitSet) string {
	for _, child := range n.children {
		if child.step.isKey() && !seen.has(child.ordinal) {
			return child.step.key
		}
	}
	return ""
}

// array is like object, for the elements from i on.
func (r *pathsReader) array(place *trieNode, i int, seen *bitSet, needEnd bool, yield yieldFunc) int {
	wanted := place.indexed
	for index := 0; place.each != nil || len(wanted) > 0; {
		var it item
		var o outcome
		if place.each != nil {
			it, o = nextElement(r.data, i, ']')
		} else {
			it, o = findElement(r.data, i, wanted[0].step.index-index)
			index = wanted[0].step.index
		}
		if o != found {
			return closedEnd(it, o)
		}
		for len(wanted) > 0 && wanted[0].step.index == index {
			child := wanted[0]
			wanted = wanted[1:]
			seen.add(child.ordinal)
			i = r.visit(child, it.value, ']', needEnd || len(wanted) > 0, yield)
			if i < 0 {
				return -1
			}
		}
		if place.each != nil {
			i = r.visit(place.each, it.value, ']', true, yield)
			if i < 0 {
				return -1
			}
			index++
		}
	}
	return r.leave(i, ']', needEnd)
}

// leave passes over the rest of a container, if its end is needed.
func (r *pathsReader) leave(i int, closer byte, needEnd bool) int {
	if !needEnd {
		return i
	}
	return closedEnd(findClose(r.data, i, closer))
}

// closedEnd returns the end of the container in which a search found nothing.
func closedEnd(it item, o outcome) int {
	if o != missing {
		return -1
	}
	return it.start + 1
}
