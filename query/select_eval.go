package query

import (
	"fmt"

	"github.com/saker-go/json/internal/jsonpath"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/scan"
)

// An evaluator runs one JSONPath query on one text. It goes depth first: each node that
// a segment selects is handed to the next segment at once, so it holds no list of nodes.
// A node, in the RFC's sense, is given as the position of its value in data. The
// "current node" is the one that path leads to.
//
// A method that returns a bool returns false to end the search, for one of three reasons:
//   - failed is set, because the text is malformed or a limit is reached;
//   - the caller of All has left its loop;
//   - a query inside a filter has found all that the filter needs to know.
//
// All work whose amount depends on the text or the selector must be charged, with spend
// or passed. That is what keeps every query linear in the length of the text.
type evaluator struct {
	data      []byte
	root      int                          // the position of the document's value
	yield     func(*evaluator, Value) bool // receives each match
	collected []Value                      // the matches so far, for Select

	path       []pathEntry  // from the root to the current node
	shortPath  [6]pathEntry // backs path until that outgrows it
	outerDepth int          // the lengths of the paths that filters have set aside to run a $ query

	stepsLeft int64
	failed    bool
	err       error // why the query failed; nil if the text is malformed

	valid     extent           // a container that has been validated, with all that is inside it
	lastRead  extent           // the value that read returned last, whose end is often needed next
	lastFlags scan.StringFlags // of that value, if it is a string
	deep      lex.Extents      // the longer containers of deeply nested text; see select_find.go

	filterCache
}

// An extent is the start and the end of a value.
type extent struct{ start, end int }

func (x extent) holds(i int) bool { return x.start <= i && i < x.end }

// A pathEntry is one step on the way to the current node. Few entries end up in a
// Location, so keys are looked up and locationSteps are allocated only on demand.
type pathEntry struct {
	step     pathStep
	afterKey int           // the position of the member's value if step.key is not filled in, or 0
	shared   *locationStep // nil until a match at or below this step has needed its Location
}

// A tally counts the nodes that a query inside a filter selects. It takes the place of
// the yield function while that query runs.
type tally struct {
	count  int
	enough int  // the count at which the query can stop, or -1
	last   int  // the position of the latest node
	closer byte // the closing bracket of that node's container
}

// The work of a query is counted in steps. A step is a visit to a value or an operator,
// or an amount of other work that takes about as long.
const (
	// A query may take baseSteps, and stepsPerByte for each byte of the document.
	baseSteps    = 1 << 23
	stepsPerByte = 32

	bytesPerStep     = 64 // of text that is skipped, validated or compared
	slowBytesPerStep = 4  // of text that is gone through character by character, or item by item
)

// maxRecursion bounds the evaluator's stack. It counts the containers that are entered
// at once, by the query and by those inside its filters.
const maxRecursion = 3 * scan.MaxDepth

func (e *evaluator) stepLimit() int64 { return baseSteps + stepsPerByte*int64(len(e.data)) }

// run evaluates q on e.data, and calls yield for each match until that returns false.
func (e *evaluator) run(q *jsonpath.Query, yield func(*evaluator, Value) bool) error {
	e.yield = yield
	if e.start() {
		e.apply(q.Segments, e.root, nil)
	}
	return e.failure()
}

// start finds the document's value and sets the budget. It returns false if the text is
// empty, or a malformed scalar.
func (e *evaluator) start() bool {
	e.root, e.stepsLeft = rootStart(e.data), e.stepLimit()
	e.path = e.shortPath[:0]
	if e.root == len(e.data) || !scan.IsOpener(e.data[e.root]) && !Get(e.data).Exists() {
		return e.stop(nil)
	}
	return true
}

// failure returns the error that has stopped the evaluator, if any has.
func (e *evaluator) failure() error {
	switch {
	case e.err != nil:
		return &Error{Err: e.err}
	case e.failed:
		return numberedStep{}.explain(malformed, e.data)
	}
	return nil
}

// stop fails the query, unless it has failed already, and returns false. A nil err means
// that the text is malformed.
func (e *evaluator) stop(err error) bool {
	if !e.failed {
		e.failed, e.err = true, err
	}
	return false
}

// spend charges some steps, and fails the query if that exceeds its limit.
func (e *evaluator) spend(steps int64) bool {
	e.stepsLeft -= steps
	return e.stepsLeft >= 0 || e.exhausted()
}

func (e *evaluator) exhausted() bool {
	return e.stop(fmt.Errorf("%w: the selector needs more than %d steps on this document", ErrLimit, e.stepLimit()))
}

// passed charges for one search, which has read the text between two positions.
func (e *evaluator) passed(from, to int) bool { return e.spend(1 + int64(uint(to-from)/bytesPerStep)) }

// apply runs segments on the current node, which is at i. The nodes that they select are
// counted in out, or yielded as matches if out is nil.
func (e *evaluator) apply(segments []jsonpath.Segment, i int, out *tally) bool {
	switch {
	case len(segments) == 0:
		return e.emit(i, out)
	case !scan.IsOpener(e.data[i]): // a scalar has no children; anything else, such as a comment, is malformed
		return lex.ValueKind(e.data[i]) != lex.Invalid || e.stop(nil)
	case e.outerDepth+len(e.path) >= maxRecursion:
		return e.stop(fmt.Errorf("%w: the selector enters more than %d levels at once", ErrLimit, maxRecursion))
	case segments[0].Descendant:
		return e.descendants(segments, i, out)
	}
	return e.selectChildren(segments, i, out)
}

// closer returns the closing bracket of the container around the current node, which is
// at i. For the root it returns 0.
func (e *evaluator) closer(i int) byte {
	switch {
	case i == e.root:
		return 0
	case e.path[len(e.path)-1].step.index == noIndex:
		return '}'
	}
	return ']'
}

// emit delivers the current node, which is at i, as a result of the running query.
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

// location returns the Location of the current node. It reuses the steps that earlier
// matches have in common with this one.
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

// applyBelow takes a step from the current node to its child at i, and runs segments there.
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

// child returns the position of the value that a name or index selector picks from the
// container at i, and the step to it. The position is -1 if there is no such value.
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

// selectEach runs rest on each child of the container at i that passes filter. A nil
// filter, as for a wildcard, passes all.
func (e *evaluator) selectEach(filter *jsonpath.Expr, rest []jsonpath.Segment, i int, out *tally) bool {
	opener := e.data[i]
	for index, end := 0, i+1; ; index++ {
		it, key, o := nextItem(e.data, end, opener)
		if o != found {
			return e.ended(end, it, o)
		}
		if !e.passed(end, it.value) {
			return false
		}
		e.path = append(e.path, pathEntry{step: stepTo(opener, key, index)})
		more := filter != nil && !e.test(filter, it.value) || e.apply(rest, it.value, out)
		e.path = e.path[:len(e.path)-1]
		if !more || e.failed {
			return false
		}
		end = e.skip(it.value)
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

// selectSlice runs rest on the elements that a slice selects from the array at i.
// The text can only be searched forwards. So for [5:0:-2] it first finds the elements
// 1, 3 and 5, and then visits them in reverse.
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

// descendants runs a descendant segment (..) on the container at i. It validates the whole
// container first: matches may lie inside one another, and validating each would be quadratic.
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

// descend runs the first segment's selectors on the valid container at i, and then on each
// container inside it (section 2.5.2.2). It returns the container's end, or -1 to end the search.
//
// searches is the number of enclosing containers whose selectors took many steps, and so
// may have passed over this text. Once it reaches maxSearches, the text counts as deep.
func (e *evaluator) descend(segments []jsonpath.Segment, i, searches int, out *tally) (end int) {
	if searches == maxSearches && !e.isDeep(i) {
		outer := e.deep
		e.deep = lex.Measure(e.data[i:]).From(-i)
		e.spend(int64(e.deep.Length(i)) / slowBytesPerStep)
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
		next, commas := scan.NextBracket(e.data, from)
		if next < 0 || !e.passed(from, next) {
			e.stop(nil)
			break
		}
		if !scan.IsOpener(e.data[next]) {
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

// read validates the value at i and returns its text, or nil if the query has failed.
// closer is the closing bracket of the value's container, or 0 for the root.
func (e *evaluator) read(i int, closer byte) []byte {
	if e.lastRead.start != i || e.lastRead.end == 0 {
		var end int
		switch {
		case e.valid.holds(i) && i == e.valid.start:
			end = e.valid.end
		case e.valid.holds(i) && scan.IsOpener(e.data[i]):
			end = e.skip(i)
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
