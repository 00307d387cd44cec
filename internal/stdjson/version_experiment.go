//go:build !go1.27 && goexperiment.jsonv2

package stdjson

// Go 1.26's experimental encoding/json matches neither dialect. The compiler
// quotes this text when it refuses the declaration.
const _ int = "saker: Go 1.26 with GOEXPERIMENT=jsonv2 is not supported; unset it or use Go 1.27"
