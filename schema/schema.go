// Package schema makes a JSON Schema (draft 2020-12) for a Go type.
//
// The schema comes from the same decisions that encoding and decoding follow, so
// it agrees with them under every option and tag. Give it the options that the
// codec has; a *json.Config serves as one.
//
// The struct tag jsonschema gives a member its description:
//
//	OrderID int64 `json:"order_id,required" jsonschema:"The number on the receipt."`
//
// A type gives its own schema with this method, which is called on a zero value:
//
//	JSONSchema() json.RawMessage
//
// Without it, a type with a text method is a string, and one with a JSON method
// or a codec takes anything. docs/schema.md lists what a schema cannot say.
package schema

import (
	"reflect"

	"github.com/saker-go/json"
	"github.com/saker-go/json/internal/config"
	"github.com/saker-go/json/internal/plan"
)

// Input returns the schema of what decoding into a T takes, in its usual spelling.
// If T leads to a type that cannot be decoded, such as a channel or an interface
// with methods and no Union, the error names the field.
func Input[T any](opts ...json.Option) (json.RawMessage, error) {
	t, options := reflect.TypeFor[T](), planOptions(opts)
	root := plan.NewDecodePlanner(options).Pointer(reflect.PointerTo(t)).Elem
	in := input{newDocument(t), options}
	return in.write(func() node { return in.value(root) })
}

// Output returns the schema of what encoding a T writes, whether it is passed as
// it is or by its address. If T leads to a type that cannot be encoded, such as a
// channel, the error names the field.
func Output[T any](opts ...json.Option) (json.RawMessage, error) {
	t := reflect.TypeFor[T]()
	out := output{newDocument(t), &plan.EncodePlanner{Options: planOptions(opts)}}
	return out.write(func() node { return out.valueOrAddress(t) })
}

func planOptions(opts []json.Option) *plan.Options { return config.Of(json.New(opts...)).PlanOptions() }
