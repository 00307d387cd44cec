package plan

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/token"
)

// A DecodeKind is the way that a JSON value is stored in a Go type.
type DecodeKind uint8

// The sinks. Those before IntoStruct hold no other value and call no user's code.
const (
	IntoNothing DecodeKind = iota // channels, functions and complex numbers accept only null
	IntoBool
	IntoInt
	IntoUint
	IntoFloat32
	IntoFloat64
	IntoString
	IntoNumber
	IntoRaw
	IntoTime

	IntoStruct
	IntoSlice
	IntoArray
	IntoMap
	IntoPointer
	IntoAny       // an interface without methods
	IntoInterface // an interface with methods
	IntoQuoted    // the string option; Elem is the same type without it

	// These call a user's code.
	IntoUnmarshalJSON
	IntoUnmarshalText
	IntoUnmarshalFrom // Elem is the same type without this method
	IntoCodec
)

// A DecodePlan is the plan for decoding into one Go type. DecodePlanner form a graph, with
// cycles for recursive types, that does not change once it is published.
type DecodePlan struct {
	Kind DecodeKind

	// Pointers is set if the type's memory holds pointers.
	Pointers bool
	// AddressEscapes is set if a user's method gets a pointer into the value's own
	// memory. It may keep it, so that memory must never be reused.
	AddressEscapes bool
	// Recursive is set for a slice whose elements can reach a slice of its type.
	Recursive bool
	// Base64 is set for a slice of bytes.
	Base64 bool
	// Wide is set for an integer that Int64AsString lets come as a string.
	Wide bool

	ID     int // counts from 0 within a DecodePlanner
	Size   uintptr
	Len    int         // of an array
	Elem   *DecodePlan // see DecodeKind
	Key    *DecodePlan // of a map; nil if the dialect cannot decode its keys
	Object *Object     // of a struct
	Codec  DecodeFunc
	Type   reflect.Type

	// Code is the address of the JIT's code for the target, once there is some.
	Code atomic.Uintptr
	// Heat measures how much work the target has had without that code.
	Heat atomic.Int64

	footprint atomic.Pointer[Footprint]
}

// Tiny reports whether a pointer's target of this type may share an allocation.
// The runtime itself packs such values together, so it accepts finalizers on them.
func (t *DecodePlan) Tiny() bool {
	return !t.Pointers && !t.AddressEscapes && 0 < t.Size && t.Size < 16
}

// GrowsInPlace reports whether a slice must grow as append would grow it, instead
// of being collected elsewhere first.
func (t *DecodePlan) GrowsInPlace() bool { return t.Elem.AddressEscapes || t.Elem.Size == 0 }

// An Object is the plan for decoding into a struct.
type Object struct {
	Slots []Slot // in the order of the struct, which predicts that of the keys
	Keys  Keys
	Rest  *Slot // collects unmatched members; its DecodePlan is the map's or RawMessage's

	// TracksSeen is set if the decoder must note which members it has seen.
	TracksSeen bool

	Generated any // generated code; set before the target is published

	Refusal     error // see Layout
	RefusedType reflect.Type
}

// A Slot is a field to decode into.
type Slot struct {
	Prefix Prefix // the key as it is most likely spelled
	Plan   *DecodePlan
	Field
}

// DecodePlanner makes and caches the targets of one set of options.
type DecodePlanner struct {
	options *Options
	Adopt   func(*DecodePlan) // if not nil, sees each struct's target before it is used

	mu     sync.Mutex
	byType map[targetKey]*DecodePlan
	count  int
	fresh  []*DecodePlan // made by the current call
}

// NewDecodePlanner returns an empty cache.
func NewDecodePlanner(options *Options) *DecodePlanner {
	return &DecodePlanner{options: options, byType: map[targetKey]*DecodePlan{}}
}

// A usage is what changes the target of a type from one place to another.
type usage uint8

const (
	noMethods usage = 1 << iota
	quoted
	asKey
)

type targetKey struct {
	t reflect.Type
	u usage
}

// Pointer returns the target for decoding through a pointer of type t. Its sink is
// IntoPointer whatever codec t has, since the pointer itself cannot be set.
func (ts *DecodePlanner) Pointer(t reflect.Type) *DecodePlan {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	defer func() {
		// Only a panic in a user's Naming function leaves these unfinished.
		if len(ts.fresh) > 0 {
			ts.byType, ts.fresh = map[targetKey]*DecodePlan{}, nil
		}
	}()
	target := ts.add(t, IntoPointer)
	target.Elem = ts.pointee(t, 0)
	for _, made := range ts.fresh {
		made.AddressEscapes = exposed(made)
		if made.Kind == IntoSlice && made.Elem.Kind >= IntoStruct {
			made.Recursive = reaches(made.Elem, made, make([]bool, len(ts.fresh)), ts.fresh[0].ID)
		}
	}
	for _, made := range ts.fresh {
		if made.Kind == IntoStruct && ts.Adopt != nil {
			ts.Adopt(made)
		}
	}
	ts.fresh = nil
	return target
}

func (ts *DecodePlanner) add(t reflect.Type, sink DecodeKind) *DecodePlan {
	target := &DecodePlan{Kind: sink, Type: t, Size: t.Size(), Pointers: hasPointers(t), ID: ts.count}
	ts.count++
	ts.fresh = append(ts.fresh, target)
	return target
}

// field returns the target for a value that is not reached through a pointer.
func (ts *DecodePlanner) field(t reflect.Type, u usage) *DecodePlan {
	if !stdjson.V2 && t.Name() == "" && t.Kind() == reflect.Struct {
		u |= noMethods // the classic dialect takes the address only of named types
	}
	return ts.target(t, u)
}

func (ts *DecodePlanner) target(t reflect.Type, u usage) *DecodePlan {
	if known := ts.byType[targetKey{t, u}]; known != nil {
		return known
	}
	target := ts.add(t, IntoNothing)
	ts.byType[targetKey{t, u}] = target

	var methods Methods
	if u&noMethods == 0 {
		methods = PointerMethodsOf(t) &^ ts.options.Bypassed[t]
	}
	if u&asKey != 0 && stdjson.V2 {
		methods &= UnmarshalText
	}
	switch codec := ts.codecOf(t, methods); {
	case codec != nil && u&asKey == 0:
		target.Kind, target.Codec = IntoCodec, codec
	case u&quoted != 0 && ts.takesQuotes(t, methods):
		target.Kind = IntoQuoted
		if stdjson.V2 && t.Kind() == reflect.Pointer {
			target.Elem = ts.add(t, IntoPointer)
			target.Elem.Elem = ts.target(t.Elem(), quoted)
		} else {
			target.Elem = ts.target(t, u&noMethods)
		}
	case t == timeType && methods != 0 && (stdjson.V2 || u&asKey == 0):
		target.Kind = IntoTime
	case t == RawMessageType && methods != 0:
		target.Kind = IntoRaw
	case t == NumberType && u&asKey == 0:
		target.Kind = IntoNumber
	case methods.Has(Unmarshalers):
		ts.fillMethods(target, methods)
	default:
		ts.fill(target, u)
	}
	return target
}

func (ts *DecodePlanner) codecOf(t reflect.Type, methods Methods) DecodeFunc {
	if codec := ts.options.Decoders[t]; codec != nil || !methods.Has(DecodeJSON) {
		return codec
	}
	return func(r *token.Reader, p unsafe.Pointer) error {
		return reflect.NewAt(t, p).Interface().(TokenDecoder).DecodeJSON(r)
	}
}

// takesQuotes reports whether the string option has any effect on t.
func (ts *DecodePlanner) takesQuotes(t reflect.Type, methods Methods) bool {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return t.Elem().Kind() != reflect.Interface && ts.codecOf(t.Elem(), PointerMethodsOf(t.Elem())) == nil
	case !stdjson.V2, t == NumberType:
		return true
	default:
		return !methods.Has(Unmarshalers) && (kind <= reflect.Float64 || kind == reflect.String)
	}
}

// fillMethods chains the methods in their order of precedence, for the cases in
// which one passes a value on to the next.
func (ts *DecodePlanner) fillMethods(target *DecodePlan, methods Methods) {
	for _, m := range []struct {
		method Methods
		sink   DecodeKind
	}{{UnmarshalJSONFrom, IntoUnmarshalFrom}, {UnmarshalJSON, IntoUnmarshalJSON}, {UnmarshalText, IntoUnmarshalText}} {
		if methods.Has(m.method) {
			target.Kind = m.sink
			if m.sink == IntoUnmarshalFrom {
				target.Elem = ts.add(target.Type, IntoNothing)
				ts.fillMethods(target.Elem, methods&^m.method)
			}
			return
		}
	}
	ts.fill(target, 0)
}

func (ts *DecodePlanner) fill(target *DecodePlan, u usage) {
	t := target.Type
	switch kind := t.Kind(); kind {
	case reflect.Bool:
		target.Kind = IntoBool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		target.Kind = IntoInt
		target.Wide = ts.options.Has(Int64AsString) && (kind == reflect.Int || kind == reflect.Int64)
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		target.Kind = IntoUint
		target.Wide = ts.options.Has(Int64AsString) && (kind == reflect.Uint || kind >= reflect.Uint64)
	case reflect.Float32:
		target.Kind = IntoFloat32
	case reflect.Float64:
		target.Kind = IntoFloat64
	case reflect.String:
		target.Kind = IntoString
	case reflect.Interface:
		if target.Kind = IntoInterface; t.NumMethod() == 0 {
			target.Kind = IntoAny
		}
	case reflect.Pointer:
		target.Kind, target.Elem = IntoPointer, ts.pointee(t, u&asKey)
	case reflect.Slice:
		target.Kind, target.Base64 = IntoSlice, t.Elem().Kind() == reflect.Uint8
		target.Elem = ts.field(t.Elem(), 0)
	case reflect.Array:
		target.Kind, target.Len, target.Elem = IntoArray, t.Len(), ts.field(t.Elem(), 0)
	case reflect.Map:
		target.Kind, target.Key, target.Elem = IntoMap, ts.key(t.Key()), ts.field(t.Elem(), 0)
	case reflect.Struct:
		target.Kind, target.Object = IntoStruct, ts.object(t)
	}
}

func (ts *DecodePlanner) pointee(pointer reflect.Type, u usage) *DecodePlan {
	// A type such as `type P *P` never comes to anything that could hold a value.
	for slow, fast, step := pointer, pointer.Elem(), 0; fast.Kind() == reflect.Pointer; fast, step = fast.Elem(), step+1 {
		if slow == fast {
			return ts.add(pointer.Elem(), IntoNothing)
		}
		if step%2 == 1 {
			slow = slow.Elem()
		}
	}
	switch {
	case u&asKey != 0:
		return ts.key(pointer.Elem())
	case !stdjson.V2 && pointer.Name() != "":
		return ts.target(pointer.Elem(), noMethods) // a defined pointer type has none
	}
	return ts.target(pointer.Elem(), 0)
}

func (ts *DecodePlanner) key(t reflect.Type) *DecodePlan {
	kind := t.Kind()
	switch {
	case PointerMethodsOf(t).Has(UnmarshalText):
		return ts.target(t, asKey)
	case stdjson.V2 && reflect.Int <= kind && kind <= reflect.Float64:
		return ts.target(t, asKey|noMethods|quoted)
	case stdjson.V2, kind == reflect.String, reflect.Int <= kind && kind <= reflect.Uintptr:
		return ts.target(t, asKey|noMethods)
	}
	return nil
}

func (ts *DecodePlanner) object(t reflect.Type) *Object {
	layout := LayoutOf(t, ts.options)
	o := &Object{
		Slots:       make([]Slot, len(layout.Fields)),
		TracksSeen:  ts.options.Has(RejectDuplicates),
		Refusal:     layout.Refusal,
		RefusedType: layout.RefusedType,
	}
	for i, f := range layout.Fields {
		var u usage
		if f.Quoted {
			u = quoted
		}
		if f.Hidden {
			u = noMethods
			f.Place = f.behindPointer()
		}
		o.Slots[i] = Slot{prefixOf(f.Name), ts.field(f.Type, u), f}
		o.TracksSeen = o.TracksSeen || f.Required
	}
	o.Keys = keysOf(o.Slots)
	if layout.Rest != nil {
		place := layout.Rest.behindPointer()
		o.Rest = &Slot{Field: Field{Place: place}, Plan: ts.add(place.Type, IntoRaw)}
		if place.Type != RawMessageType {
			ts.fill(o.Rest.Plan, 0)
		}
	}
	return o
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}

func exposed(t *DecodePlan) bool {
	switch t.Kind {
	case IntoArray, IntoQuoted:
		return exposed(t.Elem)
	case IntoStruct:
		for i := range t.Object.Slots {
			if s := &t.Object.Slots[i]; s.Via == nil && exposed(s.Plan) {
				return true
			}
		}
	}
	return t.Kind >= IntoUnmarshalJSON
}

// reaches reports whether there is a path from t to goal, which is one of the
// targets from firstID on. Older targets cannot lead to those.
func reaches(t, goal *DecodePlan, seen []bool, firstID int) bool {
	if t == nil || t == goal {
		return t == goal
	}
	if t.ID < firstID || seen[t.ID-firstID] {
		return false
	}
	seen[t.ID-firstID] = true
	if o := t.Object; o != nil {
		for i := range o.Slots {
			if reaches(o.Slots[i].Plan, goal, seen, firstID) {
				return true
			}
		}
		return o.Rest != nil && reaches(o.Rest.Plan, goal, seen, firstID)
	}
	return reaches(t.Elem, goal, seen, firstID)
}
