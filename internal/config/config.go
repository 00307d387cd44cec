// Package config holds a set of options, and finds the engines for it.
//
// An engine is expensive: it plans and compiles each type anew. So there is one
// for each combination of the options that change a plan, however often a
// program spells that combination out. The other options are given to each call.
package config

import (
	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/rules"
	"github.com/saker-go/json/internal/stdjson"
)

// A Config is a set of options, as its differences from the defaults. The zero
// Config has none. It is a small value, and copies are independent.
type Config struct {
	on, off plan.Flags
	custom  *custom // nil if it has no options of that sort

	Indent        Setting[string] // "" writes compact output
	MaxDepth      Setting[int]    // 0 means scan.MaxDepth, which is also the most
	MaxValueBytes Setting[int64]  // 0 means the default of the call
	Workers       Setting[int]
}

// A Setting is the value of an option, and whether anyone has given it.
type Setting[T any] struct {
	Value T
	given bool
}

// Given returns a Setting of v.
func Given[T any](v T) Setting[T] { return Setting[T]{v, true} }

func (s *Setting[T]) merge(later Setting[T]) {
	if later.given {
		*s = later
	}
}

// SetFlags turns some flags on and others off.
func (c *Config) SetFlags(on, off plan.Flags) { c.on, c.off = c.on&^off|on, c.off&^on|off }

// Flags returns the flags that are on.
func (c *Config) Flags() plan.Flags { return plan.DefaultFlags&^c.off | c.on }

// TurnsOff reports whether an option has turned the flag off in so many words.
func (c *Config) TurnsOff(flag plan.Flags) bool { return c.off.Has(flag) }

// Merge adds the options of later, which win over those of c.
func (c *Config) Merge(later *Config) {
	c.SetFlags(later.on, later.off)
	c.Indent.merge(later.Indent)
	c.MaxDepth.merge(later.MaxDepth)
	c.MaxValueBytes.merge(later.MaxValueBytes)
	c.Workers.merge(later.Workers)
	c.custom = c.custom.join(later.custom)
}

// Customize adds an option that is no flag and changes plans.
func (c *Config) Customize(change *Change) { c.custom = c.custom.with(change) }

// The flags that change the plans of each direction.
const (
	outputFlags = plan.EscapeHTML | plan.SortKeys | plan.NilAsEmpty | plan.OmitEmpty | plan.NonFiniteAsNull
	callFlags   = plan.AllowComments | plan.Locate | plan.AllErrors

	encodingFlags = outputFlags | plan.Int64AsString | plan.ExtendedTags | plan.CaseSensitive
	decodingFlags = ^(outputFlags | callFlags)
)

// Decoder returns the engine for c with the given flags in place of its own.
func (c *Config) Decoder(flags plan.Flags) *decode.Engine {
	return c.custom.orNone().decoder(flags, stdjson.Rules)
}

// Encoder returns the engine for c with the given flags in place of its own.
func (c *Config) Encoder(flags plan.Flags) *encode.Engine {
	return c.custom.orNone().encoder(flags, stdjson.Rules)
}

// DecoderUnder returns the engine that has the given flags and rules, and no other options.
func DecoderUnder(flags plan.Flags, r rules.Set) *decode.Engine { return none.decoder(flags, r) }

// EncoderUnder returns the engine that has the given flags and rules, and no other options.
func EncoderUnder(flags plan.Flags, r rules.Set) *encode.Engine { return none.encoder(flags, r) }

func (c *custom) decoder(flags plan.Flags, r rules.Set) *decode.Engine {
	return c.decoders.get(engineKey{flags & decodingFlags, r}, &c.options, decode.NewEngine)
}

func (c *custom) encoder(flags plan.Flags, r rules.Set) *encode.Engine {
	if r.Has(rules.AllowDuplicateNames) {
		flags &^= plan.CaseSensitive // it only tells whether a collected name repeats a field's
	}
	return c.encoders.get(engineKey{flags & encodingFlags, r}, &c.options, encode.NewEngine)
}
