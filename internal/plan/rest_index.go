package plan

import "reflect"

// RestIndex returns the index of the field that collects the unmatched members of
// the struct type t, or nil.
func RestIndex(t reflect.Type, options *Options) []int { return Resolve(runtimeType{t}, options).Rest }
