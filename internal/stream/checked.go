package stream

import (
	"io"

	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
)

// The checking mode of saker go must see each value of a Decoder or an Encoder.
// Those have to remain saker's own types, so the check travels with the reader or
// writer that they are made for.

// A CheckedReader is a source whose Decoder shows each value to a Checker.
type CheckedReader struct {
	io.Reader
	Checker Checker
}

// A Checker watches the calls of one Decoder's Decode.
type Checker interface {
	// Decode must call decode once with data, which is one valid value, and v. It
	// returns the error of that. The flags are those that the Decoder has now.
	Decode(data []byte, v any, flags plan.Flags, decode func([]byte, any) error) error
	// Incomplete notes a call in which a value began, but was malformed or cut off.
	Incomplete()
}

// decodeChecked is decodeValue for a Decoder that has a Checker.
func (d *Decoder) decodeChecked(from, start int, v any) error {
	end, err := d.frame(start)
	if err != nil {
		d.checker.Incomplete()
		return d.stop(err)
	}
	value := d.in.Unread()[from:end]
	d.consume(end)
	settings := d.Settings // a method value of d's own field would move every Decoder to the heap
	return d.decoded(value, d.checker.Decode(value, v, d.Flags, settings.decodeValid))
}

// A CheckedWriter is a destination whose Encoder leaves each value to Encode.
type CheckedWriter struct {
	io.Writer
	// Encode does the work of engine.Encode on the Writer. The zero layout is compact.
	Encode func(engine *encode.Engine, v any, layout encode.Layout, escapeHTML bool) (broken bool, err error)
}
