package lex

import (
	"cmp"
	"slices"

	"github.com/saker-go/json/internal/scan"
)

// Extents knows where the long objects and arrays of a valid text end, so that
// nested codecs need not scan for that at every level. The zero Extents knows none.
type Extents struct {
	spans []extent // by start
	base  int      // the offset in the measured text that counts as 0
}

type extent struct{ start, end int }

// shortestExtent is the length below which scanning again is cheaper than a record.
const shortestExtent = 128

// Measure returns the Extents of a valid value.
func Measure(value []byte) Extents {
	var spans []extent
	var open []int // indexes into spans
	for i := 0; i < len(value); i++ {
		switch value[i] {
		case '"':
			end, _ := scan.String(value, i)
			i = end - 1
		case '{', '[':
			open, spans = append(open, len(spans)), append(spans, extent{start: i})
		case '}', ']':
			last := open[len(open)-1]
			open, spans[last].end = open[:len(open)-1], i+1
			if i+1-spans[last].start < shortestExtent {
				spans = spans[:last]
			}
		}
	}
	return Extents{spans: spans}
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
