package decode

import (
	"strconv"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// quoted decodes a value that stands inside a string: a field with the string
// option, a number as a map key, or any number under StringifyNumbers.
func (d *decoder) quoted(outer *plan.DecodePlan, p unsafe.Pointer, i int) int {
	t, first := outer.Elem, peek(d.data, i)
	if end := d.quotedInteger(t, p, i); end >= 0 {
		return end
	}
	switch {
	case isNull(d.data, i), first != '"' && d.flags.Has(plan.Coerce):
		return d.value(t, p, i)
	case d.rules.Has(rules.Go126Quoted):
		return d.quotedGo126(t, p, i)
	case t.Kind == plan.IntoPointer:
		faults := d.faultCount
		end := d.value(t, p, i)
		if end >= 0 && d.faultCount == faults && string(d.data[i:end]) == `"null"` {
			*(*unsafe.Pointer)(p) = nil
		}
		return end
	case t.Kind == plan.IntoNumber && startsNumber(first):
		if end := d.read(i); end >= 0 {
			return d.notNumber(t, d.data[i:end], i, end)
		}
		return stop
	case t.Kind == plan.IntoNumber:
		return d.number(t, p, i)
	case first == '"':
		return d.quotedScalar(t, p, i)
	case t.Kind == plan.IntoBool && scan.IsOpener(first):
		return d.other(t, p, i)
	}
	end := d.read(i)
	if end < 0 {
		return stop
	}
	return d.fail(faultIn(fault.Mismatch, outer, i, end))
}

// quotedInteger stores the integer in the string at i, and returns the string's end.
// It returns -1 and stores nothing unless t is an integer type, and the text is
// spelled as JSON spells an integer that fits it: "12", but not "+12" or "012".
func (d *decoder) quotedInteger(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	if peek(d.data, i) != '"' {
		return -1
	}
	switch t.Kind { // the others are no integers
	case plan.IntoInt:
		if v, end := number.ParseInt(d.data, i+1); peek(d.data, end) == '"' && fitsInt(v, t.Size) {
			storeInteger(p, t.Size, uint64(v))
			return end + 1
		}
	case plan.IntoUint:
		if v, end := number.ParseUint(d.data, i+1); peek(d.data, end) == '"' && fitsUint(v, t.Size) {
			storeInteger(p, t.Size, v)
			return end + 1
		}
	}
	return -1
}

// quotedScalar stores the content of the string at i in a boolean, number or string.
func (d *decoder) quotedScalar(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	text, end := d.unquote(i)
	switch {
	case end < 0:
	case !d.rules.Has(rules.StringifyWithLegacySemantics):
		return d.storeNumber(t, p, text, i, end)
	case string(text) == "null":
		d.storeNull(t, p)
	case t.Kind == plan.IntoString:
		inner, err := unquoteInner(text)
		if err != nil {
			return d.failBecause(fault.BadString, t, i, end, err)
		}
		*(*string)(p) = string(inner)
	case t.Kind == plan.IntoBool && (string(text) == "true" || string(text) == "false"):
		*(*bool)(p) = text[0] == 't'
	case t.Kind == plan.IntoBool:
		return d.failBecause(fault.BadString, t, i, end, strconv.ErrSyntax)
	default:
		if err := storeParsed(t, p, borrow(text)); err != nil {
			return d.badNumber(t, borrow(text), i, end, err)
		}
	}
	return end
}

// unquoteInner unquotes a string inside a string, where json/v2 refuses lone surrogates.
func unquoteInner(text []byte) ([]byte, error) {
	if peek(text, 0) == '"' {
		if end, _ := scan.String(text, 0); end == len(text) && loneSurrogate(text) < 0 {
			return quote.AppendUnquoted(nil, text[1:end-1]), nil
		}
	}
	return nil, stdjson.UnquoteError(text)
}
