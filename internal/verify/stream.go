package verify

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stream"
)

// A DecodeFunc decodes the bytes of one value, as a Decoder with the given flags would.
type DecodeFunc func(data []byte, v any, flags plan.Flags) error

// Reader returns a source whose Decoder compares each value with what standard makes of its bytes.
func Reader(name string, r io.Reader, standard DecodeFunc) io.Reader {
	return &stream.CheckedReader{Reader: r, Checker: decodeChecker{name, standard}}
}

type decodeChecker struct {
	name     string
	standard DecodeFunc
}

func (c decodeChecker) Decode(data []byte, v any, flags plan.Flags, ours func([]byte, any) error) error {
	return Unmarshal(c.name, Replaces, data, v, ours, func(data []byte, v any) error { return c.standard(data, v, flags) })
}

func (decodeChecker) Incomplete() { Skip(Incomplete) }

// StandardDecode is the DecodeFunc of encoding/json's Decoder.
func StandardDecode(data []byte, v any, flags plan.Flags) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if flags.Has(plan.UseNumber) {
		decoder.UseNumber()
	}
	if flags.Has(plan.RejectUnknown) {
		decoder.DisallowUnknownFields()
	}
	return decoder.Decode(v)
}

// Writer returns a destination whose Encoder compares each value with what
// encoding/json's Encoder writes. Only saker's bytes reach w.
func Writer(w io.Writer) io.Writer {
	checked := &stream.CheckedWriter{Writer: w}
	checked.Encode = func(engine *encode.Engine, v any, layout encode.Layout, escapeHTML bool) (broken bool, err error) {
		text, err := Marshal("Encode", v,
			func(v any) ([]byte, error) { return encodeWith(engine, v, layout) },
			func(v any) ([]byte, error) { return standardEncode(v, layout, escapeHTML) })
		if err != nil {
			return false, err
		}
		_, err = w.Write(text)
		return err != nil, err
	}
	return checked
}

func encodeWith(engine *encode.Engine, v any, layout encode.Layout) ([]byte, error) {
	var indentation *encode.Layout
	if layout != (encode.Layout{}) {
		indentation = &layout
	}
	var text bytes.Buffer
	_, err := engine.Encode(&text, v, indentation)
	return text.Bytes(), err
}

func standardEncode(v any, layout encode.Layout, escapeHTML bool) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent(layout.Prefix, layout.Indent)
	encoder.SetEscapeHTML(escapeHTML)
	err := encoder.Encode(v)
	return text.Bytes(), err
}
