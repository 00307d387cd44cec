package fault

import "reflect"

// A DecodeKind is a way in which decoding fails. Each says what the fault's
// Offset points to, and which other fields it sets.
type DecodeKind uint8

// The kinds of decoding faults.
const (
	// Syntax means that the input is malformed. Where is found out again by
	// whoever words it. Offset is the start of the value that was being read in
	// one piece, or -1 if the fault lies between tokens: json/v2 words those differently.
	Syntax DecodeKind = iota
	// NotPointer means that the target, of Type, is nil or no pointer.
	NotPointer

	// Mismatch is a value of the wrong JSON kind for Type: "a" for an int. If an
	// option allows a number in a string, and that does not fit, Text is the number.
	Mismatch
	// NotText is a Mismatch for a type with an UnmarshalText method.
	NotText
	// BadNumber is a number that Type cannot hold. Cause is strconv.ErrRange for
	// 300 into a byte, and strconv.ErrSyntax for 1.5 into an int or "x" into a quoted one.
	BadNumber
	// AnyOverflow is a number that is too large for the float64 in an interface.
	AnyOverflow
	// NotNumber is a value that a json.Number cannot hold; Text is its spelling.
	NotNumber
	// BadString is a string whose content does not suit Type, for the reason in Cause.
	BadString
	// BadBase64 is a BadString for bytes.
	BadBase64
	// BadTime is a BadString for a time.Time.
	BadTime
	// BadQuoted is Go 1.26's complaint about a field with the string option.
	// Text is the string's content, unless the value is no string.
	BadQuoted
	// BadLength is the closing bracket of an array that is longer or shorter than Type.
	BadLength

	// NoConcreteType is a value for the nil interface Type, which has methods.
	NoConcreteType
	// HiddenPointer is a value for a field of the struct Type that lies behind a
	// nil pointer to the unexported struct Embedded.
	HiddenPointer
	// RefusedValue is any value for a Type that cannot be decoded; Cause may say why.
	RefusedValue
	// RefusedStruct is an object for the struct Type, which the standard library refuses for Cause.
	RefusedStruct
	// BadDeclaration is a value for a type that misuses one of saker's own
	// options, or holds itself. Cause is the whole message.
	BadDeclaration

	// UnknownName is a key, Text, that matches none of the Names of the struct Type.
	UnknownName
	// AmbiguousName is a key, Text, that matches several fields of Type by folding.
	AmbiguousName
	// DuplicateName is a key, Text, that its object has had before.
	DuplicateName
	// MissingMember is the closing brace of an object without the required member Text.
	MissingMember
	// NullRequired is a null for a required member, or for a struct that has some.
	NullRequired
	// MissingTag is an object without the member Text, whose value must be one of Names.
	MissingTag
	// UnknownTag is a value of the member Text that is none of Names.
	UnknownTag

	// InvalidUTF8 is a byte in a string that is not UTF-8.
	InvalidUTF8
	// LoneSurrogate is an escape such as \ud800 without its partner.
	LoneSurrogate

	// JSONMethod, TextMethod and FromMethod are values for which UnmarshalJSON,
	// UnmarshalText and UnmarshalJSONFrom of Type returned Cause.
	JSONMethod
	TextMethod
	FromMethod
	// Codec is a value for which a user's codec failed. Cause is the whole message.
	Codec
)

// A Decoding is one thing that went wrong in decoding.
type Decoding struct {
	Kind        DecodeKind
	Offset, End int // of the value or key in the input; End is that of its first token at least
	Type        reflect.Type
	Want        Shape // what Type takes
	Cause       error

	Text     string
	Names    []string
	Embedded reflect.Type

	// Pointer is the JSON Pointer of the value or key at Offset. Struct and Field
	// are the same place as Go 1.26 names it: the innermost struct type, and the
	// path of fields. Declared is the variable's type before any pointer was followed.
	Pointer       string
	Struct, Field string
	Declared      reflect.Type

	// Inner, for a Codec, is the fault of the nested call that made the codec fail, if one did.
	Inner *Decoding
	// Foreign, in an Inner fault whose text has no known place in the input, is that text from the fault on.
	Foreign []byte
}

// A Refusal is the error that the library gives a method or codec, for a request
// that it will not serve. It comes back as the Cause of that code's fault.
type Refusal struct {
	Message string
	TooDeep bool // the input is to blame, and not the program
}

func (r *Refusal) Error() string { return r.Message }
