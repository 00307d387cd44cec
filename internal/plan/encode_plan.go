package plan

import (
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/saker-go/json/internal/typemap"
)

// An EncodePlan holds every decision about how the values of one type are written. A type
// has several plans if it occurs in different positions: addressable or not, or with the
// string option or a format. Kind says which of the other fields apply.
//
// Plans form a graph, with cycles where the types have them. Once an [EncodePlanner] has
// returned a plan, only its Progress changes.
type EncodePlan struct {
	Kind        EncodeKind
	Addressable bool // pointer methods may be called on the value where it lies
	Quoted      bool // the string option reaches the value; see also AsQuoted
	Direct      bool // an interface holds the value itself, and not its address
	NilAsNull   bool // a nil slice or map is null, and not [], "" or {}
	CheckNames  bool // two keys of the map may give one name, and that is an error
	anywhere    bool // Addressable makes no difference, so this plan serves for both
	Size        uintptr

	// Elem is the plan of a list's or map's elements, a pointer's target or a quoted value.
	// For MarshalJSONTo, it is the plan to follow if the method declines.
	Elem    *EncodePlan
	Members []EncodedMember
	Rest    *EncodedRest
	Cases   []EncodedCase
	Len     int         // of an array
	Key     *EncodePlan // of a map; see EncodePlanner.KeyOf

	PresenceOffset uintptr // of an Optional, whose value lies at offset 0

	Progress

	Type      reflect.Type
	Method    Methods  // exactly one, or none
	Receiver  Receiver // of Method; for an Optional, Copy says that Elem needs an addressable copy
	Codec     EncodeFunc
	Format    *Format
	Literal   string // JSON text
	Tag       *UnionTag
	Union     *Union // the declaration of what the interface may hold, or nil
	Refusal   error
	ErrorType reflect.Type // the type that an error of Method, or Refusal, names; nil if Refusal is a whole message
}

// IsPlainString reports whether a key of this plan is its own name.
func (e *EncodePlan) IsPlainString() bool { return e.Kind == AsString && e.Method == 0 }

// Progress is the part of an EncodePlan that the engine fills in.
type Progress struct {
	Native    [2]NativeCode // for compact and for indented output
	Generated any           // generated code for a struct; set before the plan is published
	MapType   any           // how the engine reads a map; also set before that
}

// Code returns the record of the native code for one style of output.
func (p *Progress) Code(indented bool) *NativeCode {
	if indented {
		return &p.Native[1]
	}
	return &p.Native[0]
}

// NativeCode tracks the compilation of an EncodePlan.
type NativeCode struct {
	Entry atomic.Uintptr // 0 until there is code
	Heat  atomic.Int32   // work that the portable engine has done on the type; negative once it is no longer counted
}

// Address returns Entry. Unlike a call of Load, it is inlined into other packages.
func (c *NativeCode) Address() uintptr { return c.Entry.Load() }

// A Receiver says how to make the interface value that a method is called on,
// given the address of a value.
type Receiver struct {
	Type typemap.Key
	Load bool // the interface holds the word at the address, and not the address
	Copy bool // the method takes a pointer, but must not get the value's own address
}

// An EncodedMember is one member of a struct's object. The fields up to PaddedKey are all
// that the engine reads for a typical member, and fit a cache line.
type EncodedMember struct {
	Offset uintptr
	Value  *EncodePlan
	Kind   EncodeKind // Value.Kind, kept here to save a load

	// The member is left out if a pointer of Via is nil, if it has Probes and all of them find
	// zero, or if one of Checks holds. Test says which of these need to be tried.
	Test   MemberTest
	Checks OmitCheck

	KeyLen      uint8    // len(Key), unless Test is TestIrregular
	ProbeOffset uintptr  // Probes[0].Offset, for TestWord and TestByte
	PaddedKey   [32]byte // the start of Key, followed by zeros

	Key    string // quoted, with its colon
	Probes []Probe
	Via    []Hop
	Zeroer Receiver // for OmitIfMethod
}

// IsAlwaysWritten reports whether nothing can leave the member out.
func (m *EncodedMember) IsAlwaysWritten() bool {
	return m.Via == nil && m.Probes == nil && m.Checks == 0
}

// A MemberTest is the quickest way to tell whether a member is written.
type MemberTest uint8

// The tests.
const (
	TestNothing   MemberTest = iota
	TestWord                 // if the word at ProbeOffset is not zero
	TestByte                 // if the byte at ProbeOffset is not zero
	TestAll                  // unless Probes or Checks say no
	TestIrregular            // there is Via or OmitIfEmptyOutput, or Key is longer than PaddedKey
)

// A Probe tests whether some bytes of a struct are zero. Most omitempty and omitzero
// options come down to probes: for a string, one of its length.
type Probe struct {
	Offset uintptr // from the same base as the member's
	Size   uint8   // 1, 2, 4 or 8 bytes
	Float  bool    // the sign bit does not count
}

// An OmitCheck is a set of reasons to omit a member that Probes cannot express.
type OmitCheck uint8

// The checks.
const (
	OmitIfEmptyMap  OmitCheck = 1 << iota // the map has no entries
	OmitIfZero                            // reflect finds the value zero
	OmitIfZeroTime                        // the time.Time is zero
	OmitIfMethod                          // IsZero says so
	OmitIfInterface                       // it holds a nil pointer, or IsZero says so

	// OmitIfEmptyOutput is json/v2's omitempty. The member is written, and taken
	// back if its value came out as null, "", {} or [].
	OmitIfEmptyOutput

	// OmitBeforehand holds the checks that look at the Go value.
	OmitBeforehand = OmitIfEmptyOutput - 1
)

// An EncodedCase is a type that a union declares.
type EncodedCase struct {
	// Word is the first word of the union's interface when that holds the type. It
	// is only compared, and a value with any other word is looked up by its type.
	Word  unsafe.Pointer
	Value *EncodePlan
}

// An EncodedRest is the field whose entries follow a struct's own members.
type EncodedRest struct {
	Offset uintptr
	Via    []Hop       // ends with the field itself if that is a pointer
	Value  *EncodePlan // AsMap or AsRaw

	// Fields, if not nil, holds the names that an entry must not repeat.
	Fields *FieldNames
}
