package json

import (
	"errors"
	"reflect"

	"github.com/saker-go/json/internal/jit"
	"github.com/saker-go/json/internal/simd"
)

// Backend names the engine and the vector instructions in use, such as
// "jit avx2" or "portable neon". It is meant for logs and bug reports.
// It says "portable" while the space for native code is used up, since types that
// are new then run in the portable engine.
func Backend() string {
	engine := "portable "
	if jit.Compiles() {
		engine = "jit "
	}
	return engine + simd.Active.String()
}

// Precompile prepares the types of the given values, or of what they point to,
// for encoding and decoding, so that their first calls are as fast as later ones.
// Without it a type is compiled once it is hot. It fails for nil and for a type
// that has no JSON form, but not because there is no JIT.
func Precompile(values ...any) error { return std.Precompile(values...) }

// Precompile is [Precompile] for c.
func (c *Config) Precompile(values ...any) error {
	for _, v := range values {
		t := reflect.TypeOf(v)
		if t == nil {
			return errors.New("json: Precompile(nil)")
		}
		if err := c.encoder().Precompile(t, c.layout() != nil); err != nil {
			return err
		}
		if t.Kind() != reflect.Pointer {
			t = reflect.PointerTo(t)
		}
		if err := c.settings(0, 0).Engine.Precompile(t); err != nil {
			return err
		}
	}
	return nil
}
