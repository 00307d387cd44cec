//go:build go1.28 || (go1.27 && goexperiment.jsonv2)

package dialect

// V2 reports whether the toolchain's encoding/json is built on json/v2.
const V2 = true
