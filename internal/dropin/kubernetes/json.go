// Package json is what saker go gives to sigs.k8s.io/json in place of that module's
// internal fork of encoding/json. The module's public package is compiled as it is,
// so its types stay the same for all its importers.
//
// The exported names are the ones that the public package uses. The names of the
// package and of the error types show in %T, so they are the fork's too.
package json

import (
	"encoding/json"
	"io"

	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stream"
)

// An UnmarshalOpt is an option of Unmarshal.
type UnmarshalOpt plan.Flags

// The options. The public package always gives the first two.
const (
	CaseSensitive           = UnmarshalOpt(plan.CaseSensitive)
	PreserveInts            = UnmarshalOpt(plan.UseInt64)
	DisallowDuplicateFields = UnmarshalOpt(plan.RejectDuplicates)
	DisallowUnknownFields   = UnmarshalOpt(plan.RejectUnknown)
)

func flagsOf(options []UnmarshalOpt) plan.Flags {
	flags := plan.DefaultFlags
	for _, option := range options {
		flags |= plan.Flags(option)
	}
	return flags
}

func engineFor(flags plan.Flags) *decode.Engine { return config.DecoderUnder(flags, rules.Kubernetes) }

func unmarshal(data []byte, v any, flags plan.Flags) error {
	err := engineFor(flags).Unmarshal(data, v)
	if listed, ok := err.(*decode.ListedKeys); ok {
		return &UnmarshalStrictError{strictErrors(data, listed.Keys)}
	}
	return publish(err)
}

// A Decoder reads a sequence of values, as Go 1.26's does.
type Decoder struct{ stream stream.Decoder }

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder {
	d := new(Decoder)
	d.stream.Init(source(r), &stream.Settings{Engine: engineFor(plan.DefaultFlags), Flags: plan.DefaultFlags})
	return d
}

// CaseSensitive and PreserveInts turn on the options of those names.
func (d *Decoder) CaseSensitive() { d.turnOn(CaseSensitive) }
func (d *Decoder) PreserveInts()  { d.turnOn(PreserveInts) }

func (d *Decoder) turnOn(option UnmarshalOpt) {
	d.stream.Flags |= plan.Flags(option)
	d.stream.Engine = engineFor(d.stream.Flags)
}

func (d *Decoder) Decode(v any) error  { return publish(d.stream.Decode(v)) }
func (d *Decoder) More() bool          { return d.stream.More() }
func (d *Decoder) Buffered() io.Reader { return d.stream.Buffered() }
func (d *Decoder) InputOffset() int64  { return d.stream.InputOffset() }

func (d *Decoder) Token() (json.Token, error) {
	token, err := d.stream.Token()
	return token, publish(err)
}
