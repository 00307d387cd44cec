package query

// A pathsReader is one reading of Paths from a document.
//
// Its methods return a position, which is negative if the input is malformed or
// the caller has stopped. Without the argument needEnd, nothing later in the
// document is wanted, so they return early and the position means nothing.
type pathsReader struct {
	data     []byte
	finished bitSet // the paths that have had all their answers
	stopped  bool
}

// A yieldFunc is passed down beside the pass, not inside it, which keeps the
// caller's loop body from escaping to the heap.
type yieldFunc = func(int, Value) bool

// answer yields v for some of b's paths.
func (r *pathsReader) answer(b *trieNode, paths []int, v *Value, yield yieldFunc) bool {
	for _, id := range paths {
		if !b.repeated {
			r.finished.add(id)
		}
		if !yield(id, *v) {
			r.stopped = true
			return false
		}
	}
	return true
}

// answerFailure answers all the paths of b, whose step failed in the value at data[i].
func (r *pathsReader) answerFailure(b *trieNode, i int, yield yieldFunc) bool {
	v := Value{numberedStep: b.numberedStep}
	if !b.step.fits(r.data[i]) {
		v.fail(wrongKind, r.data, i)
	}
	return r.answer(b, b.ends, &v, yield) && r.answer(b, b.through, &v, yield)
}

// visit answers the paths of b, which leads to the value at data[i], and returns
// that value's end.
func (r *pathsReader) visit(b *trieNode, i int, closer byte, needEnd bool, yield yieldFunc) int {
	if len(b.ends) == 0 {
		return r.enter(b, i, needEnd, yield)
	}
	v := Value{numberedStep: b.numberedStep}
	end := v.check(r.data, i, closer)
	if end < 0 || !r.answer(b, b.ends, &v, yield) || len(b.through) > 0 && r.enter(b, i, false, yield) < 0 {
		return -1
	}
	return end
}

// enter is visit for the paths that go further than b.
func (r *pathsReader) enter(b *trieNode, i int, needEnd bool, yield yieldFunc) (end int) {
	var seen bitSet
	seen.reset(len(b.children))
	switch r.data[i] {
	case '{':
		end = r.object(b, i+1, &seen, needEnd, yield)
	case '[':
		end = r.array(b, i+1, &seen, needEnd, yield)
	default:
		end = skipValue(r.data, i)
	}
	if end < 0 {
		return -1
	}
	if b.each != nil && r.data[i] != '[' && !r.answerFailure(b.each, i, yield) {
		return -1
	}
	if b.each != nil && !b.repeated {
		for _, paths := range [...][]int{b.each.ends, b.each.through} {
			for _, id := range paths {
				r.finished.add(id)
			}
		}
	}
	for _, child := range b.children {
		if !seen.has(child.ordinal) && !r.answerFailure(child, i, yield) {
			return -1
		}
	}
	return end
}

// object visits the children of b among the members from i on.
func (r *pathsReader) object(b *trieNode, i int, seen *bitSet, needEnd bool, yield yieldFunc) int {
	for left := b.keyed; left > 0; {
		var it item
		var key string
		var o outcome
		if left == 1 { // a kernel can look for one key by itself
			key = b.unseenKey(seen)
			it, o = findMember(r.data, i, key)
		} else {
			it, key, o = nextMember(r.data, i)
		}
		if o != found {
			return closedEnd(it, o)
		}
		visited := false
		for child := *b.bucket(key); child != nil; child = child.nextInHash {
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

func (b *trieNode) unseenKey(seen *bitSet) string {
	for _, child := range b.children {
		if child.step.isKey() && !seen.has(child.ordinal) {
			return child.step.key
		}
	}
	return ""
}

// array visits the children of b among the elements from i on.
func (r *pathsReader) array(b *trieNode, i int, seen *bitSet, needEnd bool, yield yieldFunc) int {
	wanted := b.indexed
	for index := 0; b.each != nil || len(wanted) > 0; {
		var it item
		var o outcome
		if b.each != nil {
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
		if b.each != nil {
			i = r.visit(b.each, it.value, ']', true, yield)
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
