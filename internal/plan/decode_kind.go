package plan

// A DecodeKind is the way that a JSON value is stored in a Go type.
type DecodeKind uint8

// The kinds. Each has a row in decodeKinds.
const (
	IntoNothing DecodeKind = iota // channels, functions and complex numbers accept only null
	IntoRefused                   // every value is an error, for the reason in Refusal
	IntoBool
	IntoInt
	IntoUint
	IntoFloat32
	IntoFloat64
	IntoString
	IntoNumber    // a json.Number
	IntoRaw       // a json.RawMessage
	IntoTime      // a time.Time
	IntoFormatted // a time, duration or bytes, in the spelling of Format

	IntoStruct
	IntoSlice
	IntoArray
	IntoMap
	IntoPointer
	IntoAny       // an interface without methods
	IntoInterface // an interface with methods
	IntoUnion     // an interface whose types Union lists

	// These kinds wrap Elem, which is a plan for the same memory.
	IntoOptional // a json.Optional; Elem is its value
	IntoQuoted   // the string option
	IntoRequired // null is an error
	IntoTag      // a union's member, which must be Tag; Elem is nil if no field stores it

	IntoUnmarshalJSON
	IntoUnmarshalText
	IntoUnmarshalFrom // Elem is the same type without this method
	IntoCodec         // a DecodeFunc or a DecodeJSON method

	decodeKindCount
)

// DecodeTraits is a set of properties of a DecodeKind.
type DecodeTraits uint8

// The traits. Every kind has exactly one of the first four.
const (
	// DecodeLeaf kinds hold no other value, and run neither users' code nor native code.
	DecodeLeaf DecodeTraits = 1 << iota
	// DecodeHolder kinds hold other values, in their own memory or behind a pointer.
	DecodeHolder
	// DecodeWrapper kinds pass the value and its memory on to Elem.
	DecodeWrapper
	// DecodeUserCode kinds call a user's method or codec.
	DecodeUserCode

	// DecodeScalar marks the leaves that are Go's booleans, numbers and strings.
	DecodeScalar
	// DecodeByToken marks the kinds for which json/v2 reads one token before it
	// finds a mismatch. For the others it reads the whole value: "[1," is a
	// mismatch for a bool, and a syntax error for an int.
	DecodeByToken
	// DecodeLink marks the kinds whose memory can lead to more memory that decoding writes to.
	DecodeLink
)

var decodeKinds = [decodeKindCount]struct {
	name   string
	traits DecodeTraits
}{
	IntoNothing:   {"nothing", DecodeLeaf},
	IntoRefused:   {"refused", DecodeLeaf},
	IntoBool:      {"bool", DecodeLeaf | DecodeScalar | DecodeByToken},
	IntoInt:       {"int", DecodeLeaf | DecodeScalar},
	IntoUint:      {"uint", DecodeLeaf | DecodeScalar},
	IntoFloat32:   {"float32", DecodeLeaf | DecodeScalar},
	IntoFloat64:   {"float64", DecodeLeaf | DecodeScalar},
	IntoString:    {"string", DecodeLeaf | DecodeScalar},
	IntoNumber:    {"number", DecodeLeaf},
	IntoRaw:       {"raw", DecodeLeaf | DecodeLink},
	IntoTime:      {"time", DecodeLeaf},
	IntoFormatted: {"formatted", DecodeLeaf},

	IntoStruct:    {"struct", DecodeHolder | DecodeByToken},
	IntoSlice:     {"slice", DecodeHolder | DecodeByToken | DecodeLink},
	IntoArray:     {"array", DecodeHolder | DecodeByToken},
	IntoMap:       {"map", DecodeHolder | DecodeByToken | DecodeLink},
	IntoPointer:   {"pointer", DecodeHolder | DecodeLink},
	IntoAny:       {"any", DecodeHolder | DecodeLink},
	IntoInterface: {"interface", DecodeHolder | DecodeLink},
	IntoUnion:     {"union", DecodeHolder | DecodeByToken},

	IntoOptional: {"optional", DecodeWrapper},
	IntoQuoted:   {"quoted", DecodeWrapper},
	IntoRequired: {"required", DecodeWrapper},
	IntoTag:      {"tag", DecodeWrapper},

	IntoUnmarshalJSON: {"UnmarshalJSON", DecodeUserCode},
	IntoUnmarshalText: {"UnmarshalText", DecodeUserCode},
	IntoUnmarshalFrom: {"UnmarshalJSONFrom", DecodeUserCode},
	IntoCodec:         {"codec", DecodeUserCode},
}

// Is reports whether k has any of the traits.
func (k DecodeKind) Is(traits DecodeTraits) bool { return decodeKinds[k].traits&traits != 0 }

func (k DecodeKind) String() string { return decodeKinds[k].name }
