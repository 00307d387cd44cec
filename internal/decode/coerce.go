package decode

import (
	"bytes"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// coerce stores the value data[i:end] in a scalar of another kind, if the
// options allow it and nothing is lost.
func (d *decoder) coerce(t *plan.DecodePlan, p unsafe.Pointer, i, end int) bool {
	text, isString := d.data[i:end], d.data[i] == '"'
	if !d.flags.Has(plan.Coerce) && (!t.Wide || !isString) {
		return false
	}
	if t.Kind == plan.IntoMap && text[0] == '[' && scan.Space(text, 1) == len(text)-1 && t.Key != nil {
		if m := (*unsafe.Pointer)(p); *m == nil { // PHP writes an empty map as []
			*m = reflect.MakeMap(t.Type).UnsafePointer()
		}
		return true
	}
	if isString {
		text, _ = d.unquote(i)
	}
	isBool := string(text) == "true" || string(text) == "false"

	switch t.Kind { // no other kind takes another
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
	digits, zeros, negative := decimalParts(text)
	switch {
	case len(digits) == 0:
		return []byte("0")
	case zeros < 0 || len(digits)+zeros > maxDigits:
		return nil
	case negative:
		digits = append([]byte("-"), digits...)
	}
	return append(digits, bytes.Repeat([]byte("0"), zeros)...)
}

// decimalParts splits a valid number into its significant digits and the power of
// ten that they are multiplied by: -0.0120 gives "12" and -3. Zero has no digits.
func decimalParts(text []byte) (digits []byte, exponent int, negative bool) {
	mantissa := text
	if e := bytes.IndexAny(text, "eE"); e >= 0 {
		// Out of range, ParseInt returns the nearest limit, which serves as well.
		parsed, _ := strconv.ParseInt(string(text[e+1:]), 10, 31)
		mantissa, exponent = text[:e], int(parsed)
	}
	mantissa, negative = bytes.CutPrefix(mantissa, []byte("-"))
	whole, fraction, _ := bytes.Cut(mantissa, []byte("."))
	all := bytes.TrimLeft(append(bytes.Clone(whole), fraction...), "0")
	digits = bytes.TrimRight(all, "0")
	return digits, exponent - len(fraction) + len(all) - len(digits), negative
}
