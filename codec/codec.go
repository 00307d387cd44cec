// Package codec supports the files that saker gen writes. Nothing else should
// import it: its functions trust their arguments, and are not memory-safe in
// other hands.
//
// Generated files are kept in their users' repositories, so whatever one format
// version uses stays as it is in all later releases.
package codec

import (
	"reflect"
	"unsafe"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
)

type (
	// A Decoder is the state of one decoding call. Format 1 uses its methods Open,
	// Key4, Key8, Next, Value, String, Bool, Int, Int64 and Float64.
	Decoder = decode.Direct
	// A Decoding is the library's plan for decoding one type.
	Decoding = decode.Step

	// An Encoder is the state of one encoding call. Format 1 uses its methods Open,
	// Close, Reserve, Member, Value, String and Int.
	Encoder = encode.Direct
	// An Encoding is the library's plan for encoding one type.
	Encoding = encode.Step
	// A Cursor is the end of the output. Format 1 uses its methods Put and Comma,
	// for at most 128 bytes between two calls of an Encoder's methods.
	Cursor = encode.Cursor

	// A Member is what generated code assumes about one member of an object.
	// Format 1 uses its fields Name, Field, Kind, Scalar and Omit.
	Member = plan.Assumption
)

// The values of a Member's Omit, other than the zero value for never.
const (
	IfZero  = plan.OmitIfZero
	IfEmpty = plan.OmitIfEmpty
)

// RegisterV1 registers functions of format version 1 for the struct type T.
// Either may be nil. The library calls them only under options that give T
// exactly these members.
func RegisterV1[T any](
	decode func(*Decoder, *Decoding, unsafe.Pointer, int) int,
	encode func(*Encoder, *Encoding, unsafe.Pointer, Cursor) Cursor,
	members []Member,
) {
	plan.Register(reflect.TypeFor[T](), &plan.StandIn{
		Members: members,
		Decode:  decode,
		Encode:  encode,
		New:     func() unsafe.Pointer { return unsafe.Pointer(new(T)) },
	})
}
