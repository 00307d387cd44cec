package decode

import (
	"bytes"
	"strconv"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
)

// coerce stores the value data[i:end] in a scalar of another kind, if the
// options allow it and nothing is lost.
func (d *decoder) coerce(t *plan.DecodePlan, p unsafe.Pointer, i, end int) bool {
	text, isString := d.data[i:end], d.data[i] == '"'
	if !d.flags.Has(plan.Coerce) && (!t.Wide || !isString) {
		return false
	}
	if isString {
		text, _ = d.unquote(i)
	}
	isBool := string(text) == "true" || string(text) == "false"

	switch t.Kind {
	case plan.IntoString:
		if !isBool && !isNumber(text) {
			return false
		}
		*(*string)(p) = d.keepString(text, end)
		return true
	case plan.IntoBool:
		if isBool {
			*(*bool)(p) = text[0] == 't'
		}
		return isBool
	case plan.IntoInt, plan.IntoUint:
		if !isNumber(text) {
			return false
		}
		if d.flags.Has(plan.Coerce) {
			text = wholeNumber(text)
		}
		return storeParsed(t, p, borrow(text)) == nil
	case plan.IntoFloat32, plan.IntoFloat64:
		return isNumber(text) && storeParsed(t, p, borrow(text)) == nil
	}
	return false
}

// wholeNumber spells a valid number such as 12.0 or 1e3 as a plain integer. It
// returns nil if the number has a fraction or is too large for any integer type.
func wholeNumber(text []byte) []byte {
	const maxDigits = 20
	mantissa, exponent := text, 0
	if e := bytes.IndexAny(text, "eE"); e >= 0 {
		// Out of range, ParseInt returns the nearest limit, which serves as well.
		parsed, _ := strconv.ParseInt(string(text[e+1:]), 10, 31)
		mantissa, exponent = text[:e], int(parsed)
	}
	mantissa, negative := bytes.CutPrefix(mantissa, []byte("-"))
	whole, fraction, _ := bytes.Cut(mantissa, []byte("."))
	digits := bytes.TrimLeft(append(bytes.Clone(whole), fraction...), "0")
	significant := bytes.TrimRight(digits, "0")
	zeros := exponent - len(fraction) + len(digits) - len(significant)
	switch {
	case len(significant) == 0:
		return []byte("0")
	case zeros < 0 || len(significant)+zeros > maxDigits:
		return nil
	case negative:
		significant = append([]byte("-"), significant...)
	}
	return append(significant, bytes.Repeat([]byte("0"), zeros)...)
}
