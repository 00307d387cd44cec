package plan

import "reflect"

// An EncodeKind is a way of writing a value. The order of the kinds means nothing.
type EncodeKind uint8

// The kinds. Each has a row in encodeKinds.
const (
	AsUnsupported EncodeKind = iota // the type has no JSON form
	AsRefused                       // it has none here, for the reason in Refusal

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
	AsQuoted // Elem, which is a scalar, inside a string

	AsNumber      // a json.Number
	AsBase64      // a slice of bytes
	AsBase64Array // an array of Len bytes
	AsTime        // a time.Time, by RFC 3339
	AsRaw         // a json.RawMessage
	AsFormatted   // a time, a duration or bytes, in Format
	AsConstant    // Literal, whatever the value: a union's tag

	AsStruct
	AsArray
	AsSlice
	AsPointer
	AsOptional // a json.Optional
	AsMap
	AsSeq       // an iter.Seq[T] or iter.Seq2[T, error], where the call accepts one
	AsAny       // an interface without methods, a Union or Quoted
	AsUnion     // an interface that has Cases
	AsInterface // any other; Method, if set, is one of the interface's own
	AsMethod    // by calling Method
	AsCodec     // by calling Codec, or else the method EncodeJSON
	AsTagged    // Elem, a union's case that writes itself, with Tag added if it leaves that out

	encodeKindCount
)

// EncodeTraits is a set of facts about an [EncodeKind].
type EncodeTraits uint8

// The traits.
const (
	WritesScalar    EncodeTraits = 1 << iota // a Go boolean, number or string, as the same in JSON
	WritesSigned                             // a signed integer
	WritesUnsigned                           // an unsigned integer
	WritesFloat                              // a float, which may have no JSON form
	WritesComposite                          // a struct, array or slice: what can get native code of its own
	WritesParts                              // values that Elem, Key, Members, Rest or Cases describe
	WritesByUser                             // writing it may run a user's code, whatever its parts are
	WritesNonEmpty                           // never null, "", {} or [], which json/v2's omitempty omits

	WritesInteger = WritesSigned | WritesUnsigned
	WritesNumber  = WritesInteger | WritesFloat
)

var encodeKinds = [encodeKindCount]struct {
	name   string
	traits EncodeTraits
}{
	AsUnsupported: {"unsupported", 0},
	AsRefused:     {"refused", 0},
	AsBool:        {"bool", WritesScalar | WritesNonEmpty},
	AsInt8:        {"int8", WritesScalar | WritesNonEmpty | WritesSigned},
	AsInt16:       {"int16", WritesScalar | WritesNonEmpty | WritesSigned},
	AsInt32:       {"int32", WritesScalar | WritesNonEmpty | WritesSigned},
	AsInt64:       {"int64", WritesScalar | WritesNonEmpty | WritesSigned},
	AsUint8:       {"uint8", WritesScalar | WritesNonEmpty | WritesUnsigned},
	AsUint16:      {"uint16", WritesScalar | WritesNonEmpty | WritesUnsigned},
	AsUint32:      {"uint32", WritesScalar | WritesNonEmpty | WritesUnsigned},
	AsUint64:      {"uint64", WritesScalar | WritesNonEmpty | WritesUnsigned},
	AsFloat32:     {"float32", WritesScalar | WritesNonEmpty | WritesFloat},
	AsFloat64:     {"float64", WritesScalar | WritesNonEmpty | WritesFloat},
	AsString:      {"string", WritesScalar},
	AsQuoted:      {"quoted", WritesParts | WritesNonEmpty},
	AsNumber:      {"number", WritesNonEmpty},
	AsBase64:      {"base64", 0},
	AsBase64Array: {"base64 array", 0},
	AsTime:        {"time", WritesNonEmpty},
	AsRaw:         {"raw", 0},
	AsFormatted:   {"formatted", 0},
	AsConstant:    {"constant", 0},
	AsOptional:    {"optional", WritesParts},
	AsTagged:      {"tagged", WritesParts},
	AsStruct:      {"struct", WritesParts | WritesComposite},
	AsArray:       {"array", WritesParts | WritesComposite},
	AsSlice:       {"slice", WritesParts | WritesComposite},
	AsPointer:     {"pointer", WritesParts},
	AsMap:         {"map", WritesParts},
	AsSeq:         {"sequence", WritesParts | WritesByUser},
	AsAny:         {"any", WritesByUser},
	AsUnion:       {"union", WritesParts | WritesByUser},
	AsInterface:   {"interface", WritesByUser},
	AsMethod:      {"method", WritesByUser},
	AsCodec:       {"codec", WritesByUser},
}

// Is reports whether k has any of the given traits.
func (k EncodeKind) Is(traits EncodeTraits) bool { return encodeKinds[k].traits&traits != 0 }

func (k EncodeKind) String() string { return encodeKinds[k].name }

// scalarKind returns the kind for a boolean, number or string type, or AsUnsupported.
func scalarKind(t reflect.Type) EncodeKind {
	switch t.Kind() {
	case reflect.Bool:
		return AsBool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return [...]EncodeKind{1: AsInt8, 2: AsInt16, 4: AsInt32, 8: AsInt64}[t.Size()]
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return [...]EncodeKind{1: AsUint8, 2: AsUint16, 4: AsUint32, 8: AsUint64}[t.Size()]
	case reflect.Float32:
		return AsFloat32
	case reflect.Float64:
		return AsFloat64
	case reflect.String:
		return AsString
	}
	return AsUnsupported
}
