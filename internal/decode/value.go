package decode

import (
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
)

// value decodes into the memory at p, whose type is t's.
func (d *decoder) value(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	switch t.Kind {
	case plan.IntoNothing:
		return d.other(t, p, i)
	case plan.IntoRefused:
		return d.refused(t, p, i)
	case plan.IntoBool:
		return d.bool(t, p, i)
	case plan.IntoInt:
		return d.int(t, p, i)
	case plan.IntoUint:
		return d.uint(t, p, i)
	case plan.IntoFloat32:
		return d.float32(t, p, i)
	case plan.IntoFloat64:
		return d.float64(t, p, i)
	case plan.IntoString:
		return d.string(t, p, i)
	case plan.IntoNumber:
		return d.number(t, p, i)
	case plan.IntoRaw:
		return d.raw(p, i)
	case plan.IntoTime:
		return d.time(t, p, i)
	case plan.IntoFormatted:
		return d.formatted(t, p, i)
	case plan.IntoStruct:
		return d.object(t, p, i)
	case plan.IntoSlice:
		return d.slice(t, p, i)
	case plan.IntoArray:
		return d.array(t, p, i)
	case plan.IntoMap:
		return d.mapValue(t, p, i)
	case plan.IntoPointer:
		return d.pointer(t, p, i)
	case plan.IntoAny, plan.IntoInterface:
		return d.iface(t, p, i)
	case plan.IntoUnion:
		return d.union(t, p, i)
	case plan.IntoOptional:
		return d.optional(t, p, i)
	case plan.IntoQuoted:
		return d.quoted(t, p, i)
	case plan.IntoRequired:
		return d.required(t, p, i)
	case plan.IntoTag:
		return d.tag(t, p, i)
	case plan.IntoUnmarshalJSON:
		return d.unmarshalJSON(t, p, i)
	case plan.IntoUnmarshalText:
		return d.unmarshalText(t, p, i)
	case plan.IntoUnmarshalFrom:
		return d.unmarshalFrom(t, p, i)
	case plan.IntoCodec:
		return d.codec(t, p, i)
	}
	panic("saker: no decoder for the kind " + t.Kind.String())
}

// other deals with a value that is not of the kind that t stores.
func (d *decoder) other(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if isNull(d.data, i) {
		return d.null(t, p, i)
	}
	var end int
	switch {
	case !t.Kind.Is(plan.DecodeByToken) || t.Base64:
		end = d.read(i)
	case isOpener(peek(d.data, i)) && d.depth > 0 && !d.rules.Has(rules.ReportErrorsWithLegacySemantics):
		end = i + 1 // json/v2 gives up at the bracket
	default:
		end = d.pass(i)
	}
	if end < 0 || d.coerce(t, p, i, end) {
		return end
	}
	f := faultIn(fault.Mismatch, t, i, end)
	if d.data[i] == '"' && (t.Wide || d.flags.Has(plan.Coerce) && plan.IsNumeric(t.Type.Kind())) {
		if text, _ := d.unquote(i); isNumber(text) {
			f.Text = string(text)
		}
	}
	return d.fail(f)
}

// null stores the null at i.
func (d *decoder) null(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := i + len("null")
	if t.RefusesNull {
		return d.fail(faultIn(fault.NullRequired, t, i, end))
	}
	d.storeNull(t, p)
	return end
}

// storeNull zeroes a variable that can be nil. json/v2 zeroes any other too.
func (d *decoder) storeNull(t *plan.DecodePlan, p unsafe.Pointer) {
	if !zeroIfNillable(t, p) && !d.rules.Has(rules.MergeWithLegacySemantics) && t.Kind != plan.IntoNothing {
		zero(t, p)
	}
}

// refused reports that t takes no value, without looking at the one at i.
func (d *decoder) refused(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if t.BadDeclaration {
		return d.failBefore(fault.BadDeclaration, t, i, t.Refusal)
	}
	if isPointer(t.Type) && peek(d.data, i) == 'n' { // a pointer looks for null first
		return d.other(t, p, i)
	}
	return d.failBefore(fault.RefusedValue, t, i, t.Refusal)
}

// optional decodes into a json.Optional.
func (d *decoder) optional(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	presence := (*plan.Presence)(unsafe.Add(p, t.Presence))
	if peek(d.data, i) != 'n' {
		*presence = plan.Present
		return d.value(t.Elem, p, i)
	}
	if !isNull(d.data, i) {
		return stop
	}
	if *presence == plan.Present {
		zero(t.Elem, p)
	}
	*presence = plan.Null
	return i + len("null")
}

// required decodes a required member for which null would mean nothing.
func (d *decoder) required(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if isNull(d.data, i) {
		return d.fail(faultIn(fault.NullRequired, t, i, i+len("null")))
	}
	if t.Elem.Kind == plan.IntoQuoted && peek(d.data, i) == '"' {
		if text, end := d.unquote(i); string(text) == "null" {
			return d.fail(faultIn(fault.NullRequired, t, i, end))
		}
	}
	return d.value(t.Elem, p, i)
}
