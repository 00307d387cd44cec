package plan

import (
	"reflect"
	"sync"

	"github.com/saker-go/json/internal/dialect"
	"github.com/saker-go/json/internal/typemap"
)

// A Planner makes and keeps the Encodings of one set of options.
type Planner struct {
	Options *Options
	Adopt   func(*Encoding) // if not nil, sees each struct's Encoding before it is used

	boxed typemap.Map[Encoding]
	keys  typemap.Map[Encoding]

	mu    sync.Mutex
	known map[position]*Encoding
}

// A position is a type with the circumstances that change how it is written.
type position struct {
	typ         reflect.Type
	addressable bool
	quoted      bool
}

// Boxed returns the Encoding for the dynamic type of v, which is not nil.
func (p *Planner) Boxed(v any) *Encoding {
	if e := p.boxed.Get(typemap.Split(v).Type); e != nil {
		return e
	}
	return p.Of(reflect.TypeOf(v))
}

// Of returns the Encoding for a value of type t that is not addressable.
func (p *Planner) Of(t reflect.Type) *Encoding {
	return p.publish(&p.boxed, t, func(d *draft) *Encoding { return d.at(position{typ: t}) })
}

// KeyOf returns the Encoding for a map key of type t. Its form is AsString, an
// integer, AsMethod or AsInterface. The json/v2 dialect adds floats, AsTime,
// AsBase64, AsPointer and AsAny, and gives other forms to keys that cannot be names.
func (p *Planner) KeyOf(t reflect.Type) *Encoding {
	return p.publish(&p.keys, t, func(d *draft) *Encoding { return d.key(t, false, 0) })
}

// A draft is a part of the graph in the making. It is built without the lock,
// since the Naming function is the user's, and may panic or encode.
type draft struct {
	*Planner
	made    map[position]*Encoding
	structs []*Encoding
}

func (p *Planner) publish(cache *typemap.Map[Encoding], t reflect.Type, build func(*draft) *Encoding) *Encoding {
	if e := cache.Get(typemap.KeyOf(t)); e != nil {
		return e
	}
	d := draft{Planner: p, made: make(map[position]*Encoding)}
	root := build(&d)
	for _, e := range d.structs {
		for i := range e.Members {
			e.Members[i].Form = e.Members[i].Value.Form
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

func (d *draft) at(at position) *Encoding {
	if e := d.find(at); e != nil {
		return e
	}
	if e := d.find(position{at.typ, !at.addressable, at.quoted}); e != nil && e.anywhere {
		return e
	}
	e := newEncoding(at)
	d.made[at] = e
	d.decide(e)
	return e
}

func (d *draft) find(at position) *Encoding {
	if e := d.made[at]; e != nil {
		return e
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.known[at]
}

// partsServeAnywhere reports whether addressability makes no difference to what
// lies inside a finished Encoding's own memory.
func (e *Encoding) partsServeAnywhere() bool {
	for i := range e.Members {
		if m := &e.Members[i]; m.Via == nil && !m.Value.anywhere {
			return false
		}
	}
	return e.Method != MarshalJSONTo && (e.Form != AsArray || e.Elem.anywhere)
}

func newEncoding(at position) *Encoding {
	t := at.typ
	return &Encoding{Type: t, Size: t.Size(), Addressable: at.addressable, Quoted: at.quoted, Direct: isDirect(t)}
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

func (d *draft) decide(e *Encoding) {
	t := e.Type
	if e.Codec = d.Options.Encoders[t]; e.Codec != nil {
		e.Form = AsCodec
		e.anywhere = MethodsOf(t).Has(IsZero) == PointerMethodsOf(t).Has(IsZero)
		return
	}
	switch t.Kind() {
	case reflect.Interface:
		e.anywhere = true
		d.byKind(e)
	case reflect.Pointer:
		e.Form, e.anywhere = AsPointer, true
		e.Elem = d.at(position{t.Elem(), true, e.Quoted})
		// Go 1.26 finds the method on the pointer, and blames that.
		if methods := MethodsOf(t) &^ d.Options.Bypassed[t.Elem()]; !dialect.V2 && methods.Has(Marshalers) && e.Elem.Form != AsCodec {
			e.Elem = newEncoding(position{t.Elem(), true, false})
			d.byMethods(e.Elem, methods)
			e.Elem.Blamed = t
		}
	default:
		bypassed := d.Options.Bypassed[t]
		own, viaPointer := MethodsOf(t)&^bypassed, PointerMethodsOf(t)&^bypassed
		sameMethods := !(viaPointer &^ own).Has(Marshalers | EncodeJSON | IsZero)
		e.anywhere = sameMethods && t.Kind() != reflect.Struct && t.Kind() != reflect.Array
		switch {
		case (own | viaPointer).Has(EncodeJSON):
			e.Form, e.Method, e.Receiver = AsCodec, EncodeJSON, receiverOf(e, EncodeJSON)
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

func (d *draft) byMethods(e *Encoding, set Methods) {
	if e.Method = preferred(set); e.Method != 0 {
		e.Form, e.Receiver, e.Blamed = AsMethod, receiverOf(e, e.Method), e.Type
		if dialect.V2 {
			e.Blamed = reflect.PointerTo(e.Type)
		}
	}
	switch {
	case e.Type == timeType:
		e.Form = AsTime
	case e.Type == RawMessageType:
		e.Form = AsRaw
	case e.Type == NumberType:
		e.Form = AsNumber
	case e.Method == 0:
		d.byKind(e)
	case e.Method == MarshalJSONTo:
		e.Elem = newEncoding(position{e.Type, e.Addressable, e.Quoted})
		d.byMethods(e.Elem, set&^MarshalJSONTo)
	}
}

func receiverOf(e *Encoding, method Methods) Receiver {
	if MethodsOf(e.Type).Has(method) {
		return Receiver{Type: typemap.KeyOf(e.Type), Load: e.Direct}
	}
	return Receiver{Type: typemap.KeyOf(reflect.PointerTo(e.Type)), Copy: !e.Addressable}
}

// scalarForm returns the form of a boolean, number or string type, or AsUnsupported.
func scalarForm(t reflect.Type) Form {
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

func widthRank(t reflect.Type) Form { return [...]Form{1: 0, 2: 1, 4: 2, 8: 3}[t.Size()] }

// isWide reports whether Int64AsString applies to a kind.
func isWide(kind reflect.Kind) bool {
	return kind == reflect.Int || kind == reflect.Int64 || kind == reflect.Uint || kind == reflect.Uint64 || kind == reflect.Uintptr
}

func (d *draft) byKind(e *Encoding) {
	t := e.Type
	switch t.Kind() {
	case reflect.Struct:
		d.structure(e)
	case reflect.Array:
		e.Form, e.Len = AsArray, t.Len()
		e.Elem = d.at(position{typ: t.Elem(), addressable: e.Addressable})
	case reflect.Slice:
		e.Form = AsSlice
		if e.Elem = d.at(position{typ: t.Elem(), addressable: true}); e.Elem.Form == AsUint8 {
			e.Form = AsBase64
		}
	case reflect.Map:
		if e.Key = d.key(t.Key(), false, 0); dialect.V2 || e.Key.Form != AsUnsupported {
			e.Form = AsMap
			e.Elem = d.at(position{typ: t.Elem()})
		}
	case reflect.Func:
		if t.CanSeq() {
			e.Form = AsSeq
			e.Elem = d.at(position{typ: t.In(0).In(0), addressable: true})
		}
	case reflect.Interface:
		e.Form = AsAny
		if t.NumMethod() > 0 {
			e.Form, e.Method, e.Blamed = AsInterface, preferred(MethodsOf(t)), t
		}
	default:
		e.Form = scalarForm(t)
		if e.Form != AsUnsupported && (e.Quoted || d.Options.Has(Int64AsString) && isWide(t.Kind())) {
			e.Form, e.Elem = AsQuoted, &Encoding{Form: e.Form, Type: t, Size: e.Size}
		}
	}
}

// maxKeyPointers ends the planning of a key type that points to itself.
const maxKeyPointers = 16

func (d *draft) key(t reflect.Type, addressable bool, pointers int) *Encoding {
	e := newEncoding(position{typ: t, addressable: addressable})
	kind, methods := t.Kind(), MethodsOf(t)
	if addressable {
		methods |= PointerMethodsOf(t)
	}
	e.Method = preferred(methods & (AppendText | MarshalText))
	switch {
	case kind == reflect.String:
		e.Form, e.Method = AsString, preferred(methods|PointerMethodsOf(t))
	case kind == reflect.Interface:
		if dialect.V2 || e.Method != 0 {
			d.byKind(e)
		}
	case !dialect.V2:
		if form := scalarForm(t); e.Method != 0 {
			e.Form, e.Receiver = AsMethod, receiverOf(e, e.Method)
		} else if AsInt8 <= form && form <= AsUint64 {
			e.Form = form
		}
	case kind == reflect.Pointer:
		if pointers < maxKeyPointers {
			e.Form, e.Elem = AsPointer, d.key(t.Elem(), true, pointers+1)
		}
	case e.Method != 0:
		d.byMethods(e, e.Method)
	case scalarForm(t) != AsUnsupported:
		e.Form = scalarForm(t)
	default:
		d.byKind(e)
	}
	return e
}
