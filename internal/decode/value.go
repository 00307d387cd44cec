package decode

import (
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
)

// A decodeFunc decodes the value at i into the memory at p, whose type is t's.
// It returns the offset after the value, or stop.
type decodeFunc = func(d *decoder, t *plan.DecodePlan, p unsafe.Pointer, i int) int

// decodeFuncs has the function for each kind. Its length spares a bounds check.
var decodeFuncs [256]decodeFunc

func init() { // the functions refer to the table, so it cannot be its own initializer
	decodeFuncs = [...]decodeFunc{
		plan.IntoNothing:   (*decoder).other,
		plan.IntoRefused:   (*decoder).refused,
		plan.IntoBool:      (*decoder).bool,
		plan.IntoInt:       (*decoder).int,
		plan.IntoUint:      (*decoder).uint,
		plan.IntoFloat32:   (*decoder).float32,
		plan.IntoFloat64:   (*decoder).float64,
		plan.IntoString:    (*decoder).string,
		plan.IntoNumber:    (*decoder).number,
		plan.IntoRaw:       (*decoder).raw,
		plan.IntoTime:      (*decoder).time,
		plan.IntoFormatted: (*decoder).formatted,

		plan.IntoStruct:    (*decoder).object,
		plan.IntoSlice:     (*decoder).slice,
		plan.IntoArray:     (*decoder).array,
		plan.IntoMap:       (*decoder).mapValue,
		plan.IntoPointer:   (*decoder).pointer,
		plan.IntoAny:       (*decoder).iface,
		plan.IntoInterface: (*decoder).iface,
		plan.IntoUnion:     (*decoder).union,

		plan.IntoOptional: (*decoder).optional,
		plan.IntoQuoted:   (*decoder).quoted,
		plan.IntoRequired: (*decoder).required,
		plan.IntoTag:      (*decoder).tag,

		plan.IntoUnmarshalJSON: (*decoder).unmarshalJSON,
		plan.IntoUnmarshalText: (*decoder).unmarshalText,
		plan.IntoUnmarshalFrom: (*decoder).unmarshalFrom,
		plan.IntoCodec:         (*decoder).codec,

		len(decodeFuncs) - 1: nil,
	}
}

// value is the decodeFunc for any kind.
func (d *decoder) value(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	return decodeFuncs[t.Kind](d, t, p, i)
}

// other handles a value whose JSON kind is not the one that t expects, such as a
// string for an int. It stores null, coerces the value if the options allow that, and
// otherwise reports a mismatch.
func (d *decoder) other(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if isNull(d.data, i) {
		return d.null(t, p, i)
	}
	var end int
	switch {
	case !t.Kind.Is(plan.DecodeByToken) || t.Base64:
		end = d.read(i)
	case scan.IsOpener(peek(d.data, i)) && d.depth > 0 && !d.rules.Has(rules.ReportErrorsWithLegacySemantics):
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

// required decodes a required member whose type cannot represent null, so that null
// is a fault.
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
