package encode

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"math"
	"math/big"
	"reflect"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/timefmt"
)

// formatted writes a value as its jsonformat tag says.
func (s *State) formatted(b []byte, n *plan.EncodePlan, p unsafe.Pointer) []byte {
	switch f := n.Format; f.Kind {
	case plan.UnixTime:
		t := *(*time.Time)(p)
		if err := timefmt.CheckUnix(t); err != nil {
			s.report(b, fault.Encoding{Kind: fault.UnsupportedUse, Type: n.Type, Cause: err})
		}
		return appendQuoteIf(appendUnixTime(appendQuoteIf(b, f.Quoted), t, f.Unit), f.Quoted)
	case plan.DurationNumber:
		return appendQuoteIf(appendDuration(appendQuoteIf(b, f.Quoted), *(*time.Duration)(p), f.Unit), f.Quoted)
	case plan.TimeLayout:
		text, err := f.Layout.Append(s.scratch[:0], *(*time.Time)(p))
		if err != nil {
			s.report(b, fault.Encoding{Kind: fault.UnsupportedUse, Type: n.Type, Cause: err})
		}
		s.scratch = text
		return s.text(b, viewString(s.scratch))
	case plan.DurationText:
		return s.text(b, (*time.Duration)(p).String())
	case plan.Hex:
		return s.formattedBytes(b, n, p, hex.AppendEncode)
	case plan.Base64URL:
		return s.formattedBytes(b, n, p, base64.URLEncoding.AppendEncode)
	}
	panic("encode: no case for a format")
}

func appendQuoteIf(b []byte, quoted bool) []byte {
	if quoted {
		return append(b, '"')
	}
	return b
}

func (s *State) formattedBytes(b []byte, n *plan.EncodePlan, p unsafe.Pointer, encode func(dst, src []byte) []byte) []byte {
	if n.Type.Kind() == reflect.Array {
		return s.encodedBytes(b, unsafe.Slice((*byte)(p), n.Size), encode)
	}
	if data := *(*[]byte)(p); data != nil || !n.NilAsNull {
		return s.encodedBytes(b, data, encode)
	}
	return append(b, "null"...)
}

// appendUnixTime appends the whole units since 1970, rounded down. They need not
// fit an int64: the zero time is -62135596800000000000 nanoseconds.
func appendUnixTime(b []byte, t time.Time, unit time.Duration) []byte {
	seconds, perSecond, rest := t.Unix(), int64(time.Second/unit), int64(t.Nanosecond())/int64(unit)
	if limit := math.MaxInt64/perSecond - 1; -limit <= seconds && seconds <= limit {
		return number.AppendInt(b, seconds*perSecond+rest)
	}
	units := new(big.Int).Mul(big.NewInt(seconds), big.NewInt(perSecond))
	return units.Add(units, big.NewInt(rest)).Append(b, 10)
}

// appendDuration appends d in a unit that is a power of ten, with no digit lost: -1.5 for -1500ms in seconds.
func appendDuration(b []byte, d, unit time.Duration) []byte {
	size := uint64(d)
	if d < 0 {
		b, size = append(b, '-'), -size
	}
	b = number.AppendUint(b, size/uint64(unit))
	if fraction := size % uint64(unit); fraction != 0 {
		point := len(b)
		b = bytes.TrimRight(number.AppendUint(b, uint64(unit)+fraction), "0") // a 1, and the fraction with its leading zeros
		b[point] = '.'
	}
	return b
}
