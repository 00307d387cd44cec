package decode

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"strconv"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/timefmt"
)

// formatted decodes a field that has a jsonformat tag.
func (d *decoder) formatted(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	var text []byte
	var end int
	switch c, isNumeric := peek(d.data, i), t.Format.IsNumber(); {
	case isNumeric && !t.Format.Quoted && startsNumber(c):
		end = scan.Number(d.data, i)
		if end >= 0 {
			text = d.data[i:end]
		}
	case c == '"' && (!isNumeric || t.Format.Quoted || d.flags.Has(plan.Coerce|plan.Int64AsString)):
		text, end = d.unquote(i)
		if end >= 0 && isNumeric && !isNumber(text) {
			if t.Format.Quoted {
				return d.failBecause(fault.BadString, t, i, end, errors.New("not a number"))
			}
			return d.fail(faultIn(fault.Mismatch, t, i, end))
		}
	default:
		return d.other(t, p, i)
	}
	if end < 0 {
		return stop
	}
	switch err := d.storeFormatted(t, p, text, end); {
	case err == nil:
		return end
	case errors.Is(err, strconv.ErrRange):
		return d.badNumber(t, borrow(text), i, end, strconv.ErrRange)
	default:
		return d.failBecause(fault.BadString, t, i, end, err)
	}
}

// storeFormatted stores the value that text spells. The input has been read up to the offset at.
func (d *decoder) storeFormatted(t *plan.DecodePlan, p unsafe.Pointer, text []byte, at int) error {
	switch f := t.Format; f.Kind {
	case plan.UnixTime:
		seconds, nanos, ok := inSeconds(text, f.Unit)
		parsed := time.Unix(seconds, nanos).UTC()
		if !ok || timefmt.CheckUnix(parsed) != nil {
			return strconv.ErrRange
		}
		*(*time.Time)(p) = parsed
	case plan.TimeLayout:
		parsed, err := f.Layout.Parse(string(text))
		if err != nil {
			return err
		}
		*(*time.Time)(p) = parsed
	case plan.DurationText:
		parsed, err := time.ParseDuration(string(text))
		if err != nil {
			return errors.New(`not a duration such as "1m30s"`)
		}
		*(*time.Duration)(p) = parsed
	case plan.DurationNumber:
		seconds, nanos, ok := inSeconds(text, f.Unit)
		sum := seconds*1e9 + nanos
		if !ok || max(seconds, -seconds) > math.MaxInt64/int64(1e9) || seconds != 0 && sum < 0 != (seconds < 0) {
			return strconv.ErrRange
		}
		*(*time.Duration)(p) = time.Duration(sum)
	case plan.Hex:
		out := d.allocate(hex.DecodedLen(len(text)), sliceAlign, at)
		if _, err := hex.Decode(out, text); err != nil {
			return errors.New("not pairs of hexadecimal digits")
		}
		return storeBytes(t, p, out)
	case plan.Base64URL:
		encoding := base64.RawURLEncoding
		if bytes.HasSuffix(text, []byte("=")) {
			encoding = base64.URLEncoding
		}
		out := d.allocate(encoding.DecodedLen(len(text)), sliceAlign, at)
		n, err := encoding.Decode(out, text)
		if err != nil {
			return errors.New("not base64url")
		}
		return storeBytes(t, p, out[:n])
	}
	return nil
}

// storeBytes stores b in the slice of bytes at p, or in the array of that length.
func storeBytes(t *plan.DecodePlan, p unsafe.Pointer, b []byte) error {
	switch {
	case t.Type.Kind() == reflect.Slice:
		*(*[]byte)(p) = b
	case uintptr(len(b)) != t.Size:
		return fmt.Errorf("not %d bytes, but %d", t.Size, len(b))
	default:
		copy(bytesAt(p, t.Size), b)
	}
	return nil
}

// maxUnixSeconds is far past any real date, and well within what time.Time holds.
const maxUnixSeconds = 1 << 55

// inSeconds converts a valid number of units, each a power of ten up to a second,
// without a float's rounding: 1.5e3 milliseconds are 1 s and 5e8 ns. Both results
// have the number's sign. What is less than a nanosecond is dropped.
func inSeconds(text []byte, unit time.Duration) (seconds, nanos int64, ok bool) {
	perSecond := int64(time.Second / unit)
	if whole, end := number.ParseInt(text, 0); end >= 0 {
		seconds = whole / perSecond
		return seconds, whole % perSecond * int64(unit), max(seconds, -seconds) < maxUnixSeconds && seconds != math.MinInt64
	}
	digits, exponent, negative := decimalParts(text)
	for scale := unit; scale > 1; scale /= 10 {
		exponent++
	}
	if exponent < 0 {
		digits, exponent = digits[:max(len(digits)+exponent, 0)], 0
	}
	if len(digits) > 0 && len(digits)+exponent > 27 {
		return 0, 0, false
	}
	var high, low uint64 // the nanoseconds
	for k := 0; len(digits) > 0 && k < len(digits)+exponent; k++ {
		carry, product := bits.Mul64(low, 10)
		var overflow uint64
		low, overflow = bits.Add64(product, uint64(max(peek(digits, k), '0')-'0'), 0)
		high = 10*high + carry + overflow
	}
	quotient, remainder := bits.Div64(high, low, 1e9)
	seconds, nanos = int64(quotient), int64(remainder)
	if negative {
		seconds, nanos = -seconds, -nanos
	}
	return seconds, nanos, quotient < maxUnixSeconds
}
