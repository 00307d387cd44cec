package decode

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

func (d *decoder) bool(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	switch {
	case isFalse(d.data, i):
		*(*bool)(p) = false
		return i + len("false")
	case isTrue(d.data, i):
		*(*bool)(p) = true
		return i + len("true")
	}
	return d.other(t, p, i)
}

func (d *decoder) int(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if uint(i) < d.Limit { // most integers have no sign, and fewer than 16 digits
		input := d.Input
		v, n := number.ShortNatural(bytes8At(input, i))
		if n == 8 {
			v, n = number.MoreDigits(v, bytes8At(input, i+8))
		}
		if isWholeInteger(input, i, n) && v>>((8*t.Size-1)&63) == 0 {
			storeInteger(p, t.Size, v)
			return i + n
		}
	}
	if v, end := number.ParseInt(d.data, i); end >= 0 && fitsInt(v, t.Size) {
		storeInteger(p, t.Size, uint64(v))
		return end
	}
	return d.numberFallback(t, p, i)
}

// isWholeInteger reports whether the n digits at offset i of a paddedInput are fewer than
// 16, and a whole JSON number: "12", but neither "012" nor the start of "12.5".
func isWholeInteger(input unsafe.Pointer, i, n int) bool {
	next := byteAt(input, i+n)
	return uint(n-1) < 15 && (n == 1 || byteAt(input, i) != '0') && next != '.' && next|0x20 != 'e'
}

func (d *decoder) uint(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if v, end := number.ParseUint(d.data, i); end >= 0 && fitsUint(v, t.Size) {
		storeInteger(p, t.Size, v)
		return end
	}
	return d.numberFallback(t, p, i)
}

func fitsInt(v int64, size uintptr) bool {
	unused := (64 - 8*size) & 63
	return v<<unused>>unused == v
}

func fitsUint(v uint64, size uintptr) bool { return v>>(8*size) == 0 }

func (d *decoder) float64(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if v, end := number.ParseFloat64(d.data, i); end >= 0 {
		*(*float64)(p) = v
		return end
	}
	return d.numberFallback(t, p, i)
}

func (d *decoder) float32(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if v, end := number.ParseFloat32(d.data, i); end >= 0 {
		*(*float32)(p) = v
		return end
	}
	return d.numberFallback(t, p, i)
}

// numberFallback handles a value that the fast parser for the numeric type t has rejected:
// null, another kind of value, a malformed number, or a number that does not fit t.
func (d *decoder) numberFallback(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if !startsNumber(peek(d.data, i)) {
		return d.other(t, p, i)
	}
	end := scan.Number(d.data, i)
	if end < 0 || d.coerce(t, p, i, end) {
		return end
	}
	return d.storeNumber(t, p, d.data[i:end], i, end) // "01" stores 0 before it fails at the 1
}

// storeNumber stores text, from the value data[i:end], if it is a number in JSON's syntax that fits t.
func (d *decoder) storeNumber(t *plan.DecodePlan, p unsafe.Pointer, text []byte, i, end int) int {
	// strconv would call 99999999999999999999.5 out of range, and json/v2 does not.
	isFloat := t.Kind == plan.IntoFloat32 || t.Kind == plan.IntoFloat64
	if !isNumber(text) || !isFloat && strings.ContainsAny(borrow(text), ".eE") {
		return d.badNumber(t, borrow(text), i, end, strconv.ErrSyntax)
	}
	if err := storeParsed(t, p, borrow(text)); err != nil {
		return d.badNumber(t, borrow(text), i, end, err)
	}
	return end
}

// storeParsed stores a number in Go's syntax, which also has "+1" and "01". Its
// error is strconv.ErrSyntax or strconv.ErrRange.
func storeParsed(t *plan.DecodePlan, p unsafe.Pointer, text string) error {
	var stored uint64
	var err error
	switch bits := 8 * int(t.Size); t.Kind { // t is numeric
	case plan.IntoInt:
		var v int64
		v, err = strconv.ParseInt(text, 10, bits)
		stored = uint64(v)
	case plan.IntoUint:
		stored, err = strconv.ParseUint(text, 10, bits)
	default:
		var v float64
		v, err = strconv.ParseFloat(text, bits)
		if bits == 32 {
			stored = uint64(math.Float32bits(float32(v)))
		} else {
			stored = math.Float64bits(v)
		}
	}
	if err == nil {
		storeInteger(p, t.Size, stored)
	}
	return errors.Unwrap(err)
}

// badNumber reports that t cannot hold the number spelled text.
func (d *decoder) badNumber(t *plan.DecodePlan, text string, i, end int, cause error) int {
	f := faultIn(fault.BadNumber, t, i, end)
	f.Text, f.Cause = strings.Clone(text), cause
	return d.fail(f)
}

// anyOverflow reports a number that is too large for an interface's float64.
func (d *decoder) anyOverflow(i, end int) int {
	return d.fail(fault.Decoding{
		Kind: fault.AnyOverflow, Offset: i, End: end, Text: string(d.data[i:end]),
		Type: reflect.TypeFor[float64](), Want: fault.Number, Cause: strconv.ErrRange,
	})
}

// number decodes into a json.Number, which also takes a number in a string.
func (d *decoder) number(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if end := scan.Number(d.data, i); end >= 0 {
		*(*string)(p) = d.keepInput(i, end)
		return end
	}
	end := d.read(i)
	if end < 0 {
		return stop
	}
	switch c := d.data[i]; {
	case c == '"':
		text, _ := d.unquote(i)
		if !isNumber(text) {
			return d.notNumber(t, d.data[i:end], i, end)
		}
		*(*string)(p) = d.keepString(text, end)
	case c == 'n':
		return d.null(t, p, i)
	case d.rules.Has(rules.Go126Errors):
		return d.fail(faultIn(fault.Mismatch, t, i, end))
	default:
		return d.notNumber(t, d.data[i:end], i, end)
	}
	return end
}

func isNumber(text []byte) bool { return len(text) > 0 && scan.Number(text, 0) == len(text) }

// notNumber reports that a json.Number cannot hold raw, which came from data[i:end].
func (d *decoder) notNumber(t *plan.DecodePlan, raw []byte, i, end int) int {
	f := faultIn(fault.NotNumber, t, i, end)
	if !scan.IsOpener(raw[0]) {
		f.Text = string(raw)
	}
	return d.failLikeMethod(f)
}

// raw decodes into a json.RawMessage, as its method would.
func (d *decoder) raw(_ *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := d.read(i)
	if end < 0 {
		return stop
	}
	if message := (*[]byte)(p); cap(*message) >= end-i {
		d.beforeOverwriting(*message)
		*message = append((*message)[:0], d.data[i:end]...)
	} else {
		*message = d.keep(d.data[i:end], sliceAlign, end)
	}
	return end
}
