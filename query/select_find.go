package query

import (
	"bytes"

	"github.com/saker-go/json/internal/scan"
)

// This file has the evaluator's searches in the text. Each charges for the text that it
// passes over. Those that return a position return -1 if they find nothing or the query
// has failed.
//
// A search normally uses the skipping kernels of package scan, which read everything that
// is nested in the container searched. For $..b on {"a":{"a":{"a":...}}} that would read
// the innermost text once for every level. So when descend finds that text is "deep", it
// lists the ends of its containers in e.deep. Searches in there go item by item, and
// jump over each container by that list.

// Text is deep if maxSearches containers around it each took more than longSearch steps to search.
const (
	maxSearches = 5
	longSearch  = 32
)

// keyBefore returns the key of the member whose value is at i in valid text. It searches
// backwards for the key's opening quote, which is the first that does not follow a backslash.
func keyBefore(data []byte, i int) string {
	closing := bytes.LastIndexByte(data[:i], '"')
	opening := bytes.LastIndexByte(data[:closing], '"')
	for data[opening-1] == '\\' {
		opening = bytes.LastIndexByte(data[:opening], '"')
	}
	return asString(stringText(data[opening : closing+1]))
}

func (e *evaluator) isDeep(i int) bool { return e.deep.Covers(i) }

// skip returns the end of the value at i.
func (e *evaluator) skip(i int) int {
	if e.isDeep(i) && scan.IsOpener(e.data[i]) {
		if length := e.deep.Length(i); length > 0 {
			return i + length
		}
	}
	if i == e.lastRead.start && e.lastRead.end > 0 {
		return e.lastRead.end
	}
	end := skipValue(e.data, i)
	if end < 0 {
		e.stop(nil)
		return -1
	}
	// skipValue may have read the white space after the value too.
	if !e.spend(int64(scan.Space(e.data, end)-i) / bytesPerStep) {
		return -1
	}
	return end
}

// ended handles a search that started at from and found no item. If it reached the
// container's closing bracket, ended charges for it. Otherwise the text is malformed.
func (e *evaluator) ended(from int, it item, o outcome) bool {
	if o != missing {
		return e.stop(nil)
	}
	return e.passed(from, it.start)
}

// valueFound charges for a search that started at from, and returns the position of the
// value that it found, or -1.
func (e *evaluator) valueFound(from int, it item, o outcome) int {
	if o != found {
		e.ended(from, it, o)
		return -1
	}
	if !e.passed(from, it.value) {
		return -1
	}
	return it.value
}

// member returns the position of the value of the first member with the given key, in
// the object at i.
func (e *evaluator) member(i int, key string) int {
	if !e.isDeep(i) {
		e.spend(int64(len(key)) / bytesPerStep) // findMember checks the key's UTF-8
		it, o := findMember(e.data, i+1, key)
		return e.valueFound(i, it, o)
	}
	for end := i + 1; end >= 0; {
		it, name, o := nextMember(e.data, end)
		value := e.valueFound(end, it, o)
		if value < 0 || name == key {
			return value
		}
		end = e.skip(value)
	}
	return -1
}

// element returns the position of the element that comes n places after the one that
// starts at or after i.
func (e *evaluator) element(i, n int) int {
	if !e.isDeep(i) {
		it, o := findElement(e.data, i, n)
		return e.valueFound(i, it, o)
	}
	it, o := findElement(e.data, i, 0)
	value := e.valueFound(i, it, o)
	for ; n > 0 && value >= 0; n-- {
		end := e.skip(value)
		if end < 0 {
			return -1
		}
		it, o = nextElement(e.data, end, ']')
		value = e.valueFound(end, it, o)
	}
	return value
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
		if e.valueFound(end, it, o) < 0 {
			return count
		}
		end = e.skip(it.value)
	}
	return 0
}
