package decode

import (
	"bytes"
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/rules"
)

func (d *decoder) time(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) == '"' {
		if v, n := rfc3339.Parse(d.data[i+1:]); n > 0 && peek(d.data, i+1+n) == '"' {
			*(*time.Time)(p) = v
			return i + n + len(`""`)
		}
	}
	var end int
	var err error
	switch {
	case d.rules.Has(rules.Go126Methods): // it calls the type's own method
		end = d.read(i)
		if end >= 0 {
			err = (*time.Time)(p).UnmarshalJSON(d.data[i:end])
		}
	case peek(d.data, i) != '"':
		return d.other(t, p, i)
	default:
		var text []byte
		text, end = d.unquote(i)
		if end >= 0 {
			err = d.storeTime((*time.Time)(p), text)
		}
	}
	if err == nil {
		return end
	}
	f := faultIn(fault.BadTime, t, i, end)
	f.Cause = err
	return d.failLikeMethod(f)
}

func (d *decoder) storeTime(p *time.Time, text []byte) error {
	var parsed time.Time
	err := parsed.UnmarshalText(text)
	if err == nil && !d.rules.Has(rules.ParseTimeWithLooseRFC3339) {
		err = checkRFC3339(text)
	}
	if err == nil {
		*p = parsed
	}
	return err
}

// checkRFC3339 refuses what package time accepts beyond RFC 3339, section 5.6:
// an hour of one digit, a comma before the fraction, and the zones +24:00 and
// +00:60. The errors are json/v2's.
func checkRFC3339(text []byte) error {
	const hour, afterSeconds = len("0000-00-00T"), len("0000-00-00T00:00:00")
	err := &time.ParseError{Layout: time.RFC3339, Value: string(text)}
	zone := string(text[len(text)-len("+00:00"):])
	switch {
	case text[hour+1] == ':':
		err.LayoutElem, err.ValueElem = "15", string(text[hour])
	case text[afterSeconds] == ',':
		err.LayoutElem, err.ValueElem = ".", ","
	case bytes.HasSuffix(text, []byte("Z")):
		return nil
	case zone[1:3] > "23":
		err.LayoutElem, err.ValueElem, err.Message = "Z07:00", zone, ": timezone hour out of range"
	case zone[4:] > "59":
		err.LayoutElem, err.ValueElem, err.Message = "Z07:00", zone, ": timezone minute out of range"
	default:
		return nil
	}
	return err
}
