package decode

import (
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/scan"
)

// storeLone decodes a document that is one usual scalar, with no space around it,
// into the variable at p. That is what most UnmarshalJSON methods decode, and
// preparing a decoder would cost more than the value. Every set of options and
// rules agrees on these inputs. For any other, storeLone stores nothing and returns false.
func (e *Engine) storeLone(t *plan.DecodePlan, p unsafe.Pointer, data []byte) bool {
	switch t.Kind { // the others need a decoder
	case plan.IntoString:
		if peek(data, 0) != '"' || e.options.Has(plan.AliasInput) {
			return false
		}
		if end, verbatim := scan.Text(data, 0); verbatim && end == len(data) {
			*(*string)(p) = string(data[1 : end-1])
			return true
		}
	case plan.IntoInt:
		if v, end := number.ParseInt(data, 0); end == len(data) && fitsInt(v, t.Size) {
			storeInteger(p, t.Size, uint64(v))
			return true
		}
	case plan.IntoUint:
		if v, end := number.ParseUint(data, 0); end == len(data) && fitsUint(v, t.Size) {
			storeInteger(p, t.Size, v)
			return true
		}
	case plan.IntoFloat64:
		if v, end := number.ParseFloat64(data, 0); end == len(data) {
			*(*float64)(p) = v
			return true
		}
	case plan.IntoFloat32:
		if v, end := number.ParseFloat32(data, 0); end == len(data) {
			*(*float32)(p) = v
			return true
		}
	case plan.IntoBool:
		if string(data) == "true" || string(data) == "false" {
			*(*bool)(p) = data[0] == 't'
			return true
		}
	case plan.IntoTime:
		if peek(data, 0) != '"' {
			return false
		}
		if v, n := rfc3339.Parse(data[1:]); n > 0 && n+len(`""`) == len(data) && data[n+1] == '"' {
			*(*time.Time)(p) = v
			return true
		}
	}
	return false
}
