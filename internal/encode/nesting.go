package encode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/rules"
)

const (
	// watchAfter is the nesting past which encoding/json looks for cycles. Starting
	// at the same place makes an error name the same member of the cycle.
	watchAfter = 1000
)

// A reference is a pointer, slice or map that is being written.
type reference struct {
	typ    reflect.Type
	target unsafe.Pointer
	length int
}

// watching reports whether the reference just counted in refs must be recorded.
func (s *State) watching() bool {
	if s.has(rules.Go126Nesting) {
		return s.refs > watchAfter
	}
	// json/v2 counts brackets, and so misses a cycle of pointers and interfaces.
	return s.depth >= watchAfter || s.refs > 8*watchAfter
}

// farFromWatching reports whether one more level needs no check of any kind.
func (s *State) farFromWatching() bool { return s.refs|s.depth < watchAfter }

// watch runs write on b with a reference recorded. It fails if that already was.
func (s *State) watch(b []byte, r reference, write func([]byte) []byte) []byte {
	if _, again := s.visiting[r]; again {
		header := &sliceHeader{r.target, r.length, r.length} // begins like a pointer or a map, too
		s.report(b, fault.Encoding{Kind: fault.Cycle, Type: r.typ, Value: reflect.NewAt(r.typ, unsafe.Pointer(header)).Elem()})
	}
	if s.visiting == nil {
		s.visiting = make(map[reference]struct{})
	}
	s.visiting[r] = struct{}{}
	b = write(b)
	if delete(s.visiting, r); len(s.visiting) == 0 {
		s.visiting = nil
	}
	return b
}

// open begins an object or array.
func (s *State) open(b []byte, bracket byte) []byte {
	if s.depth >= s.maxDepth {
		s.tooDeep(b, bracket)
	}
	s.depth++
	return append(b, bracket)
}

func (s *State) tooDeep(b []byte, bracket byte) {
	s.report(b, fault.Encoding{Kind: fault.OutputTooDeep, Text: []byte{bracket}})
}

// close ends an object or array.
func (s *State) close(b []byte, bracket byte) []byte {
	s.depth--
	if s.indented || cap(b) == len(b) {
		b = s.beforeClose(b)
	}
	return append(b, bracket)
}

func (s *State) beforeClose(b []byte) []byte {
	if s.indented && !isOpening(b) {
		return s.newline(b)
	}
	return s.reserve(b, itemSpace)
}

// isOpening reports whether b ends with an opening bracket, which no value does.
func isOpening(b []byte) bool { return b[len(b)-1]|0x20 == '{' }

// empty writes a slice or map without entries, as null or as the two brackets or quotes.
func (s *State) empty(b []byte, null bool, brackets string) []byte {
	if null {
		return append(b, "null"...)
	}
	if s.indented && s.depth >= s.maxDepth && brackets[0] != '"' { // json/v2 overlooks these in compact output
		s.tooDeep(b, brackets[0])
	}
	return append(b, brackets[0], brackets[1])
}
