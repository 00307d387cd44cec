package json

import "github.com/saker-go/json/internal/encode"

// Marshal returns the JSON encoding of v. The rules, the bytes and the errors are
// those of [encoding/json.Marshal].
func Marshal(v any) ([]byte, error) { return stdEncoder.Marshal(v, nil) }

// MarshalIndent is like [Marshal], but puts each element and member on a new
// line, which starts with prefix and one copy of indent for each level of nesting.
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return std.MarshalIndent(v, prefix, indent)
}

// MarshalString is like [Marshal], but returns a string.
func MarshalString(v any) (string, error) { return stdEncoder.MarshalString(v, nil) }

// Append appends what [Marshal] returns for v to dst, and touches nothing beyond
// that. On an error it returns dst unchanged.
func Append(dst []byte, v any) ([]byte, error) { return stdEncoder.Append(dst, v, nil) }

// Marshal is like the function [Marshal], with the options of c.
func (c *Config) Marshal(v any) ([]byte, error) { return c.encoder().Marshal(v, c.layout()) }

// MarshalIndent is like the function [MarshalIndent], with the options of c.
// Its arguments override [WithIndent].
func (c *Config) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return c.encoder().Marshal(v, &encode.Layout{Prefix: prefix, Indent: indent})
}

// MarshalString is like the function [MarshalString], with the options of c.
func (c *Config) MarshalString(v any) (string, error) {
	return c.encoder().MarshalString(v, c.layout())
}

// Append is like the function [Append], with the options of c.
func (c *Config) Append(dst []byte, v any) ([]byte, error) {
	return c.encoder().Append(dst, v, c.layout())
}

// layout returns the indentation that c asks for, or nil for compact output.
func (c *Config) layout() *encode.Layout {
	if c.options.Indent.Value == "" {
		return nil
	}
	return &encode.Layout{Indent: c.options.Indent.Value}
}
