// Package encode is the portable engine for encoding.
package encode

import "github.com/saker-go/json/internal/plan"

// An Engine has nothing to do yet: delete this file with the first real one.
type Engine struct{}

// NewEngine returns an engine for the options.
func NewEngine(*plan.Options) *Engine { return new(Engine) }
