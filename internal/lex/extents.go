package lex

import (
	"cmp"
	"slices"

	"github.com/saker-go/json/internal/scan"
)

// Extents records where the long objects and arrays of a valid text end. Without it,
// code that skips a value at every level of nesting would take quadratic time. The
// zero Extents knows none.
type Extents struct {
	spans []extent // sorted by start
	base  int      // the offset in the measured text that counts as 0
}

type extent struct{ start, end int }

// shortestExtent is the length below which scanning again is cheaper than a record.
const shortestExtent = 64

// Measure returns the Extents of the valid value at the start of text. If that is
// an object or array, its own length is always among them.
func Measure(text []byte) Extents {
	if !scan.IsOpener(text[0]) {
		return Extents{}
	}
	var spans []extent
	var open []int // indexes into spans
	for i := 0; ; i, _ = scan.NextBracket(text, i+1) {
		if scan.IsOpener(text[i]) {
			open, spans = append(open, len(spans)), append(spans, extent{start: i})
			continue
		}
		last := open[len(open)-1]
		open, spans[last].end = open[:len(open)-1], i+1
		if len(open) == 0 {
			return Extents{spans: spans}
		}
		if i-spans[last].start < shortestExtent {
			spans = spans[:last]
		}
	}
}

// Covers reports whether offset i lies in the measured object or array.
func (e Extents) Covers(i int) bool {
	return len(e.spans) > 0 && 0 <= e.base+i && e.base+i < e.spans[0].end
}

// IsZero reports whether no object or array has been measured.
func (e Extents) IsZero() bool { return e.spans == nil }

// From returns the Extents of the text from offset i on.
func (e Extents) From(i int) Extents { return Extents{e.spans, e.base + i} }

// Length returns the length of the value at offset i, or 0 if it is not known.
func (e Extents) Length(i int) int {
	if len(e.spans) == 0 {
		return 0
	}
	k, found := slices.BinarySearchFunc(e.spans, e.base+i, func(s extent, start int) int { return cmp.Compare(s.start, start) })
	if !found {
		return 0
	}
	return e.spans[k].end - e.spans[k].start
}
