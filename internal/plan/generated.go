package plan

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// A GeneratedCodec is the code that saker gen wrote for a struct type, with what that
// code assumes about the members. The struct may have changed since, and options can
// rename or omit members. So an engine compares the assumptions with its own plan,
// and uses the code only if all of them hold.
type GeneratedCodec struct {
	Members        []Assumption
	Decode, Encode any                   // functions, of types that packages decode and encode declare; either may be a nil function
	New            func() unsafe.Pointer // allocates the struct
}

// An Assumption is what generated code takes for granted about one member. Its
// fields are those of codec.Member, which explains them.
type Assumption struct {
	Name, Field         string
	Kind                reflect.Kind
	Inline              bool
	OmitZero, OmitEmpty bool
}

var generatedCodecs struct {
	sync.RWMutex
	byType map[reflect.Type][]*GeneratedCodec
}

// Register adds code for the struct type t. Several packages may each have some.
func Register(t reflect.Type, code *GeneratedCodec) {
	generatedCodecs.Lock()
	defer generatedCodecs.Unlock()
	if generatedCodecs.byType == nil {
		generatedCodecs.byType = map[reflect.Type][]*GeneratedCodec{}
	}
	generatedCodecs.byType[t] = append(generatedCodecs.byType[t], code)
}

// GeneratedCodecsFor returns the code that is registered for t.
func GeneratedCodecsFor(t reflect.Type) []*GeneratedCodec {
	generatedCodecs.RLock()
	defer generatedCodecs.RUnlock()
	return generatedCodecs.byType[t]
}

// Decodes reports whether the code can decode the struct t: it expects the same
// members in the same order, and t asks for no check that generated code lacks.
func (code *GeneratedCodec) Decodes(t *DecodePlan) bool {
	o := t.Object
	if o.TracksSeen || o.TracksNames || o.Refusal != nil {
		return false
	}
	return slices.EqualFunc(code.Members, o.Slots, func(a Assumption, s Slot) bool {
		if a.Name != s.Name || a.Field == "" {
			return a.Name == s.Name
		}
		return s.Via == nil && !s.Hidden && a.selects(t.Type, s.Offset, s.Type) &&
			(!a.Inline || a.isReference() || s.Plan.Kind.Is(DecodeScalar))
	})
}

// Encodes reports whether the code was written for exactly the members of e. If so,
// members[i] holds the one member that code.Members[i] stands for. It is empty if
// the plan omits that member whatever its value, as omitempty does a [0]int.
func (code *GeneratedCodec) Encodes(e *EncodePlan, options *Options) (members [][]EncodedMember, ok bool) {
	left := e.Members
	for _, a := range code.Members {
		n := 0
		if len(left) > 0 && left[0].Key == string(options.appendKey(nil, a.Name)) {
			n = 1
		}
		if a.Field != "" && (n == 0 || !a.holdsFor(e.Type, &left[0])) {
			return nil, false
		}
		members, left = append(members, left[:n]), left[n:]
	}
	return members, len(left) == 0 && e.Rest == nil
}

func (a Assumption) isReference() bool {
	return a.Kind == reflect.Pointer || a.Kind == reflect.Interface
}

// holdsFor reports whether generated code writes the member m of the struct t as the
// plan says: from the same field, in the same way, and with the same test for omission.
func (a Assumption) holdsFor(t reflect.Type, m *EncodedMember) bool {
	if m.Via != nil || !a.selects(t, m.Offset, m.Value.Type) {
		return false
	}
	if kind := m.Value.Kind; a.Inline && kind != AsPointer && kind != AsAny && (a.isReference() || kind != scalarKind(m.Value.Type)) {
		return false
	}
	switch {
	case m.IsAlwaysWritten():
		return !a.OmitZero && !a.OmitEmpty
	case m.Checks == OmitIfEmptyMap:
		return a.OmitEmpty
	case m.Checks != 0:
		return false
	case a.Kind == reflect.Slice && m.Probes[0] == lengthProbe(m.Offset):
		return a.OmitEmpty
	}
	return a.OmitZero
}

// selects reports whether a.Field, a selector such as "Base.ID", names the field of t
// that has this offset and type. It must not lead through a pointer.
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
