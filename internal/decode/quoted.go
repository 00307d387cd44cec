package decode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/number"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/quote"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stdjson"
)

// quoted decodes a field with the string option. The dialects agree on little
// here beyond well-formed values.
func (d *decoder) quoted(t *plan.DecodePlan, p unsafe.Pointer, i int) int {
	t = t.Elem
	if isNull(d.data, i) {
		return d.value(t, p, i)
	}
	if t.Kind == plan.IntoInt && peek(d.data, i) == '"' {
		if v, end := number.ParseInt(d.data, i+1); peek(d.data, end) == '"' && fitsInt(v, t.Size) {
			storeInteger(p, t.Size, uint64(v))
			return end + 1
		}
	}
	end := d.skip(i)
	switch {
	case end < 0:
		return stop
	case d.data[i] != '"' && d.flags.Has(plan.Coerce):
		return d.value(t, p, i)
	case stdjson.V2:
		return d.quotedV2(t, p, i, end)
	case d.data[i] == '"':
		text, _ := d.unquote(i)
		return d.quotedV1(t, p, text, i, end)
	case d.overflowsFloat(i):
		d.floatOverflow(i, end)
		if d.quotedV1(t, p, []byte("null"), i, end) < 0 { // that is what the number becomes
			return stop
		}
	default:
		d.report(fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal unquoted value into %v", t.Type), i)
	}
	return end
}

func (d *decoder) overflowsFloat(i int) bool {
	_, end := number.ParseFloat64(d.data, i)
	return end < 0 && startsNumber(d.data[i]) && !d.flags.Has(plan.UseNumber)
}

// quotedV1 stores text, the content of the string at data[i:end], as if it were a JSON value.
func (d *decoder) quotedV1(t *plan.DecodePlan, p unsafe.Pointer, text []byte, i, end int) int {
	misuse := func(t *plan.DecodePlan) error {
		return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", text, t.Type)
	}
	first, outer := peek(text, 0), t
	if len(text) > 0 && first != 'n' && t.Kind == plan.IntoPointer {
		pointer := (*unsafe.Pointer)(p)
		if *pointer == nil {
			*pointer = d.newValue(t.Elem, i)
		}
		t, p = t.Elem, *pointer
	}

	switch {
	case len(text) == 0:
		d.report(misuse(t), i)
	case t.Kind == plan.IntoUnmarshalJSON:
		if !d.validate() {
			return stop
		}
		return d.methodResult(receiver[json.Unmarshaler](t, p).UnmarshalJSON(bytes.Clone(text)), i, end)
	case first == 'n':
		if string(text) == "null" {
			zeroIfNillable(t, p)
		} else {
			d.report(misuse(t), i)
		}
	case t.Kind == plan.IntoUnmarshalText && first != '"':
		d.report(misuse(outer), i)
	case first == 't' || first == 'f':
		if t.Kind == plan.IntoBool && (string(text) == "true" || string(text) == "false") {
			*(*bool)(p) = first == 't'
		} else {
			d.report(misuse(t), i)
		}
	case first == '"':
		inner, ok := unquoteV1(text)
		switch {
		case !ok && t.Kind == plan.IntoUnmarshalText:
			return d.abort(misuse(outer), i)
		case !ok:
			return d.abort(misuse(t), i)
		case t.Kind == plan.IntoUnmarshalText:
			if !d.validate() {
				return stop
			}
			return d.methodResult(receiver[encoding.TextUnmarshaler](t, p).UnmarshalText(inner), i, end)
		case t.Kind == plan.IntoNumber && !isNumber(inner):
			return d.notANumber(text, i, end)
		case t.Kind == plan.IntoNumber || t.Kind == plan.IntoString:
			*(*string)(p) = string(inner)
		default:
			d.mismatch(t.Type, i, end, nil)
		}
	case !startsNumber(first) || t.Kind == plan.IntoString || t.Kind == plan.IntoBool:
		return d.abort(misuse(t), i)
	case t.Kind == plan.IntoNumber:
		*(*string)(p) = string(text)
	case storeParsed(t, p, borrow(text)) != nil:
		d.badNumber(t.Type, text, i, end)
	}
	return end
}

// unquoteV1 unquotes a string inside a string, where the classic dialect also accepts \'.
func unquoteV1(text []byte) ([]byte, bool) {
	strict := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			if i++; text[i] != '\'' {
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

func (d *decoder) quotedV2(t *plan.DecodePlan, p unsafe.Pointer, i, end int) int {
	raw := d.data[i:end]
	switch {
	case t.Kind == plan.IntoPointer:
		faults := d.faults
		if end = d.value(t, p, i); end >= 0 && d.faults == faults && string(raw) == `"null"` {
			*(*unsafe.Pointer)(p) = nil
		}
		return end
	case t.Kind == plan.IntoNumber && raw[0] != '"':
		return d.notANumber(raw, i, end)
	case t.Kind == plan.IntoNumber:
		return d.number(t, p, i)
	case raw[0] != '"':
		d.mismatch(t.Type, i, end, nil)
		return end
	}

	switch text, _ := d.unquote(i); {
	case string(text) == "null":
	case t.Kind == plan.IntoString:
		if inner, err := unquoteV2(text); err != nil {
			d.mismatch(t.Type, i, end, err)
		} else {
			*(*string)(p) = string(inner)
		}
	case t.Kind == plan.IntoBool && (string(text) == "true" || string(text) == "false"):
		*(*bool)(p) = text[0] == 't'
	case t.Kind == plan.IntoBool:
		d.typeError(i, t.Type, "string "+string(raw), end, errInvalidSyntax)
	case storeParsed(t, p, borrow(text)) != nil:
		d.badNumber(t.Type, text, i, end)
	}
	return end
}

// unquoteV2 unquotes a string inside a string, where json/v2 refuses lone surrogates.
func unquoteV2(text []byte) ([]byte, error) {
	if peek(text, 0) == '"' {
		if end, _ := scan.String(text, 0); end == len(text) && loneSurrogate(text) < 0 {
			return quote.AppendUnquoted(nil, text[1:end-1]), nil
		}
	}
	return nil, stdjson.UnquoteError(text)
}

// receiver returns the pointer p as the interface I, which a pointer to t's type implements.
func receiver[I any](t *plan.DecodePlan, p unsafe.Pointer) I {
	return reflect.NewAt(t.Type, p).Interface().(I)
}
