package plan

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/saker-go/json/internal/typemap"
)

// A EncodeKind is a way of writing a value.
type EncodeKind uint8

// The forms.
const (
	AsUnsupported EncodeKind = iota // an UnsupportedTypeError
	AsRefused                       // an UnsupportedValueError that gives Refusal

	AsBool
	AsInt8
	AsInt16
	AsInt32
	AsInt64
	AsUint8
	AsUint16
	AsUint32
	AsUint64
	AsFloat32
	AsFloat64
	AsString
	AsQuoted // Elem, one of the forms above, inside a string

	AsNumber // a json.Number
	AsBase64
	AsTime
	AsRaw // a json.RawMessage

	AsStruct
	AsArray
	AsSlice
	AsPointer
	AsMap
	AsSeq       // an iter.Seq, where the call accepts one
	AsAny       // an interface without methods
	AsInterface // any other; its Method, if it has one, is called on the cases that the dialect lists
	AsMethod
	AsCodec
)

// An EncodePlan holds every decision about how the values of one type are written
// in one position. EncodePlans form a graph, with cycles where the types have
// them. Only Progress changes once a EncodePlanner has returned one.
type EncodePlan struct {
	Kind        EncodeKind
	Addressable bool // pointer methods may be called on the value where it lies
	Quoted      bool // the string option reaches a Number or a MarshalJSONTo method
	Direct      bool // an interface holds the value itself, and not its address
	anywhere    bool // Addressable makes no difference, so this EncodePlan serves for both
	Type        reflect.Type
	Size        uintptr

	// Elem is the element, the target or the quoted value. For MarshalJSONTo it
	// is what applies when the method declines.
	Elem *EncodePlan
	Len  int         // of an array
	Key  *EncodePlan // of a map; see EncodePlanner.KeyOf

	Members []EncodedMember
	Rest    *EncodedRest
	Refusal error

	Method    Methods      // exactly one, or none
	Receiver  Receiver     // of Method
	ErrorType reflect.Type // the type that a MarshalerError names
	Codec     EncodeFunc

	Progress
}

// Progress is what the engine learns about an EncodePlan while it runs.
type Progress struct {
	Native    [2]NativeCode // for compact and for indented output
	Generated any           // generated code for a struct; set before the EncodePlan is published
	Scratch   sync.Pool     // room for the entries of a map
}

// NativeCode tracks the compilation of an EncodePlan.
type NativeCode struct {
	Entry atomic.Uintptr // 0 until there is code
	Heat  atomic.Int32   // work done without it; negative once counting is pointless
}

// A Receiver says how to make the interface value that a method is called on,
// given the address of a value.
type Receiver struct {
	Type typemap.Key
	Load bool // the interface holds the word at the address, and not the address
	Copy bool // the method takes a pointer, but must not get the value's own address
}

// An EncodedMember is one member of a struct's object.
type EncodedMember struct {
	Offset uintptr
	Value  *EncodePlan
	Kind   EncodeKind // Value.Kind, kept here to save a load

	// The member is left out if it lies behind a nil pointer of Via, if it has
	// Probes and all find zero, or if Ask says so. Plain means none of this can happen.
	Plain  bool
	Ask    OmitCheck
	Probes []Probe
	Via    []Hop
	Zeroer Receiver // for AskMethod

	Key  string   // quoted, with its colon
	Head [32]byte // the start of Key, to be stored in whole words
}

// An EncodedRest is the field whose entries follow a struct's own members.
type EncodedRest struct {
	Offset uintptr
	Via    []Hop       // ends with the field itself if that is a pointer
	Value  *EncodePlan // AsMap or AsRaw
}

// A Probe tests whether some bits of a struct are zero.
type Probe struct {
	Offset uintptr // from the same base as the member's
	Size   uint8   // 1, 2, 4 or 8 bytes
	Float  bool    // the sign bit does not count
}

// A OmitCheck is a set of reasons to omit a member that Probes cannot express.
type OmitCheck uint8

// The questions.
const (
	AskLength    OmitCheck = 1 << iota // is the map empty?
	AskReflect                         // is the value zero?
	AskMethod                          // does IsZero say so?
	AskInterface                       // does it hold a nil pointer, or does IsZero say so?

	AskNothing OmitCheck = 0
)
