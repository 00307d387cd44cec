package encode

import (
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

// watchAfter is the nesting past which encoding/json looks for cycles. Starting
// at the same place makes an error name the same member of the cycle.
const watchAfter = 1000

// A reference is a pointer, slice or map that is being written.
type reference struct {
	typ    reflect.Type
	target unsafe.Pointer
	length int
}

// watching reports whether the reference just counted in refs must be recorded.
func (s *State) watching() bool {
	if stdjson.V2 {
		// json/v2 counts brackets, and so misses a cycle of pointers and interfaces.
		return s.depth >= watchAfter || s.refs > 8*watchAfter
	}
	return s.refs > watchAfter
}

// farFromWatching reports whether one more level needs no check of any kind.
func (s *State) farFromWatching() bool { return s.refs|s.depth < watchAfter }

// watch runs write with a reference recorded, and fails if it already was.
func (s *State) watch(t reflect.Type, target unsafe.Pointer, length int, write func() []byte) []byte {
	r := reference{t, target, length}
	if _, again := s.visiting[r]; again {
		err := &json.UnsupportedValueError{Str: "encountered a cycle via " + t.String()}
		if !stdjson.V2 {
			header := &sliceHeader{target, length, length} // begins like a pointer or a map, too
			err.Value = reflect.NewAt(t, unsafe.Pointer(header)).Elem()
		}
		s.fail(err)
	}
	if s.visiting == nil {
		s.visiting = make(map[reference]struct{})
	}
	s.visiting[r] = struct{}{}
	b := write()
	if delete(s.visiting, r); len(s.visiting) == 0 {
		s.visiting = nil
	}
	return b
}

// open begins an object or array.
func (s *State) open(b []byte, bracket byte) []byte {
	if s.depth++; s.depth > s.maxDepth {
		s.tooDeep(b, bracket)
	}
	return append(b, bracket)
}

func (s *State) tooDeep(b []byte, bracket byte) {
	s.fail(stdjson.OutputDepthError(bracket, s.offset(b)))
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
	return s.reserve(b, itemRoom)
}

// isOpening reports whether b ends with an opening bracket, which no value does.
func isOpening(b []byte) bool { return b[len(b)-1]|0x20 == '{' }

// separate begins an element or member, and leaves itemRoom for it.
func (s *State) separate(b []byte, first bool) []byte {
	b = s.reserve(b, itemRoom)
	if !first {
		b = append(b, ',')
	}
	if s.indented {
		b = s.newline(b)
	}
	return b
}

// empty writes a slice or map without entries.
func (s *State) empty(b []byte, isNil bool, brackets string) []byte {
	if isNil && !s.engine.flags.Has(plan.NilAsEmpty) {
		return append(b, "null"...)
	}
	if s.indented && s.depth >= s.maxDepth && brackets[0] != '"' { // json/v2 overlooks these in compact output
		s.tooDeep(b, brackets[0])
	}
	return append(b, brackets[0], brackets[1])
}

func (s *State) setLayout(layout *Layout) {
	if s.line == nil || *layout != s.layout {
		// The copies keep the caller's strings from escaping or being pinned.
		s.line = append(append([]byte("\n"), layout.Prefix...), layout.Indent...)
		text := string(s.line[1:])
		s.layout = Layout{text[:len(layout.Prefix)], text[len(layout.Prefix):]}
		s.machine.stale = true
	}
}

// margin returns a newline and what follows it at the current depth.
func (s *State) margin() []byte {
	n := 1 + len(s.layout.Prefix) + s.depth*len(s.layout.Indent)
	for len(s.line) < n {
		s.line = append(s.line, s.layout.Indent...)
	}
	return s.line[:n]
}

// newline starts a line, and leaves itemRoom on it.
func (s *State) newline(b []byte) []byte {
	margin := s.margin()
	s.padding += int64(len(margin))
	return append(s.reserve(b, len(margin)+itemRoom), margin...)
}

// afterColon finishes a key.
func (s *State) afterColon(b []byte) []byte {
	if s.indented {
		s.padding++
		return append(b, ' ')
	}
	return b
}
