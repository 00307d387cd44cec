package encode

import (
	"cmp"
	"math"
	"reflect"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/scan"
)

const (
	// pieceSize is how much of a long string is written at a time. It is a
	// multiple of three, for base64.
	pieceSize = 3 << 11

	maxExpansion = len(`\u0000`)
)

// viewString returns b as a string, which must not outlive a change to b.
func viewString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// viewBytes returns s as bytes, which must not be changed.
func viewBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func appendBool(b []byte, v bool) []byte {
	if v {
		return append(b, "true"...)
	}
	return append(b, "false"...)
}

func isFinite(f float64) bool { return math.Float64bits(f)<<1 < 0x7FF<<53 }

func loadFloat(n *plan.EncodePlan, p unsafe.Pointer) float64 {
	if n.Kind == plan.AsFloat32 {
		return float64(*(*float32)(p))
	}
	return *(*float64)(p)
}

func isNonFinite(n *plan.EncodePlan, p unsafe.Pointer) bool {
	return n.Kind.Is(plan.WritesFloat) && !isFinite(loadFloat(n, p))
}

func (s *State) nonFinite(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if !s.engine.flags.Has(plan.NonFiniteAsNull) {
		s.report(b, nonFiniteFault(n, p))
	}
	return append(b, "null"...)
}

func nonFiniteFault(n *plan.EncodePlan, p unsafe.Pointer) fault.Encoding {
	return fault.Encoding{Kind: fault.NonFinite, Type: n.Type, Value: reflect.ValueOf(reflect.NewAt(n.Type, p).Elem().Interface())}
}

// hasSpaceFor reports whether text can be quoted in one go, whatever it holds.
func hasSpaceFor(b []byte, text string) bool {
	return len(text) <= pieceSize && cap(b)-len(b) >= maxExpansion*len(text)+itemSpace/2
}

// text writes a string.
func (s *State) text(b []byte, text string) []byte {
	if hasSpaceFor(b, text) {
		if out := quote.Append(b, text, s.style); out != nil {
			return out
		}
	}
	return append(s.textBody(append(b, '"'), text), '"')
}

// textBody writes a string of any length without its quotes. b ends with the opening one.
func (s *State) textBody(b []byte, text string) []byte {
	if s.rejects(viewBytes(text)) {
		s.report(b[:len(b)-1], fault.Encoding{Kind: fault.StringNotUTF8})
	}
	for text != "" {
		var piece string
		piece, text = cutPiece(text, min(pieceSize, max(cap(b)-len(b)-itemSpace, bufferSlack/4)/maxExpansion))
		b = appendBody(s.reserve(b, maxExpansion*len(piece)+itemSpace), piece, s.style)
	}
	return b
}

// cutPiece cuts at most size bytes off text, and never splits a character.
func cutPiece(text string, size int) (piece, rest string) {
	if len(text) <= size {
		return text, ""
	}
	for end := size; end > size-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			return text[:end], text[end:]
		}
	}
	return text[:size], text[size:]
}

// appendBody lets the opening quote land on the last byte of b, and repairs that.
func appendBody(b []byte, text string, style quote.Style) []byte {
	at := len(b) - 1
	last := b[at]
	b = quote.Append(b[:at], text, style)
	b[at] = last
	return b[:len(b)-1]
}

// quoted writes a boolean, number or string inside a string.
func (s *State) quoted(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if isNonFinite(n, p) {
		return s.nonFinite(b, n, p)
	}
	if n.Kind != plan.AsString {
		return append(s.value(append(b, '"'), n, p), '"')
	}
	if s.rejects(viewBytes(*(*string)(p))) {
		s.report(b, fault.Encoding{Kind: fault.StringNotUTF8, Type: n.Type})
	}
	b = append(b, `"\"`...)
	for text := *(*string)(p); text != ""; {
		var piece string
		piece, text = cutPiece(text, pieceSize)
		s.scratch = quote.Append(s.scratch[:0], piece, s.style)
		once := viewString(s.scratch[1 : len(s.scratch)-1])
		b = appendBody(s.reserve(b, 2*len(once)+itemSpace), once, 0)
	}
	return append(b, `\""`...)
}

// number writes a json.Number.
func (s *State) number(b []byte, text string, quoted bool) []byte {
	text, ok := numberText(text)
	if !ok {
		s.report(b, numberFault(text, quoted))
	}
	b = s.reserve(b, len(text)+itemSpace)
	return appendQuoteIf(append(appendQuoteIf(b, quoted), text...), quoted)
}

// numberText returns how a json.Number is spelled, and whether that is a number.
func numberText(number string) (text string, ok bool) {
	text = cmp.Or(number, "0")
	return text, scan.Number(viewBytes(text), 0) == len(text)
}

func numberFault(text string, quoted bool) fault.Encoding {
	spelling := appendQuoteIf(append(appendQuoteIf(nil, quoted), text...), quoted)
	return fault.Encoding{Kind: fault.MalformedNumber, Type: plan.NumberType, Value: reflect.ValueOf(text), Text: spelling}
}

func (s *State) base64(b, data []byte) []byte { return s.encodedBytes(b, data, quote.AppendBase64) }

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

func (s *State) time(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if cap(b)-len(b) >= timeSpace {
		if size := putTime(endOf(b), p); size > 0 {
			return b[:len(b)+size]
		}
	}
	out, err := (*time.Time)(p).AppendText(append(b, '"'))
	if err != nil {
		s.report(b, timeFault(n, p))
	}
	return append(out, '"')
}

const timeSpace = len(rfc3339.Text{}) + len(`""`)

// putTime writes the time at p in its quotes and returns their length, or 0 if it declines.
func putTime(c Cursor, p unsafe.Pointer) int {
	n := rfc3339.Put((*rfc3339.Text)(c.putByte('"').p), *(*time.Time)(p))
	if n == 0 {
		return 0
	}
	c.plus(1 + n).putByte('"')
	return n + len(`""`)
}

func timeFault(n *plan.EncodePlan, p unsafe.Pointer) fault.Encoding {
	return fault.Encoding{Kind: fault.TimeOutOfRange, Type: n.ErrorType, Value: reflect.ValueOf(*(*time.Time)(p))}
}
