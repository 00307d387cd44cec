package stdjson

import (
	"bytes"
	"encoding/json"

	"github.com/saker-go/json/internal/scan"
)

// IndentError is like [SyntaxError] for encoding/json's Indent. Go 1.27 formats
// with a second parser that words its errors differently, so that one is asked.
func IndentError(data []byte) error {
	switch {
	case go126Errors:
		return SyntaxError(data)
	case scan.Valid(data):
		return nil
	}
	return json.Compact(new(bytes.Buffer), data)
}

// CompactError is like [IndentError] for Compact, which does not count bytes in
// Go 1.26.
func CompactError(data []byte) error {
	err := IndentError(data)
	if syntax, ok := err.(*json.SyntaxError); ok && go126Errors {
		syntax.Offset = 0
	}
	return err
}
