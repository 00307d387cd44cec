package decode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"unsafe"

	"github.com/saker-go/json/internal/fault"
	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
)

// quotedGo126 decodes a field with the string option as Go 1.26 does.
func (d *decoder) quotedGo126(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	end := d.read(i)
	switch {
	case end < 0:
		return stop
	case d.data[i] == '"':
		text, _ := d.unquote(i)
		return d.storeQuotedGo126(t, p, text, i, end)
	case d.overflowsFloat(i): // it decodes a bare value as an any first, and 1e999 becomes null
		d.anyOverflow(i, end)
		return d.storeQuotedGo126(t, p, []byte("null"), i, end)
	}
	return d.fail(faultIn(fault.BadQuoted, t, i, end))
}

func (d *decoder) overflowsFloat(i int) bool {
	_, end := number.ParseFloat64(d.data, i)
	return end < 0 && startsNumber(d.data[i]) && !d.flags.Has(plan.UseNumber)
}

// storeQuotedGo126 stores text, the content of the string at data[i:end], as if it were a JSON value.
func (d *decoder) storeQuotedGo126(t *plan.DecodePlan, p unsafe.Pointer, text []byte, i, end int) int {
	misuse := func(t *plan.DecodePlan) fault.Decoding {
		f := faultIn(fault.BadQuoted, t, i, end)
		f.Text = string(text)
		return f
	}
	first, outer := peek(text, 0), t
	if len(text) > 0 && first != 'n' && t.Kind == plan.IntoPointer {
		pointer := (*unsafe.Pointer)(p)
		if *pointer == nil {
			*pointer = allocateValue(t.Elem)
		}
		t, p = t.Elem, *pointer
	}

	switch {
	case len(text) == 0:
		return d.fail(misuse(t))
	case t.Kind == plan.IntoUnmarshalJSON:
		if !d.validate() {
			return stop
		}
		return d.methodResult(fault.JSONMethod, t, i, end, receiver[json.Unmarshaler](t, p).UnmarshalJSON(bytes.Clone(text)))
	case string(text) == "null":
		zeroIfNillable(t, p)
	case first == 'n':
		return d.fail(misuse(t))
	case t.Kind == plan.IntoUnmarshalText && first != '"':
		return d.fail(misuse(outer))
	case first == 't' || first == 'f':
		if t.Kind != plan.IntoBool || string(text) != "true" && string(text) != "false" {
			return d.fail(misuse(t))
		}
		*(*bool)(p) = first == 't'
	case first == '"':
		inner, ok := unquoteInnerGo126(text)
		switch {
		case !ok && t.Kind == plan.IntoUnmarshalText:
			return d.abort(misuse(outer))
		case !ok:
			return d.abort(misuse(t))
		case t.Kind == plan.IntoUnmarshalText:
			if !d.validate() {
				return stop
			}
			return d.methodResult(fault.TextMethod, t, i, end, receiver[encoding.TextUnmarshaler](t, p).UnmarshalText(inner))
		case t.Kind == plan.IntoNumber && !isNumber(inner):
			return d.notNumber(t, text, i, end)
		case t.Kind != plan.IntoNumber && t.Kind != plan.IntoString:
			return d.fail(faultIn(fault.Mismatch, t, i, end))
		}
		*(*string)(p) = string(inner)
	case !startsNumber(first) || t.Kind == plan.IntoString || t.Kind == plan.IntoBool:
		return d.abort(misuse(t))
	case t.Kind == plan.IntoNumber:
		*(*string)(p) = string(text)
	default:
		if err := storeParsed(t, p, borrow(text)); err != nil {
			return d.badNumber(t, borrow(text), i, end, err)
		}
	}
	return end
}

// unquoteInnerGo126 unquotes a string inside a string, where Go 1.26 also accepts \'.
func unquoteInnerGo126(text []byte) ([]byte, bool) {
	strict := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			i++
			if text[i] != '\'' {
				strict = append(strict, '\\')
			}
		}
		strict = append(strict, text[i])
	}
	if end, _ := scan.String(strict, 0); end != len(strict) {
		return nil, false
	}
	return quote.AppendUnquoted([]byte{}, strict[1:len(strict)-1]), true
}
