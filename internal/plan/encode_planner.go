package plan

import (
	"reflect"
	"sync"

	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/internal/typemap"
)

// A EncodePlanner makes and keeps the EncodePlans of one set of options.
type EncodePlanner struct {
	Options *Options
	Adopt   func(*EncodePlan) // if not nil, sees each struct's EncodePlan before it is used

	boxed typemap.Map[EncodePlan]
	keys  typemap.Map[EncodePlan]

	mu    sync.Mutex
	known map[position]*EncodePlan
}

// A position is a type with the circumstances that change how it is written.
type position struct {
	typ         reflect.Type
	addressable bool
	quoted      bool
}

// Boxed returns the EncodePlan for the dynamic type of v, which is not nil.
func (p *EncodePlanner) Boxed(v any) *EncodePlan {
	if e := p.boxed.Get(typemap.Split(v).Type); e != nil {
		return e
	}
	return p.Of(reflect.TypeOf(v))
}

// Of returns the EncodePlan for a value of type t that is not addressable.
func (p *EncodePlanner) Of(t reflect.Type) *EncodePlan {
	return p.publish(&p.boxed, t, func(d *draft) *EncodePlan { return d.at(position{typ: t}) })
}

// KeyOf returns the EncodePlan for a map key of type t. Its form is AsString, an
// integer, AsMethod or AsInterface. The json/v2 dialect adds floats, AsTime,
// AsBase64, AsPointer and AsAny, and gives other forms to keys that cannot be names.
func (p *EncodePlanner) KeyOf(t reflect.Type) *EncodePlan {
	return p.publish(&p.keys, t, func(d *draft) *EncodePlan { return d.key(t, false, 0) })
}

// A draft is a part of the graph in the making. It is built without the lock,
// since the Naming function is the user's, and may panic or encode.
type draft struct {
	*EncodePlanner
	made    map[position]*EncodePlan
	structs []*EncodePlan
}

func (p *EncodePlanner) publish(cache *typemap.Map[EncodePlan], t reflect.Type, build func(*draft) *EncodePlan) *EncodePlan {
	if e := cache.Get(typemap.KeyOf(t)); e != nil {
		return e
	}
	d := draft{EncodePlanner: p, made: make(map[position]*EncodePlan)}
	root := build(&d)
	for _, e := range d.structs {
		for i := range e.Members {
			e.Members[i].Kind = e.Members[i].Value.Kind
		}
		if p.Adopt != nil {
			p.Adopt(e)
		}
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.known == nil {
		p.known = d.made
	} else {
		for at, e := range d.made {
			if p.known[at] == nil {
				p.known[at] = e
			}
		}
	}
	return cache.Add(typemap.KeyOf(t), root)
}

func (d *draft) at(at position) *EncodePlan {
	if e := d.find(at); e != nil {
		return e
	}
	if e := d.find(position{at.typ, !at.addressable, at.quoted}); e != nil && e.anywhere {
		return e
	}
	e := newEncodePlan(at)
	d.made[at] = e
	d.decide(e)
	return e
}

func (d *draft) find(at position) *EncodePlan {
	if e := d.made[at]; e != nil {
		return e
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.known[at]
}

// partsServeAnywhere reports whether addressability makes no difference to what
// lies inside a finished EncodePlan's own memory.
func (e *EncodePlan) partsServeAnywhere() bool {
	for i := range e.Members {
		if m := &e.Members[i]; m.Via == nil && !m.Value.anywhere {
			return false
		}
	}
	return e.Method != MarshalJSONTo && (e.Kind != AsArray || e.Elem.anywhere)
}

func newEncodePlan(at position) *EncodePlan {
	t := at.typ
	return &EncodePlan{Type: t, Size: t.Size(), Addressable: at.addressable, Quoted: at.quoted, Direct: isDirect(t)}
}

// isDirect reports whether an interface stores a value of type t in its data
// word. The zero value of any other type has an address.
func isDirect(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		return true
	case reflect.Struct, reflect.Array:
		return t.Size() == wordSize && typemap.Split(reflect.Zero(t).Interface()).Data == nil
	}
	return false
}

func (d *draft) decide(e *EncodePlan) {
	t := e.Type
	if e.Codec = d.Options.Encoders[t]; e.Codec != nil {
		e.Kind = AsCodec
		e.anywhere = MethodsOf(t).Has(IsZero) == PointerMethodsOf(t).Has(IsZero)
		return
	}
	switch t.Kind() {
	case reflect.Interface:
		e.anywhere = true
		d.byKind(e)
	case reflect.Pointer:
		e.Kind, e.anywhere = AsPointer, true
		e.Elem = d.at(position{t.Elem(), true, e.Quoted})
		// Go 1.26 finds the method on the pointer, and blames that.
		if methods := MethodsOf(t) &^ d.Options.Bypassed[t.Elem()]; !stdjson.V2 && methods.Has(Marshalers) && e.Elem.Kind != AsCodec {
			e.Elem = newEncodePlan(position{t.Elem(), true, false})
			d.byMethods(e.Elem, methods)
			e.Elem.ErrorType = t
		}
	default:
		bypassed := d.Options.Bypassed[t]
		own, viaPointer := MethodsOf(t)&^bypassed, PointerMethodsOf(t)&^bypassed
		sameMethods := !(viaPointer &^ own).Has(Marshalers | EncodeJSON | IsZero)
		e.anywhere = sameMethods && t.Kind() != reflect.Struct && t.Kind() != reflect.Array
		switch {
		case (own | viaPointer).Has(EncodeJSON):
			e.Kind, e.Method, e.Receiver = AsCodec, EncodeJSON, receiverOf(e, EncodeJSON)
		case e.Addressable:
			d.byMethods(e, own|viaPointer)
		default:
			d.byMethods(e, own)
		}
		e.anywhere = sameMethods && e.partsServeAnywhere()
	}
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

func (d *draft) byMethods(e *EncodePlan, set Methods) {
	if e.Method = preferred(set); e.Method != 0 {
		e.Kind, e.Receiver, e.ErrorType = AsMethod, receiverOf(e, e.Method), e.Type
		if stdjson.V2 {
			e.ErrorType = reflect.PointerTo(e.Type)
		}
	}
	switch {
	case e.Type == timeType:
		e.Kind = AsTime
	case e.Type == RawMessageType:
		e.Kind = AsRaw
	case e.Type == NumberType:
		e.Kind = AsNumber
	case e.Method == 0:
		d.byKind(e)
	case e.Method == MarshalJSONTo:
		e.Elem = newEncodePlan(position{e.Type, e.Addressable, e.Quoted})
		d.byMethods(e.Elem, set&^MarshalJSONTo)
	}
}

func receiverOf(e *EncodePlan, method Methods) Receiver {
	if MethodsOf(e.Type).Has(method) {
		return Receiver{Type: typemap.KeyOf(e.Type), Load: e.Direct}
	}
	return Receiver{Type: typemap.KeyOf(reflect.PointerTo(e.Type)), Copy: !e.Addressable}
}

// scalarForm returns the form of a boolean, number or string type, or AsUnsupported.
func scalarForm(t reflect.Type) EncodeKind {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return AsBool
	case reflect.Int <= kind && kind <= reflect.Int64:
		return AsInt8 + widthRank(t)
	case reflect.Uint <= kind && kind <= reflect.Uintptr:
		return AsUint8 + widthRank(t)
	case kind == reflect.Float32:
		return AsFloat32
	case kind == reflect.Float64:
		return AsFloat64
	case kind == reflect.String:
		return AsString
	}
	return AsUnsupported
}

func widthRank(t reflect.Type) EncodeKind { return [...]EncodeKind{1: 0, 2: 1, 4: 2, 8: 3}[t.Size()] }

// isWide reports whether Int64AsString applies to a kind.
func isWide(kind reflect.Kind) bool {
	return kind == reflect.Int || kind == reflect.Int64 || kind == reflect.Uint || kind == reflect.Uint64 || kind == reflect.Uintptr
}

func (d *draft) byKind(e *EncodePlan) {
	t := e.Type
	switch t.Kind() {
	case reflect.Struct:
		d.structure(e)
	case reflect.Array:
		e.Kind, e.Len = AsArray, t.Len()
		e.Elem = d.at(position{typ: t.Elem(), addressable: e.Addressable})
	case reflect.Slice:
		e.Kind = AsSlice
		if e.Elem = d.at(position{typ: t.Elem(), addressable: true}); e.Elem.Kind == AsUint8 {
			e.Kind = AsBase64
		}
	case reflect.Map:
		if e.Key = d.key(t.Key(), false, 0); stdjson.V2 || e.Key.Kind != AsUnsupported {
			e.Kind = AsMap
			e.Elem = d.at(position{typ: t.Elem()})
		}
	case reflect.Func:
		if t.CanSeq() {
			e.Kind = AsSeq
			e.Elem = d.at(position{typ: t.In(0).In(0), addressable: true})
		}
	case reflect.Interface:
		e.Kind = AsAny
		if t.NumMethod() > 0 {
			e.Kind, e.Method, e.ErrorType = AsInterface, preferred(MethodsOf(t)), t
		}
	default:
		e.Kind = scalarForm(t)
		if e.Kind != AsUnsupported && (e.Quoted || d.Options.Has(Int64AsString) && isWide(t.Kind())) {
			e.Kind, e.Elem = AsQuoted, &EncodePlan{Kind: e.Kind, Type: t, Size: e.Size}
		}
	}
}

// maxKeyPointers ends the planning of a key type that points to itself.
const maxKeyPointers = 16

func (d *draft) key(t reflect.Type, addressable bool, pointers int) *EncodePlan {
	e := newEncodePlan(position{typ: t, addressable: addressable})
	kind, methods := t.Kind(), MethodsOf(t)
	if addressable {
		methods |= PointerMethodsOf(t)
	}
	e.Method = preferred(methods & (AppendText | MarshalText))
	switch {
	case kind == reflect.String:
		e.Kind, e.Method = AsString, preferred(methods|PointerMethodsOf(t))
	case kind == reflect.Interface:
		if stdjson.V2 || e.Method != 0 {
			d.byKind(e)
		}
	case !stdjson.V2:
		if form := scalarForm(t); e.Method != 0 {
			e.Kind, e.Receiver = AsMethod, receiverOf(e, e.Method)
		} else if AsInt8 <= form && form <= AsUint64 {
			e.Kind = form
		}
	case kind == reflect.Pointer:
		if pointers < maxKeyPointers {
			e.Kind, e.Elem = AsPointer, d.key(t.Elem(), true, pointers+1)
		}
	case e.Method != 0:
		d.byMethods(e, e.Method)
	case scalarForm(t) != AsUnsupported:
		e.Kind = scalarForm(t)
	default:
		d.byKind(e)
	}
	return e
}
