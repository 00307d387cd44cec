package encode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/typemap"
)

// any writes an interface value, with short cuts for what decoding puts in one.
// The types are compared in turn, which is cheaper than a type switch's hashing.
func (s *State) any(b []byte, v any) []byte {
	if v == nil {
		return append(b, "null"...)
	}
	if !s.engine.plainAny {
		return s.boxed(b, s.engine.planner.Boxed(v), v)
	}
	if text, ok := v.(string); ok {
		if hasSpaceFor(b, text) { // as s.text does, without its call
			if out := quote.Append(b, text, s.style); out != nil {
				return out
			}
		}
		return s.text(b, text)
	}
	if f, ok := v.(float64); ok {
		// Up to 2^53, no shorter digits than an integer's own lead to the same float.
		if i := int64(f); float64(i) == f && i != 0 && -1<<53 < i && i < 1<<53 {
			return number.AppendInt(b, i)
		} else if isFinite(f) {
			return number.AppendFloat64(b, f)
		}
	}
	if truth, ok := v.(bool); ok {
		return appendBool(b, truth)
	}
	if s.farFromWatching() {
		if m, ok := v.(map[string]any); ok && len(m) > 0 {
			return s.anyObject(b, m)
		}
		if list, ok := v.([]any); ok && len(list) > 0 {
			return s.anyArray(b, list)
		} else if list != nil {
			return append(b, '[', ']')
		}
	}
	if i, ok := v.(int); ok {
		return number.AppendInt(b, int64(i))
	}
	return s.boxed(b, s.engine.planner.Boxed(v), v)
}

// anyObject and anyArray write containers that are not empty, and nowhere near a limit.

func (s *State) anyObject(b []byte, m map[string]any) []byte {
	s.refs++
	s.depth++
	b = s.anyEntries(append(b, '{'), m)
	s.refs--
	return s.close(b, '}')
}

func (s *State) anyArray(b []byte, list []any) []byte {
	s.refs++
	s.depth++
	b = append(b, '[')
	for i, v := range list {
		if s.indented || cap(b)-len(b) < itemSpace {
			b = s.separate(b, i == 0)
		} else if i > 0 {
			b = append(b, ',')
		}
		b = s.any(b, v)
	}
	s.refs--
	return s.close(b, ']')
}

// boxed writes the value in an interface that is not nil, whose type n is for.
func (s *State) boxed(b []byte, n *plan.EncodePlan, v any) []byte {
	data := typemap.Split(v).Data
	switch {
	case n.Kind == plan.AsPointer:
		if n.Elem.Kind == plan.AsStruct && data != nil && s.farFromWatching() {
			s.refs++
			b = s.composite(b, n.Elem, data)
			s.refs--
			return b
		}
		return s.pointer(b, n, data)
	case n.Kind == plan.AsMap:
		return s.mapping(b, n, data)
	case !n.Direct:
		return s.value(b, n, data)
	}
	top := len(s.words)
	s.words = append(s.words, data)
	b = s.value(b, n, unsafe.Pointer(&s.words[top]))
	s.words[top] = nil
	s.words = s.words[:top]
	return b
}

// loadInterface reads an interface of the type t. Which methods it has does not
// matter to the conversion.
func loadInterface(t reflect.Type, p unsafe.Pointer) any {
	if t.NumMethod() == 0 {
		return *(*any)(p)
	}
	return *(*error)(p)
}

func isNilPointer(v any) bool {
	return typemap.Split(v).Data == nil && reflect.TypeOf(v).Kind() == reflect.Pointer
}

// specialInterface writes an interface that has methods, a union or the string
// option. If one of its methods is a marshaling method, Go 1.26 always calls that,
// and Go 1.27 does on a nil pointer.
func (s *State) specialInterface(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	v := loadInterface(n.Type, p)
	if v == nil {
		return append(b, "null"...)
	}
	held := s.engine.planner.Boxed(v)
	if n.Quoted {
		held = s.engine.planner.QuotedOf(held.Type)
	}
	if n.Union != nil {
		s.checkCase(n.Union, held.Type)
	}
	if n.Method != 0 && (s.has(rules.Go126Methods) || isNilPointer(v)) && !outranksMethods(held) {
		if out, ok := s.callMethod(b, n, v); ok {
			return out
		}
	}
	return s.boxed(b, held, v)
}

// outranksMethods reports whether one of saker's own options decides how n is written.
func outranksMethods(n *plan.EncodePlan) bool {
	if n.Kind == plan.AsPointer {
		n = n.Elem
	}
	return n.Kind == plan.AsCodec || n.Kind == plan.AsTagged || n.Kind == plan.AsOptional
}
