package query

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/saker-go/json/internal/scan"
)

// This file has the evaluator's ways of getting around in the text. They pay for
// what they pass over, and return -1 if they find nothing or the query has failed.
//
// The kernels pass over all that lies below the level that they search. Doing so
// from every level of deeply nested text would be quadratic, so there the
// evaluator goes item by item, and looks the ends of containers up in e.deep.

// Text counts as deep inside maxSearches containers that each took more than longSearch steps.
const (
	maxSearches = 5
	longSearch  = 32
)

// nextBracket is scan.SkipToBracket for valid text. About half of all brackets follow
// another with at most a comma between them, and need no kernel.
func nextBracket(data []byte, i int) (pos, commas int) {
	i = scan.Space(data, i)
	if data[i] == ',' {
		i, commas = scan.Space(data, i+1), 1
	}
	if c := data[i] | 0x20; c == '{' || c == '}' { // or the square ones
		return i, commas
	}
	pos, more := scan.SkipToBracket(data, i)
	return pos, commas + more
}

// longContainers lists the valid container at data[i], and those inside it that
// take more than a step to pass over.
func longContainers(data []byte, i int) (list []extent) {
	var open []int // indexes into list
	for ; ; i, _ = nextBracket(data, i+1) {
		if isOpener(data[i]) {
			open, list = append(open, len(list)), append(list, extent{start: i})
			continue
		}
		n := open[len(open)-1]
		list[n].end, open = i+1, open[:len(open)-1]
		if len(open) == 0 {
			return list
		}
		if i-list[n].start < bytesPerStep {
			list = list[:n]
		}
	}
}

// keyBefore returns the key of the member whose value is at i in valid text. Every
// quote inside a key follows a backslash, and its opening quote does not.
func keyBefore(data []byte, i int) string {
	closing := bytes.LastIndexByte(data[:i], '"')
	opening := bytes.LastIndexByte(data[:closing], '"')
	for data[opening-1] == '\\' {
		opening = bytes.LastIndexByte(data[:opening], '"')
	}
	return asString(stringText(data[opening : closing+1]))
}

func (e *evaluator) isDeep(i int) bool { return len(e.deep) > 0 && e.deep[0].holds(i) }

// skip returns the end of the value at i. It also pays for the text from an earlier position.
func (e *evaluator) skip(from, i int) (end int) {
	n, listed := 0, false
	if e.isDeep(i) && isOpener(e.data[i]) {
		n, listed = slices.BinarySearchFunc(e.deep, i, func(x extent, i int) int { return cmp.Compare(x.start, i) })
	}
	paid := i
	switch {
	case listed:
		end = e.deep[n].end
	case i == e.lastRead.start && e.lastRead.end > 0:
		end = e.lastRead.end
	default:
		end = skipValue(e.data, i)
		if end < 0 {
			e.stop(nil)
			return -1
		}
		paid = end
	}
	if !e.passed(from, paid) {
		return -1
	}
	return end
}

// ended reports whether the query goes on after a search from some position that
// has found no item.
func (e *evaluator) ended(from int, it item, o outcome) bool {
	if o != missing {
		return e.stop(nil)
	}
	return e.passed(from, it.start)
}

// arrived returns the position of the value that a search has found, if it has.
func (e *evaluator) arrived(from int, it item, o outcome) int {
	if o != found {
		e.ended(from, it, o)
		return -1
	}
	if !e.passed(from, it.value) {
		return -1
	}
	return it.value
}

// member finds the first member with a key in the object at i.
func (e *evaluator) member(i int, key string) int {
	if !e.isDeep(i) {
		it, o := findMember(e.data, i+1, key)
		return e.arrived(i, it, o)
	}
	for end := i + 1; end >= 0; {
		it, name, o := nextMember(e.data, end)
		if o != found || name == key {
			return e.arrived(end, it, o)
		}
		end = e.skip(end, it.value)
	}
	return -1
}

// element finds the element that comes n after the one that starts at or after i.
func (e *evaluator) element(i, n int) int {
	if !e.isDeep(i) {
		it, o := findElement(e.data, i, n)
		return e.arrived(i, it, o)
	}
	it, o := findElement(e.data, i, 0)
	for ; n > 0 && o == found; n-- {
		i = e.skip(i, it.value)
		if i < 0 {
			return -1
		}
		it, o = nextElement(e.data, i, ']')
	}
	return e.arrived(i, it, o)
}

// length counts the items of the container at i. After a failure it returns 0.
func (e *evaluator) length(i int) (count int) {
	closer := e.data[i] + toCloser
	if !e.isDeep(i) {
		pos, commas := scan.SkipToClose(e.data, i+1)
		if it, o := closedAt(e.data, pos, closer); !e.ended(i, it, o) || scan.Space(e.data, i+1) == pos {
			return 0
		}
		return commas + 1
	}
	for end := i + 1; end >= 0; count++ {
		it, _, o := nextItem(e.data, end, e.data[i])
		if o != found {
			e.ended(end, it, o)
			return count
		}
		end = e.skip(end, it.value)
	}
	return 0
}
