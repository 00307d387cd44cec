package encode

import (
	"math"
	"reflect"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/scan"
)

func (*State) boolean(_ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return out.putBool(*(*bool)(p))
}

func writeInteger[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32](_ *State, _ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return OutputPtr{number.PutInt(out.p, int64(*(*T)(p)))}
}

func (*State) uint64(_ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return out.plus(len(number.AppendUint(out.next(number.Room)[:0], *(*uint64)(p))))
}

func (s *State) float32(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if f := *(*float32)(p); isFinite(float64(f)) {
		return out.plus(len(number.AppendFloat32(out.next(number.Room)[:0], f)))
	}
	return s.nonFinite(n, p, out)
}

func (s *State) float64(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if f := *(*float64)(p); isFinite(f) {
		return out.plus(number.PutFloat64(out.p, math.Float64bits(f)))
	}
	return s.nonFinite(n, p, out)
}

func isFinite(f float64) bool { return math.Float64bits(f)<<1 < 0x7FF<<53 }

func isNonFinite(n *plan.EncodePlan, p unsafe.Pointer) bool {
	return n.Kind == plan.AsFloat32 && !isFinite(float64(*(*float32)(p))) || n.Kind == plan.AsFloat64 && !isFinite(*(*float64)(p))
}

// nonFinite fails for a NaN or an infinity, or writes null if an option asks for that.
func (s *State) nonFinite(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if !s.engine.flags.Has(plan.NonFiniteAsNull) {
		s.report(s.bytes(out), nonFiniteFault(n, p))
	}
	return out.putNull()
}

func nonFiniteFault(n *plan.EncodePlan, p unsafe.Pointer) fault.Encoding {
	return fault.Encoding{Kind: fault.NonFinite, Type: n.Type, Value: reflect.ValueOf(reflect.NewAt(n.Type, p).Elem().Interface())}
}

// quoted writes a boolean, number or string inside a string, for the string option.
func (s *State) quoted(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	switch elem := n.Elem; {
	case elem.Kind == plan.AsString:
		return s.after(s.twiceQuoted(s.bytes(out), elem, p))
	case isNonFinite(elem, p):
		return s.nonFinite(elem, p, out)
	default:
		return s.value(elem, p, out.putByte('"')).putByte('"')
	}
}

func (s *State) constant(n *plan.EncodePlan, _ unsafe.Pointer, out OutputPtr) OutputPtr {
	return s.put(out, n.Literal)
}

// number writes a json.Number.
func (s *State) number(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	text, ok := numberText(*(*string)(p))
	if !ok {
		s.report(s.bytes(out), numberFault(text, n.Quoted))
	}
	if n.Quoted {
		return s.put(out.putByte('"'), text).putByte('"')
	}
	return s.put(out, text)
}

// numberText returns how a json.Number is spelled, and whether that is a number.
func numberText(text string) (_ string, ok bool) {
	if text == "" {
		return "0", true
	}
	return text, scan.Number(viewBytes(text), 0) == len(text)
}

func numberFault(text string, quoted bool) fault.Encoding {
	spelling := appendQuoteIf(append(appendQuoteIf(nil, quoted), text...), quoted)
	return fault.Encoding{Kind: fault.MalformedNumber, Type: plan.NumberType, Value: reflect.ValueOf(text), Text: spelling}
}

// base64 appends a slice or an array of bytes.
func (s *State) base64(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if n.Kind == plan.AsBase64Array {
		return s.encodedBytes(b, unsafe.Slice((*byte)(p), n.Len), quote.AppendBase64)
	}
	if data := *(*[]byte)(p); data != nil || !n.NilAsNull {
		return s.encodedBytes(b, data, quote.AppendBase64)
	}
	return append(b, "null"...)
}

// encodedBytes writes bytes as a string, in an encoding that at most doubles them.
func (s *State) encodedBytes(b, data []byte, encode func(dst, src []byte) []byte) []byte {
	b = append(b, '"')
	for len(data) > 0 {
		n := min(len(data), pieceSize)
		b = encode(s.reserve(b, 2*n+itemSpace), data[:n])
		data = data[n:]
	}
	return append(b, '"')
}

func (s *State) time(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if size := putUsualTime(p, out); size > 0 {
		return out.plus(size)
	}
	b, err := (*time.Time)(p).AppendText(s.bytes(out.putByte('"')))
	if err != nil {
		s.report(s.bytes(out), timeFault(n, p))
	}
	return s.after(append(b, '"'))
}

// putUsualTime writes the time at p in quotes, and returns the length of all that.
// It returns 0 for a time that package rfc3339 declines.
func putUsualTime(p unsafe.Pointer, out OutputPtr) int {
	n := rfc3339.Put((*rfc3339.Text)(out.putByte('"').p), *(*time.Time)(p))
	if n == 0 {
		return 0
	}
	out.plus(1 + n).putByte('"')
	return n + len(`""`)
}

func timeFault(n *plan.EncodePlan, p unsafe.Pointer) fault.Encoding {
	return fault.Encoding{Kind: fault.TimeOutOfRange, Type: n.ErrorType, Value: reflect.ValueOf(*(*time.Time)(p))}
}
