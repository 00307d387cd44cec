//go:build !go1.28 && !(go1.27 && goexperiment.jsonv2)

package stdjson

import "github.com/saker-go/json/internal/rules"

// Rules are those of the toolchain's encoding/json.
const Rules = rules.Go126
