package decode

import (
	"time"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rfc3339"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/typemap"
)

// maxLone is the length of the longest document that storeLone is tried on.
const maxLone = 128

// mayBeLone is a quick test for whether storeLone is worth trying.
func mayBeLone(data []byte) bool {
	return uint(len(data)-1) < maxLone && data[0] > ' ' && !scan.IsOpener(data[0])
}

// decodeLone is storeLone for the target v.
func (e *Engine) decodeLone(data []byte, v any) bool {
	words := typemap.Split(v)
	root := e.pointers.Get(words.Type) // a type's first call takes a decoder, which plans it
	return root != nil && words.Data != nil && e.storeLone(root.Elem, words.Data, data)
}

// storeLone decodes a document that is one usual scalar, with no space around it,
// into the variable at p. That is what most UnmarshalJSON methods decode, and
// preparing a decoder would cost more than the value. For any other input, and
// wherever an error is possible, storeLone stores nothing and returns false.
func (e *Engine) storeLone(t *plan.DecodePlan, p unsafe.Pointer, data []byte) bool {
	switch t.Kind { // the others need a decoder
	case plan.IntoString:
		return e.storeLoneString((*string)(p), data)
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
	case plan.IntoNumber:
		if scan.Number(data, 0) == len(data) && !e.options.Has(plan.AliasInput) {
			*(*string)(p) = string(data)
			return true
		}
	case plan.IntoTime:
		if v, n := rfc3339.Parse(data[1:]); n > 0 && n+len(`""`) == len(data) && data[0] == '"' && data[n+1] == '"' {
			*(*time.Time)(p) = v
			return true
		}
	case plan.IntoPointer:
		return (t.Elem.Kind.Is(plan.DecodeLeaf) || t.Elem.Kind == plan.IntoAny) && e.storeLonePointer(t.Elem, (*unsafe.Pointer)(p), data)
	case plan.IntoAny:
		return t.PlainAny && *(*any)(p) == nil && e.storeLoneAny((*any)(p), data)
	}
	return false
}

func (e *Engine) storeLoneString(p *string, data []byte) bool {
	if data[0] != '"' || e.options.Has(plan.AliasInput) {
		return false
	}
	if end := scan.Plain(data, 1); end == len(data)-1 && data[end] == '"' {
		*p = string(data[1:end])
		return true
	}
	var buffer [maxLone + 8]byte
	text, end := quote.AppendString(buffer[:0], data, 0)
	if end != len(data) || e.options.Has(plan.RejectInvalidUTF8) && string(text) != string(data[1:end-1]) {
		return false
	}
	*p = string(text)
	return true
}

func (e *Engine) storeLonePointer(elem *plan.DecodePlan, p *unsafe.Pointer, data []byte) bool {
	if *p != nil {
		return e.storeLone(elem, *p, data)
	}
	if data[0] == 'n' || elem.Size > unsafe.Sizeof(time.Time{}) { // not worth allocating for
		return false
	}
	target := allocateValue(elem)
	if !e.storeLone(elem, target, data) {
		return false
	}
	*p = target
	return true
}

func (e *Engine) storeLoneAny(p *any, data []byte) bool {
	var text string
	switch {
	case e.storeLoneString(&text, data):
		*p = text
	case string(data) == "true" || string(data) == "false":
		*p = data[0] == 't'
	case e.options.Has(plan.UseNumber | plan.UseInt64):
		return false
	default:
		v, end := number.ParseFloat64(data, 0)
		if end != len(data) {
			return false
		}
		*p = v
	}
	return true
}
