package json

import (
	"cmp"
	"io"

	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stream"
)

// An Encoder writes JSON values to a stream, as [encoding/json.Encoder] does.
type Encoder struct {
	w      io.Writer
	config *Config        // nil means std
	engine *encode.Engine // nil means stdEncoder
	layout encode.Layout
	err    error // the writer's

	rawHTML bool // SetEscapeHTML(false) is in effect
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// NewEncoder returns an Encoder that writes to w with the options of c.
func (c *Config) NewEncoder(w io.Writer) *Encoder {
	return &Encoder{w: w, config: c, engine: c.encoder(), layout: encode.Layout{Indent: c.options.Indent.Value}}
}

// Encode writes the encoding of v and a newline, in a single call of the
// writer. If v cannot be encoded, nothing is written. Once the writer has failed,
// every call returns its error.
//
// For a value too large to gather in memory, see [Write].
func (e *Encoder) Encode(v any) error {
	if e.err != nil {
		return e.err
	}
	var layout *encode.Layout
	if e.layout != (encode.Layout{}) {
		layout = &e.layout
	}
	var broken bool
	var err error
	engine := cmp.Or(e.engine, stdEncoder)
	if checked, ok := e.w.(*stream.CheckedWriter); ok {
		broken, err = checked.Encode(engine, v, e.layout, !e.rawHTML)
	} else {
		broken, err = engine.Encode(e.w, v, layout)
	}
	if broken {
		e.err = err
	}
	return err
}

// SetIndent makes later values look as [MarshalIndent] would write them. Two
// empty strings turn indentation off.
func (e *Encoder) SetIndent(prefix, indent string) {
	e.layout = encode.Layout{Prefix: prefix, Indent: indent}
}

// SetEscapeHTML says whether <, > and & in strings are written as \u003c,
// \u003e and \u0026, which makes the output safe inside HTML. By default they are.
func (e *Encoder) SetEscapeHTML(on bool) {
	options := &cmp.Or(e.config, &std).options
	e.engine = options.Encoder(options.Flags().With(plan.EscapeHTML, on))
	e.rawHTML = !on
}
