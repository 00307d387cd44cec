package json

import (
	"unsafe"

	"github.com/saker-go/json/internal/decode"
	"github.com/saker-go/json/internal/jsonc"
	"github.com/saker-go/json/internal/lex"
	"github.com/saker-go/json/internal/plan"
	"github.com/saker-go/json/internal/scan"
	"github.com/saker-go/json/internal/stream"
)

// Unmarshal decodes data into the value that v points to, exactly as
// encoding/json's Unmarshal does. A syntax error leaves that value untouched, and
// nothing in it shares memory with data afterwards.
func Unmarshal(data []byte, v any) error { return stdSettings.Engine.Unmarshal(data, v) }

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
	s := c.settings(0, 0)
	plain, err := admit(&s, data)
	if err == nil {
		call := s.Call(decode.Document)
		call.ReadOnly = readOnly
		_, err = s.Engine.Decode(plain, v, call)
	}
	if err != nil && s.Locates() {
		return detail(plain, err)
	}
	return err
}

// Valid reports whether data is one JSON value that meets c's options for input,
// as far as they apply without a type.
func (c *Config) Valid(data []byte) bool {
	s := c.settings(0, 0)
	plain, err := admit(&s, data)
	return err == nil && s.Engine.Accepts(plain, s.MaxDepth)
}

// admit returns data as plain JSON, unless it is too long.
func admit(s *stream.Settings, data []byte) ([]byte, error) {
	if s.MaxValueBytes > 0 && int64(len(data)) > s.MaxValueBytes {
		return nil, lex.TooLong(int(s.MaxValueBytes))
	}
	if s.Has(plan.AllowComments) {
		return jsonc.Blank(data), nil
	}
	return data, nil
}
