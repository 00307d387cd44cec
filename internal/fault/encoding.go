package fault

import "reflect"

// An EncodeKind is a way in which encoding fails. Each says which fields of the
// fault it sets, besides Type and the place.
type EncodeKind uint8

// The kinds of encoding faults.
const (
	// UnsupportedType is a value of a Type that has no JSON form, such as a channel.
	UnsupportedType EncodeKind = iota
	// UnsupportedUse is a value of a Type that the standard library refuses here, for Cause.
	UnsupportedUse
	// NonFinite is a Value that is NaN or infinite.
	NonFinite
	// Cycle is a pointer, slice or map, Value, that contains itself.
	Cycle
	// OutputTooDeep is an object or array that nests too deeply. Text is its
	// opening bracket, or the whole of a valid value in which one does.
	OutputTooDeep
	// TimeOutOfRange is a time, Value, that RFC 3339 cannot express.
	TimeOutOfRange
	// MalformedNumber is a json.Number, Value, whose spelling with any quotes is Text.
	MalformedNumber

	// MarshalerFailed means that Method of Type returned Cause.
	MarshalerFailed
	// KeyMarshalerFailed is Go 1.26's MarshalerFailed for a key of the map Type.
	KeyMarshalerFailed
	// MalformedOutput means that MarshalJSON returned Text, which cannot stand here.
	MalformedOutput

	// StringNotUTF8 is a string with invalid UTF-8. If Type is set, the string is
	// the result of Method, or has the string option.
	StringNotUTF8
	// NameNotString is a map key of Type that does not come out as a string.
	NameNotString
	// NameRepeated is a map key, Text, that gives the same name as an earlier one.
	// Type is set if it was to be written straight from Method.
	NameRepeated

	// RestMalformed is a collecting RawMessage, Text, that is not one object.
	RestMalformed
	// RestNameNotUTF8 is a key of a collecting map, of Type, with invalid UTF-8.
	RestNameNotUTF8
	// RestNameRepeated is a collected member whose name, Text, its object has already.
	RestNameRepeated
	// RestNameOfField is one whose name, Text, is that of a field of the struct Type.
	RestNameOfField
)

// An Encoding is the thing that went wrong in encoding.
type Encoding struct {
	Kind   EncodeKind
	Type   reflect.Type
	Value  reflect.Value
	Method string // such as "MarshalText"
	Text   []byte
	Cause  error
	Place  OutputPlace
}

// An OutputPlace is where a value or a name was to be written. In `{"a":[1,`
// the next one has the Offset 8, the Depth 2 and the Pointer "/a/1".
type OutputPlace struct {
	Offset   int64
	Depth    int
	Pointer  string // of the value; for a name, of its object
	Previous int64  // the end of the token before, which is 7 in the example
	InArray  bool
	IsName   bool
	IsFirst  bool // nothing precedes it in its object or array
	Gap      int  // the width of the comma and space that would follow the value
}
