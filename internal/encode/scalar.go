package encode

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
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
	return (n.Kind == plan.AsFloat32 || n.Kind == plan.AsFloat64) && !isFinite(loadFloat(n, p))
}

func (s *State) nonFinite(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	if !s.engine.flags.Has(plan.NonFiniteAsNull) {
		s.fail(nonFiniteError(n, p))
	}
	return append(b, "null"...)
}

func nonFiniteError(n *plan.EncodePlan, p unsafe.Pointer) error {
	return &json.UnsupportedValueError{
		Value: reflect.ValueOf(reflect.NewAt(n.Type, p).Elem().Interface()),
		Str:   strconv.FormatFloat(loadFloat(n, p), 'g', -1, 64),
	}
}

// hasRoomFor reports whether text can be quoted in one go, whatever it holds.
func hasRoomFor(b []byte, text string) bool {
	return len(text) <= pieceSize && cap(b)-len(b) >= maxExpansion*len(text)+itemRoom/2
}

// text writes a string.
func (s *State) text(b []byte, text string) []byte {
	if hasRoomFor(b, text) {
		return quote.Append(b, text, s.escapeHTML)
	}
	return append(s.textBody(append(b, '"'), text), '"')
}

// textBody writes a string of any length without its quotes. b is not empty.
func (s *State) textBody(b []byte, text string) []byte {
	for text != "" {
		var piece string
		piece, text = cutPiece(text)
		b = appendBody(s.reserve(b, maxExpansion*len(piece)+itemRoom), piece, s.escapeHTML)
	}
	return b
}

// cutPiece cuts at most pieceSize bytes off text, and never splits a character.
func cutPiece(text string) (piece, rest string) {
	if len(text) <= pieceSize {
		return text, ""
	}
	for end := pieceSize; end > pieceSize-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			return text[:end], text[end:]
		}
	}
	return text[:pieceSize], text[pieceSize:]
}

// appendBody lets the opening quote land on the last byte of b, and repairs that.
func appendBody(b []byte, text string, escapeHTML bool) []byte {
	at := len(b) - 1
	last := b[at]
	b = quote.Append(b[:at], text, escapeHTML)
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
	b = append(b, `"\"`...)
	for text := *(*string)(p); text != ""; {
		var piece string
		piece, text = cutPiece(text)
		s.scratch = quote.Append(s.scratch[:0], piece, s.escapeHTML)
		once := viewString(s.scratch[1 : len(s.scratch)-1])
		b = appendBody(s.reserve(b, 2*len(once)+itemRoom), once, false)
	}
	return append(b, `\""`...)
}

// literal writes a json.Number.
func (s *State) literal(b []byte, text string, quoted bool) []byte {
	if text == "" {
		text = "0"
	}
	if scan.Number(viewBytes(text), 0) != len(text) {
		s.fail(stdjson.NumberError(text, quoted))
	}
	b = s.reserve(b, len(text)+itemRoom)
	if quoted {
		return append(append(append(b, '"'), text...), '"')
	}
	return append(b, text...)
}

func (s *State) base64(b, data []byte) []byte {
	if len(data) == 0 {
		return s.empty(b, data == nil, `""`)
	}
	b = append(b, '"')
	for len(data) > 0 {
		n := min(len(data), pieceSize)
		b = quote.AppendBase64(s.reserve(b, n/3*4+itemRoom), data[:n])
		data = data[n:]
	}
	return append(b, '"')
}

func (s *State) time(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	return append(s.timeBody(append(b, '"'), n, p), '"')
}

func (s *State) timeBody(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	t := *(*time.Time)(p)
	if out, ok := rfc3339.Append(b, t); ok {
		return out
	}
	b, err := t.AppendText(b)
	if err != nil {
		s.fail(stdjson.TimeError(n.ErrorType, t))
	}
	return b
}
