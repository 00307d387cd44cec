package plan

import (
	"iter"
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/saker-go/json/internal/typemap"
)

// A DecodePlan holds every decision about decoding into one Go type. A type can have
// several plans, since a map key or a field with the string option is decoded
// differently. Kind says which of the other fields apply.
//
// Plans form a graph, with cycles for recursive types. Once a DecodePlanner has
// returned a plan, only its atomic fields change.
type DecodePlan struct {
	Kind DecodeKind

	// Pointers is set if the type's memory holds pointers.
	Pointers bool
	// AddressEscapes is set if a user's method gets a pointer into the value's own
	// memory. It may keep it, so that memory must never be reused.
	AddressEscapes bool
	// CallsUser is set if a user's code can run, at any depth, while a zero value is decoded.
	CallsUser bool
	// CallsFrom is CallsUser for UnmarshalJSONFrom methods alone.
	CallsFrom bool
	// HasInterfaces is set if a value can hold an interface, at any depth.
	HasInterfaces bool
	// Staged is set for a slice or map whose items can be collected in pooled
	// memory first, so that it is allocated once and at its final size. A user's
	// method could tell the difference, by looking at the target or by panicking.
	Staged bool
	// Counted is set for a map that cannot be staged because of users' methods, if its members
	// are counted ahead so that it is made at its final size. No counted map holds another
	// counted map, so no input is counted twice.
	Counted bool
	// Base64 is set for a slice or array of bytes that takes a string.
	// OnlyBase64 says that it takes no array of numbers.
	Base64, OnlyBase64 bool
	// Wide is set for an integer that Int64AsString lets come as a string.
	Wide bool
	// PlainAny is set for an empty interface whose value can be built directly, as a nil,
	// bool, number, string, []any or map[string]any. Otherwise the decoder picks a type
	// and decodes into a variable of it. json/v2 does that when duplicates are allowed,
	// so that repeated keys merge and StringifyNumbers applies.
	PlainAny bool
	// RefusesNull is set for a struct with required members.
	RefusesNull bool
	// StringOption is set if the field's string option is for an UnmarshalJSONFrom method to see.
	StringOption bool

	ID     int // counts from 0 within a DecodePlanner
	Size   uintptr
	Len    int         // of an array
	Elem   *DecodePlan // the element or target; see DecodeKind for others
	Key    *DecodePlan // of a map; nil if the rules refuse its type of keys
	Object *Object     // of a struct
	Type   reflect.Type

	// IntegerKey is set for a map with integer keys, unless duplicates must be rejected.
	// It is the plan for the integer inside the key's quotes.
	IntegerKey *DecodePlan
	// ByteSlices is set for a type with a user's method or codec. It has the offset of each []byte in the type's own memory.
	ByteSlices []uintptr

	// MethodTable is the first word of the interface through which a method is
	// called. With the value's address as the second, it makes that interface.
	MethodTable unsafe.Pointer
	Codec       DecodeFunc
	Union       *UnionPlan
	Tag         *UnionTag
	Format      *Format
	Presence    uintptr // the offset of an Optional's Presence

	// Refusal is the cause of an IntoRefused, and may be nil. BadDeclaration says
	// that it is a misuse of saker's options, and not the standard library's refusal.
	Refusal        error
	BadDeclaration bool

	// Code is the address of the JIT's code for the plan, once there is some.
	Code atomic.Uintptr
	// Heat measures the work that the portable engine has done with this plan. The
	// decoder compiles the plan when it is high enough.
	Heat atomic.Int64

	// The first words of interfaces that hold a pointer to the type, and the type itself.
	pointerWord, valueWord typemap.Key
	direct                 bool // see isDirect

	reachableSlots atomic.Int64 // plus one, once counted
	footprint      atomic.Pointer[Footprint]
}

// Tiny reports whether a pointer's target of this type may share an allocation.
// The runtime itself packs such values together, in blocks of 16 bytes.
func (t *DecodePlan) Tiny() bool { return !t.Pointers && 0 < t.Size && t.Size < 16 }

// Variable returns the variable at p, whose type is t's. Unlike reflect.NewAt, it does
// not have to search for the pointer type.
func (t *DecodePlan) Variable(p unsafe.Pointer) reflect.Value {
	return reflect.ValueOf(typemap.Join(typemap.Words{Type: t.pointerWord, Data: p})).Elem()
}

// AsInterface returns the value at p in an interface, without copying it. So the result is valid
// only until p is written again, unless it is a map or a pointer. The type must be no interface.
func (t *DecodePlan) AsInterface(p unsafe.Pointer) any {
	if t.direct {
		p = *(*unsafe.Pointer)(p)
	}
	return typemap.Join(typemap.Words{Type: t.valueWord, Data: p})
}

// Parts yields the plans that t leads to directly.
func (t *DecodePlan) Parts() iter.Seq[*DecodePlan] {
	return func(yield func(*DecodePlan) bool) {
		more := (t.Elem == nil || yield(t.Elem)) && (t.Key == nil || yield(t.Key))
		if o := t.Object; o != nil {
			for i := 0; more && i < len(o.Slots); i++ {
				more = yield(o.Slots[i].Plan)
			}
			more = more && (o.Rest == nil || yield(o.Rest.Plan))
		}
		for i := 0; more && t.Union != nil && i < len(t.Union.Cases); i++ {
			more = yield(t.Union.Cases[i].Pointer)
		}
	}
}

// An Object is the plan for decoding into a struct.
type Object struct {
	Slots []Slot                   // in the order of the struct
	order atomic.Pointer[KeyOrder] // the order in which keys are expected
	Keys  Keys
	Rest  *Slot // collects unmatched members; its Plan is the map's or RawMessage's

	// Names is set if an unmatched key is an error. It holds the slots' names, for the message.
	Names []string
	// SkipsUnknown is set if an unknown member can simply be skipped: it is neither
	// collected nor an error, and comparing ASCII letters is enough to tell that a plain
	// ASCII key is unknown.
	SkipsUnknown bool

	// TracksSeen is set if the decoder must note which slots it has filled: some
	// are required, or must not repeat. Required has a bit for each required one.
	TracksSeen bool
	Required   []uint64
	// TracksNames is set if it must note the unmatched keys, which must not repeat either.
	TracksNames bool

	Generated *GeneratedCodec // written for exactly these slots, or nil

	Refusal     error // see Layout
	RefusedType reflect.Type
}

// A Slot is a field to decode into.
type Slot struct {
	Prefix Prefix // the key as it is most likely spelled
	Plan   *DecodePlan
	Unique bool // a second key for this slot is an error

	Field
}

// A UnionPlan is the plan for decoding into the interface of a Union.
type UnionPlan struct {
	Member string
	Folds  bool // a key in any case is the member
	Cases  []CasePlan
	ByTag  map[string]*CasePlan
	Tags   []string  // in the order of their declaration
	Other  *CasePlan // may be nil
}

// A CasePlan is the plan for one case of a union.
type CasePlan struct {
	UnionCase
	Pointer *DecodePlan // for a pointer to the struct, even if the case is no pointer

	// MethodTable is the first word of the interface when it holds this case. The second
	// word is the address of the decoded struct. MethodTable is nil if the interface must
	// get a copy of the struct instead: because the struct is a single pointer, which Go
	// stores in the interface itself, or because a user's method may have kept its
	// address.
	MethodTable unsafe.Pointer
}

// ReachableSlots returns the number of slots in t and in all the plans that it
// leads to, which is a measure of the work of compiling it.
func (t *DecodePlan) ReachableSlots() int64 {
	if known := t.reachableSlots.Load(); known > 0 {
		return known - 1
	}
	var count int64
	seen, queue := map[*DecodePlan]bool{t: true}, []*DecodePlan{t}
	for i := 0; i < len(queue); i++ {
		if o := queue[i].Object; o != nil {
			count += int64(len(o.Slots))
		}
		for part := range queue[i].Parts() {
			if !seen[part] {
				seen[part], queue = true, append(queue, part)
			}
		}
	}
	t.reachableSlots.Store(count + 1)
	return count
}
