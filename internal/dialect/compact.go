package dialect

import "encoding/json"

// CompactError is like [SyntaxError] for encoding/json's Compact, which does
// not count bytes in Go 1.26.
func CompactError(data []byte) error {
	err := SyntaxError(data)
	if syntax, ok := err.(*json.SyntaxError); ok && !V2 {
		syntax.Offset = 0
	}
	return err
}
