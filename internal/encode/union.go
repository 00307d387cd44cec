package encode

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// checkCase fails unless t, or what it points to, is a case of the union. Any
// other type would be written without a tag, and could not be read back.
func (s *State) checkCase(union *plan.Union, t reflect.Type) {
	for i := range union.Cases {
		if union.Cases[i].Type == t {
			return
		}
	}
	pointee := plan.UnionCase{Type: t}.Pointee()
	if !slices.ContainsFunc(union.Cases, func(c plan.UnionCase) bool { return c.Pointee() == pointee }) {
		s.fail(fmt.Errorf("json: cannot write %v as a %v: it is not a case of that Union", t, union.Interface))
	}
}

// tagged writes a union's case that has a method or codec of its own, and puts
// the tag first unless that has written the member itself.
func (s *State) tagged(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	return s.inOnePiece(b, func(b []byte) []byte {
		start := len(b)
		switch b = s.value(b, n.Elem, p); {
		case b[start] != '{':
			s.fail(fmt.Errorf("json: %v is a case of a Union, but does not write an object", n.Type))
		case len(b)-start == len("{}"):
			return slices.Insert(b, start+1, viewBytes(n.Literal)...)
		case !hasMember(b[start:], n.Tag.Member):
			return slices.Insert(b, start+1, []byte(n.Literal+",")...)
		}
		return b
	})
}

// hasMember reports whether a valid object that is not empty has the name.
func hasMember(object []byte, name string) bool {
	for i, stop := 0, scan.AtComma; stop == scan.AtComma; i, stop = scan.SkipToComma(object, i+1, 1) {
		start := scan.Space(object, i+1)
		if end, _ := scan.String(object, start); string(quote.AppendUnquoted(nil, object[start+1:end-1])) == name {
			return true
		}
	}
	return false
}
