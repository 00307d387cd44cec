package encode

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
)

// A valueWriter writes the value at p, which the plan n describes, and returns the
// new end of the output. out is within the limit, or past it by at most a short key.
type valueWriter func(s *State, n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr

// A writerTable holds the valueWriter of each kind. Its length spares a bounds check.
type writerTable [1 << 8]valueWriter

// portableWriters never enters native code. nativeWriters differs only for structs,
// arrays and slices, which it compiles once they are hot.
var portableWriters, nativeWriters writerTable

func init() {
	portableWriters = writerTable{
		plan.AsUnsupported: (*State).refuse,
		plan.AsRefused:     (*State).refuse,
		plan.AsBool:        (*State).boolean,
		plan.AsInt8:        writeInteger[int8],
		plan.AsInt16:       writeInteger[int16],
		plan.AsInt32:       writeInteger[int32],
		plan.AsInt64:       writeInteger[int64],
		plan.AsUint8:       writeInteger[uint8],
		plan.AsUint16:      writeInteger[uint16],
		plan.AsUint32:      writeInteger[uint32],
		plan.AsUint64:      (*State).uint64,
		plan.AsFloat32:     (*State).float32,
		plan.AsFloat64:     (*State).float64,
		plan.AsString:      (*State).string,
		plan.AsQuoted:      (*State).quoted,
		plan.AsNumber:      (*State).number,
		plan.AsBase64:      (*State).base64,
		plan.AsBase64Array: (*State).base64,
		plan.AsTime:        (*State).time,
		plan.AsRaw:         (*State).rawMessage,
		plan.AsFormatted:   appending((*State).formatted),
		plan.AsConstant:    (*State).constant,
		plan.AsStruct:      (*State).object,
		plan.AsArray:       (*State).list,
		plan.AsSlice:       (*State).list,
		plan.AsPointer:     (*State).pointer,
		plan.AsOptional:    (*State).optional,
		plan.AsMap:         (*State).mapping,
		plan.AsSeq:         (*State).sequence,
		plan.AsAny:         (*State).any,
		plan.AsUnion:       (*State).union,
		plan.AsInterface:   (*State).specialInterface,
		plan.AsMethod:      (*State).method,
		plan.AsCodec:       appending((*State).codec),
		plan.AsTagged:      appending((*State).tagged),
	}
	nativeWriters = portableWriters
	for _, kind := range [...]plan.EncodeKind{plan.AsStruct, plan.AsArray, plan.AsSlice} {
		nativeWriters[kind] = (*State).composite
	}
}

// appending makes a valueWriter of a function that appends to the output as a slice.
func appending(write func(s *State, b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte) valueWriter {
	return func(s *State, n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
		return s.after(write(s, s.bytes(out), n, p))
	}
}

// value writes a value of any kind.
func (s *State) value(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return s.writers[n.Kind](s, n, p, out)
}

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

// list writes an array or a slice.
func (s *State) list(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	count := n.Len
	if n.Kind == plan.AsSlice {
		p, count = (*sliceHeader)(p).data, (*sliceHeader)(p).len
		if count == 0 {
			return s.empty(out, p == nil && n.NilAsNull, "[]")
		}
		s.enter(n, p, count, out)
	}
	s.descend(out, '[')
	out = out.putByte('[')

	// Each element is followed by a comma, and the last comma is taken back.
	// The commonest kinds are written without a call through the table.
	switch elem := n.Elem; elem.Kind {
	case plan.AsString:
		for i := range count {
			out = s.putString(*(*string)(unsafe.Add(p, uintptr(i)*unsafe.Sizeof(""))), s.beforeElement(out)).putByte(',')
		}
	case plan.AsInt64:
		for i := range count {
			out = s.beforeElement(out).Int(*(*int64)(unsafe.Add(p, 8*i))).putByte(',')
		}
	case plan.AsBool:
		for i := range count {
			out = s.beforeElement(out).putBool(*(*bool)(unsafe.Add(p, i))).putByte(',')
		}
	default:
		write := s.writers[elem.Kind]
		for i := range count {
			out = write(s, elem, unsafe.Add(p, uintptr(i)*elem.Size), s.beforeElement(out)).putByte(',')
		}
	}
	if count > 0 {
		out = out.plus(-1)
	}
	if n.Kind == plan.AsSlice {
		s.leave()
	}
	return s.ascend(out).putByte(']')
}

func (s *State) pointer(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	target := loadPointer(p)
	if target == nil {
		return out.putNull()
	}
	if n.Elem.Kind == plan.AsString { // the commonest target, and no cycle passes through it
		return s.putString(*(*string)(target), out)
	}
	s.enter(n, target, 0, out)
	out = s.value(n.Elem, target, out)
	s.leave()
	return out
}

// optional writes a json.Optional. An absent one gets the error of its MarshalJSON method.
func (s *State) optional(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	switch *(*plan.Presence)(unsafe.Add(p, n.PresenceOffset)) {
	case plan.Absent:
		s.report(s.bytes(out), fault.Encoding{Kind: fault.MarshalerFailed, Type: n.Type, Method: "MarshalJSON", Cause: plan.ErrAbsent})
	case plan.Null:
		return out.putNull()
	}
	if n.Receiver.Copy {
		p = copyOf(n.Elem.Type, p)
	}
	return s.value(n.Elem, p, out)
}

// sequence writes an iter.Seq[T] or an iter.Seq2[T, error] as an array. An error
// of the sequence ends the call, and is returned as it is.
func (s *State) sequence(n *plan.EncodePlan, p unsafe.Pointer, start OutputPtr) OutputPtr {
	switch {
	case !s.sequences:
		return s.refuse(n, p, start)
	case loadPointer(p) == nil:
		return s.empty(start, !s.engine.flags.Has(plan.NilAsEmpty), "[]")
	case s.depth >= maxCallbacks: // a sequence that yields itself has no address by which to find the cycle
		s.tooDeep(start, '[')
	}
	s.descend(start, '[')
	out, slot := start.putByte('['), reflect.New(n.Elem.Type)
	var err error
	write := func() { out = s.value(n.Elem, slot.UnsafePointer(), s.separate(out)) }
	take := func(v reflect.Value) bool {
		slot.Elem().Set(v)
		err = s.attempt(write) // a failure must end the loop, and not unwind the user's iterator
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
			err, _ = failure.Interface().(error)
			if err != nil || !take(v) {
				break
			}
		}
	}
	if err != nil {
		s.fail(err)
	}
	return s.ascend(out).putByte(']')
}
