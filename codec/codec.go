// Package codec supports the files that saker gen writes. Nothing else should
// call it: it trusts its arguments, and is not memory-safe in other hands.
//
// # The promise
//
// A generated file is kept in its user's repository, and states its format by
// the function that it calls. Format 1 is [RegisterV1] and every other name in
// this package. All later releases keep these names, their signatures and their
// meanings, so such a file goes on compiling, and gives the same bytes, values
// and errors as the library gives without it. A new format only adds names.
//
// Generated code knows the keys of a struct and their order, and nothing about
// the library's memory. It states what it assumes as a list of [Member] values.
// The library checks that list against the type and the options in force, and
// does without the code wherever they disagree.
package codec

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
)

// A Member is what generated code assumes about one member of an object.
type Member struct {
	Name string // the key

	// Field is the selector of the field, such as "Base.ID". If it is empty, the
	// code leaves the whole member to the library and assumes only its name.
	Field string
	Kind  reflect.Kind // of the field

	// Inline says that no method or option applies to the value. The code then
	// reads and writes a scalar by its kind, and writes a nil pointer or interface as null.
	Inline bool

	// The code leaves the member out if the field is zero, or if the slice or map
	// has no entries. At most one of these is set.
	OmitZero, OmitEmpty bool
}

// RegisterV1 registers functions of format 1 for the struct type T. Either may
// be nil. The library calls them only under options that give T exactly these
// members, in this order, and p then points to a T.
func RegisterV1[T any](
	decode func(d *Decoder, t *Decoding, p unsafe.Pointer, i int) int,
	encode func(e *Encoder, t *Encoding, p unsafe.Pointer, c Cursor) Cursor,
	members []Member,
) {
	register(reflect.TypeFor[T](), unsafe.Pointer(&decode), unsafe.Pointer(&encode), members,
		func() unsafe.Pointer { return unsafe.Pointer(new(T)) })
}

// register takes the addresses of the two functions. Each type in their
// signatures only wraps the engine's, so the engine can call them as its own.
func register(t reflect.Type, decodeFunc, encodeFunc unsafe.Pointer, members []Member, alloc func() unsafe.Pointer) {
	code := &plan.GeneratedCodec{
		Members: make([]plan.Assumption, len(members)),
		Decode:  *(*decode.GeneratedFunc)(decodeFunc),
		Encode:  *(*encode.GeneratedFunc)(encodeFunc),
		New:     alloc,
	}
	for i, m := range members {
		code.Members[i] = plan.Assumption(m)
	}
	plan.Register(t, code)
}
