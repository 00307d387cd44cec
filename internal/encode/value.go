package encode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
)

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// loadPointer reads the first word of the value at p: a pointer, a map, a
// slice's array or an interface's type.
func loadPointer(p unsafe.Pointer) unsafe.Pointer { return *(*unsafe.Pointer)(p) }

// copyOf returns the address of a new copy of the value of type t at p.
func copyOf(t reflect.Type, p unsafe.Pointer) unsafe.Pointer {
	clone := reflect.New(t)
	clone.Elem().Set(reflect.NewAt(t, p).Elem())
	return clone.UnsafePointer()
}

// value writes any value. It is the one place that knows every kind.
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
		return s.number(b, *(*string)(p), n.Quoted)
	case plan.AsBase64:
		if data := *(*[]byte)(p); data != nil || !n.NilAsNull {
			return s.base64(b, data)
		}
		return append(b, "null"...)
	case plan.AsBase64Array:
		return s.base64(b, unsafe.Slice((*byte)(p), n.Len))
	case plan.AsTime:
		return s.time(b, n, p)
	case plan.AsRaw:
		if text := *(*[]byte)(p); text != nil {
			return s.raw(b, text, n.ErrorType)
		}
		return append(b, "null"...)
	case plan.AsFormatted:
		return s.formatted(b, n, p)
	case plan.AsConstant:
		return append(s.reserve(b, len(n.Literal)+itemSpace), n.Literal...)
	case plan.AsStruct, plan.AsArray, plan.AsSlice, plan.AsEntries:
		return s.composite(b, n, p)
	case plan.AsPointer:
		return s.pointer(b, n, loadPointer(p))
	case plan.AsOptional:
		return s.optional(b, n, p)
	case plan.AsMap:
		return s.mapping(b, n, loadPointer(p))
	case plan.AsAny:
		return s.any(b, *(*any)(p))
	case plan.AsUnion:
		if held, at := caseOf(n, p); held != nil {
			return s.value(b, held, at)
		}
		return s.specialInterface(b, n, p)
	case plan.AsInterface:
		return s.specialInterface(b, n, p)
	case plan.AsMethod:
		return s.method(b, n, p)
	case plan.AsCodec:
		return s.codec(b, n, p)
	case plan.AsTagged:
		return s.tagged(b, n, p)
	case plan.AsSeq:
		if s.sequences {
			return s.sequence(b, n, p)
		}
		s.refuse(b, n)
	case plan.AsUnsupported, plan.AsRefused:
		s.refuse(b, n)
	}
	panic("encode: no case for the kind " + n.Kind.String())
}

// parts writes a composite without native code of its own.
func (s *State) parts(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	switch {
	case n.Kind == plan.AsEntries:
		return s.entryList(b, n, (*plan.MapEntry)(p))
	case s.suitsCursor() && n.Rest == nil:
		return s.bytes(s.putParts(n, p, s.cursor(b)))
	case n.Kind == plan.AsStruct:
		return s.object(b, n, p)
	case n.Kind == plan.AsArray:
		return s.elements(b, n.Elem, p, n.Len)
	}
	h := *(*sliceHeader)(p)
	if h.len == 0 {
		return s.empty(b, h.data == nil && n.NilAsNull, "[]")
	}
	if s.refs++; s.watching() {
		b = s.watch(b, reference{n.Type, h.data, h.len}, func(b []byte) []byte { return s.elements(b, n.Elem, h.data, h.len) })
	} else {
		b = s.elements(b, n.Elem, h.data, h.len)
	}
	s.refs--
	return b
}

func (s *State) elements(b []byte, elem *plan.EncodePlan, first unsafe.Pointer, count int) []byte {
	b = s.open(b, '[')
	for i := range count {
		b = s.value(s.separate(b, i == 0), elem, unsafe.Add(first, uintptr(i)*elem.Size))
	}
	return s.close(b, ']')
}

func (s *State) pointer(b []byte, n *plan.EncodePlan, target unsafe.Pointer) []byte {
	if target == nil {
		return append(b, "null"...)
	}
	if s.refs++; !s.farFromWatching() && s.watching() {
		b = s.watch(b, reference{n.Type, target, 0}, func(b []byte) []byte { return s.value(b, n.Elem, target) })
	} else {
		b = s.value(b, n.Elem, target)
	}
	s.refs--
	return b
}

func presenceOf(n *plan.EncodePlan, p unsafe.Pointer) plan.Presence {
	return *(*plan.Presence)(unsafe.Add(p, n.PresenceOffset))
}

// optional fails for one that is absent as if it had called its MarshalJSON method.
func (s *State) optional(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	switch presenceOf(n, p) {
	case plan.Absent:
		s.report(b, fault.Encoding{Kind: fault.MarshalerFailed, Type: n.Type, Method: "MarshalJSON", Cause: plan.ErrAbsent})
	case plan.Null:
		return append(b, "null"...)
	}
	if n.Receiver.Copy {
		p = copyOf(n.Elem.Type, p)
	}
	return s.value(b, n.Elem, p)
}

// sequence writes an iter.Seq[T] or an iter.Seq2[T, error] as an array. An error
// of the sequence ends the call, and is returned as it is.
func (s *State) sequence(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if loadPointer(p) == nil {
		return s.empty(b, !s.engine.flags.Has(plan.NilAsEmpty), "[]")
	}
	if s.depth >= maxCallbacks { // a sequence that yields itself has no address to be known by
		s.tooDeep(b, '[')
	}
	b = s.open(b, '[')
	var err error
	slot := reflect.New(n.Elem.Type)
	write := func() { b = s.value(s.separate(b, isOpening(b)), n.Elem, slot.UnsafePointer()) }
	take := func(v reflect.Value) bool {
		slot.Elem().Set(v)
		err = s.attempt(write) // the iterator must see its loop end
		return err == nil
	}
	if seq := reflect.NewAt(n.Type, p).Elem(); n.Type.CanSeq() {
		for v := range seq.Seq() {
			if !take(v) {
				break
			}
		}
	} else {
		for v, failure := range seq.Seq2() {
			if err, _ = failure.Interface().(error); err != nil || !take(v) {
				break
			}
		}
	}
	if err != nil {
		s.fail(err)
	}
	return s.close(b, ']')
}
