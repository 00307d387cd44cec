package query

// A pass is one reading of Paths from a document.
//
// Its methods return a position, which is negative if the input is malformed or
// the caller has stopped. Without the argument needEnd, nothing later in the
// document is wanted, so they return early and the position means nothing.
type pass struct {
	data     []byte
	finished set // the paths that have had all their answers
	stopped  bool
}

// A receiver is passed down beside the pass, not inside it, which keeps the
// caller's loop body from escaping to the heap.
type receiver = func(int, Value) bool

// answer yields v for some of b's paths.
func (r *pass) answer(b *branch, paths []int, v *Value, yield receiver) bool {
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

// refuse answers all the paths of b, whose step failed in the value at data[i].
func (r *pass) refuse(b *branch, i int, yield receiver) bool {
	v := Value{place: b.place}
	if !b.step.fits(r.data[i]) {
		v.fail(misfit, r.data, i)
	}
	return r.answer(b, b.ends, &v, yield) && r.answer(b, b.through, &v, yield)
}

// visit answers the paths of b, which leads to the value at data[i], and returns
// that value's end.
func (r *pass) visit(b *branch, i int, closer byte, needEnd bool, yield receiver) int {
	if len(b.ends) == 0 {
		return r.enter(b, i, needEnd, yield)
	}
	v := Value{place: b.place}
	end := v.check(r.data, i, closer)
	if end < 0 || !r.answer(b, b.ends, &v, yield) || len(b.through) > 0 && r.enter(b, i, false, yield) < 0 {
		return -1
	}
	return end
}

// enter is visit for the paths that go further than b.
func (r *pass) enter(b *branch, i int, needEnd bool, yield receiver) (end int) {
	var seen set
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
	if b.each != nil && r.data[i] != '[' && !r.refuse(b.each, i, yield) {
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
		if !seen.has(child.ordinal) && !r.refuse(child, i, yield) {
			return -1
		}
	}
	return end
}

// object visits the children of b among the members from i on.
func (r *pass) object(b *branch, i int, seen *set, needEnd bool, yield receiver) int {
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
			if i = r.visit(child, it.value, '}', needEnd || left > 0, yield); i < 0 {
				return -1
			}
		}
		if !visited {
			if i = skipValue(r.data, it.value); i < 0 {
				return -1
			}
		}
	}
	return r.leave(i, '}', needEnd)
}

func (b *branch) unseenKey(seen *set) string {
	for _, child := range b.children {
		if child.step.isKey() && !seen.has(child.ordinal) {
			return child.step.key
		}
	}
	return ""
}

// array visits the children of b among the elements from i on.
func (r *pass) array(b *branch, i int, seen *set, needEnd bool, yield receiver) int {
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
			if i = r.visit(child, it.value, ']', needEnd || len(wanted) > 0, yield); i < 0 {
				return -1
			}
		}
		if b.each != nil {
			if i = r.visit(b.each, it.value, ']', true, yield); i < 0 {
				return -1
			}
			index++
		}
	}
	return r.leave(i, ']', needEnd)
}

// leave passes over the rest of a container, if its end is needed.
func (r *pass) leave(i int, closer byte, needEnd bool) int {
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
