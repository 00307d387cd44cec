package race

import (
	std "encoding/json"
	"io"
	"reflect"
	"sync"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	goccytext "github.com/goccy/go-json/jsontext"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"
	"github.com/ugorji/go/codec"
	"github.com/valyala/fastjson"

	"github.com/saker-go/json"
	"github.com/saker-go/json/token"
)

// Standard is the name of encoding/json's entries.
const Standard = "std"

// A library sits out the contests whose function it leaves nil.
type library struct {
	name       string
	marshal    func(any) ([]byte, error)
	indent     func(v any, prefix, indent string) ([]byte, error)
	unmarshal  func([]byte, any) error
	valid      func([]byte) bool
	newDecoder func(io.Reader) decoder
	newEncoder func(io.Writer) encoder
	tokens     func(io.Reader) (int, error) // counts tokens, commas and colons aside
}

type (
	decoder interface{ Decode(any) error }
	encoder interface{ Encode(any) error }
)

var (
	jsoniterStd = jsoniter.ConfigCompatibleWithStandardLibrary
	ugorjiStd   = newUgorji(func(h *codec.JsonHandle) { h.Canonical = true })
)

// libraries are set to behave as encoding/json does, as far as their options
// allow. The first is encoding/json itself, whose results are the right ones.
var libraries = []library{
	{
		name: Standard, marshal: std.Marshal, indent: std.MarshalIndent, unmarshal: std.Unmarshal, valid: std.Valid,
		newDecoder: func(r io.Reader) decoder { return std.NewDecoder(r) },
		newEncoder: func(w io.Writer) encoder { return std.NewEncoder(w) },
		tokens:     func(r io.Reader) (int, error) { return countTokens(std.NewDecoder(r).Token) },
	},
	{
		name: Subject, marshal: json.Marshal, indent: json.MarshalIndent, unmarshal: json.Unmarshal, valid: json.Valid,
		newDecoder: func(r io.Reader) decoder { return json.NewDecoder(r) },
		newEncoder: func(w io.Writer) encoder { return json.NewEncoder(w) },
		tokens:     func(r io.Reader) (int, error) { return countTokens(token.NewReader(r).Next) },
	},
	{
		name:   "saker-Token",
		tokens: func(r io.Reader) (int, error) { return countTokens(json.NewDecoder(r).Token) },
	},
	{
		name: "sonic", marshal: sonic.ConfigStd.Marshal, indent: sonic.ConfigStd.MarshalIndent,
		unmarshal: sonic.ConfigStd.Unmarshal, valid: sonic.ConfigStd.Valid,
		newDecoder: func(r io.Reader) decoder { return sonic.ConfigStd.NewDecoder(r) },
		newEncoder: func(w io.Writer) encoder { return sonic.ConfigStd.NewEncoder(w) },
	},
	{
		name: "goccy", marshal: goccy.Marshal, indent: goccy.MarshalIndent, unmarshal: goccy.Unmarshal, valid: goccy.Valid,
		newDecoder: func(r io.Reader) decoder { return goccy.NewDecoder(r) },
		newEncoder: func(w io.Writer) encoder { return goccy.NewEncoder(w) },
		tokens: func(r io.Reader) (int, error) {
			return countTokens(goccytext.NewDecoder(r, goccytext.AllowDuplicateNames(true)).ReadToken)
		},
	},
	{
		name: "segmentio", marshal: segmentio.Marshal, indent: segmentio.MarshalIndent,
		unmarshal: segmentio.Unmarshal, valid: segmentio.Valid,
		newDecoder: func(r io.Reader) decoder { return segmentio.NewDecoder(r) },
		newEncoder: func(w io.Writer) encoder { return segmentio.NewEncoder(w) },
	},
	{
		name: "jsoniter", marshal: jsoniterStd.Marshal, unmarshal: jsoniterStd.Unmarshal, valid: jsoniterStd.Valid,
		newDecoder: func(r io.Reader) decoder { return jsoniterStd.NewDecoder(r) },
		newEncoder: func(w io.Writer) encoder { return jsoniterStd.NewEncoder(w) },
	},
	ugorjiStd,
	{name: "gjson", valid: gjson.ValidBytes},
	{name: "fastjson", valid: func(text []byte) bool { return fastjson.ValidateBytes(text) == nil }},
}

// v2Libraries have the API and the defaults of encoding/json/v2, which comes first. They need Go 1.27.
var v2Libraries []library

var sakerFastest = json.New(json.Fastest())

// fastestSettings give up HTML escaping, key order and copying of strings, and
// in some libraries validation or digits. encoding/json has no such settings.
var fastestSettings = []library{
	libraries[0],
	{name: Subject, marshal: sakerFastest.Marshal, unmarshal: sakerFastest.Unmarshal},
	{name: "sonic", marshal: sonic.ConfigFastest.Marshal, unmarshal: sonic.ConfigFastest.Unmarshal},
	goccyFastest(),
	{
		name: "segmentio",
		marshal: func() func(any) ([]byte, error) {
			var scratch []byte // Append has no pool of its own, as Marshal has
			return func(v any) (_ []byte, err error) {
				scratch, err = segmentio.Append(scratch[:0], v, segmentio.TrustRawMessage)
				return append([]byte(nil), scratch...), err
			}
		}(),
		unmarshal: func(text []byte, v any) error {
			_, err := segmentio.Parse(text, v, segmentio.ZeroCopy|segmentio.DontMatchCaseInsensitiveStructFields)
			return err
		},
	},
	{name: "jsoniter", marshal: jsoniter.ConfigFastest.Marshal, unmarshal: jsoniter.ConfigFastest.Unmarshal},
	newUgorji(func(h *codec.JsonHandle) { h.HTMLCharsAsIs, h.ZeroCopy = true, true }),
}

func goccyFastest() library {
	encoding := []goccy.EncodeOptionFunc{goccy.DisableHTMLEscape(), goccy.DisableNormalizeUTF8(), goccy.UnorderedMap(), goccy.OptimizeFieldOrder()}
	decoding := []goccy.DecodeOptionFunc{goccy.DecodeNoCopyString()}
	return library{
		name:      "goccy",
		marshal:   func(v any) ([]byte, error) { return goccy.MarshalWithOption(v, encoding...) },
		unmarshal: func(text []byte, v any) error { return goccy.UnmarshalWithOption(text, v, decoding...) },
	}
}

// newUgorji pools encoders and decoders, which are costly to make and meant to be reset.
func newUgorji(configure func(*codec.JsonHandle)) library {
	h := &codec.JsonHandle{PreferFloat: true}
	h.MapType, h.ReaderBufferSize = reflect.TypeFor[map[string]any](), 4096
	configure(h)
	type output struct {
		*codec.Encoder
		text []byte
	}
	outputs := sync.Pool{New: func() any { return &output{Encoder: codec.NewEncoderBytes(new([]byte), h)} }}
	decoders := sync.Pool{New: func() any { return codec.NewDecoderBytes(nil, h) }}
	return library{
		name: "ugorji",
		marshal: func(v any) ([]byte, error) {
			out := outputs.Get().(*output)
			defer outputs.Put(out)
			out.ResetBytes(&out.text)
			err := out.Encode(v)
			return append([]byte(nil), out.text...), err
		},
		unmarshal: func(text []byte, v any) error {
			d := decoders.Get().(*codec.Decoder)
			defer decoders.Put(d)
			d.ResetBytes(text)
			return d.Decode(v)
		},
		newDecoder: func(r io.Reader) decoder { return codec.NewDecoder(r, h) },
	}
}

func countTokens[T any](next func() (T, error)) (int, error) {
	for n := 0; ; n++ {
		if _, err := next(); err == io.EOF {
			return n, nil
		} else if err != nil {
			return n, err
		}
	}
}
