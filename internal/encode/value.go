package encode

import (
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/typemap"
)

// Throughout the package, p is the address of a value of the type n.Type.

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// loadPointer reads the first word of the value at p: a pointer, a map, a
// slice's array or an interface's type.
func loadPointer(p unsafe.Pointer) unsafe.Pointer { return *(*unsafe.Pointer)(p) }

// value writes any value.
func (s *State) value(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	switch n.Kind {
	case plan.AsBool:
		return appendBool(b, *(*bool)(p))
	case plan.AsInt8:
		return number.AppendInt(b, int64(*(*int8)(p)))
	case plan.AsInt16:
		return number.AppendInt(b, int64(*(*int16)(p)))
	case plan.AsInt32:
		return number.AppendInt(b, int64(*(*int32)(p)))
	case plan.AsInt64:
		return number.AppendInt(b, *(*int64)(p))
	case plan.AsUint8:
		return number.AppendUint(b, uint64(*(*uint8)(p)))
	case plan.AsUint16:
		return number.AppendUint(b, uint64(*(*uint16)(p)))
	case plan.AsUint32:
		return number.AppendUint(b, uint64(*(*uint32)(p)))
	case plan.AsUint64:
		return number.AppendUint(b, *(*uint64)(p))
	case plan.AsFloat32:
		if f := *(*float32)(p); isFinite(float64(f)) {
			return number.AppendFloat32(b, f)
		}
		return s.nonFinite(b, n, p)
	case plan.AsFloat64:
		if f := *(*float64)(p); isFinite(f) {
			return number.AppendFloat64(b, f)
		}
		return s.nonFinite(b, n, p)
	case plan.AsString:
		return s.text(b, *(*string)(p))
	case plan.AsQuoted:
		return s.quoted(b, n.Elem, p)
	case plan.AsNumber:
		return s.literal(b, *(*string)(p), n.Quoted)
	case plan.AsBase64:
		return s.base64(b, *(*[]byte)(p))
	case plan.AsTime:
		return s.time(b, n, p)
	case plan.AsRaw:
		if text := *(*[]byte)(p); text != nil {
			return s.raw(b, text, n.ErrorType)
		}
		return append(b, "null"...)
	case plan.AsStruct, plan.AsArray, plan.AsSlice:
		return s.composite(b, n, p)
	case plan.AsPointer:
		return s.pointer(b, n, loadPointer(p))
	case plan.AsMap:
		return s.mapping(b, n, loadPointer(p))
	case plan.AsAny:
		return s.any(b, *(*any)(p))
	case plan.AsInterface:
		return s.nonEmptyInterface(b, n, p)
	case plan.AsMethod:
		return s.method(b, n, p)
	case plan.AsCodec:
		return s.codec(b, n, p)
	case plan.AsSeq:
		if s.sequences {
			return s.sequence(b, n, p)
		}
		s.fail(&json.UnsupportedTypeError{Type: n.Type})
	default:
		s.fail(typeError(n))
	}
	return b
}

// typeError returns the error that all values of n get, or nil.
func typeError(n *plan.EncodePlan) error {
	switch n.Kind {
	case plan.AsUnsupported:
		return &json.UnsupportedTypeError{Type: n.Type}
	case plan.AsRefused:
		return &json.UnsupportedValueError{Str: n.Refusal.Error()}
	}
	return nil
}

// walk writes a struct, array or slice without native code of its own.
func (s *State) walk(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	switch n.Kind {
	case plan.AsStruct:
		return s.object(b, n, p)
	case plan.AsArray:
		return s.elements(b, n.Elem, p, n.Len)
	}
	h := *(*sliceHeader)(p)
	if h.len == 0 {
		return s.empty(b, h.data == nil, "[]")
	}
	if s.refs++; s.watching() {
		b = s.watch(n.Type, h.data, h.len, func() []byte { return s.elements(b, n.Elem, h.data, h.len) })
	} else {
		b = s.elements(b, n.Elem, h.data, h.len)
	}
	s.refs--
	return b
}

func (s *State) elements(b []byte, elem *plan.EncodePlan, first unsafe.Pointer, count int) []byte {
	b = s.open(b, '[')
	form, size := elem.Kind, elem.Size
	for i := range count {
		if s.indented || cap(b)-len(b) < itemRoom {
			b = s.separate(b, i == 0)
		} else if i > 0 {
			b = append(b, ',')
		}
		switch p := unsafe.Add(first, uintptr(i)*size); {
		case form == plan.AsAny:
			b = s.any(b, *(*any)(p))
		case form == plan.AsString:
			b = s.text(b, *(*string)(p))
		case form == plan.AsInt64:
			b = number.AppendInt(b, *(*int64)(p))
		case form == plan.AsFloat64 && isFinite(*(*float64)(p)):
			b = number.AppendFloat64(b, *(*float64)(p))
		default:
			b = s.value(b, elem, p)
		}
	}
	return s.close(b, ']')
}

func (s *State) pointer(b []byte, n *plan.EncodePlan, target unsafe.Pointer) []byte {
	if target == nil {
		return append(b, "null"...)
	}
	if s.refs++; s.watching() {
		b = s.watch(n.Type, target, 0, func() []byte { return s.value(b, n.Elem, target) })
	} else {
		b = s.value(b, n.Elem, target)
	}
	s.refs--
	return b
}

var (
	anyType      = reflect.TypeFor[any]()
	boolType     = reflect.TypeFor[bool]()
	float64Type  = reflect.TypeFor[float64]()
	stringType   = reflect.TypeFor[string]()
	anySliceType = reflect.TypeFor[[]any]()
	anyMapType   = reflect.TypeFor[map[string]any]()
)

// any writes an interface value, with short cuts for what decoding puts in one.
// The types are compared in turn, which is cheaper than a type switch's hashing.
func (s *State) any(b []byte, v any) []byte {
	if v == nil {
		return append(b, "null"...)
	}
	if !s.engine.plainAny {
		return s.boxed(b, v)
	}
	if text, ok := v.(string); ok {
		if hasRoomFor(b, text) {
			return quote.Append(b, text, s.escapeHTML)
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
		} else if ok {
			return s.empty(b, list == nil, "[]")
		}
	}
	return s.boxed(b, v)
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
		if s.indented || cap(b)-len(b) < itemRoom {
			b = s.separate(b, i == 0)
		} else if i > 0 {
			b = append(b, ',')
		}
		b = s.any(b, v)
	}
	s.refs--
	return s.close(b, ']')
}

// boxed writes the value in an interface that is not nil.
func (s *State) boxed(b []byte, v any) []byte {
	n, data := s.engine.planner.Boxed(v), typemap.Split(v).Data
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

// sequence writes an iter.Seq as an array.
func (s *State) sequence(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if loadPointer(p) == nil {
		return s.empty(b, true, "[]")
	}
	if s.depth >= maxCallbacks { // a sequence that yields itself has no address to be known by
		s.tooDeep(b, '[')
	}
	b = s.open(b, '[')
	var err error
	slot := reflect.New(n.Elem.Type)
	write := func() { b = s.value(s.separate(b, isOpening(b)), n.Elem, slot.UnsafePointer()) }
	for v := range reflect.NewAt(n.Type, p).Elem().Seq() {
		slot.Elem().Set(v)
		if err = s.attempt(write); err != nil { // the iterator must see its loop end
			break
		}
	}
	if err != nil {
		s.fail(err)
	}
	return s.close(b, ']')
}
