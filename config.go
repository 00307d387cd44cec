package json

import (
	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stream"
)

// A Config encodes and decodes under a set of options. It never changes, and is
// safe for concurrent use. Configs with the same options share what they learn
// about each type, so making one is cheap. The zero Config has no options.
//
// A *Config is also an [Option], which stands for the options that it was made with.
type Config struct{ options config.Config }

// The package's functions use these.
var (
	std         Config
	stdEncoder  = std.encoder()
	stdSettings = std.settings(0, 0)
)

func init() {
	config.Of = func(c any) *config.Config { return &c.(*Config).options }
}

// New returns a Config that behaves as encoding/json does, except for the given
// options. Of two that conflict, the later one wins.
func New(opts ...Option) *Config { return std.With(opts...) }

// With returns a Config that has the options of c, and then the given ones.
func (c *Config) With(opts ...Option) *Config { return new(c.with(opts)) }

func (c *Config) with(opts []Option) Config {
	options := c.options
	for _, opt := range opts {
		if opt != nil {
			options = opt.applyTo(options)
		}
	}
	return Config{options}
}

func (c *Config) applyTo(options config.Config) config.Config {
	if c != nil {
		options.Merge(&c.options)
	}
	return options
}

func (c *Config) encoder() *encode.Engine { return c.options.Encoder(c.options.Flags()) }

// settings returns what decoding needs of c, with some flags turned on and others off.
func (c *Config) settings(on, off plan.Flags) stream.Settings {
	o := &c.options
	flags := o.Flags()&^off | on
	return stream.Settings{
		Engine: o.Decoder(flags), Flags: flags,
		MaxDepth: o.MaxDepth.Value, MaxValueBytes: o.MaxValueBytes.Value, Workers: o.Workers.Value,
	}
}
