package config

import (
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/stdjson"
)

// Of returns the options of a *json.Config. The root package sets it, so that the
// other public packages can read what it does not export.
var Of func(public any) *Config

// PlanOptions returns what a planner needs to decide as the engines of c do.
func (c *Config) PlanOptions() *plan.Options {
	options := c.custom.orNone().options
	options.Flags, options.Rules = c.Flags(), stdjson.Rules
	return &options
}
