package json

import (
	"maps"
	"reflect"

	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/plan"
)

// These types are the Options other than a Config.
type (
	flags         struct{ on, off plan.Flags }
	indentation   string
	maxDepth      int
	maxValueBytes int64
	workers       int
	planChange    config.Change
)

func flagSetting(flag plan.Flags, on bool) Option {
	if on {
		return flags{on: flag}
	}
	return flags{off: flag}
}

func (f flags) applyTo(c config.Config) config.Config {
	c.SetFlags(f.on, f.off)
	return c
}

func (text indentation) applyTo(c config.Config) config.Config {
	c.Indent = config.Given(string(text))
	return c
}

func (depth maxDepth) applyTo(c config.Config) config.Config {
	c.MaxDepth = config.Given(int(depth))
	return c
}

func (size maxValueBytes) applyTo(c config.Config) config.Config {
	c.MaxValueBytes = config.Given(int64(size))
	return c
}

func (count workers) applyTo(c config.Config) config.Config {
	c.Workers = config.Given(int(count))
	return c
}

func (change *planChange) applyTo(c config.Config) config.Config {
	c.Customize((*config.Change)(change))
	return c
}

// withEntry leaves m as it is, since another Config shares it.
func withEntry[F any](m map[reflect.Type]F, t reflect.Type, codec F) map[reflect.Type]F {
	all := map[reflect.Type]F{}
	maps.Copy(all, m)
	all[t] = codec
	return all
}
