package plan

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
	"github.com/saker-go/json/token"
)

// Methods is a set of the methods that change how a type is encoded or decoded.
type Methods uint16

// The methods, by name.
const (
	MarshalJSON Methods = 1 << iota
	MarshalText
	UnmarshalJSON
	UnmarshalText
	IsZero
	EncodeJSON
	DecodeJSON

	// Only the json/v2 dialect looks at these.
	AppendText
	MarshalJSONTo
	UnmarshalJSONFrom

	// Marshalers and Unmarshalers are the methods that encoding/json calls.
	Marshalers   = MarshalJSON | MarshalText | AppendText | MarshalJSONTo
	Unmarshalers = UnmarshalJSON | UnmarshalText | UnmarshalJSONFrom
)

// Has reports whether the set holds any of the given methods.
func (m Methods) Has(methods Methods) bool { return m&methods != 0 }

type (
	// A Zeroer decides whether omitzero omits it.
	Zeroer interface{ IsZero() bool }
	// A TokenEncoder writes itself as tokens.
	TokenEncoder interface{ EncodeJSON(*token.Writer) error }
	// A TokenDecoder reads itself from tokens.
	TokenDecoder interface{ DecodeJSON(*token.Reader) error }
)

type methodInterface struct {
	method Methods
	iface  reflect.Type
}

var methodInterfaces = func() []methodInterface {
	all := []methodInterface{
		{MarshalJSON, reflect.TypeFor[json.Marshaler]()},
		{MarshalText, reflect.TypeFor[encoding.TextMarshaler]()},
		{UnmarshalJSON, reflect.TypeFor[json.Unmarshaler]()},
		{UnmarshalText, reflect.TypeFor[encoding.TextUnmarshaler]()},
		{IsZero, reflect.TypeFor[Zeroer]()},
		{EncodeJSON, reflect.TypeFor[TokenEncoder]()},
		{DecodeJSON, reflect.TypeFor[TokenDecoder]()},
	}
	if !stdjson.Rules.Has(rules.Go126Methods) {
		all = append(all,
			methodInterface{AppendText, reflect.TypeFor[encoding.TextAppender]()},
			methodInterface{MarshalJSONTo, stdjson.MarshalerToType},
			methodInterface{UnmarshalJSONFrom, stdjson.UnmarshalerFromType})
	}
	return all
}()

// MethodsOf returns the methods in the method set of t.
func MethodsOf(t reflect.Type) (set Methods) {
	if t.NumMethod() == 0 {
		return 0
	}
	for _, m := range methodInterfaces {
		if t.Implements(m.iface) {
			set |= m.method
		}
	}
	return set
}

// PointerMethodsOf returns the methods in the method set of *t.
func PointerMethodsOf(t reflect.Type) Methods {
	// Making a pointer type is slow, and only these types can have methods.
	if t.PkgPath() == "" && t.Kind() != reflect.Struct {
		return 0
	}
	return MethodsOf(reflect.PointerTo(t))
}
