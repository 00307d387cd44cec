package encode

import (
	"math"
	"math/bits"
	"reflect"
	"strconv"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/typemap"
)

func (*State) boolean(_ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return out.putBool(*(*bool)(p))
}

func writeInteger[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32](_ *State, _ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	return OutputPtr{number.PutInt(out.p, int64(*(*T)(p)))}
}

func (*State) uint64(_ *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if v := *(*int64)(p); v >= 0 {
		return out.Int(v)
	}
	return out.plus(len(number.AppendUint(out.next(number.Room)[:0], *(*uint64)(p))))
}

func (s *State) float32(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if f := *(*float32)(p); isFinite(float64(f)) {
		return out.plus(number.PutFloat32(out.p, math.Float32bits(f)))
	}
	return s.nonFinite(n, p, out)
}

func (s *State) float64(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	if f := *(*float64)(p); isFinite(f) {
		return out.plus(number.PutFloat64(out.p, math.Float64bits(f)))
	}
	return s.nonFinite(n, p, out)
}

// appendScalar appends the boolean, number or string at p, without a State. It
// returns nil for a value that needs one: a NaN, an infinity or a rejected string.
func appendScalar(dst []byte, kind plan.EncodeKind, p unsafe.Pointer, style quote.Style) []byte {
	switch kind {
	case plan.AsString:
		return quote.Append(dst, *(*string)(p), style)
	case plan.AsBool:
		return strconv.AppendBool(dst, *(*bool)(p))
	case plan.AsInt8:
		return number.AppendInt(dst, int64(*(*int8)(p)))
	case plan.AsInt16:
		return number.AppendInt(dst, int64(*(*int16)(p)))
	case plan.AsInt32:
		return number.AppendInt(dst, int64(*(*int32)(p)))
	case plan.AsInt64:
		return number.AppendInt(dst, *(*int64)(p))
	case plan.AsUint8:
		return number.AppendUint(dst, uint64(*(*uint8)(p)))
	case plan.AsUint16:
		return number.AppendUint(dst, uint64(*(*uint16)(p)))
	case plan.AsUint32:
		return number.AppendUint(dst, uint64(*(*uint32)(p)))
	case plan.AsUint64:
		return number.AppendUint(dst, *(*uint64)(p))
	case plan.AsFloat32:
		if f := *(*float32)(p); isFinite(float64(f)) {
			return number.AppendFloat32(dst, f)
		}
	case plan.AsFloat64:
		if f := *(*float64)(p); isFinite(f) {
			return number.AppendFloat64(dst, f)
		}
	}
	return nil
}

// isLoneScalar reports whether n is for a boolean, number or string, or a pointer to one.
func isLoneScalar(n *plan.EncodePlan) bool {
	if n.Kind == plan.AsPointer {
		n = n.Elem
	}
	return n.Kind.Is(plan.WritesScalar)
}

// marshalScalar returns the encoding of a lone scalar, which is what most MarshalJSON
// methods pass to Marshal. Taking a State from the pool would double the cost of such
// a call. It returns nil if the value needs a State after all.
func (e *Engine) marshalScalar(n *plan.EncodePlan, v any) []byte {
	var buf [256]byte
	p := typemap.Split(v).Data // the address of the scalar in both cases
	if n.Kind == plan.AsPointer {
		n = n.Elem
	}
	if p == nil || n.Kind == plan.AsString && len(*(*string)(p)) > len(buf)/4 {
		return nil
	}
	text := appendScalar(buf[:0], n.Kind, p, e.style)
	if text == nil {
		return nil
	}
	out := make([]byte, len(text))
	copy(out, text)
	return out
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
	text := numberText(*(*string)(p))
	if !n.Quoted && putPlainNumber(text, out) {
		return out.plus(len(text))
	}
	if !isNumber(text) {
		s.report(s.bytes(out), numberFault(text, n.Quoted))
	}
	if n.Quoted {
		return s.put(out.putByte('"'), text).putByte('"')
	}
	return s.put(out, text)
}

// putPlainNumber copies text to out, and reports whether it is a short number without
// an exponent, such as -12.5. It checks while it copies, a word at a time where it can.
func putPlainNumber(text string, out OutputPtr) bool {
	const maxPlain = 32
	if uint(len(text)-1) >= maxPlain {
		return false
	}
	var others uint32 // a bit for each byte that is no digit
	switch from := unsafe.Pointer(unsafe.StringData(text)); {
	case len(text) >= 8:
		last := len(text) - 8
		for i := 0; i < last; i += 8 {
			others |= nonDigitBits(simd.Move8(out.p, from, i)) << (i & 31)
		}
		others |= nonDigitBits(simd.Move8(out.p, from, last)) << (last & 31)
	case len(text) >= 4:
		last := len(text) - 4
		halves := nonDigitBits(simd.Move4(out.p, from, 0) | simd.Move4(out.p, from, last)<<32)
		others = halves&15 | halves>>4<<(last&31)
	default:
		for i := range len(text) {
			*(*byte)(out.plus(i).p) = text[i]
			if text[i]-'0' > 9 {
				others |= 1 << (i & 31)
			}
		}
	}
	if text[0] == '-' {
		text, others = text[1:], others>>1
	}
	whole := min(bits.TrailingZeros32(others), len(text)) // the digits before the point
	return whole > 0 && (whole == 1 || text[0] != '0') &&
		(others == 0 || others&(others-1) == 0 && whole < len(text)-1 && text[whole] == '.')
}

// nonDigitBits returns a bit for each byte of the little-endian word w that is no digit.
func nonDigitBits(w uint64) uint32 {
	w ^= simd.Ones * '0'
	marks := (w&^simd.Marks + simd.Ones*(0x80-10) | w) & simd.Marks
	return uint32(marks >> 7 * 0x0102040810204080 >> 56) // the product gathers the eight marks in its top byte
}

// numberText returns how a json.Number is spelled.
func numberText(text string) string {
	if text == "" {
		return "0"
	}
	return text
}

func isNumber(text string) bool { return scan.Number(viewBytes(text), 0) == len(text) }

func numberFault(text string, quoted bool) fault.Encoding {
	spelling := appendQuoteIf(append(appendQuoteIf(nil, quoted), text...), quoted)
	return fault.Encoding{Kind: fault.MalformedNumber, Type: plan.NumberType, Value: reflect.ValueOf(text), Text: spelling}
}

// base64 writes a slice or an array of bytes.
func (s *State) base64(n *plan.EncodePlan, p unsafe.Pointer, out OutputPtr) OutputPtr {
	size := n.Len
	if n.Kind == plan.AsBase64 {
		p, size = (*sliceHeader)(p).data, (*sliceHeader)(p).len
		if p == nil && n.NilAsNull {
			return out.putNull()
		}
	}
	data := unsafe.Slice((*byte)(p), size)
	if size > pieceSize {
		return s.after(s.encodedBytes(s.bytes(out), data, quote.AppendBase64))
	}
	out = s.ensure(out, 4*(size/3)).putByte('"') // the margin takes the last group, and what the kernel touches
	return out.plus(len(quote.AppendBase64(out.next(4*(size/3) + putSpace)[:0], data))).putByte('"')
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
