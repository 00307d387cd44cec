package json

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/encode"
	"github.com/saker-go/json/internal/plan"
)

// A Config encodes and decodes under a set of options. It never changes, and is
// safe for concurrent use. It learns each type on first use, so make one with
// [New] and keep it. The zero Config is not usable.
//
// A *Config is also an [Option], which stands for the options that it was made with.
type Config struct {
	options plan.Options
	dec     *decode.Engine
	enc     *encode.Engine

	settings []setting
	flipped  [32]atomic.Pointer[Config] // by flag: the Config that differs only in that one
}

// std is the Config of the package's functions.
var std = func() *Config {
	c := &Config{options: *plan.NewOptions(plan.DefaultFlags)}
	c.dec, c.enc = decode.NewEngine(&c.options), encode.NewEngine(&c.options)
	return c
}()

// New returns a Config that behaves as encoding/json does, except for the given
// options. Of two that conflict, the later one wins.
func New(opts ...Option) *Config { return std.With(opts...) }

// With returns a Config that has the options of c, and then the given ones.
func (c *Config) With(opts ...Option) *Config {
	var added []setting
	for _, opt := range opts {
		switch opt := opt.(type) {
		case setting:
			added = append(added, opt)
		case *Config:
			if opt != nil {
				added = append(added, opt.settings...)
			}
		}
	}
	return c.derive(added...)
}

func (*Config) isOption() {}

// derive returns c with more settings. It shares each engine that they leave alone.
func (c *Config) derive(added ...setting) *Config {
	next := &Config{options: c.options, dec: c.dec, enc: c.enc, settings: slices.Concat(c.settings, added)}
	var changed direction
	for _, s := range added {
		changed |= s.apply(&next.options)
	}
	if changed&decoding != 0 {
		next.dec = decode.NewEngine(&next.options)
	}
	if changed&encoding != 0 {
		next.enc = encode.NewEngine(&next.options)
	}
	return next
}

// withFlag returns c with one flag on or off.
func (c *Config) withFlag(flag plan.Flags, on bool) *Config {
	if c.options.Has(flag) == on {
		return c
	}
	flipped := &c.flipped[bits.TrailingZeros32(uint32(flag))%32]
	if flipped.Load() == nil {
		flipped.CompareAndSwap(nil, c.derive(flagSetting(flag, on)))
	}
	return flipped.Load()
}

// derived remembers what each setting made of each Config, so that a call which
// takes options does not plan its types again when it is repeated.
var derived struct {
	sync.Map // derivation → *Config
	count    atomic.Int32
}

type derivation struct {
	from    *Config
	setting setting
}

// maxDerived bounds the memory of a program that passes new closures to every call.
const maxDerived = 512

// configFor returns the Config for the options of one call.
func configFor(opts []Option) *Config {
	c := std
	for _, opt := range opts {
		switch opt := opt.(type) {
		case setting:
			c = c.cached(opt)
		case *Config:
			if opt != nil && c == std {
				c = opt
			} else if opt != nil {
				for _, s := range opt.settings {
					c = c.cached(s)
				}
			}
		}
	}
	return c
}

func (c *Config) cached(s setting) *Config {
	next, ok := derived.Load(derivation{c, s})
	if !ok {
		if derived.count.Add(1)%maxDerived == 0 {
			derived.Clear()
		}
		next, _ = derived.LoadOrStore(derivation{c, s}, c.derive(s))
	}
	return next.(*Config)
}
