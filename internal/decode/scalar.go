package decode

import (
	"encoding/base64"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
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
	if v, end := number.ParseInt(d.data, i); end >= 0 && fitsInt(v, t.Size) {
		storeInteger(p, t.Size, uint64(v))
		return end
	}
	return d.unfit(t, p, i)
}

func (d *decoder) uint(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if v, end := number.ParseUint(d.data, i); end >= 0 && fitsUint(v, t.Size) {
		storeInteger(p, t.Size, v)
		return end
	}
	return d.unfit(t, p, i)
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
	return d.unfit(t, p, i)
}

func (d *decoder) float32(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if v, end := number.ParseFloat32(d.data, i); end >= 0 {
		*(*float32)(p) = v
		return end
	}
	return d.unfit(t, p, i)
}

// unfit deals with a value that the numeric type t could not take.
func (d *decoder) unfit(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if !startsNumber(peek(d.data, i)) {
		return d.other(t, p, i)
	}
	end := scan.Number(d.data, i)
	if end >= 0 && !d.coerce(t, p, i, end) {
		d.badNumber(t.Type, d.data[i:end], i, end)
	}
	return end
}

func (d *decoder) string(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) != '"' {
		return d.other(t, p, i)
	}
	s, end := d.text(i)
	if end >= 0 {
		*(*string)(p) = s
	}
	return end
}

// number decodes into a json.Number.
func (d *decoder) number(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := skip(d.data, i, d.depth)
	if end < 0 {
		return stop
	}
	switch c := d.data[i]; {
	case startsNumber(c):
		*(*string)(p) = d.keepInput(i, end)
	case c == '"':
		text, _ := d.unquote(i)
		if !isNumber(text) {
			return d.notANumber(d.data[i:end], i, end)
		}
		*(*string)(p) = d.keepString(text, end)
	case c != 'n' && stdjson.V2:
		d.notANumber(d.data[i:end], i, end)
	case c != 'n':
		d.mismatch(t.Type, i, end, nil)
	}
	return end
}

func isNumber(text []byte) bool { return len(text) > 0 && scan.Number(text, 0) == len(text) }

// raw decodes into a json.RawMessage, as its method would.
func (d *decoder) raw(p unsafe.Pointer, i int) int {
	end := d.skip(i)
	if end < 0 {
		return stop
	}
	if message := (*[]byte)(p); cap(*message) >= end-i {
		*message = append((*message)[:0], d.data[i:end]...)
	} else {
		*message = d.keep(d.data[i:end], end)
	}
	return end
}

func (d *decoder) time(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) == '"' {
		if v, n := rfc3339.Parse(d.data[i+1:]); n > 0 && peek(d.data, i+1+n) == '"' {
			*(*time.Time)(p) = v
			return i + n + len(`""`)
		}
	}
	if !stdjson.V2 {
		end := d.skip(i)
		if end < 0 {
			return stop
		}
		return d.methodResult((*time.Time)(p).UnmarshalJSON(d.data[i:end]), i, end)
	}
	if peek(d.data, i) != '"' {
		return d.other(t, p, i)
	}
	text, end := d.unquote(i)
	if end < 0 {
		return stop
	}
	var parsed time.Time
	err := parsed.UnmarshalText(text)
	if err == nil {
		*(*time.Time)(p) = parsed
	}
	return d.methodResult(err, i, end)
}

// base64 decodes the string at i into a slice of bytes.
func (d *decoder) base64(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	text, end := d.unquote(i)
	if end < 0 {
		return stop
	}
	var (
		bytes = (*[]byte)(p)
		out   []byte
		err   error
	)
	if stdjson.V2 && cap(*bytes) > 0 { // this dialect reuses the slice's memory
		out, err = base64.StdEncoding.AppendDecode((*bytes)[:0], text)
	} else {
		var n int
		out = d.allocate(base64.StdEncoding.DecodedLen(len(text)), 1, end)
		n, err = quote.DecodeBase64(out, text)
		out = out[:n]
	}
	switch {
	case err == nil:
		*bytes = out
	case stdjson.V2:
		d.mismatch(t.Type, i, end, err)
	default:
		d.report(err, i)
	}
	return end
}
