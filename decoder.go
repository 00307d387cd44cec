package json

import (
	"io"

	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stream"
)

// A Decoder reads a sequence of JSON values from a stream, exactly as
// encoding/json's Decoder does. It must not be used concurrently.
type Decoder struct {
	config *Config
	stream stream.Decoder
}

// NewDecoder returns a Decoder that reads from r. It has a buffer of its own,
// and may read past the values that it has returned.
func NewDecoder(r io.Reader) *Decoder { return std.NewDecoder(r) }

// NewDecoder is [NewDecoder] under c's options. Whatever [AliasInput] says,
// decoded values never point into the Decoder's buffer.
func (c *Config) NewDecoder(r io.Reader) *Decoder {
	d := new(Decoder) // this inlines, so that a Decoder can live on its caller's stack
	d.init(c, r)
	return d
}

func (d *Decoder) init(c *Config, r io.Reader) {
	d.config = c
	if c == &std {
		d.stream.Init(r, &stdSettings)
	} else {
		d.stream.Init(r, new(c.settings(0, plan.AliasInput)))
	}
}

// UseNumber makes d decode a number into an interface as a [Number] instead of
// a float64.
func (d *Decoder) UseNumber() { d.turnOn(plan.UseNumber) }

// DisallowUnknownFields makes a key that matches no field of its struct an error.
func (d *Decoder) DisallowUnknownFields() { d.turnOn(plan.RejectUnknown) }

func (d *Decoder) turnOn(flag plan.Flags) {
	d.stream.Flags |= flag
	d.stream.Engine = d.config.options.Decoder(d.stream.Flags)
}

// Decode reads the next value into v, as [Unmarshal] would. It returns [io.EOF]
// at the end of the stream, and [io.ErrUnexpectedEOF] if that cuts a value short.
func (d *Decoder) Decode(v any) error { return publish(d.stream.Decode(v)) }

// Token returns the next token: a [Delim], bool, float64, [Number], string or
// nil. Commas and colons are checked and left out. Calls of Token and Decode can
// be mixed. Package token reads tokens without allocating.
func (d *Decoder) Token() (Token, error) {
	t, err := d.stream.Token()
	return t, publish(err)
}

// More reports whether the current array or object has another element or member.
func (d *Decoder) More() bool { return d.stream.More() }

// Buffered returns what d has read from its source but not yet consumed. The
// result is valid until the next call that reads from d.
func (d *Decoder) Buffered() io.Reader { return d.stream.Buffered() }

// InputOffset returns the offset in the stream of the end of the last token or
// value, or after More that of the next.
func (d *Decoder) InputOffset() int64 { return d.stream.InputOffset() }
