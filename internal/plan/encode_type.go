package plan

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/typemap"
)

func (d *draft) has(rule rules.Set) bool { return d.Options.Rules.Has(rule) }

// callable returns the methods of the set that may be called on a value of type t.
func (d *draft) callable(t reflect.Type, set Methods) Methods {
	if d.has(rules.Go126Methods) {
		set &^= AppendText | MarshalJSONTo
	}
	return set &^ d.Options.Bypassed[t]
}

// decide fills in a new plan. A format comes first, then a codec, then a method,
// then the Go kind.
func (d *draft) decide(e *EncodePlan) {
	t := e.Type
	if e.Format == nil {
		e.Codec = d.Options.Encoders[t]
	}
	_, _, isOptional := OptionalOf(t)
	switch {
	case e.Codec != nil:
		e.Kind = AsCodec
		e.anywhere = MethodsOf(t).Has(IsZero) == PointerMethodsOf(t).Has(IsZero)
	case t.Kind() == reflect.Interface:
		e.anywhere = true
		d.byKind(e)
	case t.Kind() == reflect.Pointer:
		e.anywhere = true
		d.pointer(e)
	case isOptional && d.has(rules.CallMethodsWithLegacySemantics): // json/v2 calls its method, so v2 does
		d.optional(e)
	case e.Format != nil:
		e.Kind, e.NilAsNull = AsFormatted, d.nilSliceIsNull()
	case d.Options.HoldsRawJSON(t):
		e.Kind = AsRaw
	default:
		own, viaPointer := d.callable(t, MethodsOf(t)), d.callable(t, PointerMethodsOf(t))
		sameMethods := !(viaPointer &^ own).Has(Marshalers | EncodeJSON | IsZero)
		e.anywhere = sameMethods && t.Kind() != reflect.Struct && t.Kind() != reflect.Array
		switch {
		case (own | viaPointer).Has(EncodeJSON):
			e.Kind, e.Method, e.Receiver = AsCodec, EncodeJSON, receiverOf(e, EncodeJSON)
		case e.Addressable || !d.has(rules.CallMethodsWithLegacySemantics):
			d.byMethods(e, own|viaPointer)
		default:
			d.byMethods(e, own)
		}
		e.anywhere = sameMethods && e.partsServeAnywhere()
	}
	if t.Kind() == reflect.Struct && (e.Kind == AsMethod || e.Kind == AsCodec) {
		d.tagOwnOutput(e)
	}
}

// optional plans a json.Optional. Its value counts as addressable, as it is in
// Optional.MarshalJSON, which works on a copy.
func (d *draft) optional(e *EncodePlan) {
	value, presence, _ := OptionalOf(e.Type)
	e.Kind, e.PresenceOffset = AsOptional, presence
	e.Elem = d.at(position{typ: value, addressable: true, format: e.Format})
	e.anywhere = e.Elem.anywhere || e.Elem.Kind == AsFormatted
	e.Receiver.Copy = !e.Addressable && !e.anywhere
}

// tagOwnOutput wraps the plan of a struct that a method or codec writes, if it is a union's case.
func (d *draft) tagOwnOutput(e *EncodePlan) {
	tag, err := d.Options.TagOf(e.Type)
	if err != nil {
		e.refuseDeclaration(err)
	} else if tag != nil && !tag.Other {
		own := newEncodePlan(position{typ: e.Type, addressable: e.Addressable, quoted: e.Quoted})
		own.Kind, own.Method, own.Receiver, own.Codec, own.Elem = e.Kind, e.Method, e.Receiver, e.Codec, e.Elem
		e.Kind, e.Elem, e.Tag = AsTagged, own, tag
		e.Literal = string(d.Options.appendString(d.Options.appendKey(nil, tag.Member), tag.Value))
	}
}

// refuseDeclaration refuses e for a misuse of one of saker's own options.
func (e *EncodePlan) refuseDeclaration(err error) {
	e.Kind, e.Refusal, e.ErrorType = AsRefused, err, nil
}

func (d *draft) nilSliceIsNull() bool {
	return d.has(rules.FormatNilSliceAsNull) && !d.Options.Has(NilAsEmpty)
}

// partsServeAnywhere reports whether the fields or array elements of e are written the
// same whether or not the value is addressable.
func (e *EncodePlan) partsServeAnywhere() bool {
	for i := range e.Members {
		if m := &e.Members[i]; m.Via == nil && !m.Value.anywhere {
			return false
		}
	}
	return e.Method != MarshalJSONTo && (e.Kind != AsArray || e.Elem.anywhere)
}

func (d *draft) pointer(e *EncodePlan) {
	t, quoted := e.Type, e.Quoted
	if quoted && t.Elem().Kind() == reflect.Pointer && d.has(rules.StringifyWithLegacySemantics) {
		quoted = false
		if d.refuseQuoted(e) { // the option passes through one pointer only
			return
		}
	}
	e.Kind = AsPointer
	e.Elem = d.at(position{t.Elem(), true, quoted, e.Format})
	// Go 1.26 finds the method on the pointer, and blames that.
	methods := d.callable(t.Elem(), MethodsOf(t))
	if kind := e.Elem.Kind; d.has(rules.Go126Errors) && methods.Has(Marshalers) && (kind == AsMethod || kind == AsTime || kind == AsRaw) {
		e.Elem = newEncodePlan(position{typ: t.Elem(), addressable: true})
		d.byMethods(e.Elem, methods)
		e.Elem.ErrorType = t
	}
}

// refuseQuoted is called for a kind of value to which the string option cannot apply. If
// the option is there and the rules make that an error, it refuses e and reports true.
func (d *draft) refuseQuoted(e *EncodePlan) bool {
	if !e.Quoted || d.has(rules.ReportErrorsWithLegacySemantics) {
		return false
	}
	e.Kind, e.Refusal = AsRefused, errStringOption
	return true
}

// preferred returns the method of the set that encoding/json would call.
func preferred(set Methods) Methods {
	for _, m := range [...]Methods{MarshalJSONTo, MarshalJSON, AppendText, MarshalText} {
		if set.Has(m) {
			return m
		}
	}
	return 0
}

// byMethods decides by the given methods, and by the Go kind if none applies. The
// standard types whose methods the engine knows have kinds of their own.
func (d *draft) byMethods(e *EncodePlan, set Methods) {
	e.Method = preferred(set)
	if e.Method != 0 {
		e.Kind, e.Receiver = AsMethod, receiverOf(e, e.Method)
	}
	switch {
	case e.Type == timeType:
		if !d.refuseQuoted(e) {
			e.Kind = AsTime
		}
	case e.Type == RawMessageType:
		e.Kind = AsRaw
	case e.Type == NumberType:
		e.Kind, e.Quoted = AsNumber, e.Quoted || d.has(rules.StringifyNumbers)
	case e.Type == durationType && !d.has(rules.FormatDurationAsNano):
		e.Kind, e.Refusal = AsRefused, errNoRepresentation
	case e.Method == 0:
		d.byKind(e)
	case e.Method == MarshalJSONTo:
		e.Elem = newEncodePlan(position{typ: e.Type, addressable: e.Addressable, quoted: e.Quoted})
		d.byMethods(e.Elem, set&^MarshalJSONTo)
	case e.Method == MarshalText && e.Type.PkgPath() == "net/netip":
		e.Method = AppendText // gives the same text, never fails, and does not allocate
	}
}

func receiverOf(e *EncodePlan, method Methods) Receiver {
	if MethodsOf(e.Type).Has(method) {
		return Receiver{Type: typemap.KeyOf(e.Type), Load: e.Direct}
	}
	return Receiver{Type: typemap.KeyOf(reflect.PointerTo(e.Type)), Copy: !e.Addressable}
}

// byKind decides by the Go kind alone. It leaves e unsupported for a channel, a
// complex number, an unsafe.Pointer and most functions.
func (d *draft) byKind(e *EncodePlan) {
	switch t := e.Type; t.Kind() {
	case reflect.Struct:
		if !d.refuseQuoted(e) {
			d.structure(e)
		}
	case reflect.Array, reflect.Slice:
		if !d.refuseQuoted(e) {
			d.list(e)
		}
	case reflect.Map:
		if !d.refuseQuoted(e) {
			d.mapping(e)
		}
	case reflect.Func:
		if t.CanSeq() || t.CanSeq2() && t.In(0).In(1) == reflect.TypeFor[error]() {
			e.Kind = AsSeq
			e.Elem = d.at(position{typ: t.In(0).In(0), addressable: true})
		}
	case reflect.Interface:
		if !d.refuseQuoted(e) {
			d.dynamic(e)
		}
	default:
		d.scalar(e)
	}
}

// dynamic decides for an interface. It gets AsAny if it has no methods, no union and no
// string option.
func (d *draft) dynamic(e *EncodePlan) {
	var err error
	e.Quoted = e.Quoted && !d.has(rules.StringifyWithLegacySemantics)
	e.Union, err = d.Options.UnionOf(e.Type)
	switch {
	case err != nil:
		e.refuseDeclaration(err)
	case e.Type.NumMethod() == 0 && e.Union == nil && !e.Quoted:
		e.Kind = AsAny
	case e.Union == nil && d.has(rules.CallMethodsWithLegacySemantics):
		e.Kind, e.Method = AsInterface, preferred(d.callable(e.Type, MethodsOf(e.Type)))
	case e.Union != nil && !e.Quoted:
		d.union(e)
	default:
		e.Kind = AsInterface
	}
}

func (d *draft) union(e *EncodePlan) {
	e.Kind = AsUnion
	holder := reflect.New(e.Type)
	for _, c := range e.Union.Cases {
		holder.Elem().Set(reflect.Zero(c.Type))
		e.Cases = append(e.Cases, EncodedCase{*(*unsafe.Pointer)(holder.UnsafePointer()), d.at(position{typ: c.Type})})
	}
}

func (d *draft) scalar(e *EncodePlan) {
	var quoted bool
	e.Kind = scalarKind(e.Type)
	switch {
	case e.Kind.Is(WritesNumber):
		quoted = e.Quoted || d.has(rules.StringifyNumbers) || d.Options.Has(Int64AsString) && isWide(e.Type.Kind())
	case e.Kind == AsUnsupported:
	case d.has(rules.StringifyWithLegacySemantics):
		quoted = e.Quoted
	default:
		d.refuseQuoted(e)
	}
	if quoted {
		e.Kind, e.Elem = AsQuoted, &EncodePlan{Kind: e.Kind, Type: e.Type, Size: e.Size}
	}
}

// isWide reports whether Int64AsString applies to a kind.
func isWide(kind reflect.Kind) bool {
	return kind == reflect.Int || kind == reflect.Int64 || kind == reflect.Uint || kind == reflect.Uint64 || kind == reflect.Uintptr
}

// list decides for an array or slice.
func (d *draft) list(e *EncodePlan) {
	t := e.Type
	if t.Kind() == reflect.Slice {
		e.Kind, e.NilAsNull = AsSlice, d.nilSliceIsNull()
	} else {
		e.Kind, e.Len = AsArray, t.Len()
	}
	e.Elem = d.at(position{typ: t.Elem(), addressable: e.Addressable || e.Kind == AsSlice})

	switch elem := t.Elem(); {
	case elem.Kind() != reflect.Uint8 || e.Elem.Kind == AsCodec:
	case elem.PkgPath() != "" && (!d.has(rules.FormatBytesWithLegacySemantics) || d.callable(elem, PointerMethodsOf(elem)).Has(Marshalers)):
	case e.Kind == AsSlice:
		e.Kind = AsBase64
	case !d.has(rules.FormatByteArrayAsArray):
		e.Kind = AsBase64Array
	}
}
