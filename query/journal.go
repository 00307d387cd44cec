package query

import "slices"

// A journal makes an edit of several steps atomic. Each step that changes the Document
// records a function that takes it back. An edit that cannot fail halfway, or whose
// Document is thrown away if it does, has a nil journal.
//
// The functions refer to slots by number, so no table may be compacted until finish.
type journal struct {
	undo   []func()
	edited []*node // their tables may need compacting
}

func (j *journal) record(undo func()) { j.undo = append(j.undo, undo) }

// finish ends the edit. If err is not nil, it takes back every step, last first.
func (j *journal) finish(err error) {
	if err != nil {
		for _, undo := range slices.Backward(j.undo) {
			undo()
		}
	}
	for _, n := range j.edited {
		n.compact()
	}
}

// assign does *field = value, and records that in j.
func assign[T any](j *journal, field *T, value T) {
	if j != nil {
		old := *field
		j.record(func() { *field = old })
	}
	*field = value
}
