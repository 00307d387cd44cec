package json

import (
	"bytes"

	"github.com/saker-go/json/internal/format"
	"github.com/saker-go/json/internal/stdjson"
)

// Compact appends src to dst without the space between its tokens. If src is
// not valid JSON, it returns a [*SyntaxError] and appends nothing.
func Compact(dst *bytes.Buffer, src []byte) error {
	if err := stdjson.CompactError(src); err != nil {
		return err
	}
	dst.Grow(len(src))
	dst.Write(format.AppendCompact(dst.AvailableBuffer(), src, false))
	return nil
}

// Indent appends src to dst with each element of an object or array on its own
// line. Every line but the first starts with prefix and one indent per level of
// nesting. Space before the value is dropped, and space after it is kept. If
// src is not valid JSON, Indent returns a [*SyntaxError] and appends nothing.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if err := stdjson.IndentError(src); err != nil {
		return err
	}
	dst.Grow(2*len(src) + format.Slack) // indenting seldom more than doubles a text
	dst.Write(format.AppendIndent(dst.AvailableBuffer(), src, prefix, indent, stdjson.Rules))
	return nil
}

// HTMLEscape appends src to dst with <, >, &, U+2028 and U+2029 as \u escapes,
// which makes JSON safe inside an HTML script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(format.AppendHTMLEscape(dst.AvailableBuffer(), src))
}
