package json

import (
	"unsafe"

	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
)

// Unmarshal decodes data into the value that v points to, exactly as
// encoding/json's Unmarshal does. A syntax error leaves that value untouched, and
// nothing in it shares memory with data afterwards.
func Unmarshal(data []byte, v any) error { return std.dec.Unmarshal(data, v) }

// UnmarshalString is [Unmarshal] for a string, which it does not copy.
func UnmarshalString(s string, v any) error { return std.UnmarshalString(s, v) }

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return scan.Valid(data) }

// Unmarshal is [Unmarshal] under c's options.
func (c *Config) Unmarshal(data []byte, v any) error { return c.unmarshal(data, v, false) }

// UnmarshalString is [UnmarshalString] under c's options.
func (c *Config) UnmarshalString(s string, v any) error {
	return c.unmarshal(unsafe.Slice(unsafe.StringData(s), len(s)), v, true) // marked as read-only
}

func (c *Config) unmarshal(data []byte, v any, readOnly bool) error {
	plain, err := c.admit(data)
	switch {
	case err != nil:
	case readOnly:
		err = c.dec.UnmarshalReadOnly(plain, v)
	default:
		err = c.dec.Unmarshal(plain, v)
	}
	if err != nil && c.options.Has(plan.Locate) {
		return detail(plain, err)
	}
	return err
}

// Valid reports whether data is one JSON value that meets c's options for input,
// as far as they apply without a type.
func (c *Config) Valid(data []byte) bool {
	plain, err := c.admit(data)
	return err == nil && c.dec.Acceptable(plain)
}

// admit returns data as plain JSON, unless it is too long.
func (c *Config) admit(data []byte) ([]byte, error) {
	if limit := c.options.MaxValueBytes; limit > 0 && int64(len(data)) > limit {
		return nil, lex.TooLong(int(limit))
	}
	if c.options.Has(plan.AllowComments) {
		return jsonc.Blank(data), nil
	}
	return data, nil
}
