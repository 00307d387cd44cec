package query

import (
	"fmt"

	"github.com/saker-go/json/internal/jsonpath"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
)

// An evaluator runs one JSONPath query on one text, depth first, so that it holds
// no list of nodes between segments. A node is the position of its value.
//
// A method that returns a bool returns false to unwind, which means one of:
//   - failed is set: the text is malformed, or a limit is reached;
//   - the caller of All has left its loop;
//   - a query inside a filter has found all that the filter needs to know.
type evaluator struct {
	data      []byte
	root      int
	yield     func(*evaluator, Value) bool
	collected []Value      // for Select
	path      []pathEntry  // to the current node
	shortPath [6]pathEntry // the first home of path

	stepsLeft int64
	failed    bool
	err       error // why; nil for malformed text

	valid     extent           // text that has been validated as a whole
	lastRead  extent           // the value that was validated last, whose end is often needed next
	lastFlags scan.StringFlags // of that value, if it is a string
	deep      []extent         // the longer containers inside deeply nested text, by position

	filterCache
}

// An extent is the start and the end of a value.
type extent struct{ start, end int }

func (x extent) holds(i int) bool { return x.start <= i && i < x.end }

// A pathEntry is a step to the current node. Most are never part of a location that
// is asked for, so the work for that is put off.
type pathEntry struct {
	step     pathStep
	afterKey int           // if step lacks its key, the position of that member's value
	shared   *locationStep // set once a match at or below the step has needed it
}

// A tally stands in for the yield function while a query inside a filter runs.
type tally struct {
	count, enough int
	last          int  // the position of the latest node
	closer        byte // of that node's container
}

// The work of a query is counted in steps. A step is a visit to a value or an
// operator, or passing over bytesPerStep of text.
const (
	baseSteps    = 1 << 23
	stepsPerByte = 32
	bytesPerStep = 64
)

func (e *evaluator) stepLimit() int64 { return baseSteps + stepsPerByte*int64(len(e.data)) }

func (e *evaluator) run(q *jsonpath.Query, yield func(*evaluator, Value) bool) error {
	e.root, e.yield, e.stepsLeft = rootStart(e.data), yield, e.stepLimit()
	e.path = e.shortPath[:0]
	if e.root == len(e.data) || !isOpener(e.data[e.root]) && !Get(e.data).Exists() {
		e.stop(nil)
	} else {
		e.apply(q.Segments, e.root, nil)
	}
	switch {
	case e.err != nil:
		return &Error{Err: e.err}
	case e.failed:
		return numberedStep{}.explain(malformed, e.data)
	}
	return nil
}

// stop ends the query with err, or if that is nil because the text is malformed.
func (e *evaluator) stop(err error) bool {
	if !e.failed {
		e.failed, e.err = true, err
	}
	return false
}

func (e *evaluator) spend(steps int64) bool {
	e.stepsLeft -= steps
	return e.stepsLeft >= 0 || e.exhausted()
}

func (e *evaluator) exhausted() bool {
	return e.stop(fmt.Errorf("%w: the selector needs more than %d steps on this document", ErrLimit, e.stepLimit()))
}

// passed pays for one search over some text.
func (e *evaluator) passed(from, to int) bool { return e.spend(1 + int64(uint(to-from)/bytesPerStep)) }

// apply runs segments on the node at i. The results go to out, or if that is nil to the user.
func (e *evaluator) apply(segments []jsonpath.Segment, i int, out *tally) bool {
	switch {
	case len(segments) == 0:
		return e.emit(i, out)
	case !isOpener(e.data[i]): // it has no children, unless it is a comment before the real value
		return lex.ValueKind(e.data[i]) != lex.Invalid || e.stop(nil)
	case segments[0].Descendant:
		return e.descendants(segments, i, out)
	}
	return e.selectChildren(segments, i, out)
}

// closer returns the bracket that closes the container of the current node, at i.
func (e *evaluator) closer(i int) byte {
	switch {
	case i == e.root:
		return 0
	case e.path[len(e.path)-1].step.index == noIndex:
		return '}'
	}
	return ']'
}

func (e *evaluator) emit(i int, out *tally) bool {
	if out != nil {
		out.count, out.last, out.closer = out.count+1, i, e.closer(i)
		return out.count != out.enough
	}
	v := Value{outcome: found, text: e.read(i, e.closer(i))}
	v.depth = len(e.path)
	if v.depth > 0 {
		v.step = e.path[v.depth-1].step
	}
	v.flags = e.lastFlags
	return v.text != nil && e.yield(e, v)
}

// location returns that of the current node.
func (e *evaluator) location() Location {
	known := len(e.path)
	for known > 0 && e.path[known-1].shared == nil {
		known--
	}
	var last *locationStep
	if known > 0 {
		last = e.path[known-1].shared
	}
	for i := known; i < len(e.path); i++ {
		last = &locationStep{last, e.path[i].step}
		if value := e.path[i].afterKey; value > 0 {
			last.step.key = keyBefore(e.data, value)
			e.passed(value-len(last.step.key), value)
		}
		e.path[i].shared = last
	}
	return Location{last}
}

// applyBelow is apply for a child of the current node.
func (e *evaluator) applyBelow(step pathStep, segments []jsonpath.Segment, i int, out *tally) bool {
	e.path = append(e.path, pathEntry{step: step})
	more := e.apply(segments, i, out)
	e.path = e.path[:len(e.path)-1]
	return more
}

// selectChildren runs the selectors of the first segment on the container at i, and
// the other segments on what they select.
func (e *evaluator) selectChildren(segments []jsonpath.Segment, i int, out *tally) bool {
	rest := segments[1:]
	for n := range segments[0].Selectors {
		var more bool
		switch s := &segments[0].Selectors[n]; s.Kind {
		case jsonpath.Name, jsonpath.Index:
			child, step := e.child(s, i)
			more = !e.failed && (child < 0 || e.applyBelow(step, rest, child, out))
		case jsonpath.Wildcard, jsonpath.Filter:
			more = e.selectEach(s.Filter, rest, i, out)
		case jsonpath.Slice:
			more = e.spend(1) && (e.data[i] != '[' || s.Step == 0 || e.selectSlice(s, rest, i, out))
		}
		if !more {
			return false
		}
	}
	return true
}

// child returns the position of what a name or an index selects in the container
// at i, or -1, and the step to it.
func (e *evaluator) child(s *jsonpath.Selector, i int) (int, pathStep) {
	switch {
	case s.Kind == jsonpath.Name && e.data[i] == '{':
		return e.member(i, s.Name), pathStep{s.Name, noIndex}
	case s.Kind == jsonpath.Index && e.data[i] == '[':
		index := s.Index
		if index < 0 {
			index += int64(e.length(i))
		}
		if 0 <= index && index < int64(len(e.data)) {
			return e.element(i+1, int(index)), pathStep{index: int(index)}
		}
	}
	e.spend(1)
	return -1, pathStep{}
}

// selectEach selects the children that pass a filter, or all if that is nil.
func (e *evaluator) selectEach(filter *jsonpath.Expr, rest []jsonpath.Segment, i int, out *tally) bool {
	opener := e.data[i]
	for index, end := 0, i+1; ; index++ {
		it, key, o := nextItem(e.data, end, opener)
		if o != found {
			return e.ended(end, it, o)
		}
		e.path = append(e.path, pathEntry{step: stepTo(opener, key, index)})
		more := filter != nil && !e.test(filter, it.value) || e.apply(rest, it.value, out)
		e.path = e.path[:len(e.path)-1]
		if !more || e.failed {
			return false
		}
		end = e.skip(end, it.value)
		if end < 0 {
			return false
		}
	}
}

func stepTo(opener byte, key string, index int) pathStep {
	if opener == '{' {
		return pathStep{key, noIndex}
	}
	return pathStep{index: index}
}

// selectSlice finds the elements from left to right. For a negative step it then
// visits them in reverse.
func (e *evaluator) selectSlice(s *jsonpath.Selector, rest []jsonpath.Segment, i int, out *tally) bool {
	length := int64(len(e.data)) // enough for bounds that count from the start
	if s.Step < 0 || s.Start < 0 || s.End < 0 {
		length = int64(e.length(i))
	}
	first, stop := s.Bounds(length)
	stride := s.Step
	if stride < 0 {
		stride = -stride
		if first <= stop {
			return !e.failed
		}
		first, stop = first-(first-stop-1)/stride*stride, first+1
	}
	var reversed []int
	for index, at, atIndex := first, i+1, int64(0); index < stop; index += stride {
		at, atIndex = e.element(at, int(index-atIndex)), index
		if at < 0 {
			break
		}
		if s.Step < 0 {
			reversed = append(reversed, at)
		} else if !e.applyBelow(pathStep{index: int(index)}, rest, at, out) {
			return false
		}
	}
	for n := len(reversed) - 1; n >= 0 && !e.failed; n-- {
		if !e.applyBelow(pathStep{index: int(first + int64(n)*stride)}, rest, reversed[n], out) {
			return false
		}
	}
	return !e.failed
}

// descendants runs a descendant segment on the container at i. It validates that
// once, since the matches may lie inside one another.
func (e *evaluator) descendants(segments []jsonpath.Segment, i int, out *tally) bool {
	outer := e.valid
	if !outer.holds(i) {
		text := e.read(i, e.closer(i))
		if text == nil {
			return false
		}
		e.valid = extent{i, i + len(text)}
	}
	more := e.descend(segments, i, 0, out) >= 0
	e.valid = outer
	return more
}

// descend visits the container at i, and then those inside it (section 2.5.2.2).
// searches counts the containers around it whose selectors passed over much text,
// and so perhaps over this. It returns the container's end, or -1 to unwind.
func (e *evaluator) descend(segments []jsonpath.Segment, i, searches int, out *tally) (end int) {
	if searches == maxSearches && !e.isDeep(i) {
		outer := e.deep
		e.deep = longContainers(e.data, i)
		end = e.descend(segments, i, searches+1, out)
		e.deep = outer
		return end
	}
	before := e.stepsLeft
	if !e.selectChildren(segments, i, out) {
		return -1
	}
	if before-e.stepsLeft > longSearch {
		searches++
	}
	isObject := e.data[i] == '{'
	for index, from := 0, i+1; from >= 0; {
		next, commas := nextBracket(e.data, from)
		if next < 0 || !e.passed(from, next) {
			e.stop(nil)
			break
		}
		if !isOpener(e.data[next]) {
			return next + 1
		}
		entry := pathEntry{step: pathStep{index: index + commas}}
		index += commas
		if isObject {
			entry = pathEntry{step: pathStep{index: noIndex}, afterKey: next}
		}
		e.path = append(e.path, entry)
		from = e.descend(segments, next, searches, out)
		e.path = e.path[:len(e.path)-1]
	}
	return -1
}

// read returns the value at i, validated, or nil. closer is that of its container,
// or 0 for the root.
func (e *evaluator) read(i int, closer byte) []byte {
	if e.lastRead.start != i || e.lastRead.end == 0 {
		var end int
		switch {
		case e.valid.holds(i) && i == e.valid.start:
			end = e.valid.end
		case e.valid.holds(i) && isOpener(e.data[i]):
			end = e.skip(i, i)
		default:
			depth := 0
			if closer != 0 {
				depth = max(len(e.path), 1)
			}
			end, e.lastFlags = checkValue(e.data, i, depth, closer)
			if end >= 0 {
				e.passed(i, scan.Space(e.data, end))
			}
		}
		if end < 0 || e.failed {
			e.stop(nil)
			return nil
		}
		e.lastRead = extent{i, end}
	}
	return e.data[i:e.lastRead.end:e.lastRead.end]
}
