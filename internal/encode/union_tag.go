package encode

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// An untaggedCase is an object that a union case's own method or codec has
// written, and that does not have its declared tag yet.
type untaggedCase struct {
	plan  *plan.EncodePlan
	start int // of the object in the output
}

// maxKeptCases bounds the capacity of State.untagged between calls.
const maxKeptCases = 1 << 14

// tagged writes a union's case that has a method or codec of its own. The declared tag
// comes first, and replaces any that the method has written: {"r":1,"type":"x"} becomes
// {"type":"circle","r":1}.
//
// Such cases can nest. The outermost adds the tags of all, since reading the text
// again at each level would take quadratic time.
func (s *State) tagged(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	return s.inOnePiece(b, func(b []byte) []byte {
		start, outermost := len(b), len(s.untagged) == 0
		s.untagged = append(s.untagged, untaggedCase{n, start})
		b = s.bytes(s.value(n.Elem, p, s.after(b)))
		if b[start] != '{' {
			s.fail(fmt.Errorf("json: %v is a case of a Union, but does not write an object", n.Type))
		}
		if !outermost {
			return b
		}
		s.scratch = append(s.scratch[:0], b[start:]...)
		t := tagger{text: s.scratch, base: start, cases: s.untagged, out: b[:start]}
		t.object(0)
		s.untagged = s.untagged[:0]
		if cap(s.untagged) > maxKeptCases {
			s.untagged = nil
		}
		return t.out
	})
}

// A tagger copies compact text, and gives the cases in it their tags.
type tagger struct {
	text  []byte
	base  int            // the offset of text in the output
	cases []untaggedCase // those not reached yet, in the order of the text
	out   []byte
}

func (t *tagger) caseStartsAt(i int) bool { return len(t.cases) > 0 && t.cases[0].start == t.base+i }

// object copies the case at i, and returns its end.
func (t *tagger) object(i int) (end int) {
	// Several cases share an object if one's codec writes another as its whole value.
	// Of two tags with one name, the outer case's is written.
	names := make([]string, 0, 2)
	for separator := byte('{'); t.caseStartsAt(i); t.cases = t.cases[1:] {
		if n := t.cases[0].plan; !slices.Contains(names, n.Tag.Member) {
			t.out = append(append(t.out, separator), n.Literal...)
			names, separator = append(names, n.Tag.Member), ','
		}
	}
	if t.text[i+1] == '}' {
		i++
	}
	for t.text[i] != '}' {
		colon, _ := scan.String(t.text, i+1)
		before := len(t.out)
		name := quote.AppendUnquoted(make([]byte, 0, 64), t.text[i+2:colon-1])
		t.out = append(append(t.out, ','), t.text[i+1:colon+1]...)
		i = t.value(colon + 1)
		if slices.Contains(names, viewString(name)) {
			t.out = t.out[:before]
		}
	}
	t.out = append(t.out, '}')
	return i + 1
}

// value copies the member's value at i, and returns its end.
func (t *tagger) value(i int) (end int) {
	if c := t.text[i]; len(t.cases) == 0 || c != '{' && c != '[' {
		end, _ = scan.SkipToComma(t.text, i, 1)
		t.out = append(t.out, t.text[i:end]...)
		return end
	}
	for depth := 0; ; {
		bracket, _ := scan.SkipToBracket(t.text, i)
		t.out = append(t.out, t.text[i:bracket]...)
		switch c := t.text[bracket]; {
		case t.caseStartsAt(bracket):
			i = t.object(bracket)
		case c == '{' || c == '[':
			t.out, i, depth = append(t.out, c), bracket+1, depth+1
		default:
			t.out, i, depth = append(t.out, c), bracket+1, depth-1
		}
		if depth == 0 {
			return i
		}
	}
}
