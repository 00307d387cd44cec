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

// caseOf returns the plan and the address of what the union at p holds, or nil if
// that is not one of its declared types.
func caseOf(n *plan.EncodePlan, p unsafe.Pointer) (held *plan.EncodePlan, at unsafe.Pointer) {
	words := (*[2]unsafe.Pointer)(p)
	for _, c := range n.Cases {
		if c.Word != words[0] {
			continue
		}
		if c.Value.Direct {
			return c.Value, unsafe.Pointer(&words[1])
		}
		return c.Value, words[1]
	}
	return nil, nil
}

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

// tagged writes a union's case that has a method or codec of its own. The declared
// tag comes first, in place of any that the method has written.
func (s *State) tagged(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	return s.inOnePiece(b, func(b []byte) []byte {
		start := len(b)
		if b = s.value(b, n.Elem, p); b[start] != '{' {
			s.fail(fmt.Errorf("json: %v is a case of a Union, but does not write an object", n.Type))
		}
		if len(b)-start == len("{}") {
			return slices.Insert(b, start+1, viewBytes(n.Literal)...)
		}
		b[start] = ','
		return slices.Insert(withoutMember(b, start, n.Tag.Member), start, []byte("{"+n.Literal)...)
	})
}

// withoutMember deletes the members of the given name from the compact object that
// b ends in, starting at the comma at i.
func withoutMember(b []byte, i int, name string) []byte {
	for b[i] == ',' {
		keyEnd, _ := scan.String(b, i+1)
		next, _ := scan.SkipToComma(b, keyEnd, 1)
		if string(quote.AppendUnquoted(nil, b[i+2:keyEnd-1])) == name {
			b = slices.Delete(b, i, next)
		} else {
			i = next
		}
	}
	return b
}
