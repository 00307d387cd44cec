package plan

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/saker-go/json/internal/quote"
)

// A StandIn is the code that saker gen wrote for a struct type, and what that
// code assumes. An engine uses it only for a plan that bears all of it out.
type StandIn struct {
	Members        []Assumption
	Decode, Encode any // the engines' function types; either may be a nil function
	New            func() unsafe.Pointer
}

// An Assumption is what generated code takes for granted about one member.
// Generated files spell these fields, so they can never change.
type Assumption struct {
	Name string

	// Field is the selector of the field, such as "Base.ID". If it is empty, the
	// code leaves the whole member to the engine and assumes only its name.
	Field  string
	Kind   reflect.Kind
	Scalar bool // the code reads and writes the value by its kind
	Omit   Omission
}

// An Omission is the test by which generated code leaves a member out.
type Omission uint8

// The omissions.
const (
	OmitNever   Omission = iota
	OmitIfZero           // the field equals its type's zero value
	OmitIfEmpty          // the slice or map has no entries
)

var standIns struct {
	sync.RWMutex
	byType map[reflect.Type][]*StandIn
}

// Register adds code for the struct type t. Several packages may each have some.
func Register(t reflect.Type, code *StandIn) {
	standIns.Lock()
	defer standIns.Unlock()
	if standIns.byType == nil {
		standIns.byType = map[reflect.Type][]*StandIn{}
	}
	standIns.byType[t] = append(standIns.byType[t], code)
}

// StandInsFor returns the code that is registered for t.
func StandInsFor(t reflect.Type) []*StandIn {
	standIns.RLock()
	defer standIns.RUnlock()
	return standIns.byType[t]
}

// Decodes reports whether the code was written for exactly the slots of t.
func (code *StandIn) Decodes(t *Target) bool {
	o := t.Object
	if o.Counted || o.Refusal != nil {
		return false
	}
	return slices.EqualFunc(code.Members, o.Slots, func(a Assumption, s Slot) bool {
		if a.Name != s.Name || a.Field == "" {
			return a.Name == s.Name
		}
		return s.Via == nil && !s.Hidden && a.selects(t.Type, s.Offset, s.Type) &&
			(!a.Scalar || IntoBool <= s.Target.Sink && s.Target.Sink <= IntoString)
	})
}

// Encodes reports whether the code was written for exactly the members of e. If
// so, it returns for each assumption its member, or none if that is always omitted.
func (code *StandIn) Encodes(e *Encoding, options *Options) (members [][]EncodedMember, ok bool) {
	left := e.Members
	for _, a := range code.Members {
		n := 0
		if len(left) > 0 && left[0].Key == string(quote.Append(nil, a.Name, options.Has(EscapeHTML)))+":" {
			n = 1
		}
		if a.Field != "" && (n == 0 || !a.holdsFor(e.Type, &left[0])) {
			return nil, false
		}
		members, left = append(members, left[:n]), left[n:]
	}
	return members, len(left) == 0 && e.Rest == nil
}

func (a Assumption) holdsFor(t reflect.Type, m *EncodedMember) bool {
	if m.Via != nil || !a.selects(t, m.Offset, m.Value.Type) || a.Scalar && m.Value.Form != scalarForm(m.Value.Type) {
		return false
	}
	switch {
	case m.Plain:
		return a.Omit == OmitNever
	case m.Ask == AskLength:
		return a.Omit == OmitIfEmpty
	case m.Ask != AskNothing:
		return false
	case a.Kind == reflect.Slice && m.Probes[0] == lengthProbe(m.Offset):
		return a.Omit == OmitIfEmpty
	}
	return a.Omit == OmitIfZero
}

// selects reports whether a.Field is the field of t with this offset and type.
func (a Assumption) selects(t reflect.Type, offset uintptr, fieldType reflect.Type) bool {
	for name := range strings.SplitSeq(a.Field, ".") {
		if t.Kind() != reflect.Struct {
			return false
		}
		f, found := t.FieldByName(name)
		place := placeOf(t, f.Index)
		if !found || place.Via != nil {
			return false
		}
		t, offset = f.Type, offset-place.Offset
	}
	return offset == 0 && t == fieldType && t.Kind() == a.Kind
}
